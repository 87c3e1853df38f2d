"""A new game's hands, stock and open piles. Each step tells the seats what they see."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from kibitz.base.errors import RulesError
from kibitz.base.text import _, quoted
from kibitz.core.bits import NONE, members
from kibitz.core.log import Event, Log
from kibitz.core.stack import Stack
from kibitz.core.state import Facts, Rules, State
from kibitz.modding.mod import Mod

TRICK, LAST_TRICK = "Trick", "Last trick"


class Places(Mod, own=True):
    """Cards are their notation here. The hidden places are the hands and the stock."""

    piles: ClassVar[Mapping[str, int]] = {}
    """Each open pile's name, and how many of its top cards screens draw."""
    card_numbers: ClassVar[Mapping[str, int]]
    most_seats: ClassVar[int]

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.clear_places()

    def clear_places(self) -> None:
        self.hands: list[list[str]] = [[] for _seat in range(self.players)]
        self.stock: list[str] = []
        self.heaps: dict[str, list[str]] = {name: [] for name in self.piles}
        self.laid_by: dict[str, list[int | None]] = {name: [] for name in self.piles}
        # Playouts keep no log, so what networks are told of rivals' hands is also kept here.
        self.lacking = [0] * self.players
        """For each seat, a mask of the cards that all know it not to hold."""
        self.known: list[list[tuple[int, str]]] = [[] for _seat in range(self.players + 1)]
        """For each seat and last a spectator: the holder and card of what it knows others hold."""

    # What a mod may read

    @property
    def stock_size(self) -> int:
        return len(self.stock)

    def cards_of(self, seat: int) -> list[str]:
        return sorted(self.hands[self.seat(seat)], key=self.card_numbers.__getitem__)

    def pile(self, name: str) -> list[str]:
        """An open pile, with its top card last."""
        return self.heaps[name].copy()

    # What a mod may do

    def draw(self, seat: int, count: int = 1) -> None:
        """From the stock to a hand, unseen by the others, as far as the stock lasts."""
        cards = [self.stock.pop() for _card in range(min(count, len(self.stock)))]
        self.hands[self.seat(seat)] += cards
        if cards:
            self.lacking[seat] = 0
        if self.log is not None and cards:
            for card in cards:
                self.log.moved(self.players, seat, self.card_numbers[card], 1 << seat)
            event = {"type": "drew", "seat": seat, "count": len(cards)}
            self.log.whisper(event, seat, {"cards": cards})

    def turn_up(self, pile: str) -> str:
        card = self.stock.pop()
        self.heaps[pile].append(card)
        self.laid_by[pile].append(None)
        self.show(card, self.players, None, {"type": "turned_up"})
        return card

    def lay(self, seat: int, card: str, pile: str) -> None:
        _remove(self.hands[self.seat(seat)], card)
        self.heaps[pile].append(card)
        self.laid_by[pile].append(seat)
        self.show(card, seat, None, {"type": "played", "seat": seat})

    def take(self, seat: int, card: str, pile: str) -> None:
        del self.laid_by[pile][_remove(self.heaps[pile], card)]
        self.hands[self.seat(seat)].append(card)
        self.show(card, None, seat, {"type": "took", "seat": seat})

    def give(self, seat: int, card: str, to: int) -> None:
        """From one hand to another, for all to see."""
        _remove(self.hands[self.seat(seat)], card)
        self.hands[self.seat(to)].append(card)
        self.show(card, seat, to, {"type": "gave", "seat": seat, "to": to})

    def pass_cards(self, gifts: Iterable[tuple[int, str, int]]) -> None:
        """From hand to hand, face down and all at once. A gift is (seat, card, to)."""
        gifts, lacked = list(gifts), self.lacking.copy()
        for seat, card, to in gifts:
            _remove(self.hands[self.seat(seat)], card)
            for onlooker, known in enumerate(self.known):
                if onlooker not in (seat, to):
                    known[:] = [entry for entry in known if entry[0] != seat]
                elif (seat, card) in known:
                    known.remove((seat, card))
        for seat, card, to in gifts:
            self.hands[self.seat(to)].append(card)
            self.lacking[to] &= lacked[seat]
            if to != seat:
                self.known[seat].append((to, card))
        if self.log is not None:
            self.log.passed([(seat, to, self.card_numbers[card]) for seat, card, to in gifts])
            for seat, to in dict.fromkeys((seat, to) for seat, _card, to in gifts):
                cards = [card for giver, card, taker in gifts if (giver, taker) == (seat, to)]
                event = {"type": "passed", "seat": seat, "to": to, "count": len(cards)}
                self.log.whisper(event, seat, {"cards": cards})
                self.log.entries[-1].insiders |= 1 << to

    def sweep(self, pile: str, onto: str) -> None:
        cards, self.heaps[pile] = self.heaps[pile], []
        seats, self.laid_by[pile] = self.laid_by[pile], []
        self.heaps[onto] += cards
        self.laid_by[onto] += seats
        if self.log is not None and (pile, onto) == (TRICK, LAST_TRICK) and self.has_tricks():
            self.log.tell({"type": "trick_won"})

    def restock(self, pile: str, keep: int = 0) -> None:
        """If the stock is empty, shuffle a pile into it, all but its top `keep` cards."""
        heap = self.heaps[pile]
        if not self.stock and (size := len(heap) - keep) > 0:
            self.shuffle_into_stock(heap[:size])
            del heap[:size], self.laid_by[pile][:size]
            if self.log is not None:
                self.log.tell({"type": "reshuffled", "count": size})

    def lacks(self, seat: int, cards: Iterable[str]) -> None:
        """Play has shown everybody that the seat holds none of these. Bots will remember."""
        cards = set(cards)
        mask = sum(1 << self.card_numbers[card] for card in cards)
        self.lacking[self.seat(seat)] |= mask
        if self.log is not None:
            if held := cards.intersection(self.hands[seat]):
                raise RulesError(_("The seat holds {card}.", card=min(held)))
            self.log.holds_none_of(seat, mask)

    # For Kibitz

    def has_tricks(self) -> bool:
        """Whether screens can draw two piles as they draw tricks: a card at each seat."""
        return all(0 < self.piles.get(name, 0) <= self.most_seats for name in (TRICK, LAST_TRICK))

    def seat(self, seat: int) -> int:
        if not 0 <= seat < self.players:
            last = self.players - 1
            raise RulesError(
                _("There is no seat {seat}: seats run from 0 to {last}.", seat=seat, last=last)
            )
        return seat

    def numbers(self, cards: Iterable[str]) -> list[int]:
        return sorted(map(self.card_numbers.__getitem__, cards))

    def shuffle_into_stock(self, cards: Iterable[str]) -> None:
        numbers, stack, names = self.numbers(cards), Stack(), self.game_class.cards
        stack.refill(numbers)
        self.chance.shuffle(stack)
        self.stock = [names[card] for card in stack.to_list()]
        if self.log is not None:
            self.log.shuffled(self.players, numbers)

    def show(self, card: str, source: int | None, target: int | None, event: Event) -> None:
        for onlooker, known in enumerate(self.known):
            if known and source is not None and (source, card) in known:
                known.remove((source, card))
            if target is not None and target != onlooker:
                known.append((target, card))
        if target is not None:
            self.lacking[target] &= ~(1 << self.card_numbers[card])
        if self.log is not None:
            if source is not None:
                self.log.left(source, self.card_numbers[card])
            if target is not None:
                self.log.entered(target, self.card_numbers[card])
            self.log.tell(event | {"card": card})

    def copy_from(self, other: State) -> None:
        assert isinstance(other, Places)
        super().copy_from(other)
        self.hands = [hand.copy() for hand in other.hands]
        self.stock = other.stock.copy()
        self.heaps = {name: heap.copy() for name, heap in other.heaps.items()}
        self.laid_by = {name: seats.copy() for name, seats in other.laid_by.items()}
        self.lacking = other.lacking.copy()
        self.known = [known.copy() for known in other.known]

    def hand(self, seat: int) -> list[int]:
        return self.numbers(self.hands[seat])

    def facts(self, seat: int) -> dict[str, Any]:
        names, known = self.game_class.cards, self.known[seat]  # NONE is the last, a spectator.
        if_any = {
            "laid_by": {
                name: seats.copy() for name, seats in self.laid_by.items() if {*seats} - {None}
            },
            "lacks": any(self.lacking) and [[names[c] for c in members(m)] for m in self.lacking],
            "holds": [[holder, card] for holder, card in known],
        }
        return {
            **{key: value for key, value in if_any.items() if value},
            "hand_sizes": [len(hand) for hand in self.hands],
            "stock_size": len(self.stock),
            "piles": {name: heap.copy() for name, heap in self.heaps.items()},
        }

    def restore(self, facts: Facts) -> None:
        self.heaps = {name: list(facts["piles"][name]) for name in self.piles}
        for name, heap in self.heaps.items():
            seats = facts.get("laid_by", {}).get(name, [None] * len(heap))
            self.laid_by[name] = [
                None if seat is None else range(self.players).index(seat)
                for seat, _card in zip(seats, heap, strict=True)
            ]
        for seat, cards in enumerate(facts.get("lacks", [])):
            self.lacking[seat] = sum(1 << self.card_numbers[card] for card in cards)
        self.known[NONE if facts["seat"] is None else facts["seat"]] = [
            (range(self.players).index(holder), self.game_class.cards[self.card_numbers[card]])
            for holder, card in facts.get("holds", [])
        ]

    def put(self, place: int, card: int) -> None:
        cards = self.stock if place == self.players else self.hands[place]
        cards.append(self.game_class.cards[card])

    def brief(self, log: Log) -> None:
        log.forget_cards()
        hands = {seat: self.hand(seat) for seat in range(self.players)}
        log.dealt(self.players, self.numbers(self.stock), hands, True)


def _remove(cards: list[str], card: str) -> int:
    """Says where it was."""
    if card not in cards:
        raise RulesError(_("The card {card} is not there.", card=quoted(card)))
    # Of twins, the upper one goes.
    index = len(cards) - 1 - cards[::-1].index(card)
    del cards[index]
    return index
