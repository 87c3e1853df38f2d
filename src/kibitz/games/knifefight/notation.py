"""Knife Fight's cards and moves as numbers. A card's number is also the move that plays it."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import count, has, lowest, with_card
from kibitz.core.cards import CARDS, JOKER, KING, of_rank, rank_of

SWAP: Final = 53
"""Add a card to get the move that swaps it out of the damage pile."""
MOVES: Final = CARDS + [f"swap:{card}" for card in CARDS[:JOKER]]

HAND_SIZE: Final = 3

# The values of the cards that have a power, by that power.
REFLECT: Final[i64] = 0
PARRY: Final = 11
DRESSING: Final = 12
FEINT: Final = 13
VALUES: Final = 14


def value_of(card: i64) -> i64:
    """What a card counts, to compare and as damage: joker 0, ace 1, and so on to king 13."""
    return REFLECT if card == JOKER else rank_of(card) + 1


def pack_of(suits: i64) -> i64:
    """One seat's cards, as a mask."""
    suited: i64 = (1 << (13 * suits)) - 1
    pack = with_card(suited, JOKER)
    return with_card(pack, JOKER) if suits == 4 else pack


def by_value(cards: i64, twins: i64 = 0) -> list[int]:
    """A mask's cards from the lowest value up. Those in `twins` come twice."""
    ordered: list[int] = []
    for _joker in range(count(cards >> JOKER) + count(twins >> JOKER)):
        ordered.append(JOKER)
    for rank in range(KING + 1):
        alike = cards & of_rank(rank)
        while alike:
            card = lowest(alike)
            ordered.append(card)
            if has(twins, card):
                ordered.append(card)
            alike &= alike - 1
    return ordered
