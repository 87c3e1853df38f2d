"""What people do beside their moves while the kill trial runs, and whether all of it is kept.

Each chore sends a call again until it is answered, as the page does, and gives its own check.
"""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from random import choice
from typing import Any

from _tables import PATIENCE, Server, Socket
from websockets.exceptions import WebSocketException

PERSON_FILE = Path(__file__).parents[1] / "tests" / "samples" / "person-1.json"
LIMITS: dict[str, Any] = dict.fromkeys(
    ["new_people_per_hour", "new_pads_per_hour", "imports_per_hour"], 10**6
)
RULES = {"players": 3, "rounds": [1, 2]}

Check = Callable[[], bool]


class Phone:
    """A new person's, or with `code` a further one of that link's person."""

    def __init__(self, servers: list[Server], code: str = "") -> None:
        self.servers, self.secret = servers, secrets.token_hex(24)
        call, body = ("add_device", {"code": code}) if code else ("new", {"name": "Phone"})
        self.id = self.ask(f"people/{call}", body | {"device": self.secret})["id"]

    def ask(self, path: str, body: object = None) -> Any:
        def once() -> Any:
            method, headers = "GET" if body is None else "POST", {"Kibitz-Device": self.secret}
            status, answer = choice(self.servers).request(method, f"/api/{path}", body, headers)
            if status == 503:
                raise ConnectionError(answer)
            if status != 200:
                raise RuntimeError(f"{path} got {answer}")
            return answer

        return until_answered(once)


def until_answered(call: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, EOFError, HTTPException, WebSocketException):
            return call()
        time.sleep(0.1)
    return call()


def second_device(servers: list[Server]) -> Check:
    first = Phone(servers)
    second = Phone(servers, first.ask("people/link", {})["url"].rpartition("/")[2])
    second.ask("people/sync", {"changed": {"key": "rules.wizard", "value": json.dumps(RULES)}})
    return lambda: (
        len(first.ask("people/devices")["devices"]) == 2
        and first.ask("people/data")["rules"] == {"wizard": RULES}
    )


def score_pad(servers: list[Server]) -> Check:
    keeper, entries = Phone(servers), 0
    wanted = {"game": "wizard", "rules": RULES, "names": ["Ann", "Ben", "Cy"], "own": 0}
    path = f"pads/{keeper.ask('pads', wanted)['id']}"
    while question := keeper.ask(path)["question"]:
        change = {"type": "enter", "key": question["key"], "entry": 0}
        keeper.ask(f"{path}/changes", {"id": str(entries), "n": entries, "change": change})
        entries += 1
    return lambda: keeper.ask(path)["n"] == entries and matches_of(keeper) == 1


def imported_file(servers: list[Server]) -> Check:
    phone, sent = Phone(servers), json.loads(PERSON_FILE.read_bytes())
    phone.ask("people/import", sent)

    def is_kept() -> bool:
        kept = phone.ask("people/data")
        return all(len(kept[part]) == len(sent[part]) for part in ("matches", "pads", "progress"))

    return is_kept


def shared_phone(servers: list[Server]) -> Check:
    """The host replaces the invitation, and plays a match with a guest on one phone."""
    host, sent, confirmed = Phone(servers), dict[tuple[int, int], str](), set[tuple[int, int]]()
    wanted = {"game": "wizard", "rules": RULES, "seats": ["human", "human", "poor"]}
    first_id = host.ask("tables", wanted)["id"]
    host.ask(f"tables/{first_id}/seats", {})

    def play() -> None:
        with closing(Socket(choice(servers), first_id, device=host.secret, extras=True)) as socket:
            if ask(socket, "ping")["table"]["id"] == first_id:
                ask(socket, "new_invitation")
            if socket.latest["table"]["phase"] == "lobby":
                ask(socket, "add_guest", name="Guest")
            while not (told := ask(socket, "ping")["view"])["over"]:
                turn = told["view"]["seat"], told["n"]
                if told.get("pass_to") is not None:
                    ask(socket, "uncover", seat=told["pass_to"])
                elif not told["view"]["legal"]:
                    time.sleep(0.05)
                elif turn in confirmed:
                    raise RuntimeError("A confirmed move is asked for again.")
                else:
                    sent[turn] = told["view"]["legal"][0]
                    ask(socket, "move", n=told["n"], move=sent[turn])
                    confirmed.add(turn)

    def is_kept() -> bool:
        made = [(seat, move) for (seat, _n), move in sent.items()]
        moves = host.ask(f"tables/{first_id}/record")["moves"]
        return (
            [(seat, move) for seat, move in moves if seat < 2] == made
            and servers[0].request("GET", f"/api/tables/{first_id}")[0] == 404
            and matches_of(host) == 1
        )

    until_answered(play)
    return is_kept


def ask(socket: Socket, kind: str, **values: object) -> Any:
    """The latest message of each type, once this one is answered."""
    socket.send(kind, id=0, **values)
    while (told := socket.receive())["type"] != "done":
        if told["type"] == "error":
            raise (ConnectionError if told["code"] == "unavailable" else RuntimeError)(told)
    return socket.latest


def matches_of(phone: Phone) -> int:
    return len(phone.ask("scoreboard/matches", {})["matches"])


CHORES = [second_device, score_pad, imported_file, shared_phone]
