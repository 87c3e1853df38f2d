"""The Janosch program's own bot. Strength is measured against it, so it is never tuned."""

from typing import cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, lowest
from kibitz.core.cards import JOKER, SUITED, rank_of
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.janosch.cards import size_of
from kibitz.games.janosch.notation import CALL, DRAW, FIRST_SET, SHORTEST_RUN, TAKE
from kibitz.games.janosch.pack import Pack
from kibitz.games.janosch.position import JanoschPosition


def preference(pack: Pack, move: i64) -> i64:
    """Most points first; then single, set, run; then the lowest rank."""
    if move == JOKER:
        return 1
    cards, is_run = pack.cards_of[move], pack.rank_shed[move] == NONE
    if cards[0] > SUITED or (is_run and size_of(cards) > SHORTEST_RUN):
        return 0
    kind: i64 = 0 if move < FIRST_SET else 2 if is_run else 1
    return pack.points_shed[move] * 64 - kind * 16 - rank_of(lowest(cards[0]))


def holds_more_than(pack: Pack, suited: i64, points: i64) -> bool:
    while suited:
        if pack.points[lowest(suited)] > points:
            return True
        suited &= suited - 1
    return False


class Baseline(Policy):
    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        pack = table.pack
        if table.laid != NONE:
            card: i64 = pack.discards[table.offer][-1]
            wanted = holds_more_than(pack, table.hands[seat][0] & SUITED, pack.points[card])
            move = TAKE + card if wanted else DRAW
            return move if moves.holds(move) else moves.items[0]
        best = moves.items[0]
        most: i64 = -1
        for index in range(moves.size):
            move = moves.items[index]
            if move == CALL:
                return CALL
            liking = preference(pack, move)
            if liking > most:
                best, most = move, liking
        return best
