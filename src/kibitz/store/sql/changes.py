"""The rows that one change to a table makes, and how they are written."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.store.sql import invitations
from kibitz.store.sql.results import ResultRow, add_results, hand_over
from kibitz.store.sql.schema import matches, moves, tables
from kibitz.table.change import ConflictError, StoreError


class OutageError(StoreError):
    """The cause is the database itself, not what was asked of it."""


class TableRow(NamedTuple):
    state: str
    public: bool
    finished: bool


class MatchRow(NamedTuple):
    number: int
    game: str
    public: bool
    ended: float | None
    record: str


class MoveRow(NamedTuple):
    match_number: int
    number: int
    seat: int
    move: str
    shuffles: str | None


@dataclass(slots=True)
class ChangedRows:
    """Stored whole or not at all. It builds on `version`, which is 0 for a new table."""

    table_id: str
    version: int
    table: TableRow | None = None
    match: MatchRow | None = None
    move: MoveRow | None = None
    result: ResultRow | None = None
    new_tokens: Sequence[tuple[str, str]] = ()
    """For each seat that moved to another device, the hashes of its old and its new token."""
    invitation: str | None = None


_ADVANCE = (
    tables.update()
    .where(tables.c.id == sa.bindparam("table_id"), tables.c.version == sa.bindparam("before"))
    .values(version=tables.c.version + 1, touched=sa.bindparam("now"))
)
_REWRITE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table_id"))
_END_MATCH = matches.update().where(
    matches.c.table_id == sa.bindparam("at_table"), matches.c.number == sa.bindparam("match")
)
_ADD_TABLE, _ADD_MATCH, _ADD_MOVE = tables.insert(), matches.insert(), moves.insert()


def write(connection: sa.Connection, changes: Sequence[ChangedRows]) -> None:
    """Raises ConflictError or IntegrityError if any of the changes comes too late."""
    now = time.time()
    guards = [
        {"table_id": change.table_id, "before": change.version, "now": now}
        # Servers that lock their rows in one order cannot deadlock.
        for change in sorted(changes, key=lambda change: change.table_id)
        if change.version
    ]
    if guards and connection.execute(_ADVANCE, guards).rowcount != len(guards):
        raise ConflictError
    for change in changes:
        if change.table and change.version:
            values = {"table_id": change.table_id, **change.table._asdict()}
            connection.execute(_REWRITE_TABLE, values)
        elif change.table:
            values = {"id": change.table_id, "version": 1, "touched": now}
            connection.execute(_ADD_TABLE, values | change.table._asdict())
        if change.match and change.match.ended:
            values = {"at_table": change.table_id, "match": change.match.number}
            connection.execute(_END_MATCH, values | change.match._asdict())
        elif change.match:
            connection.execute(_ADD_MATCH, {"table_id": change.table_id, **change.match._asdict()})
        if change.invitation:
            invitations.keep(connection, change.table_id, change.invitation)
        for old, new in change.new_tokens:
            hand_over(connection, old, new)
    add_results(connection, [change.result for change in changes if change.result])
    if rows := [{"table_id": one.table_id, **one.move._asdict()} for one in changes if one.move]:
        connection.execute(_ADD_MOVE, rows)
