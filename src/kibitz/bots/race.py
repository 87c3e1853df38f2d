"""The statistics of a search: which moves are ahead, and how sure that is.

Every move that is still in the race is played out on the same deal with the same luck, so the
differences between moves are far less noisy than their values. A move leaves the race once it
is clearly behind, and the playouts go to those that are close.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.stack import Stack, row
from kibitz.core.standing import lead, win_chance
from kibitz.core.state import State

# A point of lead is worth a little even when the match is decided, so that play stays sensible.
WORTH_OF_A_POINT: Final = 0.0002
DEALS_BEFORE_DROPPING: Final = 12
DEALS_BEFORE_MERGING: Final = 40


def _floats(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


@final
class Race:
    """Moves are known by their index."""

    def __init__(self, width: i64) -> None:
        self.width = width
        self.racing = Stack()
        self.racing.refill(list(range(width)))
        self.deals: i64 = 0
        self.playouts: i64 = 0
        self.tries = row(width)
        self.latest = _floats(width)
        self.sums = _floats(width)
        self.products = _floats(width * width)
        """For two moves, their results multiplied and summed: it gives their difference's error."""
        self.beaten_by = row(width, -1)
        self.last_gap = _floats(width)
        self.last_error = _floats(width)

    def judge(self, move: i64, end: State, seat: i64, to_come: float) -> None:
        """Enter where a playout ended, with the lead that the rest of its round would bring."""
        self.enter(move, win_chance(end, seat, to_come), lead(end, seat) + to_come)

    def enter(self, move: i64, chance: float, points: float) -> None:
        self.latest[move] = chance + WORTH_OF_A_POINT * points
        self.sums[move] += self.latest[move]
        self.tries[move] += 1

    def close_deal(self) -> None:
        """Follows an entry for every racing move."""
        racing, latest = self.racing, self.latest
        for at in range(racing.size):
            move = racing.items[at]
            for before in range(at + 1):
                other = racing.items[before]
                self.products[move * self.width + other] += latest[move] * latest[other]
        self.deals += 1
        self.playouts += racing.size

    def leader(self) -> i64:
        best = self.racing.items[0]
        for at in range(1, self.racing.size):
            if self.sums[self.racing.items[at]] > self.sums[best]:
                best = self.racing.items[at]
        return best

    def gap(self, ahead: i64, behind: i64) -> float:
        """How much better one racing move did than another."""
        return (self.sums[ahead] - self.sums[behind]) / float(self.deals)

    def gap_error(self, one: i64, other: i64) -> float:
        """The standard error of `gap`."""
        if self.deals < 2:
            return 1.0
        squares = self.products[one * self.width + one] + self.products[other * self.width + other]
        squares -= 2.0 * self.products[max(one, other) * self.width + min(one, other)]
        return self.error_of_mean(squares, self.gap(one, other), self.deals)

    def error_of_mean(self, squares: float, mean: float, count: i64) -> float:
        return math.sqrt(max(squares / float(count) - mean * mean, 0.0) / float(count - 1))

    def drop_laggards(self, errors: float, favourite: i64) -> None:
        """Take out the moves that trail by so many standard errors, or that make no difference."""
        if self.deals < DEALS_BEFORE_DROPPING:
            return
        leader = self.leader()
        kept: i64 = 0
        for at in range(self.racing.size):
            move = self.racing.items[at]
            gap, error = self.gap(leader, move), self.gap_error(leader, move)
            same = gap < 1e-12 and error < 1e-7
            if move == leader or (same and move == favourite):
                dropped = False
            elif same:
                dropped = self.deals >= DEALS_BEFORE_MERGING
            else:
                dropped = gap > errors * error
            if dropped:
                self.beaten_by[move] = leader
                self.last_gap[move] = gap
                self.last_error[move] = error
            else:
                self.racing.items[kept] = move
                kept += 1
        self.racing.size = kept

    def behind(self, best: i64, move: i64) -> tuple[float, float]:
        """How far any move trails a racing one, and the standard error of that."""
        gap = variance = 0.0
        while self.beaten_by[move] >= 0:
            gap += self.last_gap[move]
            variance += self.last_error[move] ** 2
            move = self.beaten_by[move]
        if move != best:
            gap += self.gap(best, move)
            variance += self.gap_error(best, move) ** 2
        return gap, math.sqrt(variance)
