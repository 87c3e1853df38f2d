"""Matches in play. Their records show hidden cards, so only a device gives or takes them."""

import json
import secrets
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from kibitz.core.match import notes_of
from kibitz.core.record import to_record
from kibitz.matches.origin import line_of
from kibitz.matches.outcome import record_text
from kibitz.server.own_data.checking import Importer, replayed
from kibitz.server.own_data.file import OwnMatch, damaged, decoded
from kibitz.server.services import Services
from kibitz.server.tables.open_tables import unless_gone
from kibitz.server.tables.table_rows import TableRows
from kibitz.stats.intake import RECORDS
from kibitz.store.sql import changes, profiles
from kibitz.store.sql.changes import ChangedRows, MatchRow, TableRow
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.schema import results
from kibitz.table.opening import table_around
from kibitz.table.options import TableOptions
from kibitz.table.record_notes import note_help
from kibitz.table.seating import read_seat
from kibitz.table.state import TableState, guest_key

Record = dict[str, Any]


class CheckedTable(NamedTuple):
    state: str
    record: str


async def in_play(services: Services, profile: Profile) -> list[OwnMatch]:
    """The longest left first."""
    found = []
    for table_id in reversed(await services.people.table_ids(profile)):
        with unless_gone():
            table = await TableRows(services.store, table_id, TableOptions()).load()
            if table and table.state.phase == "playing":
                seat = table.state.seat_of(table.state.holder_among(profile.keys))
                note_help(table.match, table.state)
                found.append(OwnMatch(msgspec.Raw(record_text(table.match)), seat))
    return [one for one in found if one.seat is not None]


def checked(entry: OwnMatch, importer: Importer) -> CheckedTable | None:
    """The other people become guests on the importer's device."""
    if not importer.on_device or (match := replayed(entry)) is None:
        return None
    notes: Any = notes_of(match)
    if match.over or entry.seat is None or not (notes.get("seats") and notes.get("names")):
        raise damaged('"record"')
    state = table_around(match, [*map(read_seat, notes["seats"])], notes["names"]).state
    own = state.person_at(entry.seat)
    if own is None:
        raise damaged('"seat"')
    for person in state.people:
        person.token_hash, person.shares = guest_key(person.id), own.id
    own.token_hash, own.shares = importer.profile.key, None
    state.host_hash, state.stood_in = own.token_hash, notes.get("stand_ins") or []
    # It may end on both devices, even with the same moves. Those are two results of one line.
    notes["origin"], notes["id"] = notes.get("origin") or notes.get("id"), secrets.token_hex(16)
    text = msgspec.json.encode(state).decode()
    decoded(text, TableState)  # Some of it comes from notes that nothing else has checked.
    return CheckedTable(text, json.dumps(to_record(match)))


def add(link: sa.Connection, profile: Profile, table: CheckedTable, going_on: list[Record]) -> bool:
    """False if that match has ended here, or has come at least as far among those `going_on`."""
    record = json.loads(table.record)
    ended = link.execute(RECORDS.where(results.c.line == line_of(record, ""))).all()
    if any(_is_same(json.loads(row.record or "{}"), record) for row in ended):
        return False
    moves = record["moves"]
    if any(_is_same(one, record) and one["moves"][: len(moves)] == moves for one in going_on):
        return False
    table_id = secrets.token_urlsafe(12)
    match = MatchRow(1, record["game"], False, None, table.record)
    changes.write(link, [ChangedRows(table_id, 0, TableRow(table.state, False, False), match)])
    profiles.note_table(link, profile.id, table_id)
    going_on.append(record)
    return True


def _is_same(one: Record, other: Record) -> bool:
    """A match that is played on from another has its line, but a start of its own."""
    return line_of(one, "") == line_of(other, "") and one.get("started") == other.get("started")
