"""Monte Carlo search over sampled deals, for any game.

Every move that is still in the race is played out on the same deal with the same luck, so the
differences between moves are far less noisy than their values. A move leaves the race once it
is clearly behind, and the playouts go to those that are close.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.dealer import Dealer
from kibitz.core.policy import Policy, pick
from kibitz.core.stack import Stack, row
from kibitz.core.state import State

# A point of lead is worth a little even when the match is decided, so that play stays sensible.
WORTH_OF_A_POINT: Final = 0.0002
DEALS_BEFORE_DROPPING: Final = 12
DEALS_BEFORE_MERGING: Final = 40


def lead(state: State, seat: i64) -> float:
    """The seat's merit less its rivals' mean."""
    total: i64 = 0
    for other in range(state.players):
        total += state.merit(other)
    return float(state.merit(seat) * state.players - total) / float(state.players - 1)


def win_chance(state: State, seat: i64) -> float:
    """Exact when the match is over. Before that, judged from the standings."""
    rivals = 0.0
    if state.over:
        for other in range(state.players):
            if state.ahead(other, seat):
                return 0.0
            if other != seat and not state.ahead(seat, other):
                rivals += 1.0
    else:
        spread, own = state.spread(), state.merit(seat)
        for other in range(state.players):
            if other != seat:
                rivals += math.exp(min(float(state.merit(other) - own) / spread, 50.0))
    return 1.0 / (1.0 + rivals)


def _floats(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


@final
class Search:
    """Moves are known by their index in `moves`. With `pauses`, playouts end with the round."""

    def __init__(
        self, dealer: Dealer, seat: i64, moves: list[int], policy: Policy, pauses: bool, rng: Rng
    ) -> None:
        self.dealer = dealer
        self.seat = seat
        self.moves = vec[i64](moves)
        self.policy = policy
        self.rivals = policy
        """How the other seats are taken to play."""
        self.rng = rng
        self.luck = Rng(0)
        self.dealt = dealer.root.copy()
        self.trial = dealer.root.copy()
        self.trial.chance = self.luck
        self.trial.pauses = pauses
        self.buffer = Stack()
        self.width: i64 = len(moves)
        self.racing = Stack()
        self.racing.refill(list(range(len(moves))))
        self.deals: i64 = 0
        self.playouts: i64 = 0
        self.tries = row(self.width)
        self.latest = _floats(self.width)
        self.sums = _floats(self.width)
        self.leads = _floats(self.width)
        self.products = _floats(self.width * self.width)
        """For two moves, their results multiplied and summed: it gives their difference's error."""
        self.beaten_by = row(self.width, -1)
        self.last_gap = _floats(self.width)
        self.last_error = _floats(self.width)

    def try_deal(self) -> None:
        """Deal the unseen cards once, and play every racing move out."""
        racing, trial, latest = self.racing, self.trial, self.latest
        self.dealer.deal_into(self.dealt, self.rng)
        self.dealt.reopen_choices(self.seat)
        luck = 1 + (self.rng.below(1 << 30) << 30 | self.rng.below(1 << 30))
        for at in range(racing.size):
            move = racing.items[at]
            self.luck.state = luck
            trial.copy_from(self.dealt)
            trial.play(self.seat, self.moves[move])
            self.play_out(trial)
            points = lead(trial, self.seat)
            latest[move] = win_chance(trial, self.seat) + WORTH_OF_A_POINT * points
            self.sums[move] += latest[move]
            self.leads[move] += points
            self.tries[move] += 1
            for before in range(at + 1):
                other = racing.items[before]
                self.products[move * self.width + other] += latest[move] * latest[other]
        self.deals += 1
        self.playouts += racing.size

    def play_out(self, trial: State) -> None:
        while trial.movers:
            seat = lowest(trial.movers)
            policy = self.policy if seat == self.seat else self.rivals
            trial.play(seat, pick(policy, trial, seat, self.buffer, self.luck))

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

    def value_error(self, move: i64) -> float:
        tries = self.tries[move]
        if tries < 2:
            return 1.0
        squares = self.products[move * self.width + move]
        return self.error_of_mean(squares, self.sums[move] / float(tries), tries)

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

    def mean_value(self, move: i64) -> float:
        return self.sums[move] / float(self.tries[move])

    def mean_lead(self, move: i64) -> float:
        return self.leads[move] / float(self.tries[move])
