"""Who gets a seat on `nmm-server`, and that no client can stop it or hold it up."""

import base64
import socket
import threading
import time

import pytest
from nmm import LOST, deal, line, serving

from kibitz.classic.netmaumau import link, lobby, wire

SOON = 0.1
PICTURE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(150_000))
LARGEST_PICTURE = PICTURE[:12].ljust(wire.LARGEST_PICTURE, b"A")


@pytest.fixture(autouse=True)
def a_plain_first_turn(monkeypatch):
    deal(monkeypatch, "AS AH JS 9C 9H 10D KD QD 9D 10H 9S")


def is_free(door):
    return door.ask("PLAYERLIST") == ["PLAYERLISTEND"] and door.connect().join("New") == "OK"


def test_names_that_would_confuse_a_client_are_refused():
    keywords = ["ERROR", "ENDSTATS", "PLAYERLISTEND 2", "BYE", "PLAYERWINS+", "CARDSGOT", "-"]
    with serving("-p2") as door:
        for name in [*keywords, " ", "\0", "a=b", "a\0b", "\x1b[2J", "n" * 65, b"\xff"]:
            client = door.connect()
            assert client.join(name) == "NO"
            assert client.is_closed()
        assert door.join("Error").next() == ["PLAYERJOINED", "Error", "-"]


def test_a_join_is_refused_with_its_reason():
    with serving("-p2 -a") as door:
        door.join("Strauß")
        tries = [("STRAUSS ", "0.15"), ("East", "0.25"), ("East", "1.0"), ("East", "0.6")]
        assert [door.connect().join(*each) for each in tries] == ["IN", "VM", "VM", "NO"]
        assert door.connect().join("East", "0.24") == "OK"
        assert door.connect().join("South") == "GR"
        assert door.ask("PLAYERLIST") == ["Strauß", "East", "PLAYERLISTEND"]
        assert door.capabilities()["CUR_PLAYERS"] == "2"


def upload(client, name, picture, length=None, version="0.15"):
    """The server's receipt as a number, and its verdict on the join."""
    length = length or len(picture)
    client.greet(version)
    for part in (f"+{name}", f"\0{length}\0", picture):
        client.send(part)
    receipt = client.stream.read(20)
    client.send("OK" if int(receipt.rstrip(b"\0")) == length else "NO")
    return int(receipt.rstrip(b"\0")), client.stream.read(2)


@pytest.mark.parametrize("version", ["0.15", "0.14"], ids=["asked for", "not asked for"])
def test_a_picture_reaches_the_others(version):
    with serving("-p3") as door:
        north = door.join("North")
        north.next()
        assert upload(door.connect(), "East", PICTURE, version=version) == (len(PICTURE), b"OK")
        assert north.next() == ["PLAYERJOINED", "East", PICTURE.decode()]
        listed = ["North", "-", "East", PICTURE.decode(), "PLAYERLISTEND", "-"]
        assert door.ask("PLAYERLIST 0.24") == listed


