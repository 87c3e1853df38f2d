"""Keeps one task for each turn that is due at a table, and the turn clocks."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable, Mapping

from kibitz.table.presence import Turn


class TurnTasks:
    """`take` gets a turn, how long to idle before thinking, and when to move at the earliest."""

    def __init__(
        self, take: Callable[[Turn, float, float], Coroutine[object, object, None]], delay: float
    ) -> None:
        self._take = take
        self._delay = delay
        self._tasks: dict[Turn, tuple[asyncio.Task[None], float]] = {}
        self.deadlines: dict[Turn, float] = {}
        """When each clock runs out, in seconds since 1970."""

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def cancel(self, turns: Iterable[Turn]) -> None:
        for turn in self._tasks.keys() & turns:
            self._tasks.pop(turn)[0].cancel()
            self.deadlines.pop(turn, None)

    def follow(
        self, turns: list[Turn], grace: float = 0, begun: Mapping[Turn, float] | None = None
    ) -> None:
        """New turns wait out the `grace` too. A clock that has `begun` elsewhere runs on."""
        self.cancel(self._tasks.keys() - turns)
        for turn in turns:
            if turn not in self._tasks:
                wait = self._start_clock(turn, begun or {}) if turn.clock else self._delay
                due = time.monotonic() + wait
                # A bot thinks during the delay. One that may never be needed does not.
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
