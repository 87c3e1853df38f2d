"""`nmm-server` beside recordings of the original, from the folder in KIBITZ_CASES."""

import json
import os
from collections import defaultdict, deque
from pathlib import Path

import pytest
from nmm import QUESTIONS, deal, is_in_order, read_message, serving

from kibitz.classic.netmaumau import lobby

FILE = Path(os.environ.get("KIBITZ_CASES", ""), "netmaumau-sessions.json")
pytestmark = pytest.mark.skipif(not FILE.exists(), reason=f"KIBITZ_CASES holds no {FILE.name}")

NEVER_SENT = ("CARDCOUNT", "SUSPEND ON", "SUSPEND OFF")


def recording(number):
    """The flags, and for each connection the texts that it heard and said."""
    session = json.loads(FILE.read_text(encoding="utf-8"))[number]
    heard, spoken = defaultdict(list), defaultdict(list)
    for direction, text in session["messages"]:
        source, target = direction.split(">")
        if source == "S":
            heard[int(target)].append(text)
        elif not text.isdecimal():  # The answers to CARDCOUNT are left out.
            spoken[int(source)].append(text)
    return " ".join(session["flags"]), heard, spoken


def game_messages(heard):
    assert heard[:3] == ["NetMauMau 0.2", "NAMP", "OK"]
    fields, messages = deque("".join(heard[3:]).split("\0")), []
    while list(fields) != [""]:
        messages.append(read_message(fields.popleft))
    return messages


def comparable(messages):
    """Without what may differ: hands' order, the original's stale counts, cards given singly."""
    kept = []
    for word, *fields in messages:
        if word == "GETCARDS" and [each[0] for each in kept[-2:]] == [word, "STATS"]:
            kept.pop()
            fields = kept.pop()[1:-1] + fields
        if word in ("GETCARDS", "PLAYCARD"):
            end = -1 if word == "GETCARDS" else -2
            fields = sorted(fields[:end]) + fields[end:]
        message = [word, *(fields[::2] if word == "STATS" else fields)]
        if word not in NEVER_SENT and [message] != kept[-1:]:
            kept.append(message)
    return kept


@pytest.mark.parametrize(("session", "connection"), [(0, 4), (1, 1), (2, 1), (2, 3)])
def test_the_original_keeps_the_order_that_our_games_are_held_to(session, connection):
    messages = game_messages(recording(session)[1][connection])
    assert is_in_order(messages)
    for word in ("PLAYEDCARD", "INITIALCARD", "PLAYERLOST"):
        at = next(at for at, message in enumerate(messages) if message[0] == word)
        assert not is_in_order([messages[at], *messages[:at], *messages[at + 1 :]])


def test_queries_and_refusals_are_the_same_byte_for_byte():
    flags, heard, spoken = recording(0)
    with serving(flags) as door:
        for connection in (1, 2, 3):
            client = door.connect()
            for text, answer in zip(spoken[connection], heard[connection][1:], strict=False):
                client.send(text)
                assert client.stream.read(len(answer)).decode() == answer
            assert client.is_closed()
    flags, heard, spoken = recording(2)
    with serving(flags) as door:
        door.join("North")
        assert door.ask(spoken[2][0]) == heard[2][1].split("\0")[:-1]


class Scripted:
    def __init__(self, moves):
        self.moves = iter(moves.split())

    def choose(self, view):
        return next(self.moves)


@pytest.mark.parametrize(
    ("session", "cards", "asked", "computers"),
    [
        (
            1,
            "9H JC AD JH AS KS 7D 10D 8C 9C AH AC KC 10H 8D 8H 9D QD QC",
            [1] * 6,
            "draw AH draw AC KS KC draw 10H",
        ),
        (2, "9H 8S 7D 9D QS JH 8H JS KH AD QD AS KS 8C", [1, 3, 3, 1, 3, 1, 3, 3, 1], ""),
        (3, "8S 7H QH JD JH 8C QS 10D 9C 7D KD", [1, 1, 2], ""),
    ],
    ids=["house rules", "two clients", "a wish"],
)
def test_the_same_cards_and_answers_bring_the_same_messages(
    session, cards, asked, computers, monkeypatch
):
    """Up to the first card drawn that the original would let a player play."""
    flags, heard, spoken = recording(session)
    script = Scripted(computers)
    monkeypatch.setattr(lobby, "bot", lambda _kind: script)
    deal(monkeypatch, cards)
    with serving(flags) as door:
        clients = {number: door.join(spoken[number][1]) for number in sorted(set(asked))}
        answers = {number: iter(spoken[number][2:]) for number in clients}
        for number in asked[:-1]:
            assert clients[number].listen()[-1][0] in QUESTIONS
            clients[number].answer(next(answers[number]))
        assert clients[asked[-1]].listen()[-1][0] in QUESTIONS
        for number, client in clients.items():
            ours = comparable(client.messages)
            assert ours == comparable(game_messages(heard[number]))[: len(ours)]
