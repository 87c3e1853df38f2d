"""`kibitz stats`, and the statistics in the app."""

import csv
import io
import json
import re
import shlex
import subprocess
import sys
from contextlib import closing

import pytest
from counted import enter, everything, finished
from driving import in_a_loop, shown

from kibitz.base import charts
from kibitz.base.text import Voice
from kibitz.core.match import notes_of
from kibitz.matches.outcome import id_of
from kibitz.ratings import csv_files
from kibitz.stats import drawing, exchange
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.store.files import inbox
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.stats import show_standings


@pytest.fixture
def statistics(home):
    with closing(Statistics.open()) as opened:
        yield opened


def test_import_goes_on_past_a_bad_file_and_twice_adds_nothing(
    kibitz_command, statistics, tmp_path, database_url
):
    folder = tmp_path / "night"
    (folder / "late").mkdir(parents=True)
    bare = finished("Ann,Ben,Cy")
    notes_of(bare).clear()
    bare.save(folder / "bare.JSON")
    finished("Ann,Ben,Cy").save(folder / "late" / "one.json")
    finished("A,B,C", seats="poor my.py:Bot humna").save(folder / "bots.json")
    (folder / "a-torn.json").write_text('{"kibitz": 1, "game"')
    torn, doubt = kibitz_command("stats import night", code=2).splitlines()
    assert "a-torn.json: Line 1" in torn
    assert doubt.startswith('"humna" under "seats" is taken for a bot')
    assert statistics.overview(EVERYTHING)["matches"] == 2

    exchange.export(statistics, str(tmp_path / "out"), max, print)
    again = exchange.import_files(statistics, [str(folder), str(tmp_path / "out")], str, max)
    assert again == {"added": 0, "known": 4, "bots_only": 1, "failed": 1}
    assert kibitz_command(["stats", "--db", database_url, "import", "out"]) == "Added: 2.\n"
    with closing(Statistics.open(database_url)) as copy:
        assert everything(copy) == everything(statistics)


def test_a_past_match_opens_by_its_id_and_its_review_is_counted(kibitz_command, statistics):
    enter(statistics, match := finished("Ann,Ben,Cy"))
    short = kibitz_command("stats matches").split()[0]
    assert json.loads(kibitz_command(f"replay {short} --json"))["scores"] == match.scores
    assert "no match" in kibitz_command("replay 000000", code=2)
    (seat,) = json.loads(kibitz_command(f"review {id_of(match)} --seat Ben --json"))["seats"]
    (ben,) = statistics.player(EVERYTHING, "Ben")["games"]
    assert seat["loss"] > 0
    assert ben["coach"] == [{"unit": "points", "reviews": 1, "moves": 1, "loss": seat["loss"]}]


def test_advised_commands_lead_to_the_same_database_and_show_no_password(
    kibitz_command, database_kind, database_url
):
    with closing(Statistics.open(database_url)) as statistics:
        enter(statistics, finished("Ann,Ben,Cy"))
    asked = [], ["matches"], ["merge", "Ben", "Ann"]
    printed = "".join(kibitz_command(["stats", *words, "--db", database_url]) for words in asked)
    advised = re.findall(r"kibitz ((?:stats|replay|review) .*?)(?: or |$)", printed, re.M)
    shown_url = database_url if database_kind == "sqlite" else "URL"
    assert [shlex.split(command)[-2:] for command in advised] == [["--db", shown_url]] * 5
    assert "postgresql://" not in printed


def test_a_current_database_is_read_without_the_heavy_imports(statistics):
    enter(statistics, finished("Ann,Ben,Cy"))
    barred = dict.fromkeys(["alembic", "starlette", "textual", "numpy"])
    script = f"import sys; sys.modules.update({barred})\n"
    script += "from kibitz.terminal.cli.main import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", script, "stats", "--json"], timeout=60)
    assert json.loads(printed) == statistics.overview(EVERYTHING)


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@A1", "\t=1", "＝1", "a;=1", 'a;"=1', "a,=1"]
)
def test_a_name_never_becomes_a_formula(statistics, name):
    enter(statistics, finished([name, "Ben", "Cy"]))
    file = io.StringIO()
    csv_files.write_standings(statistics.overview(EVERYTHING), file)
    csv_files.write_matches(statistics.matches(EVERYTHING), file)
    for delimiter in ",;":
        lines = csv.reader(file.getvalue().splitlines(), delimiter=delimiter)
        cells = [cell for line in lines for cell in line if cell != "-10"]
        assert [cell for cell in cells if re.match(r"\s*[-=+@＝]", cell)] == []
    assert ",-10," in file.getvalue()


def test_a_player_is_drawn_within_a_narrow_pipe_without_unicode(statistics, monkeypatch):
    for minute in range(3):
        enter(statistics, finished("Ann\x1b[2J,Ben,Cy", minute, seats="human human poor"))
    pipe = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setenv("COLUMNS", "48")
    show_standings(Console(Voice()), statistics.player(EVERYTHING, "Ann\x1b[2J"))
    printed = pipe.buffer.getvalue().decode()
    assert max(map(len, printed.splitlines())) < 48
    assert "\x1b" not in printed
    assert re.search(r"1 #{30} 100% \(3/3\)", printed)
    assert re.search(r"poor \(bot\) +3 +3 +0 +0", printed)


def test_a_curve_rises_with_its_values():
    lines = drawing.curve([1400, 1500, 1600], "a", "b", 12, charts.ASCII)
    assert [line.partition("|")[2] for line in lines[:-1]] == [
        *("  #", "  #", " _#", " ##", " ##", "_##")
    ]
    assert (lines[0].split()[0], lines[-2].split()[0]) == ("1600", "1400")


@in_a_loop
async def test_the_app_shows_a_player_and_replays_a_past_match():
    for _match in range(2):
        inbox.post(finished("[b]Ann,Ben,Cy"))
    async with Kibitz().run_test(size=(80, 24)) as pilot:
        await pilot.press("8")
        await shown(pilot, r"3  \[b\]Ann +2 matches")
        await pilot.press("3")
        await shown(pilot, r"(?s)2 \(100%\).*Rating, match by match")
        await pilot.press("enter", "2")
        await shown(pilot, r"Wizard: \[b\]Ann wins!")
        await pilot.press("1")
        await shown(pilot, "Round 1")
