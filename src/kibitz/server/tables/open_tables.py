"""All the rooms of one server. A room is loaded when it is asked for, and forgotten when idle."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.matches.names import HUMAN
from kibitz.server import monitoring
from kibitz.server.coach.queue import CoachQueue
from kibitz.server.commands import apply_settings
from kibitz.server.incoming import NewTable
from kibitz.server.limits import Limits, RateLimits
from kibitz.server.net.public_address import PublicAddress
from kibitz.server.net.shares import Shares
from kibitz.server.scoreboard.access import ScoreboardAccess
from kibitz.server.tables.bot_pool import BotPool
from kibitz.server.tables.peers import Peers
from kibitz.server.tables.served_table import Room
from kibitz.stats.statistics import Statistics
from kibitz.store.sql.changes import StoreError
from kibitz.store.sql.store import Store
from kibitz.table import refusals, seating
from kibitz.table.state import TableState, hashed, new_secret
from kibitz.table.table import Table

TABLE_ID = re.compile(r"[A-Za-z0-9_-]{16}")
HOUR, DAY = 3600, 86_400
MENDING_SECONDS = 0.5

log = logging.getLogger(__name__)


class Hall:
    def __init__(
        self,
        store: Store,
        outside: PublicAddress,
        limits: Limits,
        bot_delay: float,
        open_scoreboard: bool,
    ) -> None:
        self.store = store
        self.outside = outside
        self.limits = limits
        self.shares = Shares(limits)
        self.desk = CoachQueue(limits)
        self.scoreboard = ScoreboardAccess(Statistics(store.engine), limits, open_scoreboard)
        self._bot_delay = bot_delay
        self._thinkers = BotPool(
            limits.bot_processes, self.shares.unwatched, monitoring.BOT_FAILURES.inc
        )
        self._rooms: dict[str, Room] = {}
        self._new_tables = RateLimits(limits.new_tables_per_hour, HOUR)
        monitoring.SOCKETS.set_function(lambda: self.shares.sockets.size)
        monitoring.TABLES.set_function(lambda: len(self._rooms))
        monitoring.DATABASE_UP.set_function(lambda: not store.access.failing)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        where = self.store.engine.url.set(query={})  # A password can stand there too.
        log.info("Kibitz %s starts on %s.", __version__, where.render_as_string(hide_password=True))
        await self._expire_tables()
        fleet, duties = self.store.fleet, [self._keep_pulse, self._keep_tidy, self._keep_mending]
        if fleet.shared:
            duties.append(Peers(self.store, self.limits, self._rooms, self.room).run)
        chores = [asyncio.create_task(duty()) for duty in duties]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            for room in self._rooms.values():
                room.close()
            await asyncio.wait(chores)
            if fleet.shared:
                await fleet.retire()
            self._thinkers.close()
            self.desk.close()
            self.scoreboard.close()
            self.store.close()
            log.info("Stopped.")

    async def room(self, table_id: str) -> Room:
        if table_id not in self._rooms:
            stored = await self.store.table(table_id) if TABLE_ID.fullmatch(table_id) else None
            if stored is None:
                raise refusals.no_table()
            if table_id not in self._rooms:  # Another request may have been quicker.
                self._add_room(Table.restored(table_id, stored), stored.visits)
        room = self._rooms[table_id]
        room.used_at = time.monotonic()
        return room

    async def new_table(self, wanted: NewTable, address: str) -> tuple[str, str]:
        """The table's id and its host's token."""
        count = None if wanted.seats is None else len(wanted.seats)
        game = seating.game_for(wanted.game, wanted.rules or {}, count)
        host_token = new_secret()
        state = TableState(game.name, game.rules, hashed(host_token))
        seating.arrange(state, game, wanted.seats or [HUMAN] * game.players, self.limits)
        if wanted.settings:
            apply_settings(state.settings, wanted.settings)
        if self._new_tables.take(address):
            raise refusals.too_fast()
        if await self.store.unfinished_tables() >= self.limits.tables:
            gone = await self.store.make_room(self.limits.keep_days * DAY, self._in_use())
            if not gone:
                raise refusals.server_full()
            self._forget_deleted(gone)
        room = self._add_room(Table(secrets.token_urlsafe(12), state), visits="")
        await room.change_at_once(Table.start_if_full)
        return room.table.id, host_token

    def _add_room(self, table: Table, visits: str) -> Room:
        room = Room(table, visits, self.store, self._thinkers, self.limits, self._bot_delay)
        self._rooms[table.id] = room
        return room

    async def _keep_pulse(self) -> None:
        while True:
            await asyncio.sleep(self.limits.heartbeat_seconds)
            self.shares.tidy()
            for room in list(self._rooms.values()):
                self._check(room)
                await asyncio.sleep(0)  # Moves need not wait for thousands of pings.

    def _check(self, room: Room) -> None:
        now = time.monotonic()
        for client in room.clients:
            if client.extras and now - client.heard_at > self.limits.silence_seconds:
                client.drop()
            elif client.extras:
                client.send({"type": "ping"})
        if not room.in_use and now - room.used_at > self.limits.cache_seconds:
            self._forget(room)

    def _forget(self, room: Room, farewell: KibitzError | None = None) -> None:
        if self._rooms.get(room.table.id) is room:
            del self._rooms[room.table.id]
            room.close(farewell)
            self.store.fleet.note_visit(room.table.id, None)

    async def _keep_mending(self) -> None:
        """After the database has failed, play goes on by itself."""
        while True:
            await asyncio.sleep(MENDING_SECONDS)
            if self.store.access.failing and not await self.store.fleet.can_write():
                continue
            await asyncio.gather(
                *(room.resume() for room in self._rooms.values() if room.interrupted)
            )

    async def _keep_tidy(self) -> None:
        while True:
            await self.scoreboard.tidy()
            await asyncio.sleep(HOUR)
            self._new_tables.tidy()
            self.desk.tidy()
            await self._expire_tables()

    async def _expire_tables(self) -> None:
        with suppress(StoreError):
            idle = self.limits.keep_days * DAY
            self._forget_deleted(await self.store.expire(idle, self._in_use()))

    def _in_use(self) -> set[str]:
        return {table_id for table_id, room in self._rooms.items() if room.in_use}

    def _forget_deleted(self, ids: list[str]) -> None:
        for table_id in ids:
            if room := self._rooms.get(table_id):
                self._forget(room, refusals.no_table())
