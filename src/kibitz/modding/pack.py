"""A new game's cards as suits and ranks, and the cards that its moves name."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from kibitz.core.cards import NUMBER_OF
from kibitz.core.features import Sheet

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

MOST_SUITS = 12
COUNT_UNIT = 6
"""So many cards count as 1 to a network."""


def cards_named(move: str, cards: frozenset[str]) -> list[str]:
    return [word for word in re.split(r"[ :]", move) if word in cards]


def _suit_and_rank(card: str) -> tuple[str, str]:
    """Of 10H, and of a mod's own R7 or 7R. Any other name is a rank."""
    if card in NUMBER_OF and card != "JK":
        return card[-1], card[:-1]
    letters, digits = re.sub(r"\d", "", card), re.sub(r"\D", "", card)
    return (letters, digits) if digits else ("", card)


class Pack:
    """Ranks rise in the order in which the pack first names them."""

    def __init__(self, kind: type["CardGame"]) -> None:
        suits, ranks = zip(*map(_suit_and_rank, kind.card_numbers), strict=True)
        self.suit = [min([*dict.fromkeys(suits)].index(one), MOST_SUITS - 1) for one in suits]
        self.rank = [[*dict.fromkeys(ranks)].index(one) for one in ranks]
        self.size, self.ranks = len(suits), max(self.rank) + 1
        self.bit = {card: 1 << number for card, number in kind.card_numbers.items()}
        self.copies = Counter(kind.pack)
        self.has_twins = len(kind.pack) > self.size
        cards, suit, rank = range(self.size), self.suit, self.rank
        self.suits = [sum(1 << c for c in cards if suit[c] == s) for s in range(max(suit) + 1)]
        self.same_rank = [sum(1 << c for c in cards if rank[c] == rank[card]) for card in cards]
        higher = [sum(1 << c for c in cards if rank[c] > rank[card]) for card in cards]
        self.above = [higher[card] & self.suits[suit[card]] for card in cards]
        """The higher cards of a card's suit."""
        self.below = [self.suits[suit[c]] & ~higher[c] & ~self.same_rank[c] for c in cards]
        self.face = [1 << suit[card] | 1 << len(self.suits) + rank[card] for card in cards]
        self.face_width = len(self.suits) + self.ranks
        self.against = [[self._against(card, other) for card in cards] for other in cards]
        """For a card that lies there, four flags for each card that could meet it."""
        game = kind.game_class
        named = [cards_named(move, game.card_names) for move in game.moves]
        verbs = [
            " ".join(word for word in re.split(r"[ :]", move) if word not in cards)
            for move, cards in zip(game.moves, named, strict=True)
        ]
        numbers = {verb: number for number, verb in enumerate(dict.fromkeys(verbs))}
        self.verbs = len(numbers)
        self.moves = [
            (numbers[verb], self.mask([*{*cards}]), kind.card_numbers[cards[0]] if cards else -1)
            for verb, cards in zip(verbs, named, strict=True)
        ]
        """Each move's words without its cards, all its cards, and the first of them."""

    def _against(self, card: int, other: int) -> int:
        follows, gap = self.suit[card] == self.suit[other], self.rank[card] - self.rank[other]
        return follows | (gap == 0) << 1 | (gap > 0) << 2 | (follows and gap > 0) << 3

    def mask(self, cards: Sequence[str]) -> int:
        return sum(map(self.bit.__getitem__, set(cards) if self.has_twins else cards))

    def laid_by_seat(self, game: "CardGame") -> list[int]:
        laid, bit = [0] * game.players, self.bit
        for name, heap in game.heaps.items():
            for card, seat in zip(heap, game.laid_by[name], strict=True):
                if seat is not None:
                    laid[seat] |= bit[card]
        return laid

    def write_suits(self, cards: int, out: Sheet) -> None:
        for suit in self.suits:
            out.share((cards & suit).bit_count(), COUNT_UNIT)


@lru_cache(16)
def pack_of(kind: type["CardGame"]) -> Pack:
    return Pack(kind)
