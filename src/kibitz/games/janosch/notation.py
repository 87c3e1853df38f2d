"""Janosch's moves by number, and what the cards are worth.

The 1,766 discards come first: 53 singles, each with its card's number, then 521 sets and 1,192
runs. Then come `draw`, `call`, and a `take` for each card.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import count, hand_of, lowest, mask_of, members
from kibitz.core.cards import ACES, CARDS, JOKER, SUITED, names_of
from kibitz.core.stack import row

HAND_SIZE: Final = 5
SHORTEST_RUN: Final = 3
HIGHEST_POINTS: Final = 10

FIRST_JOKER: Final = 1 << 52
SECOND_JOKER: Final = 1 << 54
JOKERS: Final = FIRST_JOKER | SECOND_JOKER
PACK: Final = SUITED | JOKERS
RUN_STARTS: Final = ACES * ((1 << 11) - 1)
"""Ace to jack: the cards with two more of their suit above them."""

FIRST_SET: Final = 53
JOKER_PAIR: Final = 573
FIRST_RUN: Final = 574
DRAW: Final = 1766
CALL: Final = 1767
TAKE: Final = 1768

# By bit of a hand, so with room for the second joker.
POINTS: Final = vec[i64]([min(card % 13 + 1, HIGHEST_POINTS) for card in range(52)] + [0, 0, 0])


def points_of(hand: i64) -> i64:
    points: i64 = 0
    while hand:
        points += POINTS[lowest(hand)]
        hand &= hand - 1
    return points


def jokers_in(hand: i64) -> i64:
    return (hand >> 52 & 1) + (hand >> 54)


def plus(hand: i64, cards: i64) -> i64:
    return hand | cards | (hand & cards & FIRST_JOKER) << 2


def minus(hand: i64, cards: i64) -> i64:
    rest = hand & ~cards
    return rest ^ JOKERS if rest & JOKERS == SECOND_JOKER else rest


def suits_with(hand: i64, rank: i64) -> i64:
    """The suits in which a hand has this rank, as a mask of four bits."""
    aces = hand >> rank & ACES
    return (aces | aces >> 12 | aces >> 24 | aces >> 36) & 15


def set_index(rank: i64, suits: i64, jokers: i64) -> i64:
    return (rank * 16 + suits) * 3 + jokers


def run_index(start: i64, length: i64, real: i64) -> i64:
    """`start` is the card that the run begins with or stands for, `real` its places' mask."""
    return (start * 3 + length - SHORTEST_RUN) * 32 + real


SET_MOVES: Final = row(13 * 16 * 3)
RUN_MOVES: Final = row(52 * 3 * 32)


def _number_sets(discards: list[list[int]]) -> None:
    for rank in range(13):
        for suits in range(1, 16):
            real = [13 * suit + rank for suit in members(suits)]
            for jokers in range(3):
                if 2 <= len(real) + jokers <= HAND_SIZE:
                    SET_MOVES[set_index(rank, suits, jokers)] = len(discards)
                    discards.append(real + [JOKER] * jokers)
    discards.append([JOKER, JOKER])


def _number_runs(discards: list[list[int]]) -> None:
    for length in range(SHORTEST_RUN, HAND_SIZE + 1):
        shapes = [real for real in range(1 << length) if count(real) >= max(2, length - 2)]
        for start in range(52):
            for real in shapes if start % 13 + length <= 13 else []:
                RUN_MOVES[run_index(start, length, real)] = len(discards)
                discards.append([start + at if real >> at & 1 else JOKER for at in range(length)])


def _number_discards() -> list[list[int]]:
    discards = [[card] for card in range(FIRST_SET)]
    _number_sets(discards)
    _number_runs(discards)
    return discards


DISCARDS: Final = _number_discards()
"""Each discard's cards, as spelled."""

MOVES: Final = (
    [" ".join(names_of(cards)) for cards in DISCARDS]
    + ["draw", "call"]
    + ["take:" + name for name in CARDS]
)
DISCARD_NUMBERS: Final = {MOVES[move]: move for move in range(DRAW)}

CARDS_OF: Final = vec[i64]([hand_of(cards) for cards in DISCARDS])
ENDS_OF: Final = vec[i64]([mask_of([cards[0], cards[-1]]) for cards in DISCARDS])
POINTS_OF: Final = vec[i64]([points_of(CARDS_OF[move]) for move in range(DRAW)])
LAST_CARD_OF: Final = vec[i64]([cards[-1] for cards in DISCARDS])


def discards_of(cards: list[int]) -> list[int]:
    """Every discard that consists of just these cards, in whatever order."""
    wanted = sorted(cards)
    if len(cards) > HAND_SIZE:
        return []
    mask = hand_of(cards)
    alike = [move for move in range(DRAW) if CARDS_OF[move] == mask]
    return [move for move in alike if sorted(DISCARDS[move]) == wanted]
