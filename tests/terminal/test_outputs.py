"""No command replaces or mixes a user's files in silence."""

import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import click
import pytest
from helpers import GAMES
from places import SAMPLES
from systems import windows_lacks

import kibitz
from kibitz.terminal.cli.commands import kibitz as command_line

pytestmark = pytest.mark.slow

SHORT = "wizard --set rounds=1 --jobs 1"
ARENA = f"arena {SHORT} --players smart,poor,poor --games 3"
TOURNAMENT = f"tournament {SHORT} --players smart,poor,random --best-of 1"
TRAIN = f"train {SHORT} --players 3 --decisions 1"
PLAY = "play wizard --set rounds=1 --plain --seed 1"

# For each parameter that names what is written: a command, and a file that is in its way.
WRITING = {
    "arena --csv": (f"{ARENA} --csv r.csv", "r.csv"),
    "arena --plot": (f"{ARENA} --plot r.pdf", "r.pdf"),
    "arena --resume": ("arena --resume r.json", "r.json"),
    "arena --save": (f"{ARENA} --save d", "d/game-000000.json"),
    "arena --state": (f"{ARENA} --state r.json", "r.json"),
    "db backup file": ("db backup b.db --db sqlite:///store.db", "b.db"),
    "play --resume": ("play --resume r.json", "r.json"),
    "play --save": (f"{PLAY} --save r.json", "r.json"),
    "review --html": ("review game.json --jobs 1 --html r.html", "r.html"),
    "stats export folder": ("stats export d --db sqlite:///store.db", "d/2020-01-01-0000-a-1.json"),
    "tournament --csv": (f"{TOURNAMENT} --csv r.csv", "r.csv"),
    "tournament --resume": ("tournament --resume r.json", "r.json"),
    "tournament --save": (f"{TOURNAMENT} --save d", "d/table-1-match-1.json"),
    "tournament --state": (f"{TOURNAMENT} --state r.json", "r.json"),
    "train --plot": (f"{TRAIN} --plot r.png", "r.png"),
    "train --save": (f"{TRAIN} --save r.safetensors", "r.safetensors"),
}
ONLY_READ = {
    "--mod",
    "--rules",
    "--from",
    "--against",
    "analyse name",
    "replay file",
    "review file",
    "stats import paths",
}
# A value of any other kind counts as a path, until it is listed here.
NO_PATHS = """ADDRESS ANSWERS BOT CODE GAME HOST ID INTO LIST N NAME NAME=VALUE PERSON SEAT URL"""


def parameters(command, words=()):
    for parameter in command.params:
        yield " ".join([*words, parameter.opts[-1]]), parameter
    for word, inner in getattr(command, "commands", {}).items():
        yield from parameters(inner, (*words, word))


def may_be_a_path(parameter):
    if isinstance(parameter.type, click.Path | click.File):
        return True
    kind = (parameter.metavar or parameter.name.upper()).strip("[].")
    return parameter.type is click.STRING and kind not in NO_PATHS.split()


def test_every_parameter_that_may_write_is_tried_here():
    found = {
        name
        for name, parameter in parameters(command_line)
        if may_be_a_path(parameter) and not {name, parameter.opts[-1]} & ONLY_READ
    }
    assert found == set(WRITING)


@pytest.fixture
def run(tmp_path):
    def run(arguments, typed="", before=()):
        command = [*before, sys.executable, "-m", "kibitz", *arguments.split()]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tmp_path)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def one_round(seed):
    match = kibitz.game("wizard", 3, rounds=[1]).start(seed)
    while not match.over:
        match.play(seat := match.to_move[0], match.legal(seat)[0])
    return match


@pytest.mark.parametrize(("command", "name"), WRITING.values(), ids=WRITING)
def test_a_file_in_the_way_is_refused_or_kept_and_named(command, name, run, tmp_path):
    shutil.copy(SAMPLES / "store-3.db", tmp_path / "store.db")
    one_round(1).save(tmp_path / "game.json")
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"mine")
    done = run(command)
    (kept,) = [
        one for one in tmp_path.rglob("*.*") if one.is_file() and one.read_bytes() == b"mine"
    ]
    assert done.returncode == (2 if kept == path else 0), done.stderr
    assert kept.relative_to(tmp_path).parts[0] in done.stderr


def test_every_earlier_file_is_kept_but_not_the_same_one_again(run, tmp_path):
    for text in "first", "second":
        (tmp_path / "r.csv").write_text(text)
        run(f"{TOURNAMENT} --seed 1 --csv r.csv")
    assert run(f"{TOURNAMENT} --seed 1 --csv r.csv").stderr == ""
    kept = {path.name: path.read_text() for path in tmp_path.glob("r.old*")}
    assert kept == {"r.old-1.csv": "first", "r.old-2.csv": "second"}


@windows_lacks("POSIX file modes")
def test_a_private_file_stays_private_and_a_device_is_only_written_to(run, tmp_path):
    (tmp_path / "r.csv").touch(0o600)
    (tmp_path / "r.csv").write_text("mine")
    run(f"{ARENA} --csv r.csv")
    assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("r.*")] == [0o600] * 2
    assert "win_rate_low" in run(f"{ARENA} --csv /dev/stdout").stdout


def test_a_folder_holds_one_runs_records_and_the_users_other_files(run, tmp_path):
    run("arena mau-mau --games 6 --players smart,poor --save d")
    first = files(tmp_path / "d")
    (tmp_path / "d" / "notes.json").write_text("mine")
    assert "d.old-1" in run("arena knife-fight --games 2 --players smart,poor --save d").stderr
    assert sorted(files(tmp_path / "d")) == ["game-000000.json", "game-000001.json", "notes.json"]
    assert files(tmp_path / "d.old-1") == first
    assert "d.old-2" in run(f"{TOURNAMENT} --save d").stderr
    assert sorted(files(tmp_path / "d")) == ["notes.json", "table-1-match-1.json"]


