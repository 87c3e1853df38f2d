"""Memory that a job shares with its worker's parent, so that it outlasts a hang or a crash."""

import pickle
from collections.abc import Callable
from mmap import mmap
from time import monotonic
from typing import NamedTuple

from kibitz.base.errors import KibitzError

_SLOTS = 1 << 20
_EXPLAIN_BYTES = 1 << 18
LOG_BYTES = 8 * _SLOTS + _EXPLAIN_BYTES
_SEAT, _DEADLINE, _LIMIT, _LENGTH, _MOVES = range(5)


class Crash(NamedTuple):
    """A process has ended while a seat was thinking."""

    code: int
    seat: int
    overrun: float | None
    """The time limit, if that ended it."""
    moves: list[tuple[int, int]]
    """Each with its seat."""
    explain: bytes
    """It stays pickled until it is needed, as opening it can load a user's mod."""

    def error(self) -> KibitzError:
        explain: Callable[[Crash], KibitzError] = pickle.loads(self.explain)
        return explain(self)


class CrashLog:
    """The moves so far, which seat is thinking, and until when it may."""

    def __init__(self, path: str) -> None:
        with open(path, "r+b") as file:
            memory = memoryview(mmap(file.fileno(), LOG_BYTES))
        self._slots = memory[:-_EXPLAIN_BYTES].cast("d")
        self._explain = memory[-_EXPLAIN_BYTES:]

    def begin(self, explain: Callable[[Crash], KibitzError]) -> None:
        """If the process ends, `explain` makes the error that the job's caller gets."""
        data = pickle.dumps(explain)
        self._explain[: len(data)] = data
        self._slots[_LENGTH] = 0

    def add(self, seat: int, move: int) -> None:
        slots = self._slots
        place = _MOVES + int(slots[_LENGTH])
        if place + 1 < _SLOTS:
            slots[place], slots[place + 1] = seat, move
            slots[_LENGTH] += 2

    def enter(self, seat: int, limit: float) -> None:
        self._slots[_SEAT], self._slots[_LIMIT] = seat, limit
        self._slots[_DEADLINE] = monotonic() + limit

    def leave(self) -> None:
        self._slots[_DEADLINE] = 0

    def is_overdue(self) -> bool:
        now = monotonic()
        return 0 < self._slots[_DEADLINE] < now

    def crash(self, code: int, overdue: bool) -> Crash | None:
        """None if no seat was thinking."""
        slots = self._slots
        if not (overdue or slots[_DEADLINE]):
            return None
        numbers = [*map(int, slots[_MOVES : _MOVES + int(slots[_LENGTH])])]
        moves = [*zip(numbers[::2], numbers[1::2], strict=True)]
        overrun = slots[_LIMIT] if overdue else None
        return Crash(code, int(slots[_SEAT]), overrun, moves, bytes(self._explain))


current: CrashLog | None = None
"""This process's own, if it is a worker that has one."""
