"""A view as numbers, in the named blocks that its game declares.

Trained policies depend on every block's place and meaning, so these never change.
"""

from collections.abc import Callable, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from kibitz.core.stack import listed
from kibitz.core.state import Facts

if TYPE_CHECKING:
    from kibitz.core.match import Match

Numbers = MutableSequence[float]
Writer = Callable[[Numbers, int, Facts], None]
"""Fills in a block, which starts at the given index and holds zeros."""


class Block(NamedTuple):
    name: str
    size: int
    help: str
    write: Writer
    high: float = 1
    low: float = 0


class Blocks:
    """Makes the usual blocks, each from the view's key of the same name.

    Seats are counted from the observer, so that one policy fits every seat.
    """

    def __init__(self, players: int, cards: Sequence[str], copies: int) -> None:
        self.players = players
        self.card_numbers = {card: number for number, card in enumerate(cards)}
        self.copies = copies
        """The most that there are of one card."""

    def cards(self, key: str, help: str) -> Block:
        """A list of cards, as a count for each card."""
        numbers = self.card_numbers

        def write(out: Numbers, at: int, facts: Facts) -> None:
            for card in facts[key]:
                out[at + numbers[card]] += 1.0

        return Block(key, len(numbers), help, write, self.copies)

    def cards_by_seat(self, key: str, help: str) -> Block:
        return self.lists_by_seat(key, help, list(self.card_numbers))._replace(high=self.copies)

    def lists_by_seat(self, key: str, help: str, values: Sequence[object]) -> Block:
        """A list for each seat, as a count for each of the values."""
        numbers = {value: number for number, value in enumerate(values)}
        players, width = self.players, len(values)

        def write(out: Numbers, at: int, facts: Facts) -> None:
            seat = -facts["seat"]
            for held in facts[key]:
                if held:
                    row = at + seat % players * width
                    for value in held:
                        out[row + numbers[value]] += 1.0
                seat += 1

        return Block(key, players * width, help, write)

    def plays(self, key: str, help: str) -> Block:
        """Pairs of a seat and a card, as each seat's count for each card."""
        numbers, players, width = self.card_numbers, self.players, len(self.card_numbers)

        def write(out: Numbers, at: int, facts: Facts) -> None:
            observer = facts["seat"]
            for seat, card in facts[key]:
                out[at + (seat - observer) % players * width + numbers[card]] += 1.0

        return Block(key, players * width, help, write, self.copies)

    def card(self, key: str, help: str) -> Block:
        return self.choice(key, help, list(self.card_numbers))

    def choice(self, key: str, help: str, values: Sequence[object]) -> Block:
        """A 1 in the value's place, or nowhere for None."""
        numbers = {value: number for number, value in enumerate(values)}

        def write(out: Numbers, at: int, facts: Facts) -> None:
            value = facts[key]
            if value is not None:
                out[at + numbers[value]] = 1.0

        return Block(key, len(values), help, write)

    def seat(self, key: str, help: str) -> Block:
        """A 1 in the seat's place, or nowhere for None."""
        players = self.players

        def write(out: Numbers, at: int, facts: Facts) -> None:
            seat = facts[key]
            if seat is not None:
                out[at + (seat - facts["seat"]) % players] = 1.0

        return Block(key, players, help, write)

    def number(self, key: str, help: str, most: int, unit: int = 1) -> Block:
        def write(out: Numbers, at: int, facts: Facts) -> None:
            out[at] = facts[key] / unit

        return Block(key, 1, help, write, most / unit)

    def number_by_seat(
        self, key: str, help: str, most: int, unit: int = 1, least: int = 0
    ) -> Block:
        """None counts as 0."""
        players = self.players

        def write(out: Numbers, at: int, facts: Facts) -> None:
            seat = -facts["seat"]
            for value in facts[key]:
                if value:
                    out[at + seat % players] = value / unit
                seat += 1

        return Block(key, players, help, write, most / unit, least / unit)


def glance(match: "Match", seat: int) -> dict[str, Any]:
    """The part of a seat's view that blocks read. Events and memory cost most of a whole view."""
    state, names = match._state, match.game.cards
    facts = state.facts(seat)
    facts["seat"] = seat
    facts["hand"] = [names[card] for card in state.hand(seat)]
    facts["scores"] = listed(state.scores)
    facts["sheet"] = match._log.sheet
    return facts


def legal_numbers(match: "Match", seat: int) -> list[int]:
    return match._state.legal(seat).to_list()
