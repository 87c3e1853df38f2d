"""Tries a view's moves on one series of sampled deals, so that any two compare.

A move's results depend on the view and the seed alone, not on what else was tried, or when.
"""

from copy import copy
from typing import NamedTuple

import numpy as np

from kibitz.bots.evaluator import WIDEST_WAVE, Evaluator
from kibitz.bots.race import WORTH_OF_A_POINT
from kibitz.core.chance import Rng, derive
from kibitz.core.claims import Forecast
from kibitz.core.coaching import WINS
from kibitz.core.game import Game
from kibitz.core.stack import copy_row
from kibitz.core.standing import lead, win_chance
from kibitz.core.view import View

POINTS, WIN_CHANCE = "points", "win_chance"
LEAD = "lead"
"""An outcome of every playout, as `Forecast.lead`."""
FIRST_DEALS = 32
MOST_FORECAST_DEALS = 500


def loss_unit(game: Game) -> str:
    """Chances to win where one deal decides the match, else points."""
    return WIN_CHANCE if game.is_one_deal() else POINTS


class Gap(NamedTuple):
    """How far one move is ahead of another, with the standard error of that."""

    size: float
    error: float
    deals: int


def more_than(deals: int) -> int:
    """The next step after so many deals. Steps grow, as a network is quicker with many at once."""
    return deals + max(FIRST_DEALS, min(deals // 2, WIDEST_WAVE))


class Trials:
    def __init__(self, view: View, seed: int, with_outcomes: bool = True) -> None:
        self._with_outcomes = with_outcomes
        self._evaluator = Evaluator(view, Rng(seed))
        self._coaching = view.game.coaching()
        self._in_points = loss_unit(view.game) == POINTS
        self.priors = self._evaluator.priors
        self.has_network = self._evaluator.network is not None
        self._begin(seed)

    def _begin(self, seed: int) -> None:
        self._seed = seed
        self.work = 0
        """About the time used, in network answers. Unlike a clock, it repeats from a seed."""
        self._rows = {move: np.empty((0, 2)) for move in self.priors}
        """For each move a row a deal: the chance to win, and the lead."""
        self._outcomes: dict[str, list[dict[str, float]]] = {move: [] for move in self.priors}

    def on_other_deals(self) -> "Trials":
        """These have outcomes, which only forecasts need."""
        twin = copy(self)
        twin._with_outcomes = True
        twin._begin(derive(self._seed, "other deals"))
        return twin

    def deals(self, move: str) -> int:
        """On how many the move was tried so far."""
        return len(self._rows[move])

    def run(self, move: str, deals: int) -> np.ndarray:
        """Its rows of the first so many deals."""
        evaluator, seat = self._evaluator, self._evaluator.seat
        lookahead, start = evaluator.lookahead, evaluator.dealer.root
        while (done := self.deals(move)) < deals:
            evaluator.deal_from(Rng(derive(self._seed, "deals", done)))
            count, work, before = more_than(done) - done, lookahead.work(), lead(start, seat)
            for playout in lookahead.playouts:  # These are reused, and would count on.
                copy_row(playout.state.tallies, start.tallies)
            evaluator.play_wave([move], count)
            ends = [playout.state for playout in lookahead.playouts[:count]]
            rows = [(win_chance(end, seat), lead(end, seat) - before) for end in ends]
            self._rows[move] = np.concatenate([self._rows[move], rows])
            if self._with_outcomes and done < MOST_FORECAST_DEALS:
                self._outcomes[move] += (
                    self._coaching.outcomes(start, end, seat) | {WINS: chance, LEAD: points}
                    for end, (chance, points) in zip(ends, rows, strict=True)
                )
            self.work += (lookahead.work() - work + 2 * count) * evaluator.game.playout_cost
        return self._rows[move][:deals]

    def loss(self, better: str, worse: str, deals: int) -> Gap:
        """In the game's unit of loss."""
        return self._gap(better, worse, deals, (0, 1) if self._in_points else (1, 0))

    def worth(self, better: str, worse: str, deals: int) -> Gap:
        """By what `master` plays for: the match first, then points."""
        return self._gap(better, worse, deals, (1, WORTH_OF_A_POINT))

    def _gap(self, better: str, worse: str, deals: int, weights: tuple[float, float]) -> Gap:
        gaps = (self.run(better, deals) - self.run(worse, deals)) @ weights
        return Gap(float(gaps.mean()), float(gaps.std(ddof=1)) / deals**0.5, deals)

    def values(self, move: str, outcome: str, deals: int) -> list[float]:
        """An outcome in each of the first so many deals."""
        self.run(move, deals)
        return [outcomes.get(outcome, 0) for outcomes in self._outcomes[move][:deals]]

    def forecast(self, move: str, deals: int) -> Forecast:
        deals = min(deals, MOST_FORECAST_DEALS)
        chance, points = self.run(move, deals).mean(axis=0).tolist()
        sums: dict[str, float] = {}
        for outcomes in self._outcomes[move][:deals]:
            for name, value in outcomes.items():
                sums[name] = sums.get(name, 0) + value
        means = {name: total / deals for name, total in sums.items()}
        return Forecast(move, chance, points, means, deals)
