"""Tries a view's moves on sampled deals, and keeps every result, so that any two compare."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from kibitz.bots.evaluator import WIDEST_WAVE, Evaluator
from kibitz.bots.race import WORTH_OF_A_POINT
from kibitz.core.chance import Rng
from kibitz.core.coaching import Forecast
from kibitz.core.game import Game
from kibitz.core.standing import lead, win_chance
from kibitz.core.view import View

POINTS, WIN_CHANCE = "points", "win_chance"


def loss_unit(game: Game) -> str:
    """Chances to win where one deal decides the match, else points."""
    return WIN_CHANCE if game.is_one_deal() else POINTS


class Gap(NamedTuple):
    """How far one move is ahead of another, with the standard error of that."""

    size: float
    error: float
    deals: int


class Trials:
    def __init__(self, view: View, seed: int) -> None:
        self._evaluator = Evaluator(view, Rng(seed))
        self._coaching = view.game.coaching()
        self._in_points = loss_unit(view.game) == POINTS
        self.priors = self._evaluator.priors
        self.has_network = self._evaluator.network is not None
        self.waves: list[dict[str, np.ndarray]] = []
        """For each move that a wave tried, a row a deal: the chance to win, and the lead."""
        self._outcomes: dict[str, Counter[str]] = {move: Counter() for move in self.priors}
        self._playouts = 0

    @property
    def work(self) -> int:
        """About the time used, in network answers. Unlike a clock, it repeats from a seed."""
        evaluator = self._evaluator
        return (evaluator.lookahead.work() + 2 * self._playouts) * evaluator.game.playout_cost

    def run(self, moves: Sequence[str], most_deals: int = WIDEST_WAVE) -> None:
        evaluator, seat = self._evaluator, self._evaluator.seat
        deals = max(2, min(most_deals, WIDEST_WAVE // len(moves)))
        evaluator.play_wave(list(moves), deals)
        start, playouts = evaluator.dealer.root, evaluator.lookahead.playouts
        before, wave = lead(start, seat), {}
        for place, move in enumerate(moves):
            ends = [playouts[deal * len(moves) + place].state for deal in range(deals)]
            wave[move] = np.array(
                [(win_chance(end, seat), lead(end, seat) - before) for end in ends]
            )
            sums = self._outcomes[move]
            for end in ends:
                for name, value in self._coaching.outcomes(start, end, seat).items():
                    sums[name] += value  # type: ignore[assignment]
        self.waves.append(wave)
        self._playouts += deals * len(moves)

    def deals_within(self, work: int, moves: int) -> int:
        """How many deals of so many moves fit into so much work, going by the waves so far."""
        return int(work * self._playouts / max(self.work, 1) / moves) if self._playouts else 8

    def loss(self, better: str, worse: str, first_wave: int = 0) -> Gap:
        """In the game's unit of loss."""
        return self._gap(better, worse, (0, 1) if self._in_points else (1, 0), first_wave)

    def worth(self, better: str, worse: str, first_wave: int = 0) -> Gap:
        """By what `master` plays for: the match first, then points."""
        return self._gap(better, worse, (1, WORTH_OF_A_POINT), first_wave)

    def _gap(self, better: str, worse: str, weights: tuple[float, float], first_wave: int) -> Gap:
        shared = [wave for wave in self.waves[first_wave:] if better in wave and worse in wave]
        if not shared:
            return Gap(0.0, inf, 0)
        gaps = np.concatenate([wave[better] - wave[worse] for wave in shared]) @ weights
        return Gap(float(gaps.mean()), float(gaps.std(ddof=1)) / len(gaps) ** 0.5, len(gaps))

    def forecast(self, move: str) -> Forecast:
        rows = np.concatenate([wave[move] for wave in self.waves if move in wave])
        chance, points = rows.mean(axis=0).tolist()
        outcomes = {name: total / len(rows) for name, total in self._outcomes[move].items()}
        return Forecast(move, chance, points, outcomes, len(rows))
