"""What clients are told. Each message lists what goes in, and cards come from a view alone."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec

from kibitz.base.text import Voice
from kibitz.core.view import data_of
from kibitz.matches.names import HUMAN
from kibitz.page.screen import Writer, describe_with
from kibitz.server.presence import Presence
from kibitz.server.tables.client import Client
from kibitz.table.state import Person
from kibitz.table.table import Table


def invitation(outside: str, table_id: str) -> str:
    return f"{outside}/t/{table_id}"


def send_views(table: Table, clients: list[Client]) -> None:
    """Players first. A crowd of spectators, or of one person's tabs, shares its messages."""
    written: dict[object, tuple[bytes, int, int]] = {}
    for client in sorted(clients, key=lambda client: not client.token_hash):
        told = client.told_match, client.told_event
        reader = client.token_hash, client.screen and (client.language, client.suits, told)
        if reader not in written:
            message = msgspec.json.encode(view_message(table, client))
            written[reader] = message, client.told_match, client.told_event
        message, client.told_match, client.told_event = written[reader]
        client.send_json(message)


def view_message(table: Table, client: Client) -> dict[str, Any]:
    state = table.state
    person = state.holder(client.token_hash)
    view = table.match.view(state.seat_of(person))
    data = data_of(view)
    message = {
        "type": "view",
        "n": table.n_of(person),
        "over": data["over"],
        "match": state.match,
        "view": data,
    }
    if client.screen:
        told = client.told_event if client.told_match == state.match else -1
        writer = _writer(table, state.match, client.language, client.suits)
        message["screen"] = describe_with(writer, view, told)
        client.told_match = state.match
        client.told_event = max([told, *(event["n"] for event in data["events"])])
    return message


@lru_cache(maxsize=16)
def _writer(table: Table, _match: int, language: str, suits: str) -> Writer:
    """A table's clients are told one after the other, so a few writers are enough."""
    return Writer(table.match.game, Voice(language, table.names, suits))


class TableMessage:
    """The part that all share is put together once."""

    def __init__(self, table: Table, presence: Presence) -> None:
        self.table = table
        self._title = table.game.full_title()
        state = table.state
        connected = presence.token_hashes
        present = {person.id for person in state.people if person.token_hash in connected}
        stood_in = {person.id for person in state.people if person.stand_in}
        self._shared = {
            "type": "table",
            "id": table.id,
            "game": state.game,
            "rules": state.rules,
            "phase": state.phase,
            "match": state.match,
            "last_finished": state.last_finished,
            "paused": state.paused,
            "can_stop": table.can_stop,
            "stopping": state.stop_after is not None,
            "settings": state.settings,
            "seats": [
                {
                    "kind": seat.kind,
                    "person": seat.person,
                    "name": name or None,
                    "present": seat.kind != HUMAN or seat.person in present,
                    "stand_in": seat.person in stood_in,
                    "coached": state.is_coached(seat),
                    "place": state.place_of(number),
                }
                for number, (seat, name) in enumerate(zip(state.seats, table.names, strict=True))
            ],
            "waiting": [
                {"person": person.id, "name": person.name, "present": person.id in present}
                for person in state.waiting()
            ],
            "tally": state.tally,
            "spectators": presence.spectators,
        }

    def to(
        self,
        person: Person | None,
        host: bool,
        language: str,
        outside: str,
        seconds_left: float | None,
    ) -> dict[str, Any]:
        state = self.table.state
        return self._shared | {
            "url": invitation(outside, self.table.id),
            "title": Voice(language)(self._title),
            "seconds_left": seconds_left,
            "you": {
                "seat": state.seat_of(person),
                "person": person and person.id,
                "name": person and person.name,
                "host": host,
                "sets_rules": state.sets_rules(person),
                "alone": self.table.is_alone(person),
            },
        }


def send_table(
    client: Client, message: TableMessage, seconds_left: Callable[[int | None], float | None]
) -> None:
    """With the chat that this client has not had yet."""
    state = message.table.state
    person, host = state.holder(client.token_hash), client.host_hash == state.host_hash
    left = seconds_left(state.seat_of(person))
    client.send(message.to(person, host, client.language, client.outside, left))
    for remark in state.chat if state.settings.chat else ():
        if remark.id > client.told_remark:
            client.told_remark = remark.id
            client.send({"type": "chat", "id": remark.id, "name": remark.name, "text": remark.text})
