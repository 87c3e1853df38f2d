"""A table with its sockets. Changes come one at a time, and are stored before anyone is told."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from kibitz.base.errors import KibitzError
from kibitz.core.view import View
from kibitz.server.limits import Limits, RateLimit, RateLimits
from kibitz.server.net.shares import ConnectionLimit
from kibitz.server.outgoing import TableMessage, send_table, send_views
from kibitz.server.presence import Presence
from kibitz.server.tables.bot_pool import BotPool
from kibitz.server.tables.client import Client
from kibitz.server.tables.shared_table import Replica
from kibitz.server.turns import Autoplay, Turn, due_turns
from kibitz.store.sql.changes import StoreError
from kibitz.store.sql.store import Store
from kibitz.table import refusals
from kibitz.table.table import Table

Result = TypeVar("Result")


class Room:
    def __init__(
        self,
        table: Table,
        visits: str,
        store: Store,
        thinkers: BotPool,
        limits: Limits,
        bot_delay: float,
    ) -> None:
        self.replica = Replica(table, visits, store, self._publish)
        self.limits = limits
        self.clients: list[Client] = []
        self.used_at = time.monotonic()
        self.chat_allowances = RateLimits(limits.chats_per_minute, 60)
        self.play_on_allowance = RateLimit(limits.play_ons_per_minute, 60)
        self._store = store
        self._autoplay = Autoplay(thinkers, bot_delay, self._look, self._play_for)
        self._elsewhere = Presence.from_visits(visits)
        self._told = table.progress
        self._refused = False
        self._recoveries_met = store.access.recoveries
        self._closed = False
        self._callers = 0
        self._spectators = ConnectionLimit(limits.sockets_per_table)
        self._follow_turns()

    @property
    def table(self) -> Table:
        return self.replica.table

    @property
    def in_use(self) -> bool:
        awaited = self._callers > 0 or self.replica.lock.locked()
        return bool(self.clients) or self._autoplay.busy or awaited

    @property
    def presence(self) -> Presence:
        """On all servers."""
        return self._here().joined(self._elsewhere)

    @property
    def interrupted(self) -> bool:
        """Whether the database failed, and `resume` has yet to make up for it."""
        adrift = self.replica.stale and not self.replica.lock.locked()
        return not self._closed and (adrift or self._refused or self._clock_is_unfair())

    async def change(self, edit: Callable[[Table], Result]) -> Result:
        """Read or edit the table, store what changed, and tell the clients.

        `edit` may be run again on a fresher table. If it raises KibitzError, it changed nothing.
        """
        if self._store.fleet.shared:
            await self._await_store(self.replica.catch_up())
        return await self.change_at_once(edit)

    async def change_at_once(self, edit: Callable[[Table], Result]) -> Result:
        """Without a look for other servers' changes. One that is stored cannot have missed any."""
        self.used_at = time.monotonic()
        return await self._await_store(self.replica.edit(edit))

    async def move(self, edit: Callable[[Table], Result]) -> Result:
        """A change that saves the look unless it is refused."""
        try:
            return await self.change_at_once(edit)
        except KibitzError as error:
            if not self._store.fleet.shared or refusals.code_of(error) == "unavailable":
                raise
        return await self.change(edit)

    async def enter(self, client: Client) -> None:
        def come_back(table: Table) -> None:
            if person := table.state.holder(client.token_hash):
                person.stand_in = False

        def sit_down(table: Table) -> None:
            state = table.state
            if client.token_hash and not state.holder(client.token_hash):
                raise refusals.ended_token(state.ended_tokens.get(client.token_hash))
            if not self._has_room_for(client):
                raise refusals.server_full()
            if not client.ending:
                self.clients.append(client)
                self._publish(about_table=True)
                self.send_view(client)

        await self.change(come_back)
        await self.change_at_once(sit_down)

    async def leave(self, client: Client) -> None:
        client.end()
        self._spectators.release(client.address, client.drop)
        async with self.replica.lock:
            if client in self.clients:
                self.clients.remove(client)
                self.used_at = time.monotonic()
                if not self.replica.stale:
                    self._publish(about_table=True)

    async def resume(self) -> None:
        """Restart the clocks, and give a view to clients that wait for one before they move."""

        def go_on(_table: Table) -> None:
            if self._clock_is_unfair():
                self._autoplay.follow([])
                self._autoplay.follow(self._due_turns(), self._grace())
            refused, self._refused = self._refused, False
            self._recoveries_met = self._store.access.recoveries
            self._publish(about_table=True, views=refused)

        with suppress(KibitzError):
            await self.change(go_on)

    def close(self, farewell: KibitzError | None = None) -> None:
        self._closed = True
        self._autoplay.follow([])
        if farewell:
            self._store.fleet.note_visit(self.table.id, None)
            for client in self.clients:
                client.refuse(farewell, [])

    def is_host(self, client: Client) -> bool:
        return client.host_hash == self.table.state.host_hash

    def send_view(self, client: Client) -> None:
        if self.table.state.phase != "lobby":
            send_views(self.table, [client])

    async def as_spectator(self, language: str, outside: str) -> dict[str, Any]:
        def describe(table: Table) -> dict[str, Any]:
            seconds_left = self._autoplay.seconds_left(None)
            message = TableMessage(table, self.presence)
            return message.to(None, False, language, outside, seconds_left)

        return await self.change(describe)

    def _has_room_for(self, client: Client) -> bool:
        """Spectators cannot crowd out the players or the host."""
        if self.is_host(client):
            return True
        if not client.token_hash:
            return self._spectators.admit(client.address, client.drop)
        tabs = sum(other.token_hash == client.token_hash for other in self.clients)
        return tabs < self.limits.sockets_per_table

    async def _await_store(self, work: Awaitable[Result]) -> Result:
        async def outcome() -> Result | KibitzError:
            try:
                return await work
            except KibitzError as refusal:
                return refusal
            except StoreError:
                self._refused = True
                return refusals.unavailable()

        # A caller that goes away must not leave a change stored but untold.
        self._callers += 1
        try:
            result = await asyncio.shield(outcome())
        finally:
            self._callers -= 1
        if isinstance(result, KibitzError):
            raise result
        return result

    def _publish(self, about_table: bool = False, views: bool = False) -> None:
        """Tell the clients what has changed since they were last told."""
        if self.replica.gone:
            self.close(refusals.no_table())
        if self._closed:
            return
        before, now = self._told, self.table.progress
        self._told = now
        about_table |= self._note_visits() or now.state != before.state
        about_table |= bool(self.table.state.settings.clock) and now.position != before.position
        # A client that moves on each view needs a new one once the pause is over.
        views |= now.position != before.position or (before.paused and not now.paused)
        if about_table:
            self._dismiss_ended_tokens()
        self._follow_turns()
        if about_table and any(client.extras for client in self.clients):
            message = TableMessage(self.table, self.presence)
            for client in self.clients:
                if client.extras:
                    send_table(client, message, self._autoplay.seconds_left)
        if views and self.table.state.phase != "lobby":
            send_views(self.table, self.clients)

    def _note_visits(self) -> bool:
        """Whether anybody came or went on another server."""
        if not self._store.fleet.shared:
            return False
        before, self._elsewhere = self._elsewhere, Presence.from_visits(self.replica.visits)
        return not before.has_people_of(self._elsewhere)

    def _dismiss_ended_tokens(self) -> None:
        state = self.table.state
        for client in self.clients.copy():
            if client.token_hash and not state.holder(client.token_hash):
                client.refuse(refusals.ended_token(state.ended_tokens.get(client.token_hash)), [])
                self.clients.remove(client)

    def _here(self) -> Presence:
        return Presence.of(self.clients, self.table.state.host_hash, self._autoplay.deadlines)

    def _due_turns(self) -> list[Turn]:
        here = any(client.token_hash for client in self.clients)
        return due_turns(self.table, attended=here or bool(self._elsewhere.token_hashes))

    def _grace(self) -> float:
        """How long the leading server has to make a bot's move before this one tries."""
        return 0 if self.replica.leads or not self.replica.visits else self.limits.peer_seconds / 5

    def _clock_is_unfair(self) -> bool:
        """Nobody could move while the database was failing."""
        access = self._store.access
        troubled = access.failing or access.recoveries != self._recoveries_met
        return troubled and bool(self._autoplay.deadlines)

    def _follow_turns(self) -> None:
        if not self._autoplay.deadlines:
            self._recoveries_met = self._store.access.recoveries
        elsewhere = self._elsewhere
        self._autoplay.watch(bool(self.clients or elsewhere.token_hashes or elsewhere.spectators))
        self._autoplay.follow(self._due_turns(), self._grace(), elsewhere.deadlines)
        if self._store.fleet.shared:
            active = self.clients or self._autoplay.busy
            self._store.fleet.note_visit(self.table.id, self._here().as_visit() if active else None)

    async def _look(self, seat: int) -> View:
        return await self.change_at_once(lambda table: table.match.view(seat))

    async def _play_for(self, turn: Turn, move: str) -> None:
        def play(table: Table) -> None:
            if turn in self._due_turns() and not (turn.clock and self._clock_is_unfair()):
                table.play_for(turn.seat, move)

        await self.change_at_once(play)
