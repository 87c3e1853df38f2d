"""The fuzzer's target that is a table's socket."""

import json
import re
from contextlib import contextmanager, suppress

from clients import finish as play_to_the_end
from fuzz_watched import (
    at_table,
    filled,
    fresh_things,
    raise_refusal,
)
from fuzzing import Target, require
from mutation import as_bytes
from own_devices import code_of
from serving import PATIENCE
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kibitz.base.errors import KibitzError

NOT_TEXT, TOO_LARGE = 1007, 1009
# Each goes to a new table that is in this phase, from its host.
MESSAGES = [
    ("hello", {"type": "hello", "token": "TOKEN", "host": "HOST", "language": "cs"}),
    ("hello", {"type": "hello", "token": "TOKEN", "suits": "german", "screen": True}),
    ("hello", {"type": "hello", "device": "_DEVICE_", "extras": True, "closing": True}),
    ("playing", {"type": "move", "n": 0, "move": "bid:1"}),
    ("playing", {"type": "move", "n": 0, "move": "bid:0"}),
    ("playing", {"type": "chat", "text": "Good luck"}),
    ("playing", {"type": "pause", "paused": True}),
    ("playing", {"type": "stop", "stopping": True}),
    ("playing", {"type": "stand_in", "seat": 0}),
    ("playing", {"type": "coach", "seat": 0, "allowed": True}),
    ("playing", {"type": "settings", "public": True, "chat": False, "clock": 30.5}),
    ("playing", {"type": "remove", "person": 1}),
    ("playing", {"type": "assisted"}),
    ("playing", {"type": "uncover", "seat": 0}),
    ("playing", {"type": "leave", "id": 7}),
    ("company", {"type": "make_host", "person": 3}),
    ("company", {"type": "give_seat", "seat": 1, "person": 3}),
    ("company", {"type": "remove", "person": 2, "new_invitation": True}),
    ("lobby", {"type": "add_guest", "name": "Ben"}),
    ("lobby", {"type": "hold", "holding": True}),
    ("lobby", {"type": "new_invitation"}),
    ("lobby", {"type": "transfer"}),
    ("lobby", {"type": "start"}),
    (
        "lobby",
        {"type": "configure", "game": "janosch", "rules": {"penalty": 9}, "seats": [1, "poor"]},
    ),
    ("lobby", {"type": "configure", "seats": ["search@9", 1, "human", "human"]}),
    ("over", {"type": "play_on", "match": 1, "move": 0}),
]


def _bring_company(party, ann):
    """Ben has the second seat but is away, and Cy waits for one."""
    party.join("Ben")
    party.seat("Cy")
    ann.sync()


@contextmanager
def sockets(server):
    def exchange(raw, data):
        """All that comes before the answer to a ping, and the code if the server hangs up."""
        heard = []
        try:
            with suppress(ConnectionClosed):
                raw.send(data, text=len(data) % 8 > 0)
                raw.send('{"type": "ping"}')
            while (message := json.loads(raw.recv(PATIENCE)))["type"] != "pong":
                heard.append(message)
        except ConnectionClosed as closed:
            return heard, closed.rcvd.code if closed.rcvd else 0
        return heard, None

    def feed(given):
        phase, data = given
        seats = ("human", "human" if phase in ("lobby", "company") else "poor", "poor")
        with at_table(server, seats) as (party, ann):
            if phase == "hello":
                data = data.replace(b"TOKEN", party.tokens[0].encode())
                data = data.replace(b"HOST", party.host_token.encode())
                data = filled(data, fresh_things(server))
                with connect(server.socket_url(party.id), proxy=None) as raw:
                    heard, closed = exchange(raw, data)
            else:
                if phase == "over":
                    play_to_the_end(ann)
                elif phase == "company":
                    _bring_company(party, ann)
                heard, closed = exchange(ann.raw, data)
            urls = [party.url, *(one["url"] for one in heard if one["type"] == "table")]
            status, table = server.request("GET", f"/api/tables/{code_of(urls[-1])}")
        server.check_log()
        require(status == 200, "the table afterwards", table)
        for message in heard:
            if message["type"] == "error" and not (
                message["code"] == "removed" and re.search(b"remove|leave", data)
            ):
                raise_refusal(message, "a socket")
        # A reset can overtake the reason, when much of a message is left unread.
        if closed in (NOT_TEXT, TOO_LARGE) or (closed == 0 and len(data) > 16_384):
            raise KibitzError(f"Closed with {closed}.")
        require(closed is None or heard, "a socket that closes without a reason", closed)

    def damage(one, rng):
        return one[0], as_bytes(one[1], rng)

    yield Target(
        MESSAGES, damage, feed, lambda one: (one[0], json.dumps(one[1]).encode()), server.cost
    )
