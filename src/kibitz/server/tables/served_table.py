"""A table on a server: a runner with tokens, rate limits, and a database that can fail."""

import asyncio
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
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.store import Store
from kibitz.table import commands, host_role
from kibitz.table.commands import ANYBODY, Actor, Command
from kibitz.table.presence import NOBODY, Presence, Turn
from kibitz.table.refusals import Refusal
from kibitz.table.runner import Runner
from kibitz.table.state import STAND_IN, VACANT, hashed, new_secret
from kibitz.table.table import Table

log = logging.getLogger(__name__)


def actor_of(profile: Profile | None, token: str | None = None) -> Actor:
    keys = profile.keys if profile else frozenset()
    return Actor(keys=keys | {hashed(token)} if token else keys)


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
        self._host_watch: tuple[str, asyncio.Task[None]] | None = None
        """The absent host's key, and the task that will pass the role on."""
        self._follow_turns()

    async def join(
        self, name: str, wait: bool, profile: Profile | None = None, returning: bool | None = None
    ) -> dict[str, object]:
        """A lasting person needs no token."""
        token = new_secret()
        key, name = (profile.key, profile.name or name) if profile else (hashed(token), name)
        await self.apply(actor_of(profile), commands.Join(name, wait, key, returning))
        return self._pass_for(profile, token)

    async def offer_transfer(self, client: Client) -> str:
        code = secrets.token_urlsafe(12)
        await self.apply(client.actor, commands.OfferTransfer(hashed(code)))
        return code

    async def accept_transfer(self, code: str, profile: Profile | None) -> dict[str, object]:
        token, host = new_secret(), new_secret()
        keys = (profile.key, profile.key) if profile else (hashed(token), hashed(host))
        await self.apply(actor_of(profile), commands.AcceptTransfer(hashed(code), *keys))
        answer = self._pass_for(profile, token)
        is_host = self.table.state.host_hash == hashed(host)
        return answer | {"host_token": host} if is_host else answer

    async def submit(self, viewer: Client, command: Command | commands.Uncover) -> None:
        if isinstance(command, commands.PlayOn) and self._play_ons.take():
            raise errors.too_fast()
        if isinstance(command, commands.Chat):
            self._chats.tidy()
            sender = self.table.state.holder(viewer.actor.token_hash)
            if sender and self._chats.take(sender.id):
                raise errors.too_fast()
        if isinstance(command, commands.Hold) and viewer.is_host(self.table.state):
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

    def close(self, refusal: Refusal | None = None) -> None:
        super().close(refusal)
        self._watch_host(NOBODY)

    # While the host is away

    def _watch_host(self, presence: Presence) -> None:
        state, watch = self.table.state, self._host_watch
        is_missed = not presence.host and self.viewers and host_role.heir(state, presence)
        if watch and (not is_missed or watch[0] != state.host_hash or watch[1].done()):
            watch[1].cancel()
            self._host_watch = None
        if is_missed and self._host_watch is None:
            passing = asyncio.create_task(self._pass_host_on(state.host_hash))
            self._host_watch = state.host_hash, passing

    async def _pass_host_on(self, host_hash: str) -> None:
        await asyncio.sleep(0 if host_hash == VACANT else self._limits.host_seconds)
        with suppress(KibitzError):  # After an outage `resume` begins the wait anew.
            await self.apply(ANYBODY, commands.PassHost(host_hash))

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
        self._watch_host(presence)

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
        if client.is_host(self.table.state):
            return True
        if not client.token_hashes:
            return self._spectators.admit(client.address, client.drop)
        tabs = sum(other.token_hashes == client.token_hashes for other in self.viewers)
        return tabs < self._limits.sockets_per_table

    def _pass_for(self, profile: Profile | None, token: str) -> dict[str, object]:
        state = self.table.state
        seat = state.seat_of(state.holder_among(actor_of(profile, token).keys))
        return {"seat": seat} if profile else {"seat": seat, "token": token}
