"""Where shuffles come from: a quick generator for playouts, a keyed hash for real matches."""

from hashlib import sha256, shake_256
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import count, lowest
from kibitz.core.stack import Stack, fill, row

LOW_32: Final = (1 << 32) - 1
MULTIPLIER: Final = 2_083_801_278
CARD_NUMBERS: Final = 62


def derive(seed: int, *labels: object) -> int:
    """A 256-bit seed for one purpose, which tells nothing about `seed` or other purposes."""
    text = "/".join([hex(seed), *[str(label) for label in labels]])
    return int.from_bytes(sha256(text.encode()).digest(), "big")


class Chance:
    def shuffle(self, cards: Stack) -> None:
        raise NotImplementedError


@final
class Rng(Chance):
    """Multiply-with-carry. It never overflows, so compiled and plain runs agree."""

    def __init__(self, seed: int) -> None:
        self.state: i64 = 1 + (derive(seed, "rng") >> 195)

    def __reduce__(self) -> tuple[object, ...]:
        return _rng_at, (self.state,)

    def below(self, limit: i64) -> i64:
        self.state = MULTIPLIER * (self.state & LOW_32) + (self.state >> 32)
        return (self.state & LOW_32) * limit >> 32

    def member(self, mask: i64) -> i64:
        """One of a mask's members, all equally likely."""
        for _skipped in range(self.below(count(mask))):
            mask &= mask - 1
        return lowest(mask)

    def shuffle(self, cards: Stack) -> None:
        items = cards.items
        for index in range(1, cards.size):
            other = self.below(index + 1)
            card = items[index]
            items[index] = items[other]
            items[other] = card


def _rng_at(state: i64) -> Rng:
    rng = Rng(0)
    rng.state = state
    return rng


class MissingCardError(Exception):
    """A stacked shuffle names a card too often, or one that is not being shuffled.

    Its arguments are the shuffle's index, the card, and how many of it there are.
    """


@final
class Shuffles(Chance):
    """A match's shuffles. The k-th depends only on the seed, k and the cards shuffled."""

    def __init__(self, seed: int, stacked: list[list[int]], keep: bool = True) -> None:
        self.seed = seed
        self.stacked = stacked
        self.keep = keep
        self.made: list[list[int]] = []
        self.number: i64 = 0
        self.prefix = f"{hex(seed)}/shuffle/"
        self.copies = row(CARD_NUMBERS)

    def copy(self) -> "Shuffles":
        twin = Shuffles(self.seed, self.stacked, self.keep)
        twin.made = self.made.copy()
        twin.number = self.number
        return twin

    def shuffle(self, cards: Stack) -> None:
        copies = self.copies
        fill(copies, 0)
        for index in range(cards.size):
            copies[cards.items[index]] += 1
        on_top = self.take_stacked(copies)
        items = cards.items
        size: i64 = 0
        for card in range(len(copies)):
            for _copy in range(copies[card]):
                items[size] = card
                size += 1
        cards.size = size
        self.mix(cards)
        for stacked_card in reversed(on_top):
            cards.push(stacked_card)
        if self.keep:
            self.made.append(cards.to_list()[::-1])
        self.number += 1

    def would_make(self, number: i64, order: list[int]) -> bool:
        """Whether the seed alone puts these cards in this order, as shuffle `number`."""
        trial, cards = Shuffles(self.seed, []), Stack()
        trial.number = number
        cards.refill(order)
        trial.shuffle(cards)
        return trial.made[0] == order

    def take_stacked(self, copies: vec[i64]) -> list[int]:
        on_top = self.stacked[self.number] if self.number < len(self.stacked) else []
        for index, card in enumerate(on_top):
            if copies[card] == 0:
                raise MissingCardError(self.number, card, on_top[:index].count(card))
            copies[card] -= 1
        return on_top

    def mix(self, cards: Stack) -> None:
        # A hash, not a generator: the cards that players see must not betray the rest.
        noise: bytes = shake_256(f"{self.prefix}{self.number}".encode()).digest(4 * cards.size)
        items = cards.items
        for index in range(1, cards.size):
            draw: i64 = 0
            for offset in range(4 * index, 4 * index + 4):
                draw = draw << 8 | noise[offset]
            other = draw * (index + 1) >> 32
            card = items[index]
            items[index] = items[other]
            items[other] = card


@final
class SharedShuffles(Chance):
    """One seed's shuffles for several matches in turn. What they share is hashed only once."""

    def __init__(self, seed: int) -> None:
        self.shuffles = Shuffles(seed, [], keep=False)
        self.number: i64 = 0
        self.before: list[vec[i64]] = []
        self.after: list[vec[i64]] = []

    def rewind(self) -> None:
        self.number = 0

    def shuffle(self, cards: Stack) -> None:
        number = self.number
        self.number += 1
        if number < len(self.before) and cards.matches(self.before[number]):
            cards.load(self.after[number], cards.size)
            return
        first = number == len(self.before)
        if first:
            self.before.append(cards.to_row())
        self.shuffles.number = number
        self.shuffles.shuffle(cards)
        if first:
            self.after.append(cards.to_row())
