"""A new game's hands, stock and open piles. Each step tells the seats what they see."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from kibitz.base.errors import RulesError
from kibitz.base.text import _, quoted
from kibitz.core.log import Event, Log
from kibitz.core.stack import Stack
from kibitz.core.state import Facts, Rules, State
from kibitz.modding.mod import Mod


class Places(Mod, own=True):
    """Cards are their notation here. The hidden places are the hands and the stock."""

    piles: ClassVar[Mapping[str, int]] = {}
    """Each open pile's name, and how many of its top cards screens draw."""
    card_numbers: ClassVar[Mapping[str, int]]

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.clear_places()

    def clear_places(self) -> None:
        self.hands: list[list[str]] = [[] for _seat in range(self.players)]
        self.stock: list[str] = []
        self.heaps: dict[str, list[str]] = {name: [] for name in self.piles}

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
        if self.log is not None and cards:
            for card in cards:
                self.log.moved(self.players, seat, self.card_numbers[card], 1 << seat)
            event = {"type": "drew", "seat": seat, "count": len(cards)}
            self.log.whisper(event, seat, {"cards": cards})

    def turn_up(self, pile: str) -> str:
        card = self.stock.pop()
        self.heaps[pile].append(card)
        self.show(card, self.players, None, {"type": "turned_up"})
        return card

    def lay(self, seat: int, card: str, pile: str) -> None:
        _remove(self.hands[self.seat(seat)], card)
        self.heaps[pile].append(card)
        self.show(card, seat, None, {"type": "played", "seat": seat})

    def take(self, seat: int, card: str, pile: str) -> None:
        _remove(self.heaps[pile], card)
        self.hands[self.seat(seat)].append(card)
        self.show(card, None, seat, {"type": "took", "seat": seat})

    def give(self, seat: int, card: str, to: int) -> None:
        """From one hand to another, for all to see."""
        _remove(self.hands[self.seat(seat)], card)
        self.hands[self.seat(to)].append(card)
        self.show(card, seat, to, {"type": "gave", "seat": seat, "to": to})

    def sweep(self, pile: str, onto: str) -> None:
        cards, self.heaps[pile] = self.heaps[pile], []
        self.heaps[onto] += cards

    def restock(self, pile: str, keep: int = 0) -> None:
        """If the stock is empty, shuffle a pile into it, all but its top `keep` cards."""
        heap = self.heaps[pile]
        if not self.stock and (size := len(heap) - keep) > 0:
            self.shuffle_into_stock(heap[:size])
            del heap[:size]
            if self.log is not None:
                self.log.tell({"type": "reshuffled", "count": size})

    def lacks(self, seat: int, cards: Iterable[str]) -> None:
        """Play has shown everybody that the seat holds none of these. Bots will remember."""
        if self.log is not None:
            cards = set(cards)
            if held := cards.intersection(self.hands[self.seat(seat)]):
                raise RulesError(_("The seat holds {card}.", card=min(held)))
            self.log.holds_none_of(seat, sum(1 << self.card_numbers[card] for card in cards))

    # For Kibitz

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

    def hand(self, seat: int) -> list[int]:
        return self.numbers(self.hands[seat])

    def facts(self, seat: int) -> dict[str, Any]:
        return {
            "hand_sizes": [len(hand) for hand in self.hands],
            "stock_size": len(self.stock),
            "piles": {name: heap.copy() for name, heap in self.heaps.items()},
        }

    def restore(self, facts: Facts) -> None:
        self.heaps = {name: list(facts["piles"][name]) for name in self.piles}

    def put(self, place: int, card: int) -> None:
        cards = self.stock if place == self.players else self.hands[place]
        cards.append(self.game_class.cards[card])

    def brief(self, log: Log) -> None:
        log.forget_cards()
        hands = {seat: self.hand(seat) for seat in range(self.players)}
        log.dealt(self.players, self.numbers(self.stock), hands, True)


def _remove(cards: list[str], card: str) -> None:
    if card not in cards:
        raise RulesError(_("The card {card} is not there.", card=quoted(card)))
    # Of twins, the upper one goes.
    del cards[len(cards) - 1 - cards[::-1].index(card)]
