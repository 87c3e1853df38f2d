"""`king_penalty`: the king of spades is a penalty card, and has no other power."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import has
from kibitz.core.cards import NUMBER_OF, SUITS, of_suit
from kibitz.core.state import Rules

KING: Final = "KS"
_SPADES: Final = SUITS.index("S")


def king_in(rules: Rules) -> i64:
    """The king as a mask, which is empty without the rule."""
    if not rules["king_penalty"]:
        return 0
    king: i64 = NUMBER_OF[KING]
    return 1 << king


def answers(top: i64, penalty_rank: i64, king: i64) -> i64:
    """The cards that pass a penalty on. The king's may lie under other kings played with it."""
    spade, usual = penalty_rank & of_suit(_SPADES), penalty_rank & ~king
    if not has(usual, top):
        return spade | king
    return usual | king if has(spade, top) else usual
