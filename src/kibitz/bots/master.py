"""The strongest bot: a network proposes moves, and playouts overrule it on good evidence."""

from functools import lru_cache
from math import inf
from time import perf_counter

from kibitz.bots.analysis import seat_to_move
from kibitz.bots.evaluator import WIDEST_WAVE, Evaluator, sifted
from kibitz.bots.ladder import Searcher
from kibitz.bots.net import shipped_network
from kibitz.bots.race import Race
from kibitz.core.game import Game
from kibitz.core.view import View

FAINTEST_INSTINCT = -6.0
MOST_CANDIDATES = 3
FIRST_DEALS = 8
DEALS_BEFORE_DROPPING = 24


class Master(Searcher):
    def choose(self, view: View) -> str:
        began = perf_counter()
        seat_to_move(view)
        if len(view.legal) == 1 or shipped_network(view.game) is None:
            return super().choose(view)
        foresight = Evaluator(view, self._rng)
        foresight.lookahead.horizon = view.game.horizon
        if model := view.game.rival_model(view):
            foresight.lookahead.rivals = view.game.policy(model)
        moves = [move for move, odds in foresight.instincts.items() if odds > FAINTEST_INSTINCT]
        deadline = began + (self._budget.seconds or inf)
        return self._best_of(moves[:MOST_CANDIDATES], foresight, deadline)

    def _best_of(self, moves: list[str], foresight: Evaluator, deadline: float) -> str:
        game, race, leader = foresight.game, Race(len(moves)), 0
        instincts = {at: foresight.instincts[move] for at, move in enumerate(moves)}

        def gap(move: int, other: int) -> tuple[float, float, int]:
            return race.gap(move, other), race.gap_error(move, other), race.deals

        deals = FIRST_DEALS
        while race.racing.size > 1:
            racing, began = race.racing.to_list(), perf_counter()
            if self._budget.playouts:
                left = self._budget.playouts - race.playouts
                deals = min(left, WIDEST_WAVE) // len(racing)
            # However late it is, the first wave is played: without it this is only `net`.
            until = deadline if race.deals else inf
            if deals < 2 or not foresight.play_wave([moves[m] for m in racing], deals, until):
                break
            foresight.lookahead.report(race, deals, _reward_unit(game), game.is_one_deal())
            leader, hopeful = sifted(racing, leader, instincts, gap)
            if race.deals >= DEALS_BEFORE_DROPPING:
                race.racing.refill(hopeful)
            now = perf_counter()
            fitting = 0.95 * deals * len(racing) * (deadline - now) / max(now - began, 1e-6)
            deals = int(min(fitting, WIDEST_WAVE)) // race.racing.size
        return moves[leader]


@lru_cache(64)
def _reward_unit(game: Game) -> float:
    """The points that a value of 1 stood for while the network learned."""
    network = shipped_network(game)
    assert network is not None
    return network.game.resized(game.players).new_state().spread()
