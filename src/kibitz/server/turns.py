"""Moves that nobody sends: those of bots, of stand-ins, and of the turn clock."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.core.view import View
from kibitz.matches.names import HUMAN
from kibitz.server.tables.bot_pool import BotPool
from kibitz.table.state import STAND_IN
from kibitz.table.table import Table

RETRY_SECONDS = 1.0


class Turn(NamedTuple):
    """One move that a bot makes: at once, or when the `clock` has run out."""

    match: int
    seat: int
    moves_made: int
    bot: str
    clock: float


def due_turns(table: Table, attended: bool) -> list[Turn]:
    """The clock runs only while the table is `attended`: a match must not play itself out."""
    state = table.state
    if state.phase != "playing" or state.paused:
        return []
    turns = []
    for number in table.match.to_move:
        seat, which = state.seats[number], (state.match, number, table.moves_made[number])
        if seat.kind != HUMAN:
            turns.append(Turn(*which, seat.kind, 0))
        elif (person := state.person(seat.person)) and person.stand_in:
            turns.append(Turn(*which, STAND_IN, 0))
        elif state.settings.clock and attended:
            turns.append(Turn(*which, STAND_IN, state.settings.clock))
    return turns


class Autoplay:
    """Keeps one task for each turn that is due at a table."""

    def __init__(
        self,
        thinkers: BotPool,
        bot_delay: float,
        look: Callable[[int], Awaitable[View]],
        play: Callable[[Turn, str], Awaitable[None]],
    ) -> None:
        self._thinkers = thinkers
        self._bot_delay = bot_delay
        self._look = look
        self._play = play
        self._tasks: dict[Turn, tuple[asyncio.Task[None], float]] = {}
        self._watched = False
        self._queued: set[Turn] = set()
        self.deadlines: dict[Turn, float] = {}
        """When each clock runs out, in seconds since 1970, for other servers to go by."""

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def watch(self, watched: bool) -> None:
        """Call `follow` next, which takes up again the turns that queued while nobody watched."""
        if watched and not self._watched:
            self.follow([turn for turn in self._tasks if turn not in self._queued])
        self._watched = watched

    def follow(
        self, turns: list[Turn], grace: float = 0, begun: Mapping[Turn, float] | None = None
    ) -> None:
        """New turns wait out the `grace` too. A clock that has `begun` elsewhere runs on."""
        for turn in self._tasks.keys() - turns:
            self._tasks.pop(turn)[0].cancel()
            self.deadlines.pop(turn, None)
        for turn in turns:
            if turn not in self._tasks:
                wait = self._start_clock(turn, begun or {}) if turn.clock else self._bot_delay
                due = time.monotonic() + wait
                # The leading server thinks during the delay. The others need not think at all.
                idle = wait + grace if turn.clock or grace else 0
                self._tasks[turn] = asyncio.create_task(self._take(turn, idle, due)), due

    def seconds_left(self, seat: int | None) -> float | None:
        """On this seat's clock, or else on the one that runs out first."""
        dues = {turn.seat: due for turn, (_task, due) in self._tasks.items() if turn.clock}
        if not dues:
            return None
        due = dues[seat] if seat in dues else min(dues.values())
        return round(max(0.0, due - time.monotonic()), 1)

    def _start_clock(self, turn: Turn, begun: Mapping[Turn, float]) -> float:
        now = time.time()
        left = begun.get(turn, now) - now
        left = left if 0 < left < turn.clock else turn.clock
        self.deadlines[turn] = now + left
        return left

    async def _take(self, turn: Turn, idle: float, due: float) -> None:
        await asyncio.sleep(idle)
        while True:  # Until `follow` cancels it, as it does once the move is made.
            with suppress(KibitzError):  # The database is failing, which the log has.
                move = await self._think(turn, await self._look(turn.seat))
                await asyncio.sleep(due - time.monotonic())
                await self._play(turn, move)
            await asyncio.sleep(RETRY_SECONDS)

    async def _think(self, turn: Turn, view: View) -> str:
        if self._watched:
            return await self._thinkers.choose(turn.bot, view)
        self._queued.add(turn)
        try:
            return await self._thinkers.choose_unwatched(turn.bot, view)
        finally:
            self._queued.discard(turn)
