"""What a network is told of a new game, derived from its cards, piles and data.

This is plain Python, so sets of cards are masks, which a sheet writes in one compiled call.
Seats are counted from the one that moves. Trained networks depend on every number.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from kibitz.core.cards import NUMBER_OF
from kibitz.core.features import Features, Sheet
from kibitz.core.options import Number
from kibitz.core.state import State
from kibitz.modding.survey import data_of, surveyed

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

TOP_CARDS, MOST_SUITS, MOST_VERBS = 2, 12, 62
_COUNT_UNIT = 6


def cards_named(move: str, cards: frozenset[str]) -> list[str]:
    return [word for word in re.split(r"[ :]", move) if word in cards]


def _suit_and_rank(card: str) -> tuple[str, str]:
    """Of 10H, and of a mod's own R7 or 7R. Any other name is a rank."""
    if card in NUMBER_OF and card != "JK":
        return card[-1], card[:-1]
    letters, digits = re.sub(r"\d", "", card), re.sub(r"\D", "", card)
    return (letters, digits) if digits else ("", card)


class Pack:
    """Each card's suit and rank. Ranks rise in the order in which the pack first names them."""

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

    def _against(self, card: int, other: int) -> int:
        follows, gap = self.suit[card] == self.suit[other], self.rank[card] - self.rank[other]
        return follows | (gap == 0) << 1 | (gap > 0) << 2 | (follows and gap > 0) << 3

    def mask(self, cards: Sequence[str]) -> int:
        return sum(map(self.bit.__getitem__, set(cards) if self.has_twins else cards))

    def write_suits(self, cards: int, out: Sheet) -> None:
        for suit in self.suits:
            out.share((cards & suit).bit_count(), _COUNT_UNIT)


