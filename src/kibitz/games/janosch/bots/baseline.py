"""The Janosch program's own bot. Strength is measured against it, so it is never tuned."""

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, lowest
from kibitz.core.cards import JOKER, rank_of
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.janosch.notation import (
    CALL,
    DISCARDS,
    DRAW,
    FIRST_RUN,
    FIRST_SET,
    LAST_CARD_OF,
    POINTS,
    POINTS_OF,
    SHORTEST_RUN,
    TAKE,
)
from kibitz.games.janosch.position import JanoschPosition


def _preference(move: int) -> int:
    """Most points first; then single, set, run; then the lowest rank."""
    cards = DISCARDS[move]
    if move == JOKER:
        return 1
    if JOKER in cards or (move >= FIRST_RUN and len(cards) > SHORTEST_RUN):
        return 0
    kind = 0 if move < FIRST_SET else 1 if move < FIRST_RUN else 2
    return POINTS_OF[move] * 64 - kind * 16 - rank_of(cards[0])


PREFERENCE: Final = vec[i64]([_preference(move) for move in range(DRAW)])


def holds_more_than(hand: i64, points: i64) -> bool:
    while hand:
        if POINTS[lowest(hand)] > points:
            return True
        hand &= hand - 1
    return False


class Baseline(Policy):
    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        if table.laid != NONE:
            card = LAST_CARD_OF[table.offer]
            wanted = holds_more_than(table.hands[seat], POINTS[card])
            move = TAKE + card if wanted else DRAW
            return move if moves.holds(move) else moves.items[0]
        best = moves.items[0]
        for index in range(moves.size):
            move = moves.items[index]
            if move == CALL:
                return CALL
            if PREFERENCE[move] > PREFERENCE[best]:
                best = move
        return best
