"""What a network is told of a new game, derived from its cards, piles and data.

This is plain Python, so sets of cards are masks, which a sheet writes in one compiled call.
Seats are counted from the one that moves. Trained networks depend on every number.
"""

from collections import Counter
from typing import TYPE_CHECKING, Any, cast

from kibitz.core.features import Features, Sheet
from kibitz.core.options import Number
from kibitz.core.state import State
from kibitz.modding.pack import COUNT_UNIT, pack_of
from kibitz.modding.survey import data_of, surveyed

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

TOP_CARDS, MOST_VERBS = 2, 62


class CardFeatures(Features):
    def __init__(self, kind: type["CardGame"]) -> None:
        hashable: Any = kind  # mypy takes the hash of a state for that of its class.
        self.pack = pack = pack_of(hashable)
        self.seats, self.survey = kind.most_seats, surveyed(hashable)
        game = kind.game_class
        self.options = [option for option in game.options if option.name != "players"]
        self.verbs = pack.verbs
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
        self.hand = self.unseen = 0
        self.choosing = False
        self.piles: list[tuple[int, list[int], list[int], list[int]] | None] = []
        self.rivals: list[tuple[int, int]] = []

    def of_view(self, state: State, seat: int, out: Sheet) -> None:
        game = cast("CardGame", state)
        piles = [self.pack.mask(heap) for heap in game.heaps.values()]
        self.unseen = unseen = self._write_cards(game, seat, piles, out)
        self.piles = [
            self._write_pile(game, name, cards, seat, out)
            for name, cards in zip(game.heaps, piles, strict=True)
        ]
        self._write_seats(game, seat, unseen, out)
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

    def _write_cards(self, game: "CardGame", seat: int, piles: list[int], out: Sheet) -> int:
        """Gives the cards that are neither in the seat's hand nor in a pile."""
        pack, hand = self.pack, game.hands[seat]
        held = pack.mask(hand)
        verbs = chosen = 0
        for move in game.choices.get(seat, ()):
            verb, cards, _first = pack.moves[game.game_class.move_numbers[move]]
            verbs, chosen = verbs | 1 << min(verb, MOST_VERBS - 1), chosen | cards
        self.hand, self.choosing = held & ~chosen, bool(game.choices)
        out.bits(held & ~chosen, pack.size)
        pack.write_suits(held & ~chosen, out)
        if pack.has_twins:
            out.bits(pack.mask([card for card in hand if hand.count(card) > 1]), pack.size)
            seen = Counter([*hand, *(card for heap in game.heaps.values() for card in heap)])
            unseen = pack.mask([*(pack.copies - seen)])
        else:
            unseen = (1 << pack.size) - 1 - held - sum(piles)
        out.bits(unseen, pack.size)
        pack.write_suits(unseen, out)
        out.share(len(game.stock), len(game.pack))
        out.bits(chosen, pack.size)
        out.bits(verbs, min(self.verbs, MOST_VERBS))
        out.skip(max(0, self.verbs - MOST_VERBS))
        out.flag(bool(game.choices))
        out.share(len(game.choices.get(seat, ())), game.choices_each)
        return unseen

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

    def _write_seats(self, game: "CardGame", seat: int, unseen: int, out: Sheet) -> None:
        pack, players, most_points = self.pack, game.players, self.survey.most_points
        holds, laid = [0] * players, pack.laid_by_seat(game)
        for holder, card in game.known[seat]:
            holds[holder] |= pack.bit[card]
        end, scores, placed = out.at + self.parts["seats"], list(game.scores), 0
        for cards in holds:
            placed |= cards
        self.rivals = []
        for other in (*range(seat, players), *range(seat)):
            possible = unseen & ~game.lacking[other] & ~placed | holds[other]
            if other == seat:
                possible = ~game.lacking[seat]
            else:
                self.rivals.append((possible, holds[other]))
                out.bits(holds[other], pack.size)
            out.flag(True)
            out.share(len(game.hands[other]), 2 * COUNT_UNIT)
            out.share(scores[other], most_points)
            out.share(2 * (scores[other] - scores[seat]), most_points)
            pack.write_suits(laid[other], out)
            for suit in pack.suits:
                out.flag(not possible & suit)
        out.at = end

    def of_move(self, state: State, seat: int, move: int, out: Sheet) -> None:
        pack, (verb, cards, card) = self.pack, self.pack.moves[move]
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
                share(higher, COUNT_UNIT)
                share(lower, COUNT_UNIT)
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
