"""`kibitz arena` and `kibitz.compare`."""

import csv
import json
import socket
import subprocess
import sys

import pytest
from console_events import press_ctrl_c
from helpers import GAMES
from places import SAMPLES

import kibitz
from kibitz.arena.chunk import play_chunk
from kibitz.arena.entrant import Entrant
from kibitz.arena.plan import Plan
from kibitz.arena.report import report
from kibitz.arena.run import Run
from kibitz.core.chance import derive
from kibitz.terminal.plain.pasting import to_paste
from kibitz.workers.pool import Pool

SAMPLE = SAMPLES / "arena-1.json"
SHORT = {"wizard": {"rounds": [1, 2]}, "janosch": {"max_rounds": 1}}
WIZARD = kibitz.game("wizard", players=3, rounds=[2])
ARENA = "arena wizard --set rounds=2 --seed 5"
BOTS = ["smart", "random", "poor"]


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.mark.parametrize("name", GAMES)
def test_the_figures_are_those_of_the_records_and_saving_changes_none(name, tmp_path):
    game = kibitz.game(name, **SHORT.get(name, {}))
    bots = ["smart"] + ["poor"] * (game.players - 1)
    data = kibitz.compare(game, bots, games=7, seed=3, save=tmp_path / "games")
    assert untimed(data) == untimed(kibitz.compare(game, bots, games=7, seed=3))
    wins = score = decisions = 0
    for number, path in enumerate(sorted((tmp_path / "games").iterdir())):
        record, match = json.loads(path.read_text()), kibitz.load(path)
        seat = record["seats"].index("smart")
        assert seat == number % game.players
        again = game.start(derive(3, "deal", number // game.players))
        for move in record["moves"]:
            again.play(*move)
        assert again.scores == match.scores
        wins += (seat in match.winners) / len(match.winners)
        score += match.scores[seat]
        decisions += len(record["moves"])
    first = data["players"][0]
    assert (number + 1, data["games"], data["decisions"]) == (7, 7, decisions)
    assert (first["win_rate"], first["mean_score"]) == pytest.approx((wins / 7, score / 7))
    assert sum(player["win_rate"] for player in data["players"]) == pytest.approx(1)
    assert list(first["measures"]) == [measure.key for measure in game.measures]


@pytest.mark.parametrize("more", [{"games": 1100}, {"games": 9000, "sprt": True}])
def test_any_number_of_jobs_gives_the_same_result(more):
    one, three = (kibitz.compare(WIZARD, BOTS, seed=1, jobs=jobs, **more) for jobs in (1, 3))
    assert untimed(one) == untimed(three)


@pytest.mark.parametrize(
    ("bots", "verdict"), [(BOTS, "stronger"), (["random", "smart", "poor"], "not_stronger")]
)
def test_the_sequential_test_stops_early(bots, verdict):
    data = kibitz.compare(WIZARD, bots, games=50_000, seed=1, sprt=True)
    assert data["sprt"]["verdict"] == verdict
    assert data["games"] < 2000


def test_two_bots_meet_one_field_on_the_same_deals():
    data = kibitz.compare(WIZARD, BOTS, games=150, seed=1, versus="random")
    alone = kibitz.compare(WIZARD, ["random", *BOTS[1:]], games=150, seed=1)
    assert data["versus"] == alone["players"]
    lead = data["players"][0]["win_rate"] - alone["players"][0]["win_rate"]
    assert data["difference"]["win_rate"] == pytest.approx(lead)
    assert 0 < data["difference"]["win_rate_ci"][0] < lead


def test_a_bot_against_itself_has_no_lead_but_still_an_interval():
    lead = kibitz.compare(WIZARD, BOTS, games=30, seed=1, versus="smart")["difference"]
    assert lead["win_rate"] == 0
    assert lead["win_rate_ci"][0] < 0 < lead["win_rate_ci"][1]


def test_a_searching_bot_plays_through_views():
    data = kibitz.compare(WIZARD, ["search@20", "poor", "poor"], games=3, seed=1)
    assert data["players"][0]["bot"] == "search@20"
    assert data["timing"]["seconds_per_move"][0] > 0


def test_each_rule_of_thumb_has_its_own_time():
    def ratio():
        data = kibitz.compare("mau-mau", ["smart", "random"], games=200)
        slow, quick = data["timing"]["seconds_per_move"]
        return slow / quick

    assert any(ratio() > 1.2 for _attempt in range(10))  # A busy machine disturbs the clock.


def test_a_long_run_ends_in_small_chunks_and_how_it_is_cut_changes_no_figure():
    plan = Plan(kibitz.game("wizard", players=3, rounds=[1]), [*map(Entrant, BOTS)], 8200, 5)
    chunks, run = [*plan.chunks(0)], Run(plan)
    assert (len(chunks[0]), len(chunks[-2])) == (1023, 63)
    list(run.play(Pool()))
    assert run.totals[:3] == play_chunk(plan, range(8200))[:3]


def test_work_in_flight_is_bounded():
    from concurrent.futures import Future

    class Counting:
        submitted = 0

        def submit(self, task, *arguments):
            self.submitted += 1
            future = Future()
            future.set_result(task(*arguments))
            return future

    executor = Counting()
    results = Pool(executor, jobs=2).in_order(abs, ((-n,) for n in range(10**9)))
    assert [next(results), next(results)] == [0, 1]
    assert executor.submitted < 12


def test_a_stopped_run_goes_on_to_the_same_result(kibitz_command, tmp_path):
    run = Run(Plan(WIZARD, [*map(Entrant, BOTS)], 1100, 5))
    next(run.play(Pool()))
    assert not report(run)["finished"]
    run.store(tmp_path / "run.json")
    assert "--seed does not agree" in kibitz_command("arena --resume run.json --seed 6", code=2)
    resumed = json.loads(kibitz_command("arena --resume run.json --json"))
    assert untimed(resumed) == untimed(kibitz.compare(WIZARD, BOTS, games=1100, seed=5))


def sample_with(tmp_path, **changes):
    data = {**json.loads(SAMPLE.read_text()), **changes}
    (tmp_path / "run.json").write_text(json.dumps(data))
    return tmp_path / "run.json"


def test_format_1_is_still_read(tmp_path):
    run = Run.restore(sample_with(tmp_path), [])
    assert (run.totals.games, run.plan.games) == (1023, 1100)
    list(run.play(Pool()))
    assert report(run)["games"] == 1100


def test_another_versions_stopped_run_mixes_no_bots_and_is_kept(tmp_path, kibitz_command):
    path = sample_with(tmp_path)
    before, plan = path.read_bytes(), Run.restore(path, []).plan
    resumed = json.loads(kibitz_command("arena --resume run.json --json --jobs 1"))
    afresh = kibitz.compare(plan.game, [bot.name for bot in plan.bots], games=1100, seed=5)
    assert untimed(resumed) == untimed(afresh)
    assert (tmp_path / "run.old-1.json").read_bytes() == before


def test_another_versions_finished_run_is_shown_as_its_own(tmp_path, kibitz_command):
    sample_with(tmp_path, games=1023)
    shown = json.loads(kibitz_command("arena --resume run.json --json"))
    assert (shown["version"], shown["games"], shown["finished"]) == ("0.1.0", 1023, True)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"kibitz_arena": 2}, "newer format"),
        ({"version": None}, "damaged"),
        ({"totals": {"games": 3}}, "damaged"),
        ({"games": 5}, "damaged"),
        *[({"seconds": odd}, "damaged") for odd in ("1e999", "nan", -1)],
        *[
            (
                {"totals": {**json.loads(SAMPLE.read_text())["totals"], clock: ["inf"] * 3}},
                "damaged",
            )
            for clock in ("moves", "seconds")
        ],
        ({"bots": ["mine.py:Bot", "poor", "poor"]}, "cannot load the bot mine.py:Bot"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(changes, complaint, tmp_path):
    with pytest.raises(kibitz.KibitzError, match=complaint):
        Run.restore(sample_with(tmp_path, **changes), [])


def test_the_command_prints_a_table_and_writes_csv_and_a_plot(kibitz_command, tmp_path):
    shown = kibitz_command(f"{ARENA} --players smart,random,poor --games 30 --csv a --plot a.svg")
    for part in ("Seed 5", kibitz.__version__, "rounds=2", "Win rate", "Bids made", "Time a move"):
        assert part in shown
    rows = list(csv.DictReader((tmp_path / "a").read_text().splitlines()))
    players = kibitz.compare(WIZARD, BOTS, games=30, seed=5)["players"]
    assert [float(row["win_rate"]) for row in rows] == [player["win_rate"] for player in players]
    assert "Win rate" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--players smrt,poor,poor", "Did you mean smart?"),
        ("--sprt --margin 0", "margin must be above 0"),
        ("--plot a.txt", ".png"),
        ("--resume", "no stopped run"),
    ],
)
def test_bad_flags_are_explained(flags, complaint, kibitz_command):
    assert complaint in kibitz_command(f"{ARENA} {flags}", code=2)


