"""The parts of one running server, from its start to its stop."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.server import monitoring
from kibitz.server.coach.queue import CoachQueue
from kibitz.server.import_admission import Admission
from kibitz.server.jobs import StartJobs, in_processes
from kibitz.server.limits import Limits
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.net.shares import Shares
from kibitz.server.pads import Pads
from kibitz.server.people import People
from kibitz.server.scoreboard import ScoreboardAccess
from kibitz.server.tables.bot_pool import BotPool
from kibitz.server.tables.open_tables import HOUR, OpenTables
from kibitz.stats.statistics import Statistics
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.store import Store
from kibitz.table.change import StoreError

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self,
        store: Store,
        address: PublicAddress,
        limits: Limits,
        bot_delay: float,
        open_scoreboard: bool,
        start_jobs: StartJobs = in_processes,
        on_device: bool = False,
    ) -> None:
        """`on_device` says that this is the static site, where all belongs to the one device."""
        self.on_device = on_device
        self.store = store
        self.address = address
        self.limits = limits
        self.shares = Shares(limits)
        self.people = People(store, limits)
        self.pads = Pads(store, limits)
        self.imports = Admission(limits)
        self.coach = CoachQueue(limits, start_jobs)
        self.scoreboard = ScoreboardAccess(Statistics(store.engine), limits, open_scoreboard)
        self._bots = BotPool(
            limits.bot_processes, self.shares.unwatched, monitoring.BOT_FAILURES.inc, start_jobs
        )
        self.tables = OpenTables(store, self._bots, limits, bot_delay)
        self.people.on_change.append(self.tables.check_devices_soon)
        monitoring.SOCKETS.set_function(lambda: self.shares.sockets.size)
        monitoring.DATABASE_UP.set_function(lambda: not store.access.failing)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        where = self.store.engine.url.set(query={})  # A password can stand there too.
        log.info("Kibitz %s starts on %s.", __version__, where.render_as_string(hide_password=True))
        await self.tables.tidy()
        loops = [*self.tables.loops(), self._tidy_regularly, self._tidy_hourly]
        tasks = [asyncio.create_task(loop()) for loop in loops]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.tables.close()
            await asyncio.wait(tasks)
            if self.store.servers.shared:
                await self.store.servers.retire()
            self._bots.close()
            self.coach.close()
            self.scoreboard.close()
            self.people.close()
            self.store.close()
            log.info("Stopped.")

    async def forget(self, profile: Profile) -> None:
        """Their seats go first, so that no match of theirs ends after the others were cleared."""
        await self.tables.forget(profile, await self.people.table_ids(profile))
        await self.people.remove(profile)
        await self.people.drop_tables(profile)

    async def _unseat_the_removed(self) -> None:
        """`kibitz people remove` runs in another process, and leaves the tables to a server."""
        for profile in await self.people.removed_with_tables():
            await self.forget(profile)

    async def _tidy_regularly(self) -> None:
        while True:
            with suppress(StoreError, KibitzError):  # The next round tries again.
                await self._unseat_the_removed()
            await asyncio.sleep(self.limits.heartbeat_seconds)
            self.shares.tidy()

    async def _tidy_hourly(self) -> None:
        while True:
            await self.scoreboard.tidy()
            await asyncio.sleep(HOUR)
            self.coach.tidy()
            self.imports.tidy()
            await self.tables.tidy()
            self.pads.tidy()
            with suppress(StoreError):
                await self.people.tidy()
