"""A finished match's result, and how it is written."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import sqlalchemy as sa

from kibitz.store.sql.schema import records, results, seats, sitters
from kibitz.table.state import profile_of

PERSONAL = "personal"
"""The source of what a person imported to a server: unrated, and seen only by its sitters."""


class ResultRow(NamedTuple):
    """It has a `record`, or else the table and number of the match that holds one, if any does."""

    id: str
    game: str
    ended: float
    source: str
    outcome: str
    players: Mapping[int, str]
    line: str | None
    """None for a result of 0.1.0 that is yet to be amended."""
    record: str | None = None
    public: bool = False
    table_id: str | None = None
    match_number: int | None = None
    sitters: Mapping[str, int | None] = {}
    """The tokens' hashes and profiles' keys that may see it, with their seats."""
    copied: bool = False

    def seen_by(self, sitters: Mapping[str, int | None]) -> "ResultRow":
        """Sitters are stored by table, so a match that has none gets one of its own."""
        return self._replace(table_id=self.id, match_number=0, sitters=sitters)


def add_results(connection: sa.Connection, rows: Sequence[ResultRow]) -> None:
    """Raises IntegrityError if one of them is there already."""
    if not rows:
        return
    columns = [name for name in ResultRow._fields if name in results.c]
    heads = [{name: getattr(row, name) for name in columns} | {"counted": False} for row in rows]
    own = [{"result_id": row.id, "record": row.record} for row in rows if row.record]
    tokens = [
        {"token_hash": key, "table_id": row.table_id, "match_number": row.match_number, "seat": at}
        for row in rows
        for key, at in row.sitters.items()
    ]
    for table, values in (results, heads), (records, own), (sitters, tokens):
        insert(connection, table, values)
    _add_seats(connection, rows)


def rewrite(connection: sa.Connection, rows: Sequence[ResultRow]) -> None:
    """Replace the outcomes and players of stored results."""
    if rows:
        change = results.update().where(results.c.id == sa.bindparam("key"))
        connection.execute(change, [{"key": row.id, "outcome": row.outcome} for row in rows])
        connection.execute(seats.delete().where(seats.c.result_id.in_([row.id for row in rows])))
        _add_seats(connection, rows)


def _add_seats(connection: sa.Connection, rows: Sequence[ResultRow]) -> None:
    people = [
        {"result_id": row.id, "seat": seat, "player": player, "ended": row.ended}
        for row in rows
        for seat, player in row.players.items()
    ]
    insert(connection, seats, people)


def hand_over(
    connection: sa.Connection, old_hash: str, new_hash: str, with_seats: bool = True
) -> None:
    """Let a new token see the matches of the one that it replaces. A person's stay theirs."""
    if profile_of(old_hash):
        return
    place, new = sitters.c["table_id", "match_number"], sitters.alias()
    seen = sa.select(new.c.table_id, new.c.match_number).where(new.c.token_hash == new_hash)
    theirs = sa.select(sa.literal(new_hash), *place, sitters.c.seat if with_seats else sa.null())
    theirs = theirs.where(sitters.c.token_hash == old_hash, sa.tuple_(*place).not_in(seen))
    connection.execute(sitters.insert().from_select(list(sitters.c), theirs))


def insert(connection: sa.Connection, table: sa.Table, values: Sequence[Mapping[str, Any]]) -> None:
    if values:
        connection.execute(table.insert(), values)


def upsert(connection: sa.Connection, table: sa.Table, values: Sequence[Mapping[str, Any]]) -> None:
    """Each row replaces the one with its key, even if another writer adds that one just now."""
    adding = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    news = {column.name: adding.excluded[column.name] for column in table.c}
    connection.execute(
        adding.on_conflict_do_update(index_elements=table.primary_key, set_=news), values
    )
