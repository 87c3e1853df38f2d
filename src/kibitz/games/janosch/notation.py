"""Janosch's moves by number.

The 1,766 discards of one pack and five cards come first: 53 singles, each with its card's number,
then 521 sets and 1,192 runs. Then come `draw`, `call`, and a `take` for each card. Last come the
discards that only a larger hand or a second pack allows, under rules that have those.
"""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import count, members
from kibitz.core.cards import CARDS, JOKER, names_of

USUAL_HAND: Final = 5
LARGEST_HAND: Final = 7
SHORTEST_RUN: Final = 3
JOKERS_A_PACK: Final = 2

FIRST_SET: Final = 53
DRAW: Final = 1766
CALL: Final = 1767
TAKE: Final = 1768
FIRST_FURTHER_DISCARD: Final = 1821


def is_discard(move: i64) -> bool:
    return move < DRAW or move >= FIRST_FURTHER_DISCARD


def _sets(longest: int, decks: int) -> list[list[int]]:
    sets: list[list[int]] = []
    most_jokers = JOKERS_A_PACK * decks
    for rank in range(13):
        for suits in range(1, 16):
            for twins in range(16 if decks > 1 else 1):
                if twins & ~suits:
                    continue
                real = [13 * suit + rank for suit in sorted(members(suits) + members(twins))]
                for jokers in range(most_jokers + 1):
                    sets.append(real + [JOKER] * jokers)
    sets += [[JOKER] * jokers for jokers in range(most_jokers + 1)]
    return [cards for cards in sets if 2 <= len(cards) <= longest]


def _runs(longest: int, decks: int) -> list[list[int]]:
    runs: list[list[int]] = []
    for length in range(SHORTEST_RUN, longest + 1):
        fewest = max(2, length - JOKERS_A_PACK * decks)
        shapes = [real for real in range(1 << length) if count(real) >= fewest]
        for start in range(52):
            for real in shapes if start % 13 + length <= 13 else []:
                runs.append([start + at if real >> at & 1 else JOKER for at in range(length)])
    return runs


_USUAL: Final = [[card] for card in range(FIRST_SET)] + _sets(USUAL_HAND, 1) + _runs(USUAL_HAND, 1)

MOVES: Final = (
    [" ".join(names_of(cards)) for cards in _USUAL]
    + ["draw", "call"]
    + ["take:" + name for name in CARDS]
)
"""Those that all rules have."""


def discards_by_move(hand_size: int, decks: int) -> list[list[int]]:
    """For each move the cards that it discards, as spelled."""
    discards = _USUAL + [[] for _move in range(DRAW, FIRST_FURTHER_DISCARD)]
    if hand_size > USUAL_HAND or decks > 1:
        usual = {tuple(cards) for cards in _USUAL}
        possible = _sets(hand_size, decks) + _runs(hand_size, decks)
        discards += [cards for cards in possible if tuple(cards) not in usual]
    return discards
