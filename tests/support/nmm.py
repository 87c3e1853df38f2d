"""A NetMauMau client as strict as the original's, and a server for it in a thread."""

import asyncio
import json
import random
import re
import socket
import threading
from collections import Counter, deque
from contextlib import ExitStack, closing, contextmanager

from kibitz.classic.netmaumau.addresses import listen
from kibitz.classic.netmaumau.flags import read_flags
from kibitz.classic.netmaumau.link import Limits
from kibitz.classic.netmaumau.server import Server
from kibitz.classic.netmaumau.settings import read_settings
from kibitz.core.game import Game
from kibitz.games.maumau.game import MauMau
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics

PATIENCE = 30
LOST = ["ERROR", "Lost connection to a player."]
CARD = re.compile("[♦♥♠♣] (7|8|9|10|J|Q|K|A)")
QUESTIONS = ("PLAYCARD", "JACKCHOICE", "ACEROUND")
ENDINGS = ("BYE", "ERROR", "PLAYERWINS", "PLAYERREJECTED")
LIST_ENDS = {"GETCARDS": "CARDSGOT", "PLAYCARD": "PLAYCARDEND", "STATS": "ENDSTATS"}
FIELDS = {
    word: count
    for count, words in enumerate(
        [
            "GETCARDS STATS JACKCHOICE ACEROUND CARDCOUNT JACKMODEOFF DIRCHANGE TALONSHUFFLED BYE",
            "PLAYCARD INITIALCARD OPENCARD TURN NEXTPLAYER CARDACCEPTED JACKSUIT ACEROUNDSTARTED "
            "ACEROUNDENDED SUSPENDS PLAYERWINS PLAYERWINS+ MESSAGE ERROR PLAYERREJECTED",
            "PLAYERJOINED CARDREJECTED PLAYEDCARD PLAYERPICKSCARD PLAYERLOST",
            "PLAYERPICKSCARDS",
        ]
    )
    for word in words.split()
} | {"SUSPEND ON": 0, "SUSPEND OFF": 0}

# The order of a game's messages to one client. The recordings of the original keep it too.
_HAND = "(TALONSHUFFLED (OPENCARD )?)?(STATS (GETCARDS )?)"
_PENALTY = f"(({_HAND})+PLAYERPICKSCARDS )"
_ASKED = "(OPENCARD PLAYCARD (CARDREJECTED |MESSAGE )?)"
_CARD = (
    "(JACKCHOICE |ACEROUND )?(ACEROUNDSTARTED |ACEROUNDENDED )?(JACKMODEOFF )?STATS "
    "(CARDACCEPTED )?PLAYEDCARD (JACKSUIT )?"
)
_TURN = f"(TURN )?(NEXTPLAYER )?{_ASKED}*({_PENALTY}(CARDREJECTED )?{_ASKED}*)?"
_DRAW = f"({_HAND}(PLAYERPICKSCARD {_ASKED}*)?)"
ORDER = re.compile(
    "(PLAYERJOINED )+GETCARDS OPENCARD INITIALCARD (JACKCHOICE )?(JACKSUIT |DIRCHANGE )?"
    rf"(?>{_TURN}{_DRAW}?(SUSPENDS |{_CARD}(PLAYERWINS\+ )?(DIRCHANGE )?))*"
    rf"(OPENCARD )?{_PENALTY}?(PLAYERLOST PLAYERWINS\+ BYE |PLAYERWINS )"
)


def read_message(field):
    """One message from a function that gives fields. An unknown word is a KeyError."""
    message = [word := field()]
    while word in LIST_ENDS and message[-1] != LIST_ENDS[word]:
        message.append(field())
    return message + [field() for _ in range(FIELDS[word])]


def is_in_order(messages):
    optional = ("CARDCOUNT", "SUSPEND ON", "SUSPEND OFF")
    words = "".join(f"{word} " for word, *_ in messages if word not in optional)
    return bool(ORDER.fullmatch(words))


def said(card):
    return f"{dict(zip('DHSC', '♦♥♠♣', strict=True))[card[-1]]} {card[:-1]}"