@pytest.mark.parametrize(
    "bad", [{"bots": "smart"}, {"bots": BOTS[:2]}, {"bots": [1, 2, 3]}, {"games": 0}, {"jobs": 0}]
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(kibitz.KibitzError):
        kibitz.compare(WIZARD, **{"bots": BOTS, **bad})


STALLING = """
import socket, time

class Bot:
    games = 0

    def __init__(self, port):
        Bot.games += 1
        if Bot.games == 40:
            with socket.create_connection(("127.0.0.1", port)):
                time.sleep(50)

    def choose(self, view):
        return view.legal[0]
"""


@pytest.mark.parametrize("stop", [press_ctrl_c, subprocess.Popen.kill])
def test_a_stopped_run_leaves_no_worker(stop, tmp_path, home):
    (tmp_path / "stall.py").write_text(STALLING)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        players = f"stall.py:Bot({server.getsockname()[1]}),poor,poor"
        with subprocess.Popen(
            [
                sys.executable,
                "-m",
                "kibitz",
                *f"{ARENA} --json --jobs 1 --players {players}".split(),
            ],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as arena:
            worker, _address = server.accept()
            stop(arena)
            with worker:
                worker.settimeout(20)
                assert worker.recv(1) == b""
            results, remarks = arena.communicate(timeout=20)
    if stop is press_ctrl_c:
        data, (kept,) = json.loads(results), (home / "arena").iterdir()
        assert (arena.returncode, data["finished"]) == (130, False)
        assert 0 < data["games"] == Run.restore(kept, [players.split(",")[0]]).totals.games
        assert to_paste("arena", "--resume", str(kept), "--players") in remarks


@pytest.mark.parametrize(("flag", "reason"), [("--state notes", "exists"), ("--csv .", "folder")])
def test_a_bad_target_is_refused_before_any_game(kibitz_command, tmp_path, flag, reason):
    (tmp_path / "notes").write_text("mine")
    assert reason in kibitz_command(f"arena knife-fight --save records {flag}", code=2)
    assert (tmp_path / "notes").read_text() == "mine"
    assert not (tmp_path / "records").exists()
