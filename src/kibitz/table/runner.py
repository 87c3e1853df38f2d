"""The one loop: commands come one at a time, and each change is stored before anybody is told."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Generic, Protocol, TypeVar

from kibitz.base.errors import KibitzError
from kibitz.core.view import View
from kibitz.table import refusals
from kibitz.table.change import Change, ConflictError, StoreError
from kibitz.table.commands import ANYBODY, Actor, BotMove, ComeBack, Command, Move, Uncover
from kibitz.table.presence import Presence, Turn
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table
from kibitz.table.turns import TurnTasks
from kibitz.table.updates import Snapshot
from kibitz.table.viewer import Viewer

RETRY_SECONDS = 1.0

Result = TypeVar("Result")
Device = TypeVar("Device", bound=Viewer)
Think = Callable[[Turn, View], Awaitable[str]]

log = logging.getLogger(__name__)


class TableStore(Protocol):
    """Where one table is kept. Both calls may raise StoreError."""

    async def load(self) -> Table | None:
        """None if the table is gone."""

    async def save(self, table: Table, change: Change) -> None:
        """Raises ConflictError if another change came first."""


class Runner(Generic[Device]):
    def __init__(self, table: Table, store: TableStore, think: Think, bot_delay: float = 0) -> None:
        self.table = table
        """Without the lock it may be ahead of the store, so nobody must hear of it."""
        self.viewers: list[Device] = []
        self.stale = False
        """Whether the table must be loaded again before it is used."""
        self._store = store
        self._think = think
        self._lock = asyncio.Lock()
        self._turns = TurnTasks(self._take_turn, bot_delay)
        self._told = table.progress
        self._callers = 0
        self._closed = False
        self._store_failed = False

    @property
    def presence(self) -> Presence:
        viewers, state = self.viewers, self.table.state
        return Presence(
            frozenset(one for viewer in viewers for one in viewer.token_hashes),
            any(viewer.is_host(state) for viewer in viewers),
            sum(not viewer.token_hashes for viewer in viewers),
            frozenset(viewer.uncovered for viewer in viewers if viewer.uncovered),
        )

    @property
    def in_use(self) -> bool:
        return bool(self.viewers or self._callers) or self._turns.busy or self._lock.locked()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.table, self.presence, self._turns.seconds_left)

    async def attach(self, viewer: Device) -> None:
        def add(table: Table) -> None:
            viewer.follow(table.state)
            if self._admits(viewer):
                self.viewers.append(viewer)
                self._publish(about_table=True)
                viewer.tell_view(self.snapshot())

        await self.apply(viewer.actor, ComeBack(viewer.name))
        await self._read(add)

    async def detach(self, viewer: Device) -> None:
        async with self._lock:
            if viewer in self.viewers:
                self.viewers.remove(viewer)
                if not self.stale:
                    self._publish(about_table=True)

    async def submit(self, viewer: Device, command: Command | Uncover) -> None:
        """Raises KibitzError if it is refused, and then nothing has changed."""

        def show(table: Table) -> None:
            if isinstance(command, Uncover):
                viewer.uncover(table, command.seat)
                self._follow_turns()  # Other servers learn of it in this way.
            viewer.tell_view(self.snapshot())

        if isinstance(command, Uncover):
            return await self._read(show)
        change = await self.apply(viewer.actor_for(command), command)
        if isinstance(command, Move) and not (change and change.move):
            await self._read(show)  # It was sent twice, so its sender missed the answer.
        return None

    async def apply(self, by: Actor, command: Command) -> Change | None:
        return await self._finish_anyway(self._commit(by, command))

    async def read(self, look: Callable[[Table], Result]) -> Result:
        """`look` gets the table as it is stored."""
        return await self._read(look)

    def close(self, refusal: Refusal | None = None) -> None:
        self._closed = True
        self._turns.follow([])
        if refusal:
            for viewer in self.viewers:
                viewer.hear(refusal)

    # One change

    async def _commit(self, by: Actor, command: Command) -> Change | None:
        async with self._lock:
            if self.stale:
                await self._reload()
            while True:
                version = self.table.version
                try:
                    return await self._try(by, command)
                except ConflictError:
                    await self._reload()
                if self.table.version == version:  # Trying again would never end.
                    log.error("A change clashes with stored rows, though nobody came first.")
                    raise StoreError

    async def _try(self, by: Actor, command: Command) -> Change | None:
        if isinstance(command, BotMove) and not self._may_take(command.turn):
            return None
        self.stale = True  # Until the store is known to agree.
        try:
            change = self.table.apply(by, command, time.time(), self.presence)
        except KibitzError:
            self.stale = False
            raise
        if change:
            await self._store.save(self.table, change)
        self.stale = False
        if change:
            self._publish()
        return change

    async def _read(self, look: Callable[[Table], Result]) -> Result:
        async def locked() -> Result:
            async with self._lock:
                if self.stale:
                    await self._reload()
                return look(self.table)

        return await self._finish_anyway(locked())

    async def _reload(self) -> None:
        self.table, self.stale = await self._load(), False
        self._publish()

    async def _load(self) -> Table:
        if table := await self._store.load():
            return table
        self.close(refusals.no_table())
        raise refusals.no_table()

    async def _finish_anyway(self, work: Awaitable[Result]) -> Result:
        """A caller that goes away must not leave a change stored but untold."""

        async def outcome() -> Result | KibitzError:
            try:
                return await work
            except KibitzError as refusal:
                return refusal
            except StoreError:
                self._store_failed = True
                return refusals.unavailable()

        self._callers += 1
        try:
            result = await asyncio.shield(outcome())
        finally:
            self._callers -= 1
        if isinstance(result, KibitzError):
            raise result
        return result

    def _publish(self, about_table: bool = False, views: bool = False) -> None:
        """Tell the viewers what has changed since they were last told, and start what is due."""
        if self._closed:
            return
        state, before, now = self.table.state, self._told, self.table.progress
        self._told, moved = now, now.position != before.position
        about_table |= now.state != before.state or (moved and bool(state.settings.clock))
        # A client that moves on each view needs a new one once the pause is over.
        views |= moved or (before.paused and not now.paused)
        with_other_hands = self._regroup() if about_table else []
        self._follow_turns()
        snapshot = self.snapshot()
        for viewer in sorted(self.viewers, key=lambda viewer: not viewer.token_hashes):
            if about_table and viewer.extras:
                viewer.tell_table(snapshot)
            if views or viewer in with_other_hands:
                viewer.tell_view(snapshot)

    def _regroup(self) -> list[Device]:
        """Send away the viewers who must go, and give those whose hands have changed."""
        changed = []
        for viewer in self.viewers.copy():
            try:
                if viewer.follow(self.table.state):
                    changed.append(viewer)
            except Refusal as refusal:
                viewer.hear(refusal)
                self.viewers.remove(viewer)
        return changed

    # Bots, stand-ins and clocks

    async def _take_turn(self, turn: Turn, idle: float, due: float) -> None:
        await asyncio.sleep(idle)
        while True:  # Until the turn is no longer due, as when the move is made.
            try:
                view = await self._read(lambda table: table.view(turn.seat))
                move = await self._think(turn, view)
                await asyncio.sleep(due - time.monotonic())
                await self._finish_anyway(self._commit(ANYBODY, BotMove(turn, move)))
            except Exception as error:  # Else the table would wait for ever, and in silence.
                if self._gives_up(turn, error):
                    return
            await asyncio.sleep(RETRY_SECONDS)

    # What a server does differently

    def _admits(self, viewer: Device) -> bool:
        return True

    def _may_take(self, turn: Turn) -> bool:
        return True

    def _follow_turns(self) -> None:
        self._turns.follow(self.table.due(self.presence))

    def _gives_up(self, turn: Turn, error: Exception) -> bool:
        """On a turn whose bot has failed."""
        reason = error.reason if isinstance(error, KibitzError) else repr(error)
        for viewer in self.viewers:
            viewer.hear(Refusal("bot_failed", reason))
        return True
