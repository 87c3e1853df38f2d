"""Levels 1 to 7: the best bot's first thought, with the slips that people make."""

import math
from collections.abc import Sequence

from kibitz.bots.analysis import seat_to_move
from kibitz.bots.net import first_scores, network_of
from kibitz.core.chance import Rng
from kibitz.core.dealer import FINE
from kibitz.core.slips import Slips
from kibitz.core.state import State
from kibitz.core.view import View, dealer_of

PERCENT_FORGOTTEN = (100, 90, 75, 60, 45, 30, 15)
MOVES_CONSIDERED = 3
SCORE_WITHOUT_NETWORK = -4.0
"""Of each move but the rule of thumb's own, which has 0."""


class Level:
    def __init__(self, number: int, seed: int) -> None:
        self.name = f"level{number}"
        self._number = number
        self._rng = Rng(seed)

    def choose(self, view: View) -> str:
        seat, game, rng = seat_to_move(view), view.game, self._rng
        if len(view.legal) == 1:
            return view.legal[0]
        state, slips = dealer_of(view).deal(Rng(0)), game.slips()
        if network := network_of(game):
            slips.forget(state, seat, PERCENT_FORGOTTEN[self._number - 1], rng)
        by_move = first_scores(game, network, state, seat, rng, SCORE_WITHOUT_NETWORK)
        # A rule of thumb does not rank the other moves, so chance does.
        moves = [*by_move] if network else sorted(by_move, key=lambda _move: rng.below(FINE))
        scores = [by_move[move] for move in moves]
        temperature = slips.temperatures[self._number - 1]
        return game.moves[drawn_move(slips, state, seat, moves, scores, temperature, rng)]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def drawn_move(
    slips: Slips,
    state: State,
    seat: int,
    moves: Sequence[int],
    scores: Sequence[float],
    temperature: float,
    rng: Rng,
) -> int:
    """One of the best few moves. The closer the choice, the likelier is a slip."""
    (top, best), *others = sorted(zip(scores, moves, strict=True), key=lambda pair: -pair[0])
    weights = {best: 1.0}
    for score, move in others:
        if len(weights) < MOVES_CONSIDERED and not slips.is_absurd(state, seat, move, best):
            weights[move] = math.exp((score - top) / temperature)
    left = sum(weights.values()) * int(rng.below(FINE)) / FINE
    for move, weight in weights.items():
        if (left := left - weight) < 0:
            return move
    return best
