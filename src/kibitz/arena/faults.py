"""A bot's failure, and the trail from which its record is made even if its process is gone."""

import pickle
from mmap import mmap
from time import monotonic
from typing import Any, NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, printable
from kibitz.core.game import Game
from kibitz.core.match import Match, notes_of

_SLOTS = 1 << 20
_SEATING_BYTES = 1 << 18
TRAIL_BYTES = 8 * _SLOTS + _SEATING_BYTES
_SEAT, _DEADLINE, _LIMIT, _LENGTH, _MOVES = range(5)


class BotError(KibitzError):
    """A user's bot failed. `match` stands just before the move that it was asked for."""

    def __init__(self, reason: Text, match: Match, details: str = "") -> None:
        super().__init__(reason)
        self.match = match
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, (self.reason, self.match, self.details)


class Seating(NamedTuple):
    """What it takes to play a game again. The lists go by seat."""

    game: Game
    seed: int
    bots: list[str]
    bot_seeds: list[int]

    def start(self) -> Match:
        match = self.game.start(self.seed)
        notes_of(match)["seats"] = self.bots
        return match

    def fault(self, match: Match, seat: int, reason: Text, details: str = "") -> BotError:
        seed = self.bot_seeds[seat] % 2**32
        notes_of(match)["fault"] = {"seat": seat, "bot_seed": seed, "reason": str(reason)}
        return BotError(reason, match, details)


def too_slow(name: str, seconds: float) -> Text:
    return _(
        "The bot {bot} takes longer than the limit of {seconds} s.",
        bot=printable(name),
        seconds=f"{seconds:g}",
    )


class CrashLog:
    """Memory that a worker shares with its parent: the game so far, and who is thinking."""

    def __init__(self, memory: mmap) -> None:
        self._slots = memoryview(memory)[:-_SEATING_BYTES].cast("d")
        self._seating = memoryview(memory)[-_SEATING_BYTES:]

    def begin(self, seating: Seating) -> None:
        data = pickle.dumps(seating)
        self._seating[: len(data)] = data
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

    @property
    def thinker(self) -> int | None:
        return int(self._slots[_SEAT]) if self._slots[_DEADLINE] else None

    @property
    def limit(self) -> float:
        return self._slots[_LIMIT]

    def is_overdue(self) -> bool:
        now = monotonic()
        return 0 < self._slots[_DEADLINE] < now

    def so_far(self) -> tuple[bytes, list[int]]:
        numbers = self._slots[_MOVES : _MOVES + int(self._slots[_LENGTH])]
        return bytes(self._seating), [*map(int, numbers)]


class Loss(NamedTuple):
    """What is known of a process that has ended in the midst of a task."""

    code: int
    thinker: int | None
    overrun: float | None
    """The time limit, if that ended it."""
    seating: bytes
    seats_and_moves: list[int]

    def error(self) -> KibitzError:
        from kibitz.bots.user import exits

        if self.thinker is None:
            return KibitzError(_("A worker process ends with the code {code}.", code=self.code))
        seating: Seating = pickle.loads(self.seating)
        match, numbers = seating.start(), self.seats_and_moves
        for seat, move in zip(numbers[::2], numbers[1::2], strict=True):
            match.play(seat, seating.game.moves[move])
        name = seating.bots[self.thinker]
        reason = too_slow(name, self.overrun) if self.overrun else exits(name, self.code)
        return seating.fault(match, self.thinker, reason)


trail: CrashLog | None = None
"""This process's own, if it is a worker."""
