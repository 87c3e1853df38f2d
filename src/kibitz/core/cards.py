"""The pack of four suits and jokers. A card is a number: 13 times its suit, plus its rank."""

from typing import Final

from mypy_extensions import i64

SUITS: Final = ["C", "S", "H", "D"]
RANKS: Final = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CARDS: Final = [rank + suit for suit in SUITS for rank in RANKS] + ["JK"]
NUMBER_OF: Final = {name: number for number, name in enumerate(CARDS)}

QUEEN: Final = 11
KING: Final = 12
JOKER: Final = 52

CLUBS: Final = (1 << 13) - 1
ACES: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39
SUITED: Final = (1 << 52) - 1


def suit_of(card: i64) -> i64:
    return card * 20165 >> 18  # card // 13, without the cost of minding its sign.


def rank_of(card: i64) -> i64:
    return card - 13 * suit_of(card)


def of_suit(suit: i64) -> i64:
    return CLUBS << (13 * suit)


def of_rank(rank: i64) -> i64:
    return ACES << rank


def ranks_in(cards: i64) -> i64:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & CLUBS


def same_ranks(cards: i64) -> i64:
    """Every card that shares its rank with one of these."""
    return ranks_in(cards) * ACES


def names_of(cards: list[int]) -> list[str]:
    return [CARDS[card] for card in cards]


def numbers_of(names: list[str]) -> list[int]:
    return [NUMBER_OF[name] for name in names]
