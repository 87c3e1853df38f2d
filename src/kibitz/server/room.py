"""A table with its sockets. Changes come one at a time, and are stored before anyone is told."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, TypeVar

from kibitz.core.errors import KibitzError
from kibitz.core.view import View
from kibitz.server import refusals
from kibitz.server.client import Client
from kibitz.server.limits import Allowance, Limits
from kibitz.server.outgoing import TableMessage, view_message
from kibitz.server.table import Table
from kibitz.server.thinking import Thinkers
from kibitz.server.turns import Autoplay, Turn, due_turns
from kibitz.store.changes import ConflictError, StoreError
from kibitz.store.store import Store

Result = TypeVar("Result")


class Room:
    def __init__(
        self, table: Table, store: Store, thinkers: Thinkers, limits: Limits, bot_delay: float
    ) -> None:
        self.table = table
        """Outside `change` it may be ahead of the store, so clients must hear nothing of it."""
        self.limits = limits
        self.clients: list[Client] = []
        self.used_at = time.monotonic()
        self.chat_allowances: dict[int, Allowance] = {}
        self.play_on_allowance = Allowance(limits.play_ons_per_minute, 60)
        self._store = store
        self._lock = asyncio.Lock()
        self._stale = False
        self._autoplay = Autoplay(thinkers, bot_delay, self._look, self._play_for)
        self._follow_turns()

    @property
    def in_use(self) -> bool:
        return bool(self.clients) or self._autoplay.busy or self._lock.locked()

    async def change(self, edit: Callable[[Table], Result]) -> Result:
        """Read or edit the table, store what changed, and tell the clients.

        `edit` may be run again on a fresher table. If it raises KibitzError, it changed nothing.
        """
        # A caller that goes away must not leave a change stored but untold.
        return await asyncio.shield(self._change(edit))

    async def enter(self, client: Client) -> None:
        def come_back(table: Table) -> None:
            if person := table.state.holder(client.token_hash):
                person.stand_in = False

        def sit_down(table: Table) -> None:
            state = table.state
            if client.token_hash and not state.holder(client.token_hash):
                raise refusals.ended_token(state.ended_tokens.get(client.token_hash))
            # Spectators cannot crowd out the players or the host.
            peers = [other for other in self.clients if other.token_hash == client.token_hash]
            if len(peers) >= self.limits.sockets_per_table and not self.is_host(client):
                raise refusals.server_full()
            if not client.ending:
                self.clients.append(client)
                self._publish(about_table=True, views=False)
                self.send_view(client)

        await self.change(come_back)
        await self.change(sit_down)

    async def leave(self, client: Client) -> None:
        client.end()
        async with self._lock:
            if client in self.clients:
                self.clients.remove(client)
                self.used_at = time.monotonic()
                if not self._stale:
                    self._publish(about_table=True, views=False)

    def close(self, farewell: KibitzError | None = None) -> None:
        self._autoplay.follow([])
        if farewell:
            for client in self.clients:
                client.refuse(farewell, [])

    def is_host(self, client: Client) -> bool:
        return client.host_hash == self.table.state.host_hash

    def send_view(self, client: Client) -> None:
        if self.table.state.phase != "lobby":
            client.send(view_message(self.table, client))

    async def as_spectator(self, language: str, outside: str) -> dict[str, Any]:
        def describe(table: Table) -> dict[str, Any]:
            seconds_left = self._autoplay.seconds_left(None)
            message = TableMessage(table, self.clients)
            return message.to(None, False, language, outside, seconds_left)

        return await self.change(describe)

    async def _change(self, edit: Callable[[Table], Result]) -> Result:
        async with self._lock:
            self.used_at = time.monotonic()
            while True:
                try:
                    return await self._try_change(edit)
                except ConflictError:
                    continue
                except StoreError:
                    raise refusals.unavailable() from None

    async def _try_change(self, edit: Callable[[Table], Result]) -> Result:
        if self._stale:
            await self._reload()
        last_round, was_paused = self.table.state.stop_after, self.table.state.paused
        self._stale = True  # Until the store is known to agree.
        try:
            result = edit(self.table)
        except KibitzError:
            self._stale = False
            raise
        if change := self.table.take_change():
            await self._store.write(change)
        self._stale = False
        if change:
            about_table = bool(change.table or self.table.state.settings.clock)
            stopping_changed = self.table.state.stop_after != last_round
            # A client that moves on each view needs a new one once the pause is over.
            goes_on = was_paused and not self.table.state.paused
            views = bool(change.move or change.match or stopping_changed or goes_on)
            self._publish(about_table, views)
        return result

    async def _reload(self) -> None:
        stored = await self._store.table(self.table.id)
        if stored is None:
            self.close(refusals.no_table())
            raise refusals.no_table()
        self.table, self._stale = Table.restored(self.table.id, stored), False
        self._publish(about_table=True, views=True)

    def _publish(self, about_table: bool, views: bool) -> None:
        if about_table:
            self._dismiss_ended_tokens()
        self._follow_turns()
        if about_table and any(client.extras for client in self.clients):
            message = TableMessage(self.table, self.clients)
            for client in self.clients:
                if client.extras:
                    self._send_table(client, message)
        if views:
            for client in self.clients:
                self.send_view(client)

    def _dismiss_ended_tokens(self) -> None:
        state = self.table.state
        for client in self.clients.copy():
            if client.token_hash and not state.holder(client.token_hash):
                client.refuse(refusals.ended_token(state.ended_tokens.get(client.token_hash)), [])
                self.clients.remove(client)

    def _send_table(self, client: Client, message: TableMessage) -> None:
        state = self.table.state
        person = state.holder(client.token_hash)
        left = self._autoplay.seconds_left(state.seat_of(person))
        client.send(message.to(person, self.is_host(client), client.language, client.outside, left))
        for remark in state.chat if state.settings.chat else ():
            if remark.id > client.told_remark:
                client.told_remark = remark.id
                client.send(
                    {"type": "chat", "id": remark.id, "name": remark.name, "text": remark.text}
                )

    def _due_turns(self) -> list[Turn]:
        return due_turns(self.table, attended=any(client.token_hash for client in self.clients))

    def _follow_turns(self) -> None:
        self._autoplay.follow(self._due_turns())

    async def _look(self, seat: int) -> View:
        return await self.change(lambda table: table.match.view(seat))

    async def _play_for(self, turn: Turn, move: str) -> None:
        def play(table: Table) -> None:
            if turn in self._due_turns():
                table.play_for(turn.seat, move)

        await self.change(play)