@pytest.mark.parametrize(
    ("picture", "length"),
    [
        (b"ERROR", None),
        (PICTURE + b"\0BYE", None),
        (base64.b64encode(b"GIF89a"), None),
        (LARGEST_PICTURE + b"AAAA", None),
        (b"", 10**15),
    ],
    ids=["a keyword", "with fields", "no PNG", "too large", "only announced"],
)
def test_a_bad_picture_is_refused_and_its_owner_plays(picture, length):
    with serving("-p2") as door:
        client = door.connect()
        assert upload(client, "East", picture, length) == (0, b"OK")
        assert client.next() == ["PLAYERJOINED", "East", "-"]


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["GET / HTTP/1.1\r\n\r\n"],
        [b"\xff" * 200_000],
        ["SCORES ABS -1"],
        ["NetMauMau 0.15"],
        ["NetMauMau 0.15", "+" + "n" * 2000],
        ["NetMauMau 0.15", "+North\0many\0"],
        ["NetMauMau 0.15", "+North\0" + "99\0half"],
    ],
    ids=lambda words: ascii(words[-1:])[:24],
)
def test_a_silent_or_garbled_handshake_is_ended(words):
    with serving("-p2", handshake=3 * SOON, picture=SOON) as door:
        client = door.connect()
        for number, word in enumerate(words):
            client.send(word)
            assert number or word != "NetMauMau 0.15" or client.stream.read(4) == b"NAMP"
        assert client.stream.read() == b"NO"
        assert is_free(door)


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([], "No move came"),
        (["♠ J"], "No move came"),
        (["AS"], "no answer"),
        (["♠ A♥ A"], "no answer"),
        (["♠ J", "♠ A"], "no answer"),
        (["♠ A", "MAYBE"], "no answer"),
        (["x" * 5000], "too long"),
        (["♦ 7", "ILLEGAL CARD", "♥ A"], "3 answers in a row were refused"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_player_who_makes_no_move_loses_the_seat(answers, reason):
    patience = 3 * SOON if reason == "No move came" else 60
    with serving("-p2 -a", move=patience, refused_answers=3) as door:
        north, east = door.join("North"), door.join("East")
        north.listen()
        for answer in answers:
            north.reply(answer)
        word, text = north.messages[-1] if "ERROR" in north.messages[-1] else north.listen()[-1]
        assert word == "ERROR"
        assert reason in text
        assert east.play()[-1] == LOST
        assert is_free(door)


@pytest.mark.parametrize("seats", [2, 3], ids=["off turn", "waiting"])
@pytest.mark.parametrize("deed", ["close", "talk", "flood"])
def test_the_others_hear_at_once_of_a_player_who_fails_unasked(deed, seats):
    with serving(f"-p{seats}") as door:
        north, east = door.join("North"), door.join("East")
        if seats == 2:
            north.listen()
        if deed == "close":
            east.close()
        else:
            east.send(b"\xff" * 3_000_000 if deed == "flood" else "SUSPEND")
            assert east.listen()[-1] == ["ERROR", "Nothing was asked."]
        assert north.listen()[-1] == LOST
        assert north.is_closed()
        assert is_free(door)


def test_a_table_that_does_not_fill_is_cleared():
    with serving("-p2", waiting=SOON) as door:
        assert line(door.join("North").play()).endswith("Nobody else joined within 0.1 seconds.")
        assert is_free(door)


def test_a_player_who_never_reads_is_dropped(monkeypatch, caplog):
    monkeypatch.setattr(link, "MOST_UNSENT", wire.LARGEST_PICTURE * 3 // 2)
    caplog.set_level("INFO", lobby.__name__)
    with serving("-p32") as door:
        door.join("Deaf").socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        others = []
        while "Deaf" in door.ask("PLAYERLIST"):
            others.append(door.connect())
            upload(others[-1], f"P{len(others)}", LARGEST_PICTURE)
            assert {other.next()[0] for other in others} == {"PLAYERJOINED"}
        assert others[0].next() == LOST
    assert '"Deaf" is gone: Too much was left unread.' in caplog.text


def test_idle_connections_give_way_to_new_ones_and_players_never_do():
    with serving("-p2", connections=4) as door:
        north = door.join("North")
        idle = [door.connect() for _ in range(10)]
        assert all(client.is_closed() for client in idle[:7])
        door.join("East")
        assert north.listen()[-1][0] == "PLAYCARD"


class Stuck:
    def __init__(self):
        self.thinking, self.released = threading.Event(), threading.Event()

    def choose(self, view):
        self.thinking.set()
        self.released.wait(30)
        raise RuntimeError("No idea")


def test_queries_are_answered_while_a_bot_thinks_and_its_failure_is_told(monkeypatch):
    stuck = Stuck()
    monkeypatch.setattr(lobby, "bot", lambda _kind: stuck)
    with serving() as door:
        north = door.join("North")
        north.listen()
        north.answer("SUSPEND")
        assert stuck.thinking.wait(30)
        assert door.ask("PLAYERLIST") == ["North", "Computer", "PLAYERLISTEND"]
        assert door.capabilities()["CUR_PLAYERS"] == "2"
        assert door.ask("SCORES NORM 0") == ["SCORESEND"]
        stuck.released.set()
        assert north.listen()[-1] == ["ERROR", "The game has failed on the server."]
        assert door.connect().join("North") == "OK"


def test_a_player_who_answers_long_after_a_rival_left_still_reads_why():
    with serving("-p2", parting=SOON) as door:
        north, east = door.join("North"), door.join("East")
        assert north.listen()[-1][0] == "PLAYCARD"
        east.close()
        for _write in range(3):  # On a connection that was cut, only a later write fails.
            time.sleep(3 * SOON)
            north.answer("SUSPEND")
        assert north.next() == LOST
        assert is_free(door)
