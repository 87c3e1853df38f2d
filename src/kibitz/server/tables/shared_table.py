"""This server's copy of one table, kept in step with the store."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from kibitz.base.errors import KibitzError
from kibitz.server import monitoring
from kibitz.store.sql.changes import ConflictError, StoreError
from kibitz.store.sql.store import Store
from kibitz.table import refusals
from kibitz.table.table import Table

READ_SPACING_SECONDS = 0.01

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Replica:
    """`changed` is called whenever the copy has moved on, and the store agrees with it."""

    def __init__(
        self, table: Table, visits: str, store: Store, changed: Callable[[], None]
    ) -> None:
        self.table = table
        """Without the lock it may be ahead of the store, so clients must hear nothing of it."""
        self.visits = visits
        self.lock = asyncio.Lock()
        self.stale = False
        self.gone = False
        self.leads = not visits
        """Whether this server made the latest change, and so is the first to move for the bots."""
        self._store = store
        self._tell = changed
        self._agreed = table.progress
        self._read_at = float("-inf")

    async def edit(self, edit: Callable[[Table], Result]) -> Result:
        """Store what `edit` does to the copy, which may be behind. Raises StoreError."""
        async with self.lock:
            if self.stale:
                await self._read_whole()
            while True:
                version = self.table.version
                try:
                    return await self._try(edit)
                except ConflictError:
                    monitoring.CONFLICTS.inc()
                await self._read_whole()
                if self.table.version == version:  # Trying again would never end.
                    log.error("A change clashes with stored rows, though nobody came first.")
                    raise StoreError

    async def catch_up(self) -> None:
        """Take in all that was stored before this call. Raises StoreError."""
        asked = time.monotonic()
        # Callers share a read, so that no flood at one table becomes a flood of the database.
        await asyncio.sleep(self._read_at + READ_SPACING_SECONDS - asked)
        async with self.lock:
            if self.stale or self._read_at <= asked:
                began = time.monotonic()
                await (self._read_whole() if self.stale else self._read_news())
                self._read_at = began

    async def reach(self, version: int) -> None:
        async with self.lock:
            if self.table.version < version:
                await (self._read_whole() if self.stale else self._read_news())

    async def _try(self, edit: Callable[[Table], Result]) -> Result:
        self.stale = True  # Until the store is known to agree.
        try:
            result = edit(self.table)
        except KibitzError:
            self.stale = False
            raise
        if change := self.table.take_change():
            with monitoring.WRITE_SECONDS.time():
                await self._store.write(change)
            monitoring.note(change)
        self.stale = False
        if change:
            self.leads = True
            self._changed()
        return result

    async def _read_news(self) -> None:
        table = self.table
        match = table.state.match if table.state.phase == "playing" else 0
        news = await self._store.news(table.id, match, sum(table.moves_made))
        if news and news.version == table.version:
            self.visits = news.visits
        else:
            self.leads, self.stale = False, True
            # Clients get a view after each move, as they would from the server that took it.
            if news is None or not table.follow(news, self._changed):
                return await self._read_whole()
            self.visits, self.stale = news.visits, False
        return self._changed()

    async def _read_whole(self) -> None:
        stored = await self._store.table(self.table.id)
        if stored is None:
            self.gone = True
            self._changed()
            raise refusals.no_table()
        table = Table.restored(self.table.id, stored)
        await self._show_missed_end(table)
        self.table, self.visits = table, stored.visits
        self.leads, self.stale = not stored.visits, False
        self._changed()

    async def _show_missed_end(self, fresh: Table) -> None:
        """On another server, the host may have gone on before this one heard of the last move."""
        match = self._agreed.playing
        passed = match and (fresh.state.match > match or fresh.state.phase == "lobby")
        if passed and (record := await self._store.record(fresh.id, match)):
            self.table = Table.ended(fresh.id, self._agreed, record)
            self._changed()

    def _changed(self) -> None:
        self._agreed = self.table.progress
        self._tell()
