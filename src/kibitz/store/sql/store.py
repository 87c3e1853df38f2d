"""What a server asks of its database."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.base.platform import IN_BROWSER
from kibitz.store.sql import expiry
from kibitz.store.sql.access import Access
from kibitz.store.sql.changes import ChangedRows, MoveRow
from kibitz.store.sql.database import open_database
from kibitz.store.sql.exclusive import claim
from kibitz.store.sql.schema import matches, moves, tables, visits
from kibitz.store.sql.server_list import ServerList, among
from kibitz.store.sql.writer import GroupWriter, Writer


class StoredTable(NamedTuple):
    """A table with its latest match. A finished `record` holds its moves itself."""

    version: int
    state: str
    record: str | None
    moves: list[MoveRow]
    visits: str
    """The other servers' `presence`, joined by commas."""


class Store:
    """No call blocks the event loop. Each may raise StoreError."""

    def __init__(self, url: str) -> None:
        self.engine = open_database(url)
        is_file = self.engine.dialect.name == "sqlite"
        self._claim = claim(self.engine) if is_file and not IN_BROWSER else None
        self.access = Access(self.engine)
        self.servers = ServerList(self.access)
        self._writer = (Writer if IN_BROWSER else GroupWriter)(self.engine, self.servers.own_id)
        self._expiry = expiry.Expiry()
        self._run = self.access.run
        self._us = {"server": self.servers.own_id}

    def close(self) -> None:
        self._writer.close()
        self.access.close()
        self.engine.dispose()
        if self._claim:
            self._claim.release()

    async def write(self, change: ChangedRows) -> None:
        """Returns once the change is on disk. Raises ConflictError if another came first."""
        await self.access.wait(self._writer.write(change))

    async def table(self, table_id: str) -> StoredTable | None:
        asked = self._us | {"table": table_id}
        return await self._run(lambda connection: _read_table(connection, asked))

    async def news(self, table_id: str, match: int, moves_known: int) -> StoredTable | None:
        """The table with no record, and only the later moves of this match."""
        asked = self._us | {"table": table_id, "match": match, "known": moves_known}
        rows = await self._run(lambda connection: connection.execute(_NEWS, asked).all())
        if not rows:
            return None
        played = [MoveRow(*row[-len(MoveRow._fields) :]) for row in rows if row.move is not None]
        return StoredTable(rows[0].version, rows[0].state, None, played, rows[0].visits)

    async def glance(self, ids: list[str]) -> dict[str, tuple[int, str]]:
        """The version and the visits of each of these tables that exists."""
        query = sa.select(tables.c.id, tables.c.version, _VISITS).where(among(tables.c.id, ids))
        rows = await self._run(lambda connection: connection.execute(query, self._us).all())
        return {row.id: (row.version, row.visits) for row in rows}

    async def record(self, table_id: str, number: int | None) -> str | None:
        """A finished match's record, as JSON: the latest, unless `number` is given."""
        query = sa.select(matches.c.record).order_by(matches.c.number.desc()).limit(1)
        query = query.where(matches.c.table_id == table_id, matches.c.ended.is_not(None))
        if number is not None:
            query = query.where(matches.c.number == number)
        record: str | None = await self._run(lambda connection: connection.scalar(query))
        return record

    async def public_tables(self, most: int) -> list[str]:
        """Their ids, the most recently used first."""
        query = sa.select(tables.c.id).where(tables.c.public == sa.true())
        query = query.order_by(tables.c.touched.desc()).limit(most)
        return await self._run(lambda connection: list(connection.scalars(query)))

    async def unfinished_tables(self) -> int:
        query = sa.select(sa.func.count()).where(tables.c.finished == sa.false())
        return await self._run(lambda connection: connection.scalar(query) or 0)

    async def expire(self, idle_seconds: float, in_use: Collection[str] = ()) -> list[str]:
        """Delete the tables that nobody changed for so long, but not their finished records."""
        old = await self._run(lambda link: self._expiry.expired(link, idle_seconds, in_use))
        return await self._run(lambda link: expiry.delete(link, old)) if old else []

    async def make_room(self, idle_seconds: float, in_use: Collection[str]) -> list[str]:
        """Delete the one unfinished table that was left longest ago, if it was so long ago."""
        old = await self._run(lambda link: expiry.longest_left(link, idle_seconds, in_use))
        return await self._run(lambda link: expiry.delete(link, old)) if old else []


_VISITS = (
    sa.select(sa.func.coalesce(sa.func.aggregate_strings(visits.c.presence, ","), ""))
    .where(visits.c.table_id == tables.c.id, visits.c.server_id != sa.bindparam("server"))
    .scalar_subquery()
    .label("visits")
)
_HEAD = sa.select(tables.c.version, tables.c.state, _VISITS).where(
    tables.c.id == sa.bindparam("table")
)
_WITH_MATCH = (
    _HEAD.add_columns(*matches.c["number", "ended", "record"])
    .outerjoin_from(tables, matches, matches.c.table_id == tables.c.id)
    .order_by(matches.c.number.desc())
    .limit(1)
)
_LATER_MOVES = sa.and_(
    moves.c.table_id == tables.c.id,
    moves.c.match_number == sa.bindparam("match"),
    moves.c.number >= sa.bindparam("known"),
)
# One statement, so that version, state and moves are of one moment.
_NEWS = (
    _HEAD.add_columns(*moves.c[MoveRow._fields])
    .outerjoin_from(tables, moves, _LATER_MOVES)
    .order_by(moves.c.number)
)


def _read_table(connection: sa.Connection, asked: dict[str, str]) -> StoredTable | None:
    if connection.dialect.name == "postgresql":  # Both statements must see one moment.
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    found = connection.execute(_WITH_MATCH, asked).first()
    if found is None:
        return None
    played = []
    if found.record is not None and found.ended is None:
        rows = sa.select(*moves.c[MoveRow._fields]).order_by(moves.c.number)
        rows = rows.where(moves.c.table_id == asked["table"], moves.c.match_number == found.number)
        played = [MoveRow(*row) for row in connection.execute(rows)]
    return StoredTable(found.version, found.state, found.record, played, found.visits)
