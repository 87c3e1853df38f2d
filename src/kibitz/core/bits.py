"""Sets of cards or seats as bit masks. Masks keep to 62 bits: compiled integers wrap silently."""

from typing import Final

from mypy_extensions import i64

# Compiled, `a if b else c` allocates unless both sides have one type. Hence also `i64(0)`.
NONE: Final[i64] = -1
"""No card, suit or seat."""

_ALL: Final = (1 << 62) - 1

# Cards that a pack holds more than once have the numbers 52 and 53. Further copies sit two,
# four and six bits higher, so the low 54 bits of a hand are its different cards.
DIFFERENT: Final = (1 << 54) - 1


def has(mask: i64, member: i64) -> bool:
    return (mask >> member) & 1 != 0


def lowest(mask: i64) -> i64:
    return highest(mask & -mask)


def highest(mask: i64) -> i64:
    # `_ALL` shows the C compiler that the number is small, which leaves a few instructions.
    return i64(int(mask & _ALL).bit_length()) - 1


def count(mask: i64) -> i64:
    # Compiled, this is far quicker than int.bit_count().
    mask -= (mask >> 1) & 0x1555555555555555
    mask = (mask & 0x3333333333333333) + ((mask >> 2) & 0x3333333333333333)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0F
    mask += mask >> 8
    mask += mask >> 16
    return (mask + (mask >> 32)) & 0x7F


def members(mask: i64) -> list[int]:
    found: list[int] = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return found


def mask_of(numbers: list[int]) -> i64:
    mask: i64 = 0
    for number in numbers:
        mask |= 1 << i64(number)
    return mask


def next_member(mask: i64, after: i64) -> i64:
    """The first member above `after`, going round to the lowest."""
    above = mask >> (after + 1) << (after + 1)
    return lowest(above if above else mask)


def with_card(hand: i64, card: i64) -> i64:
    bit: i64 = 1 << card
    while hand & bit:
        bit <<= 2
    return hand | bit


def without_card(hand: i64, card: i64) -> i64:
    bit: i64 = 1 << card
    if card >= 52:
        while hand & (bit << 2):
            bit <<= 2
    return hand & ~bit


def card_at(bit: i64) -> i64:
    return bit if bit < 54 else 52 + (bit & 1)


def cards_in(hand: i64) -> list[int]:
    """A hand's cards, ascending, with each copy."""
    cards = members(hand & DIFFERENT)
    if hand > DIFFERENT:
        cards += [int(card_at(bit)) for bit in members(hand & ~DIFFERENT)]
        cards.sort()
    return cards


def hand_of(cards: list[int]) -> i64:
    hand: i64 = 0
    for card in cards:
        hand = with_card(hand, card)
    return hand
