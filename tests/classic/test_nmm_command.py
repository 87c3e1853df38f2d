"""`nmm-server` as a command: its flags, warnings, log and exit codes."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from console_events import ask_to_stop, press_ctrl_c
from nmm import Door, is_in_order, serving

import kibitz
from kibitz.classic.netmaumau import addresses
from kibitz.classic.netmaumau.flags import read_flags
from kibitz.classic.netmaumau.main import main
from kibitz.classic.netmaumau.settings import read_settings


def settings_of(flags):
    return read_settings(read_flags(flags.split()))


def exit_code(flags):
    with pytest.raises(SystemExit) as stopped:
        main(flags.split())
    return stopped.value.code


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    """Addresses set aside for documentation. Nothing is bound to them."""
    known = {"wlan0": ["192.0.2.7", "fe80::1%3", "2001:db8::7"], "eth0": ["192.0.2.8"]}
    monkeypatch.setattr(addresses, "interfaces", lambda: known)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", {"computers": {"Computer": "master"}, "delay": 1, "port": 8899, "ultimate": True}),
        ("", {"hosts": ("127.0.0.1", "::1"), "ace_round": "", "direction_change": False}),
        ("-p3 stray -- -u", {"humans": 3, "ultimate": False, "computers": {}}),
        ("-p 3 -ud", {"humans": 3, "ultimate": True, "direction_change": True}),
        ("-up=4 --decks 2 -c=7", {"humans": 4, "ultimate": True, "decks": 2, "hand_size": 7}),
        ("--players=0 --ai-delay -0.5", {"humans": 1, "delay": 0.5}),
        ("-a -d", {"ace_round": "A", "direction_change": True}),
        ("-a kx", {"ace_round": "K"}),
        ("--ace-round Queen", {"ace_round": "Q"}),
        ("-AA%B%%:easy -A C:D:Hard", {"computers": {"A B%": "poor", "C:D": "master"}}),
        ("-I 0.0.0.0", {"hosts": ("0.0.0.0",)}),
        ("-Iwlan0", {"hosts": ("2001:db8::7",)}),
        ("-4 -Iwlan0", {"hosts": ("192.0.2.7",)}),
        ("-Iwlan0 -4", {"hosts": ("2001:db8::7",)}),
        ("--iface=eth0", {"hosts": ("192.0.2.8",)}),
        ("-I:: --bind localhost", {"hosts": ("localhost",)}),
    ],
)
def test_flags_are_read_as_the_original_reads_them(flags, expected, caplog):
    assert expected.items() <= vars(settings_of(flags)).items()
    assert not caplog.text


@pytest.mark.parametrize(
    ("flags", "expected", "warning"),
    [
        ("-p8", {"decks": 2}, "decks is changed from 1 to 2"),
        ("--decks=0", {"decks": 1}, "decks is changed from 0 to 1"),
        ("--decks=99", {"decks": 32}, "decks is changed from 99 to 32"),
        ("-c1", {"hand_size": 3}, "cards is changed from 1 to 3"),
        ("-c99", {"hand_size": 15}, "cards is changed from 99 to 15"),
        ("-p6", {"hand_size": 4}, "cards is changed from 5 to 4"),
        ("-p99", {"humans": 32}, "players is changed from 99 to 32"),
        ("-AEast -Aeast:E", {"computers": {"East": "master"}}, '"east" is dropped'),
        ("-p2 -AEast", {"computers": {}}, "--ai-name is ignored"),
        ("--webserver=9000", {}, "--webserver is ignored"),
        ("-W 9000 -d", {"direction_change": True}, "--webserver is ignored"),
    ],
)
def test_a_value_that_is_changed_or_ignored_brings_a_warning(flags, expected, warning, caplog):
    assert expected.items() <= vars(settings_of(flags)).items()
    assert warning in caplog.text


def test_every_table_that_the_flags_allow_can_be_dealt():
    for seats in range(2, 34):
        computers = " ".join(f"-A{number}" for number in range(seats - 1))
        for flags in (f"-p{seats} -c999", f"{computers} -c999 --decks=99"):
            assert settings_of(flags).game().players == min(seats, 32)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--play=2", 'no flag "--play"'),
        ("-ux", 'no flag "-x"'),
        ("-p", "--players needs a value"),
        ("-ptwo", "must be a whole number"),
        ("--ultimate=1", "takes no value"),
        ("-ad", "ACE, QUEEN or KING"),
        ("-Dnan", "a number of seconds"),
        ("--port=65536", "a port up to 65535"),
        ("-Wx", "must be a whole number"),
        ("-AERROR", "cannot be called"),
        ("-A:E", "cannot be called"),
        ("-Inone", "no interface"),
        ("-6 -Ieth0", "no interface"),
        ("--user nobody", "--user is obsolete"),
        ("--group=tty", "--group is obsolete"),
        ("--inetd", "--inetd is obsolete"),
    ],
)
def test_a_bad_flag_exits_with_1(flags, reason, caplog):
    assert exit_code(flags) == 1
    assert reason in caplog.text


def test_a_port_in_use_exits_with_1(caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert exit_code(f"--port={taken.getsockname()[1]}") == 1
    assert "cannot listen" in caplog.text


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("-V --nonsense", kibitz.__version__),
        ("-?", "--initial-card-count"),
        ("--help", "--ai-delay"),
        ("--usage", "[-A NAME[:E|H]]"),
        ("-I?", "127.0.0.1"),
    ],
)
def test_some_flags_print_and_exit_with_0(flags, text, capsys):
    assert exit_code(flags) == 0
    assert text in capsys.readouterr().out


def test_the_capabilities_follow_the_flags():
    with serving("-p3 -AEast -D1 -c6 -aq -d --decks=2 --webserver=9000") as door:
        assert " ".join(door.ask("CAP")) == (
            "ACEROUND=Q AI_OPPONENT=false CUR_PLAYERS=0 DIRCHANGE=true HAVE_SCORES=true "
            "INITIAL_CARDS=6 MAX_PLAYERS=3 MIN_VERSION=0.7 SERVER_VERSION=0.24 "
            "SERVER_VERSION_REL=0.24.4 TALON=64 ULTIMATE=false CAPEND"
        )


@pytest.fixture
def start(monkeypatch):
    """Starts the real command on a free port, and gives its process and its door."""
    monkeypatch.setenv("NETMAUMAU_RULES", "rules.lua")
    with ExitStack() as stack:

        def started(flags):
            command = [sys.executable, "-m", main.__module__, "--port=0", *flags.split()]
            process = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")
            )
            stack.callback(process.kill)
            assert "NETMAUMAU_RULES is ignored" in process.stderr.readline()
            greeting = r"INFO: \d\d:\d\d:\d\d - .* listens on 127\.0\.0\.1.*, port (\d+)\.\n"
            return process, Door(int(re.fullmatch(greeting, process.stderr.readline())[1]), stack)

        yield started


@pytest.mark.parametrize(
    ("flags", "stop"),
    [("", ask_to_stop), ("-4 -I127.0.0.1 -b 127.0.0.1", press_ctrl_c)],
)
def test_it_hosts_game_after_game_until_a_signal_stops_it(flags, stop, start):
    process, door = start(f"-D0.001 -AEast:E {flags}")
    assert is_in_order(door.join("North").play())
    north = door.join("North")
    north.listen()
    stop(process)
    assert north.listen()[-1] == ["ERROR", "The server has been shut down"]
    north.close()
    assert process.wait(30) == 0
    log = process.stderr.read()
    assert "-I 0.0.0.0" in log
    assert all(re.match(r"INFO: [\d:]{8} - ", entry) for entry in log.splitlines()), log
