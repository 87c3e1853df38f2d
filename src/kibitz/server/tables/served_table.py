"""A table on a server: a runner with tokens, rate limits, and a database that can fail."""

import logging
import secrets
import time
from contextlib import suppress

from kibitz.base.errors import KibitzError
from kibitz.core.view import View
from kibitz.server import errors, monitoring
from kibitz.server.limits import Limits, RateLimit, RateLimits
from kibitz.server.net.shares import ConnectionLimit
from kibitz.server.tables.bot_pool import BotPool
from kibitz.server.tables.client import Client
from kibitz.server.tables.table_rows import TableRows
from kibitz.store.sql.store import Store
from kibitz.table import commands
from kibitz.table.commands import ANYBODY, Command
from kibitz.table.presence import NOBODY, Turn
from kibitz.table.refusals import Refusal
from kibitz.table.runner import Runner
from kibitz.table.state import STAND_IN, hashed, new_secret
from kibitz.table.table import Table

log = logging.getLogger(__name__)


class ServedTable(Runner[Client]):
    def __init__(
        self,
        table: Table,
        rows: TableRows,
        database: Store,
        bots: BotPool,
        limits: Limits,
        bot_delay: float,
    ) -> None:
        super().__init__(table, rows, self._choose, bot_delay)
        self.rows = rows
        self.used_at = time.monotonic()
        self._database = database
        self._bots = bots
        self._limits = limits
        self._chats = RateLimits(limits.chats_per_minute, 60)
        self._play_ons = RateLimit(limits.play_ons_per_minute, 60)
        self._spectators = ConnectionLimit(limits.sockets_per_table)
        self._holders: set[Client] = set()
        self._recoveries_met = database.access.recoveries
        self._failed: Turn | None = None
        self._queued: set[Turn] = set()
        """The turns that wait in the slow queue, since nobody is watching."""
        self._follow_turns()

    async def join(self, name: str, wait: bool) -> dict[str, object]:
        token = new_secret()
        await self.apply(ANYBODY, commands.Join(name, wait, hashed(token)))
        return {"seat": self._seat_of(token), "token": token}

    async def offer_transfer(self, client: Client) -> str:
        code = secrets.token_urlsafe(12)
        await self.apply(client.actor, commands.OfferTransfer(hashed(code)))
        return code

    async def accept_transfer(self, code: str) -> dict[str, object]:
        token, host = new_secret(), new_secret()
        await self.apply(ANYBODY, commands.AcceptTransfer(*map(hashed, (code, token, host))))
        is_host = self.table.state.host_hash == hashed(host)
        answer: dict[str, object] = {"seat": self._seat_of(token), "token": token}
        return answer | {"host_token": host} if is_host else answer

    async def submit(self, viewer: Client, command: Command | commands.Uncover) -> None:
        if isinstance(command, commands.PlayOn) and self._play_ons.take():
            raise errors.too_fast()
        if isinstance(command, commands.Chat):
            self._chats.tidy()
            sender = self.table.state.holder(viewer.actor.token_hash)
            if sender and self._chats.take(sender.id):
                raise errors.too_fast()
        if isinstance(command, commands.Hold) and viewer.host_hash == self.table.state.host_hash:
            (self._holders.add if command.holding else self._holders.discard)(viewer)
        await super().submit(viewer, command)

    async def detach(self, viewer: Client) -> None:
        viewer.end()
        self._spectators.release(viewer.address, viewer.drop)
        self.used_at = time.monotonic()
        await super().detach(viewer)
        was_last = self._holders == {viewer}
        self._holders.discard(viewer)
        if was_last:
            with suppress(KibitzError):
                await self.apply(viewer.actor, commands.Hold(holding=False))

    # After the database has failed

    @property
    def interrupted(self) -> bool:
        """Whether `resume` has yet to make up for a failure."""
        is_behind = self.stale and not self._lock.locked()
        return not self._closed and (is_behind or self._store_failed or self._clock_is_unfair())

    async def resume(self) -> None:
        """Restart the clocks, and give a view to clients that wait for one before they move."""

        def go_on(_table: Table) -> None:
            if self._clock_is_unfair():
                self._turns.follow([])
                self._turns.follow(self.table.due(self.presence), self._grace())
            refused, self._store_failed = self._store_failed, False
            self._recoveries_met = self._database.access.recoveries
            self._publish(about_table=True, views=refused)

        with suppress(KibitzError):
            await self.read(go_on)

    def _clock_is_unfair(self) -> bool:
        """Nobody could move while the database was failing."""
        access = self._database.access
        troubled = access.failing or access.recoveries != self._recoveries_met
        return troubled and bool(self._turns.deadlines)

    # The runner's hooks

    def _admits(self, viewer: Client) -> bool:
        if not self._has_room_for(viewer):
            raise errors.server_full()
        return not viewer.ending

    def _may_take(self, turn: Turn) -> bool:
        return not (turn.clock and self._clock_is_unfair())

    def _gives_up(self, turn: Turn, error: Exception) -> bool:
        is_outage = isinstance(error, Refusal) and error.code == "unavailable"
        if not is_outage and self._failed != turn:
            log.error("The bot %s failed, so %s moves for it: %.200r", turn.bot, STAND_IN, error)
            monitoring.BOT_FAILURES.inc()
            self._failed = turn
        return False

    def _follow_turns(self) -> None:
        self.used_at, presence = time.monotonic(), self.presence
        if not self._turns.deadlines:
            self._recoveries_met = self._database.access.recoveries
        if self._queued and presence != NOBODY:
            self._turns.cancel(self._queued)
            self._queued.clear()
        self._turns.follow(self.table.due(presence), self._grace(), self._clocks_elsewhere())

    def _grace(self) -> float:
        """How long another server has to make a bot's move before this one tries."""
        return 0

    def _clocks_elsewhere(self) -> dict[Turn, float]:
        return {}

    async def _choose(self, turn: Turn, view: View) -> str:
        name = STAND_IN if turn == self._failed else turn.bot
        if self.presence != NOBODY:
            return await self._bots.choose(name, view)
        self._queued.add(turn)
        try:
            return await self._bots.choose_unwatched(name, view)
        finally:
            self._queued.discard(turn)

    def _has_room_for(self, client: Client) -> bool:
        """Spectators cannot crowd out the players or the host."""
        if client.host_hash == self.table.state.host_hash:
            return True
        if not client.token_hashes:
            return self._spectators.admit(client.address, client.drop)
        tabs = sum(other.token_hashes == client.token_hashes for other in self.viewers)
        return tabs < self._limits.sockets_per_table

    def _seat_of(self, token: str) -> int | None:
        state = self.table.state
        return state.seat_of(state.holder(hashed(token)))