def test_compare_keeps_an_earlier_runs_records_and_says_so(tmp_path, capsys):
    for games in 4, 2:
        kibitz.compare("knife-fight", ["smart", "poor"], games, save=tmp_path / "d")
    assert [len(files(tmp_path / name)) for name in ("d", "d.old-1")] == [2, 4]
    assert "d.old-1" in capsys.readouterr().err


STOPPING = """
import os

class Bot:
    games = 0

    def __init__(self):
        Bot.games += 1
        if Bot.games == 10 and os.path.exists("stop"):
            raise RuntimeError

    def choose(self, view):
        return view.legal[0]
"""
BRIEF = {"wizard": "--set rounds=1", "janosch": "--set max_rounds=1"}


@pytest.mark.parametrize(
    ("kind", "rest"),
    [
        *[("arena", f"{name} {BRIEF.get(name, '')} --games 12 --versus poor") for name in GAMES],
        ("tournament", "knife-fight --table 2 --best-of 9"),
    ],
)
def test_a_run_goes_on_with_its_own_records_and_no_others(kind, rest, run, tmp_path):
    (tmp_path / "mine.py").write_text(STOPPING)
    bots = "mine.py:Bot,smart" + ",poor" * ("knife" not in rest or kind == "tournament")
    command = f"{kind} {rest} --jobs 1 --players {bots}"
    assert run(f"{command} --seed 1 --save whole").returncode == 0
    assert run(f"{command} --seed 2 --save other").returncode == 0
    (tmp_path / "stop").touch()
    assert run(f"{command} --seed 1 --save d --state run.json").returncode == 1
    (tmp_path / "stop").unlink()
    (tmp_path / "d" / "fault-run.json").unlink()
    strangers = files(tmp_path / "other").keys() - files(tmp_path / "d").keys()
    for name in strangers:
        shutil.copy(tmp_path / "other" / name, tmp_path / "d")
    done = run(f"{kind} --resume run.json --players {bots} --save d")
    assert "d.old-1" in done.stderr
    assert files(tmp_path / "d") == files(tmp_path / "whole")
    assert files(tmp_path / "d.old-1").keys() == strangers


def test_a_humans_record_stays_when_the_tournament_goes_on(run, tmp_path):
    command = "tournament wizard --set rounds=1 --players human,poor --best-of 3 --save d --seed 1"
    assert run(command, "1\n1\nquit\n").returncode == 130
    (first,) = files(tmp_path / "d").items()
    assert run("tournament --resume --save d", "1\n" * 9).returncode == 0
    assert first in files(tmp_path / "d").items()


def test_an_export_is_the_stores_records_and_loses_no_edit(run, tmp_path):
    shutil.copy(SAMPLES / "store-3.db", tmp_path / "store.db")
    export = "stats export d --db sqlite:///store.db"
    run(export)
    exported = files(tmp_path / "d")
    assert run(export).stderr == ""
    (tmp_path / "d" / min(exported)).write_text("edited")
    (tmp_path / "d" / "notes.txt").write_text("mine")
    assert "d.old-1" in run(export).stderr
    assert files(tmp_path / "d") == {**exported, "notes.txt": b"mine"}
    assert files(tmp_path / "d.old-1") == {min(exported): b"edited"}


@pytest.mark.parametrize(("flag", "typed"), [("--save a.json", ""), ("", "save a.json\n")])
def test_a_saved_game_that_is_further_on_is_kept_and_named(flag, typed, run, tmp_path, home):
    run(f"{PLAY} --players human,human,human --save a.json")
    shutil.copy(tmp_path / "a.json", tmp_path / "early.json")
    run("play --resume a.json", "1\n" * 3)
    moves = json.loads((tmp_path / "a.json").read_text())["moves"]
    assert moves
    done = run(f"play --resume early.json {flag}", typed)
    (kept,) = home.glob("*finished/*.json")
    assert json.loads(kept.read_text())["moves"] == moves
    assert kept.name in "".join((done.stdout + done.stderr).split())


@windows_lacks("POSIX file modes")
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o644), (0o755, 0o444)])
@pytest.mark.parametrize("has_log", [False, True])
def test_a_backup_only_reads_and_is_private(folder_mode, file_mode, has_log, run, tmp_path):
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_a_user and not shutil.which("setpriv"):
        pytest.skip("root may write anywhere")
    folder = tmp_path / "ro"
    folder.mkdir()
    shutil.copy(SAMPLES / "store-3.db", tmp_path / "live.db")
    with closing(sqlite3.connect(tmp_path / "live.db")) as live:
        live.executescript("PRAGMA journal_mode=WAL; CREATE TABLE latest (n)")
        if not has_log:
            live.execute("PRAGMA wal_checkpoint")
        for end in ["", "-wal"][: 1 + has_log]:
            os.chmod(shutil.copy(tmp_path / f"live.db{end}", folder), file_mode)
    folder.chmod(folder_mode)
    before = files(folder)
    done = run("db backup b.db --db sqlite:///ro/live.db", before=as_a_user)
    assert done.returncode == 0, done.stderr
    assert files(folder) == before
    assert stat.S_IMODE((tmp_path / "b.db").stat().st_mode) == 0o600
    with closing(sqlite3.connect(tmp_path / "b.db")) as backup:
        assert backup.execute("SELECT * FROM latest").fetchall() == []
        assert backup.execute("SELECT * FROM results").fetchall()
