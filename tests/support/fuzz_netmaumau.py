"""Damaged messages of NetMauMau's protocol, for `nmm-server`."""

import base64
import logging
import re
import socket
from contextlib import closing, contextmanager
from logging.handlers import BufferingHandler
from unittest.mock import patch

import nmm
from fuzzing import Target, require
from mutation import ODD_NUMBERS, ODD_TEXTS, damaged

from kibitz.base.errors import KibitzError
from kibitz.core.game import Game
from kibitz.games.maumau.game import MauMau

PICTURE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(40))
UPLOAD = b"+Ann\0%d\0%s" % (len(PICTURE), PICTURE)
HELLO = b"NetMauMau 0.15"
# What a client says before, each with the length of the reply, and what it says then.
NMM_TALKS = [
    *(([], query) for query in (b"CAP", b"PLAYERLIST", b"PLAYERLIST 0.15", b"SCORES ABS 3")),
    ([], HELLO),
    ([(HELLO, 4)], b"Ann"),
    ([(HELLO, 4)], UPLOAD),
    ([(HELLO, 4)], UPLOAD),
    ([(HELLO, 4), (UPLOAD, 20)], b"OK"),
    *((question, b"") for question in ("PLAYCARD", "PLAYCARD", "JACKCHOICE", "ACEROUND")),
]
NMM_ANSWERS = {"PLAYCARD": "♥ A", "JACKCHOICE": "♠", "ACEROUND": "TRUE"}
NMM_DEAL = "AH AS JC 8C 10C  7S 8S 9S 10S KS  9H"


def _nmm_damage(talk, rng):
    before, said = talk
    said = said or NMM_ANSWERS[before].encode()
    parts = re.split(rb"([\0 .])", said)
    at = rng.randrange(0, len(parts), 2)
    odd = str(rng.choice(rng.choice([ODD_TEXTS, ODD_NUMBERS, [*nmm.FIELDS], ["♦", "7", "FALSE"]])))
    parts[at] = odd.encode(errors="surrogatepass")
    return before, rng.choice([b"".join(parts), b"".join(parts), damaged(said, rng)]) or b"\0"


def _nmm_handshake(client, before, said):
    for words, length in before:
        client.send(words)
        client.stream.read(length)
    client.send(said)
    client.socket.shutdown(socket.SHUT_WR)  # Else the server would wait for more.
    reply = client.stream.read()
    if reply in (b"NO", b"VM", b"IN"):
        raise KibitzError(reply.decode())
    require(re.search(rb"(NO|END\0|END\0-\0|ERROR\0[^\0]+\0)$", reply), "the handshake", reply)


def _nmm_answer(client, question, said):
    require(client.join("Ann") == "OK", "a table that is not free again")
    client.listen()
    if question != "PLAYCARD":
        client.answer("♣ J" if question == "JACKCHOICE" else "♥ A")
        client.listen()
    require(client.messages[-1][0] == question, "the sample", client.messages)
    if question == "PLAYCARD":
        client.offered = said.rstrip(b"\0\r\n").decode(errors="replace")
    client.send(said)
    word, *fields = client.listen()[-1]
    client.socket.shutdown(socket.SHUT_WR)
    client.stream.read()
    if word == "ERROR":
        raise KibitzError(fields[0])


@contextmanager
def netmaumau(folder):
    def feed(given):
        before, said = given
        talk = _nmm_answer if isinstance(before, str) else _nmm_handshake
        try:
            with closing(nmm.Client(door.port)) as client:
                talk(client, before, said or NMM_ANSWERS[before].encode())
        finally:
            seated, complaints = door.capabilities()["CUR_PLAYERS"], log.buffer.copy()
            log.flush()
            require(not complaints, "the log", complaints)
            require(seated == "1", "a seat that stays taken")

    def start(game, *given):
        return Game.start(game, *given or (1, [NMM_DEAL.split()]))

    log = BufferingHandler(1000)
    log.setLevel(logging.WARNING)
    logging.root.addHandler(log)
    try:
        with patch.object(MauMau, "start", start), nmm.serving("--ace-round=a") as door:
            yield Target(NMM_TALKS, _nmm_damage, feed)
    finally:
        logging.root.removeHandler(log)