class CardFeatures(Features):
    def __init__(self, kind: type["CardGame"]) -> None:
        self.pack = pack = Pack(kind)
        self.seats, self.survey = kind.most_seats, surveyed(kind)
        game = kind.game_class
        self.options = [option for option in game.options if option.name != "players"]
        named = [cards_named(move, game.card_names) for move in game.moves]
        verbs = [
            " ".join(word for word in re.split(r"[ :]", move) if word not in cards)
            for move, cards in zip(game.moves, named, strict=True)
        ]
        numbers = {verb: number for number, verb in enumerate(dict.fromkeys(verbs))}
        self.verbs = len(numbers)
        self.moves = [
            (numbers[verb], pack.mask([*{*cards}]), kind.card_numbers[cards[0]] if cards else -1)
            for verb, cards in zip(verbs, named, strict=True)
        ]
        """Each move's words without its cards, all its cards, and the first of them."""
        suits, cards, seats = len(pack.suits), pack.size, self.seats
        pile = cards + suits + 2 + (2 + TOP_CARDS) * (pack.face_width + seats)
        self.parts = {
            "hand": cards * (1 + pack.has_twins) + suits,
            "unseen": cards + suits + 1,
            "chosen": cards + self.verbs + 2,
            "piles": pile * len(kind.piles),
            "seats": seats * (4 + 2 * suits) + (seats - 1) * cards,
            "data": sum(field.width for field in self.survey.fields.values()),
            "options": len(self.options),
        }
        """The widths of a view's parts, in their order."""
        self.card_width = pack.face_width + 13 + 14 * len(kind.piles) + 3 * (seats - 1)
        super().__init__(1, sum(self.parts.values()), self.verbs + 1 + cards + self.card_width)
        # What `of_view` leaves for `of_move`
        self.hand = self.unseen = self.choosing = 0
        self.piles: list[tuple[int, list[int], list[int], list[int]] | None] = []
        self.rivals: list[tuple[int, int]] = []

    def of_view(self, state: State, seat: int, out: Sheet) -> None:
        game = cast("CardGame", state)
        piles = [self.pack.mask(heap) for heap in game.heaps.values()]
        self._write_cards(game, seat, piles, out)
        self.piles = [
            self._write_pile(game, name, cards, seat, out)
            for name, cards in zip(game.heaps, piles, strict=True)
        ]
        self._write_seats(game, seat, out)
        data = data_of(game, seat)
        for key, field in self.survey.fields.items():
            field.write(data.get(key), seat, game.players, out)
        for option in self.options:
            value = game.rules[option.name]
            if isinstance(option, Number):
                out.share(value - option.low, option.high - option.low)
            else:
                values = [*(option.choices() or ())]
                out.share(values.index(value), len(values) - 1)

    def _write_cards(self, game: "CardGame", seat: int, piles: list[int], out: Sheet) -> None:
        pack, hand = self.pack, game.hands[seat]
        held = pack.mask(hand)
        verbs = chosen = 0
        for move in game.choices.get(seat, ()):
            verb, cards, _first = self.moves[game.game_class.move_numbers[move]]
            verbs, chosen = verbs | 1 << min(verb, MOST_VERBS - 1), chosen | cards
        self.hand, self.choosing = held & ~chosen, bool(game.choices)
        out.bits(self.hand, pack.size)
        pack.write_suits(self.hand, out)
        if pack.has_twins:
            out.bits(pack.mask([card for card in hand if hand.count(card) > 1]), pack.size)
            seen = Counter([*hand, *(card for heap in game.heaps.values() for card in heap)])
            self.unseen = pack.mask([*(pack.copies - seen)])
        else:
            self.unseen = (1 << pack.size) - 1 - held - sum(piles)
        out.bits(self.unseen, pack.size)
        pack.write_suits(self.unseen, out)
        out.share(len(game.stock), len(game.pack))
        out.bits(chosen, pack.size)
        out.bits(verbs, min(self.verbs, MOST_VERBS))
        out.skip(max(0, self.verbs - MOST_VERBS))
        out.flag(self.choosing)
        out.share(len(game.choices.get(seat, ())), game.choices_each)

    def _write_pile(
        self, game: "CardGame", name: str, cards: int, seat: int, out: Sheet
    ) -> tuple[int, list[int], list[int], list[int]] | None:
        """Of its cards the first, the highest in the suit of that, and the top ones stand out."""
        pack, heap, laid_by = self.pack, game.heaps[name], game.laid_by[name]
        out.bits(cards, pack.size)
        pack.write_suits(cards, out)
        out.share(len(heap), len(game.pack))
        out.share(min(len(heap), game.players), game.players)
        end = out.at + (2 + TOP_CARDS) * (pack.face_width + self.seats)
        if not heap:
            out.at = end
            return None
        numbers = game.card_numbers
        first = best = numbers[heap[0]]
        while higher := cards & pack.above[best]:
            best = higher.bit_length() - 1
        places = 0, heap.index(game.game_class.cards[best]), *range(-1, -1 - TOP_CARDS, -1)
        for place in places[: 2 + len(heap)]:
            out.bits(pack.face[numbers[heap[place]]], pack.face_width)
            layer = laid_by[place]
            out.one_of(-1 if layer is None else (layer - seat) % game.players, self.seats)
        out.at = end
        return cards, pack.against[first], pack.against[best], pack.against[numbers[heap[-1]]]

    def _write_seats(self, game: "CardGame", seat: int, out: Sheet) -> None:
        pack, players, most_points = self.pack, game.players, self.survey.most_points
        holds, laid, bit = [0] * players, [0] * players, pack.bit
        for holder, card in game.known[seat]:
            holds[holder] |= bit[card]
        for name, heap in game.heaps.items():
            for card, layer in zip(heap, game.laid_by[name], strict=True):
                if layer is not None:
                    laid[layer] |= bit[card]
        end, scores, placed = out.at + self.parts["seats"], list(game.scores), 0
        for cards in holds:
            placed |= cards
        self.rivals = []
        for other in (*range(seat, players), *range(seat)):
            possible = self.unseen & ~game.lacking[other] & ~placed | holds[other]
            if other == seat:
                possible = ~game.lacking[seat]
            else:
                self.rivals.append((possible, holds[other]))
                out.bits(holds[other], pack.size)
            out.flag(True)
            out.share(len(game.hands[other]), 2 * _COUNT_UNIT)
            out.share(scores[other], most_points)
            out.share(2 * (scores[other] - scores[seat]), most_points)
            pack.write_suits(laid[other], out)
            for suit in pack.suits:
                out.flag(not possible & suit)
        out.at = end

    def of_move(self, state: State, seat: int, move: int, out: Sheet) -> None:
        pack, (verb, cards, card) = self.pack, self.moves[move]
        out.one_of(verb, self.verbs)
        out.flag(self.choosing)
        out.bits(cards, pack.size)
        end = out.at + self.card_width
        if card >= 0:
            above, below, alike = pack.above[card], pack.below[card], pack.same_rank[card]
            suit, share = pack.suits[pack.suit[card]], out.share
            out.bits(pack.face[card], pack.face_width)
            share(pack.rank[card], pack.ranks)
            for some in (self.hand, self.unseen):
                higher, lower = (some & above).bit_count(), (some & below).bit_count()
                share(higher, _COUNT_UNIT)
                share(lower, _COUNT_UNIT)
                share((some & alike).bit_count(), len(pack.suits))
                out.bits((not higher) | (not lower) << 1 | (higher + lower == 1) << 2, 3)
            for pile in self.piles:
                if pile is None:
                    out.skip(14)
                else:
                    lying, first, best, top = pile
                    flags = first[card] | best[card] << 4 | top[card] << 8
                    out.bits(flags | (lying >> card & 1) << 12 | 1 << 13, 14)
            for possible, holds in self.rivals:
                flags = (not possible & suit) | (not possible & above) << 1
                out.bits(flags | bool(holds & suit) << 2, 3)
        out.at = end
