"""`janosch` as a real process."""

import os
import re
import subprocess
import sys
from ast import literal_eval

import pytest
from systems import windows_lacks

COMMAND = [sys.executable, "-m", "kibitz.classic.janosch"]


def janosch(arguments, typed="", code=0):
    done = subprocess.run(
        [*COMMAND, *arguments.split()],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr
    return done


def losses(done):
    return literal_eval(done.stdout.splitlines()[-1])


def test_a_silent_run_prints_only_the_scoreboard_and_the_bar():
    done = janosch("-r 30 -s yes --seed 1")
    assert done.stdout == f"{losses(done)}\n"
    assert list(losses(done)) == ["North", "East", "South", "West"]
    assert sum(losses(done).values()) == 30
    assert all(losses(done).values())
    assert re.search(r"30/30 \[\d\d:\d\d, [\d.]+ matches/s\]", done.stderr)


@pytest.mark.parametrize("arguments", ["-r 0", "--rounds -3 --silent yes"])
def test_no_matches_give_a_scoreboard_of_zeros(arguments):
    done = janosch(arguments)
    assert done.stdout == "{'North': 0, 'East': 0, 'South': 0, 'West': 0}\n"
    assert "0/0" in done.stderr


def test_a_told_match_shows_turns_laps_results_and_the_highest_total_losing():
    done = janosch("-s no --seed 1")
    turn = r"(\w+) holds .+ \(worth \d+, total 0\)\. Top discard: \w+\.\n\1 discards .+\n\1 "
    assert re.search(turn + r"draws \w+ from the stock", done.stdout)
    assert re.search(turn + r"takes \w+ from the discards", done.stdout)
    assert re.search(r"After lap 1:\n(  \w+ holds .+\n){2}", done.stdout)
    assert " calls.\n" in done.stdout
    totals = dict(re.findall(r"(\w+) shows .+ total (\d+)", done.stdout))
    loser = max(totals, key=lambda name: int(totals[name]))
    assert done.stdout.splitlines()[-2] == f"{loser} has lost."
    assert losses(done)[loser] == sum(losses(done).values()) == 1
    assert "1/1" in done.stderr


@pytest.mark.parametrize("players", ["2", "smart,random,average"])
def test_a_seed_gives_the_same_matches_told_or_silent(players):
    arguments = f"-r 4 --seed 5 --players {players}"
    assert losses(janosch(arguments)) == losses(janosch(f"{arguments} -s yes"))


def test_a_name_stays_with_its_bot():
    counted = losses(janosch("-r 20 -s yes --seed 2 --players random,smart --names Žofie,O'Hara"))
    assert list(counted) == ["Žofie", "O'Hara"]
    assert counted["Žofie"] >= 18


@pytest.mark.parametrize(
    ("arguments", "start", "count"),
    [
        ("--names A,B,C", ["A", "B", "C"], 3),
        ("--names north", ["north", "East"], 2),
        ("--players 6", ["North"], 6),
    ],
)
def test_there_is_a_name_for_every_seat(arguments, start, count):
    names = list(losses(janosch(f"-s yes {arguments}")))
    assert (names[: len(start)], len(names)) == (start, count)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-r many", "many"),
        ("-s maybe", "maybe"),
        ("--loud", "--loud"),
        ("--players smart,wise", "wise"),
        ("--players 11", "from 2 to 10"),
        ("--names A,a", "twice"),
        ("--players poor,poor --names A,B,C", "more names"),
        ("--seed x", "seed"),
        ("-r 2 --players human,poor", "bots alone"),
    ],
)
def test_bad_flags_exit_with_2(arguments, cause):
    done = janosch(arguments, code=2)
    assert cause in done.stderr.splitlines()[-1]
    assert done.stdout == ""


def test_a_human_among_the_players_plays(home):
    assert "Ann" in janosch("--players human,poor --names Ann --seed 1", "1\n1\nquit\n").stdout
    assert len(list((home / "unfinished").iterdir())) == 1


def test_with_no_flags_and_no_terminal_bots_play_one_match():
    assert sum(losses(janosch("")).values()) == 1


@windows_lacks("pty and termios")
def test_with_no_flags_on_a_terminal_a_person_plays():
    from select import select

    screen, terminal = os.openpty()
    process = subprocess.Popen(COMMAND, stdin=terminal, stdout=terminal, stderr=terminal)
    try:
        shown = b""
        while b"a set or a run" not in shown:
            assert select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 4096)
        assert process.poll() is None
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)
        process.wait()