class Client:
    def __init__(self, port, host="127.0.0.1"):
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.stream = self.socket.makefile("rb")
        self.messages, self.hand, self.sizes = [], Counter(), {}
        self.name = self.offered = None
        self._fields, self._rest = deque(), b""
        assert self.stream.read(13) == b"NetMauMau 0.2"

    def send(self, text):
        self.socket.sendall(text if isinstance(text, bytes) else text.encode())

    def close(self):
        self.stream.close()
        self.socket.close()

    def greet(self, version="0.15"):
        self.send(f"NetMauMau {version}")
        return self.stream.read(4)

    def join(self, name, version="0.15"):
        assert self.greet(version) in (b"NAMP", b"NAME")
        self.name = name
        self.send(name)
        return self.stream.read(2).decode()

    def field(self):
        while not self._fields:
            data = self.stream.read1()
            assert data, f"A bare close after {self.messages[-3:]}"
            *whole, self._rest = (self._rest + data).split(b"\0")
            self._fields.extend(whole)
        field = self._fields.popleft().decode()
        assert field
        return field

    def is_closed(self):
        return not (self._fields or self._rest or self.stream.read())

    def next(self):
        word, *fields = message = read_message(self.field)
        self.messages.append(message)
        assert "ERROR" not in fields
        if word == "GETCARDS":
            assert all(map(CARD.fullmatch, fields[:-1]))
            self.hand.update(fields[:-1])
        elif word == "PLAYCARD":
            assert all(self.hand[card] == count for card, count in Counter(fields[:-2]).items())
        elif word == "CARDACCEPTED":
            assert [self.offered] == fields
            assert self.hand[self.offered] > 0
            self.hand[self.offered] -= 1
        elif word == "STATS":
            assert self.name not in fields
            self.sizes.update(zip(fields[:-1:2], map(int, fields[1::2]), strict=True))
        return message

    def listen(self):
        """The messages up to the next question or the end."""
        start = len(self.messages)
        while self.next()[0] not in QUESTIONS + ENDINGS:
            pass
        return self.messages[start:]

    def answer(self, text):
        self.offered = text if CARD.fullmatch(text) else self.offered
        self.send(text)

    def reply(self, text):
        """Answer, and give what follows as one line."""
        self.answer(text)
        return line(self.listen())

    def play(self, seed=0, whims=0.0):
        """Play to the end as the console client does, but for a share of odd answers."""
        rng = random.Random(seed)
        while (question := self.listen()[-1])[0] in QUESTIONS:
            word, *fields = question
            if word != "PLAYCARD":
                answers = "♦♥♠♣" if word == "JACKCHOICE" else ["TRUE", "FALSE"]
            elif rng.random() < whims:
                answers = [*self.hand.elements(), "♦ 7", "SUSPEND", "ILLEGAL CARD"]
            else:
                answers = ["ILLEGAL CARD"] if fields[-1] != "0" else fields[:-2] or ["SUSPEND"]
            self.answer(rng.choice(answers))
        assert self.is_closed()
        return self.messages


def line(messages):
    return "|".join(field for message in messages for field in message)


class Door:
    """A running server as its clients see it."""

    def __init__(self, port, stack):
        self.port, self._stack = port, stack

    def connect(self):
        client = Client(self.port)
        self._stack.callback(client.close)
        return client

    def join(self, name):
        client = self.connect()
        assert client.join(name) == "OK"
        return client

    def ask(self, query):
        client = self.connect()
        client.send(query)
        *fields, rest = client.stream.read().decode().split("\0")
        client.close()
        assert rest == ""
        return fields

    def capabilities(self):
        return dict(field.split("=") for field in self.ask("CAP")[:-1])


def deal(monkeypatch, cards="", seed=1):
    """Fix the deals. `cards` are each seat's hand, the turned-up card and then the stock."""

    def start(game, *given):
        return Game.start(game, *given or (seed, [cards.split()]))

    monkeypatch.setattr(MauMau, "start", start)


@contextmanager
def serving(flags="", **limits):
    settings = read_settings(read_flags(["-D0", "--port=0", *flags.split()]))
    sockets, stop = listen(["127.0.0.1"], settings.port), asyncio.Event()
    port, faults = sockets[0].getsockname()[1], []
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        loop = runner.get_loop()
        loop.set_exception_handler(lambda _loop, fault: faults.append(fault))
        server = Server(settings, Limits(**limits))
        work = server.serve(sockets, stop)
        thread = threading.Thread(target=loop.run_until_complete, args=[work])
        thread.start()
        try:
            with ExitStack() as stack:
                yield Door(port, stack)
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join()
            # It must not go on to open a data folder that is no longer this test's.
            server.scoreboard._clerk.shutdown()
    assert not faults


def stored(door):
    """The record of the one match that has been played."""
    door.ask("SCORES NORM 0")
    with closing(Statistics.open(None)) as statistics:
        (result,) = statistics.matches(EVERYTHING, source="nmm-server")["matches"]
        return json.loads(statistics.record(EVERYTHING, result["id"]))
