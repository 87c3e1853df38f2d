"""Some of the cards of one or two packs, such as a hand, as two bit masks."""

from typing import Final, final

from mypy_extensions import i64

from kibitz.core.bits import DIFFERENT, cards_in, count, has
from kibitz.core.cards import ACES, JOKER, SUITED, names_of
from kibitz.core.stack import copy_row, row

Cards = tuple[i64, i64]
"""A hand as `core.bits` has it, with all jokers; and the suited cards that are there twice."""

JOKERS: Final = 0b1010101 << JOKER


def jokers_in(mask: i64) -> i64:
    jokers = mask >> JOKER
    return (jokers & 1) + (jokers >> 2 & 1) + (jokers >> 4 & 1) + (jokers >> 6)


def jokers_mask(jokers: i64) -> i64:
    return JOKERS & ((1 << (JOKER + 2 * jokers)) - 1)


def plus(cards: Cards, more: Cards) -> Cards:
    mask, both = cards[0] | more[0], cards[0] & more[0]
    if both > SUITED:
        mask |= jokers_mask(jokers_in(cards[0]) + jokers_in(more[0]))
    return mask, cards[1] | more[1] | both & SUITED


def minus(cards: Cards, gone: Cards) -> Cards:
    """Whatever of `gone` is not among the cards is passed over."""
    mask = cards[0] & ~gone[0] | cards[1] & ~gone[1]
    if mask > DIFFERENT:  # The jokers that are left must move down to the lowest bits.
        mask = mask & SUITED | jokers_mask(jokers_in(mask))
    return mask, cards[1] & ~gone[0]


def with_one(cards: Cards, card: i64) -> Cards:
    return plus(cards, (1 << card, 0))


def without_one(cards: Cards, card: i64) -> Cards:
    return minus(cards, (1 << card, 0))


def size_of(cards: Cards) -> i64:
    return count(cards[0]) + (count(cards[1]) if cards[1] else i64(0))


def suits_with(mask: i64, rank: i64) -> i64:
    """The suits in which a mask has this rank, as a mask of four bits."""
    aces = mask >> rank & ACES
    return (aces | aces >> 12 | aces >> 24 | aces >> 36) & 15


def copies_of(cards: Cards, rank: i64) -> i64:
    aces = (cards[0] >> rank & ACES) + (cards[1] >> rank & ACES)
    aces += aces >> 26
    return (aces + (aces >> 13)) & 15


def gathered(numbers: list[int]) -> Cards:
    cards: Cards = (0, 0)
    for card in numbers:
        cards = with_one(cards, card)
    return cards


def numbers_in(cards: Cards) -> list[int]:
    """Ascending, with each copy."""
    return sorted(cards_in(cards[0]) + cards_in(cards[1])) if cards[1] else cards_in(cards[0])


def names_in(cards: Cards) -> list[str]:
    return names_of(numbers_in(cards))


@final
class CardsRow:
    """Cards for each seat or move."""

    def __init__(self, length: i64) -> None:
        self.masks: Final = row(2 * length)

    def __getitem__(self, index: i64) -> Cards:
        masks = self.masks
        return masks[2 * index], masks[2 * index + 1]

    def __setitem__(self, index: i64, cards: Cards) -> None:
        masks = self.masks
        masks[2 * index] = cards[0]
        masks[2 * index + 1] = cards[1]

    def add(self, index: i64, card: i64) -> None:
        masks = self.masks
        mask = masks[2 * index]
        if has(mask, card):
            self[index] = with_one(self[index], card)
        else:
            masks[2 * index] = mask | 1 << card

    def remove(self, index: i64, cards: Cards) -> None:
        masks = self.masks
        mask, twins = masks[2 * index], masks[2 * index + 1]
        masks[2 * index], masks[2 * index + 1] = minus((mask, twins), cards)

    def copy_from(self, other: "CardsRow") -> None:
        copy_row(self.masks, other.masks)
