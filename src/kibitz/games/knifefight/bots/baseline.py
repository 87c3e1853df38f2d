"""The yardstick: a bot with the priorities of the Knife Fight program's README. Never tuned."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, count
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.knifefight.notation import HAND_SIZE, REFLECT, SWAP, value_of
from kibitz.games.knifefight.position import KnifeFightPosition

HURT_ABOVE: Final = 15


def score(move: i64, rival_hurt: bool, critical: bool) -> i64:
    if move >= SWAP:
        return value_of(move - SWAP)
    value = value_of(move)
    if value == REFLECT:
        return 100 if rival_hurt else 0
    if value <= 3:
        return 70 + value if critical else 10 + value
    return 60 - value if value <= 7 else 40 - value


class Baseline(Policy):
    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, KnifeFightPosition)
        rival_hurt = state.damage[1 - seat] > HURT_ABOVE
        critical = rival_hurt or count(state.hands[seat]) < HAND_SIZE
        best: i64 = NONE
        best_score: i64 = -1
        # Legal moves come in the order of the suits, so the first of equals stays.
        for index in range(moves.size):
            move = moves.items[index]
            points = score(move, rival_hurt, critical)
            if points > best_score:
                best, best_score = move, points
        return best
