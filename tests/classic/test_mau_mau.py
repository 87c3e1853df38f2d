"""`mau-mau` as a real process."""

import os
import re
import signal
import subprocess
import sys

import pytest
from systems import windows_lacks

import kibitz
from kibitz.classic.terminal import DOWN, ENTER, UP, decoded_on_windows

RULE = "-" * 40
SILENT_DUEL = "--silent --players=smart,poor --continue-to-end=no"
# The command has no flag for a seed or a stacked deck, so its process is prepared from outside.
PREPARED = """
import os, kibitz
from kibitz.classic.mau_mau import main
os.urandom = lambda size: ({seed}).to_bytes(size, "big")
start = kibitz.Game.start
kibitz.Game.start = lambda game, seed: start(game, seed, [{deck!r}.split()])
{before}
main()
"""
# Two hands of four, and the turned-up card.
DECK = "8H 9H QS 10C  8D 9D 10D KD  KH"


def command(arguments, seed=1, deck="", before=""):
    script = PREPARED.format(seed=seed, deck=deck, before=before)
    return [sys.executable, "-c", script, *arguments.split()]


def mau_mau(arguments, keys="", environment=None, **preparation):
    done = subprocess.run(
        command(arguments, **preparation),
        input=keys,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LANG": "en_GB", "PYTHONIOENCODING": "utf-8", **(environment or {})},
        timeout=60,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize("seed", range(4))
def test_the_exit_code_is_the_first_seat_out_whether_silent_or_not(seed):
    told = mau_mau("-p 4", seed=seed)
    assert re.findall(r"computer(\d) has won", told.stdout) == [str(told.returncode)]
    assert told.stdout.count(" is out.") == 2
    assert told.stdout.endswith(" has lost.\n")
    silent = mau_mau("-sp 4", seed=seed, environment={"LANG": "C.UTF-8"})
    assert (silent.returncode, silent.stdout, silent.stderr) == (told.returncode, "", "")


def test_the_log_has_a_line_a_turn_and_a_rule_before_the_lowest_seat_in_play():
    deck = "7H AH  8H 9C  9H 10C  KH  8S 9S"
    shown = mau_mau("-p human,human,human --cards-per-player 2", "\n" * 4, deck=deck).stdout
    lines = shown.splitlines()
    assert lines[:2] == [
        "Players: 3, cards: 32, packs: 1.",
        "Each player gets 2 cards. Turned up: king hearts.",
    ]
    assert [line for line in lines if re.match(r"human\d |-----", line)] == [
        RULE,
        "human1 plays seven hearts.",
        "human2 takes two cards.",
        "human3 plays nine hearts.",
        RULE,
        "human1 plays ace hearts.",
        "human1 has won.",
        RULE,
        "human2 misses a turn.",
        "human3 draws a card.",
        RULE,
    ]


def test_play_goes_on_when_the_cards_run_out():
    ranks = ["7", "8", "9", "10", "J", "K", "A"]
    black, red = (" ".join(rank + suit for rank in ranks for suit in two) for two in ("CS", "HD"))
    # The deal leaves one card to draw.
    deck = f"{black} QD  {red} QC  QH  QS"
    shown = mau_mau("-p human,human --cards-per-player 15", "k\n3\nk\n", deck=deck).stdout
    first, second, third = shown.split("Cards held")[1:4]
    assert "human1 draws a card." in first
    assert "draw a card" not in second
    assert "human2 plays eight hearts." in second
    assert "human1 draws a card.\nThe pile is shuffled into a new stock.\n" in third


def test_a_game_that_stops_at_the_first_out_has_no_loser():
    done = mau_mau("stray --players=SMART,poor,Average --continue-to-end NO")
    assert done.stdout.endswith(f"computer{done.returncode} has won.\n")


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [
        ("-p smart -m 1", "human1: 4, smart computer1: 4"),
        ("-p poor,human -m 3", r"poor computer1: \d, human1: \d, human2: \d"),
        ("-p 3 -m 2", r"\w+ computer1: \d, human1: \d, \w+ computer2: \d"),
        ("-m 4", r"(\w+ computer\d: \d, ){3}human1: \d"),
        ("-p 2 --human=random", r"human1: \d, \w+ computer1: \d|\w+ computer1: \d, human1: \d"),
    ],
)
def test_a_human_is_seated_and_the_end_of_input_exits_with_0(arguments, seats):
    done = mau_mau(f"-s {arguments}", deck=DECK if "smart" in arguments else "")
    assert re.fullmatch(f"Cards held by ({seats}).", done.stdout.splitlines()[0])
    assert done.returncode == 0


@pytest.mark.parametrize(("flags", "packs"), [("-p 5", 2), ("-p 5 --players-per-deck=99", 1)])
def test_more_players_bring_more_packs(flags, packs):
    assert mau_mau(flags).stdout.startswith(f"Players: 5, cards: {32 * packs}, packs: {packs}.")


