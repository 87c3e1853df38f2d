"""Keeps this server in step with the others on its PostgreSQL, and takes over from dead ones."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from kibitz.base.errors import KibitzError
from kibitz.server.limits import Limits
from kibitz.server.tables.shared_table import SharedTable
from kibitz.store.sql.signals import VISITS_CHANGED, Listener
from kibitz.store.sql.store import Store
from kibitz.table.change import StoreError

GATHER_SECONDS = 0.02

log = logging.getLogger(__name__)


class Peers:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        tables: Mapping[str, SharedTable],
        load: Callable[[str], Awaitable[SharedTable]],
    ) -> None:
        self._store = store
        self._silence = limits.peer_seconds
        self._tables = tables
        self._load = load
        self._reads: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        loop, store = asyncio.get_running_loop(), self._store
        listener = Listener(
            store.engine,
            store.servers.own_id,
            lambda told: loop.call_soon_threadsafe(self._hear, told),
        )
        try:
            await asyncio.gather(self._keep_reporting(), self._keep_watch())
        finally:
            listener.close()

    def _hear(self, versions: dict[str, int]) -> None:
        for table_id, version in versions.items():
            if served := self._tables.get(table_id):
                read = asyncio.create_task(_read(served, version))
                self._reads.add(read)
                read.add_done_callback(self._reads.discard)

    async def _keep_reporting(self) -> None:
        servers = self._store.servers
        while True:
            await servers.report()
            await asyncio.sleep(GATHER_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(servers.has_news.wait(), self._silence / 10)

    async def _keep_watch(self) -> None:
        access = self._store.access
        recoveries, steady_since = access.recoveries, time.monotonic()
        while True:
            await asyncio.sleep(self._silence / 10)
            if access.failing or recoveries != access.recoveries:
                recoveries, steady_since = access.recoveries, time.monotonic()
                continue
            # After an outage every server looks dead, until it has had time to report.
            steady = time.monotonic() - steady_since > self._silence
            with suppress(StoreError):
                await self._look_for_missed_signals()
                await self._take_over(self._silence if steady else None)

    async def _look_for_missed_signals(self) -> None:
        if ids := [table_id for table_id, served in self._tables.items() if served.in_use]:
            found, missed = await self._store.glance(ids), {}
            for table_id in self._tables.keys() & ids:
                served = self._tables[table_id]
                version, visits = found.get(table_id, (0, None))
                if visits != served.rows.visits:
                    missed[table_id] = VISITS_CHANGED
                elif version > served.table.version:
                    missed[table_id] = version
            self._hear(missed)

    async def _take_over(self, silence: float | None) -> None:
        """A dead server's entries go last, so that a failure on the way loses no table."""
        servers = self._store.servers
        for server_id, ids in (await servers.dead(silence)).items():
            if ids:
                log.info("Another server has gone. Taking over its tables: %d.", len(ids))
            for table_id in ids:
                with suppress(KibitzError):
                    await (await self._load(table_id)).catch_up()
            await servers.report()
            if not self._store.access.failing:
                await servers.strike_off(server_id, silence)
                self._hear(dict.fromkeys(ids, VISITS_CHANGED))


async def _read(served: SharedTable, version: int) -> None:
    with suppress(StoreError, KibitzError):  # The next look finds the table behind.
        await (served.catch_up() if version == VISITS_CHANGED else served.reach(version))
