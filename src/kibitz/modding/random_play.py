"""What the coach and search must know of a new game, found by playing it at random."""

from functools import lru_cache
from statistics import pstdev
from typing import NamedTuple

from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.core.policy import Policy, play_out
from kibitz.core.stack import Stack
from kibitz.core.standing import lead

ROUNDS = 40


class Estimate(NamedTuple):
    spread: float
    """How far a round moves a seat's lead."""
    is_one_deal: bool


@lru_cache(64)
def estimated(game: Game) -> Estimate:
    state, rng, leads, endings = game.new_state(), Rng(0), [], []
    state.pauses = True
    for _round in range(ROUNDS):
        state.start(rng)
        play_out(state, Policy(), Stack(), rng)
        leads += [lead(state, seat) for seat in range(game.players)]
        endings.append(state.over)
    return Estimate(pstdev(leads) or 1.0, all(endings))
