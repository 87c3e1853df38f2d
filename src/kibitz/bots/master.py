"""The strongest bot: a network proposes moves, and playouts overrule it on good evidence."""

from math import inf
from time import perf_counter

from kibitz.bots.analysis import Searcher, seat_to_move
from kibitz.bots.chooser import best_move
from kibitz.bots.evaluator import WIDEST_WAVE, Evaluator
from kibitz.bots.net import network_of
from kibitz.bots.race import Race
from kibitz.core.view import View

LEAST_PRIOR = -6.0
MOST_CANDIDATES = 3
FIRST_DEALS = 8
DEALS_BEFORE_DROPPING = 24


class Master(Searcher):
    def choose(self, view: View) -> str:
        began = perf_counter()
        seat_to_move(view)
        if len(view.legal) == 1 or network_of(view.game) is None:
            return super().choose(view)
        evaluator = Evaluator(view, self._rng)
        evaluator.lookahead.horizon = view.game.horizon
        if model := view.game.rival_model(view):
            evaluator.lookahead.rivals = view.game.policy(model)
        stalling = view.game.stalling_moves(view)
        first, *others = (move for move in evaluator.priors if move not in stalling)
        moves = [first, *(move for move in others if evaluator.priors[move] > LEAST_PRIOR)]
        moves, deadline = moves[:MOST_CANDIDATES], began + (self._budget.seconds or inf)
        waves = _Waves(evaluator, moves, self._budget.playouts, deadline)
        return best_move(moves, evaluator.priors, waves.play, waves.gap, DEALS_BEFORE_DROPPING)


class _Waves:
    """Plays moves out until so many playouts are made, or until the deadline."""

    def __init__(
        self, evaluator: Evaluator, moves: list[str], playouts: int | None, deadline: float
    ) -> None:
        self._evaluator, self._playouts, self._deadline = evaluator, playouts, deadline
        self._index = {move: at for at, move in enumerate(moves)}
        self._race = Race(len(moves))
        self._playouts_in_time: float = FIRST_DEALS * len(moves)

    def play(self, moves: list[str]) -> bool:
        race, game, began = self._race, self._evaluator.game, perf_counter()
        left = self._playouts - race.playouts if self._playouts else self._playouts_in_time
        deals = int(min(left, WIDEST_WAVE)) // len(moves)
        # However late it is, the first wave is played: without it this is only `net`.
        until = self._deadline if race.deals else inf
        if deals < 2 or not self._evaluator.play_wave(moves, deals, until):
            return False
        race.racing.refill([self._index[move] for move in moves])
        self._evaluator.lookahead.report(race, deals, game.is_one_deal())
        now = perf_counter()
        speed = deals * len(moves) / max(now - began, 1e-6)
        self._playouts_in_time = 0.95 * speed * (self._deadline - now)
        return True

    def gap(self, move: str, other: str) -> tuple[float, float, int]:
        race, pair = self._race, (self._index[move], self._index[other])
        return race.gap(*pair), race.gap_error(*pair), race.deals
