"""What a server asks of its database."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

from kibitz.store.changes import Change, MoveRow, StoreError
from kibitz.store.database import cause, open_database
from kibitz.store.schema import matches, moves, tables
from kibitz.store.writer import Writer

Result = TypeVar("Result")


class StoredTable(NamedTuple):
    """A table with its latest match. A finished `record` holds its moves itself."""

    version: int
    state: str
    record: str | None
    moves: list[MoveRow]


class Store:
    """No call blocks the event loop. Each may raise StoreError."""

    def __init__(self, url: str) -> None:
        self.engine = open_database(url)
        self._writer = Writer(self.engine)

    def close(self) -> None:
        self._writer.close()
        self.engine.dispose()

    async def write(self, change: Change) -> None:
        """Returns once the change is on disk. Raises ConflictError if another came first."""
        await self._writer.write(change)

    async def table(self, table_id: str) -> StoredTable | None:
        return await self._run(lambda connection: _read_table(connection, table_id))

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

    async def expire(self, idle_seconds: float) -> list[str]:
        """Delete the tables that nobody changed for so long, but not their finished records."""
        return await self._run(lambda connection: _expire(connection, time.time() - idle_seconds))

    async def _run(self, work: Callable[[sa.Connection], Result]) -> Result:
        def in_transaction() -> Result:
            try:
                with self.engine.begin() as connection:
                    return work(connection)
            except sa.exc.SQLAlchemyError as error:
                raise StoreError(cause(error)) from None

        return await asyncio.to_thread(in_transaction)


def _read_table(connection: sa.Connection, table_id: str) -> StoredTable | None:
    # One statement, so that table and match are of one moment. Should a move slip in after it,
    # the version is behind, and the next change conflicts and reads again.
    query = (
        sa.select(tables.c.version, tables.c.state, *matches.c["number", "ended", "record"])
        .outerjoin_from(tables, matches, matches.c.table_id == tables.c.id)
        .where(tables.c.id == table_id)
        .order_by(matches.c.number.desc())
        .limit(1)
    )
    found = connection.execute(query).first()
    if found is None:
        return None
    played = []
    if found.record is not None and found.ended is None:
        rows = sa.select(*moves.c[MoveRow._fields]).order_by(moves.c.number)
        rows = rows.where(moves.c.table_id == table_id, moves.c.match_number == found.number)
        played = [MoveRow(*row) for row in connection.execute(rows)]
    return StoredTable(found.version, found.state, found.record, played)


def _expire(connection: sa.Connection, before: float) -> list[str]:
    old = tables.delete().where(tables.c.touched < before).returning(tables.c.id)
    expired = list(connection.scalars(old))
    if gone := [{"gone": table_id} for table_id in expired]:
        connection.execute(moves.delete().where(moves.c.table_id == sa.bindparam("gone")), gone)
        unfinished = matches.delete().where(matches.c.ended.is_(None))
        connection.execute(unfinished.where(matches.c.table_id == sa.bindparam("gone")), gone)
    return expired