@pytest.mark.parametrize(
    ("arguments", "stream", "cause"),
    [
        ("-p 1", "stdout", "from 2 to 32"),
        ("-sp smart", "stdout", "from 2 to 32"),
        ("-p 99999999999", "stdout", "from 2 to 32"),
        ("-p smart,wise", "stdout", '"wise"'),
        ("-p 2 -m 3", "stdout", "from 1 to 2"),
        ("-p smart,poor -m 0", "stdout", "from 1 to 3"),
        ("-p 4 --cards-per-player 8", "stdout", "too few cards"),
        ("--players-per-deck 0", "stdout", "at least 1"),
        ("-m first", "stderr", '"first"'),
        ("--cards-per-player=", "stderr", "whole number"),
        ("--continue-to-end true", "stderr", "yes or no"),
        ("--sil", "stderr", '"--sil"'),
        ("-sx", "stderr", '"-x"'),
        ("-p", "stderr", "-p needs a value"),
    ],
)
def test_bad_flags_exit_with_255(arguments, stream, cause):
    done = mau_mau(arguments)
    assert done.returncode == 255
    assert cause in getattr(done, stream)
    assert len((done.stdout + done.stderr).splitlines()) == 1


def test_help_and_version_exit_with_0():
    helped, version = mau_mau("-l de --help"), mau_mau("-V")
    assert "--players-per-deck" in helped.stdout
    assert version.stdout == kibitz.__version__ + "\n"
    assert helped.returncode == version.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "environment", "start"),
    [
        ("", {"LANG": "de_DE.UTF-8"}, "Spieler: 2"),
        ("-l cs", {"LANG": "de_DE.UTF-8"}, "Hráčů: 2"),
        ("-l cs", {"PYTHONIOENCODING": "ascii"}, "Hracu: 2"),
        ("", {"LANG": "", "LC_ALL": "de_DE"}, "Players: 2"),
        ("-l fr", {}, 'There is no language "fr", so the game is in English.\nPlayers: 2'),
    ],
)
def test_the_language_comes_from_the_flag_or_lang(arguments, environment, start):
    assert mau_mau(f"-p 2 {arguments}", environment=environment).stdout.startswith(start)


@pytest.mark.parametrize(
    ("keys", "deed"),
    [
        ("j\n", "plays eight hearts"),
        ("\x1b[B\x1bOB\x1b[B\x1b[A\r\n", "plays nine hearts"),
        ("k\n", "draws a card"),
        ("3x9\x1b[3~\x1b\n", "plays nine hearts"),
        ("\r\n\r\n", "plays queen leaves and wishes hearts"),
        ("\n3\n", "plays queen leaves and wishes acorns"),
    ],
)
def test_the_menu_is_worked_from_a_pipe(keys, deed):
    shown = mau_mau("-p human,human", keys, deck=DECK).stdout
    assert "  - ten acorns (does not fit)\n> 1 queen leaves\n" in shown
    assert f"human1 {deed}" in shown


def test_a_last_queen_asks_for_no_wish():
    done = mau_mau("-p human,poor --cards-per-player 1", "\n", deck="QS 8D KH")
    assert (done.returncode, "Wish a suit" in done.stdout) == (1, False)


def test_a_silent_game_imports_nothing_heavy():
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    modules = set(mau_mau(SILENT_DUEL, before=listing).stdout.split())
    assert "kibitz.games.maumau.rules" in modules
    heavy = {"click", "rich", "platformdirs", "dataclasses", "importlib.metadata", "argparse"}
    assert not modules & heavy


def test_a_closed_pipe_is_no_win():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command("-p 4"), stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert done.returncode == 255
    assert b"Traceback" not in done.stderr


def test_the_keys_of_a_windows_console_are_understood():
    assert list(decoded_on_windows(iter("\xe0H\x00P2\r\x1aj"))) == [UP, DOWN, "2", ENTER]
    with pytest.raises(KeyboardInterrupt):
        next(decoded_on_windows(iter("\x03")))


def read_until(screen, wanted):
    from select import select

    shown = b""
    while wanted not in shown:
        assert select([screen], [], [], 60)[0], shown
        shown += os.read(screen, 4096)
    return shown


@windows_lacks("pty and termios")
@pytest.mark.parametrize(("ending", "code"), [("Ctrl-D", 0), ("SIGINT", 130), ("SIGTERM", 143)])
def test_on_a_terminal_arrows_act_at_once_and_any_exit_restores_it(ending, code):
    import termios

    screen, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    # A test run in the background inherits an ignored SIGINT.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = subprocess.Popen(
        command("-p human,human", deck=DECK, before=heed),
        stdin=terminal,
        stdout=terminal,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": ""},
    )
    try:
        read_until(screen, b"draw a card")
        assert termios.tcgetattr(terminal) != before
        os.write(screen, b"\x1b[B")
        read_until(screen, b"> 2 eight hearts")
        os.write(screen, b"\r")
        assert b"\x1b[31mhuman1 plays eight hearts." in read_until(screen, b"2 draw a card")
        if ending == "Ctrl-D":
            os.write(screen, b"\x04")
        else:
            process.send_signal(getattr(signal, ending))
        assert process.wait(60) == code
        assert termios.tcgetattr(terminal) == before
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)
