"""A view as numbers, in the named blocks that its game declares.

Trained policies depend on every block's place and meaning, so these never change.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from kibitz.core.stack import Stack, listed
from kibitz.core.state import Facts, State


@final
class Numbers:
    """Wraps a vec, because mypyc 2.5 never frees one that is passed through a Callable."""

    def __init__(self, values: vec[float]) -> None:
        self.values = values

    def put(self, index: i64, value: float) -> None:
        self.values[index] = value

    def add_one(self, index: i64) -> None:
        self.values[index] += 1.0


Writer = Callable[[Numbers, i64, Facts], None]
"""Fills in a block, which starts at the given index and holds zeros."""


class Block(NamedTuple):
    name: str
    size: int
    help: str
    write: Writer
    high: float = 1
    low: float = 0


def observer(facts: Facts) -> i64:
    seat: i64 = facts["seat"]
    return seat


class Blocks:
    """Makes the usual blocks, each from the view's key of the same name.

    Seats are counted from the observer, so that one policy fits every seat.
    """

    def __init__(self, players: int, cards: Sequence[str], copies: int) -> None:
        self.players: i64 = players
        self.card_numbers = {card: number for number, card in enumerate(cards)}
        self.copies = copies
        """The most that there are of one card."""

    def cards(self, key: str, help: str) -> Block:
        """A list of cards, as a count for each card."""
        numbers = self.card_numbers

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            cards: list[str] = facts[key]
            for card in cards:
                out.add_one(at + numbers[card])

        return Block(key, len(numbers), help, write, self.copies)

    def cards_by_seat(self, key: str, help: str) -> Block:
        return self.lists_by_seat(key, help, list(self.card_numbers))._replace(high=self.copies)

    def lists_by_seat(self, key: str, help: str, values: Sequence[object]) -> Block:
        """A list for each seat, as a count for each of the values."""
        numbers = {value: number for number, value in enumerate(values)}
        players, width = self.players, len(values)

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            seat = -observer(facts)
            lists: list[list[object]] = facts[key]
            for held in lists:
                if held:
                    row = at + seat % players * width
                    for value in held:
                        out.add_one(row + numbers[value])
                seat += 1

        return Block(key, players * width, help, write)

    def plays(self, key: str, help: str) -> Block:
        """Pairs of a seat and a card, as each seat's count for each card."""
        numbers, players, width = self.card_numbers, self.players, len(self.card_numbers)

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            own = observer(facts)
            plays: list[list[Any]] = facts[key]
            for play in plays:
                seat: i64 = play[0]
                out.add_one(at + (seat - own) % players * width + numbers[play[1]])

        return Block(key, players * width, help, write, self.copies)

    def card(self, key: str, help: str) -> Block:
        return self.choice(key, help, list(self.card_numbers))

    def choice(self, key: str, help: str, values: Sequence[object]) -> Block:
        """A 1 in the value's place, or nowhere for None."""
        numbers = {value: number for number, value in enumerate(values)}

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            value = facts[key]
            if value is not None:
                out.put(at + numbers[value], 1.0)

        return Block(key, len(values), help, write)

    def seat(self, key: str, help: str) -> Block:
        """A 1 in the seat's place, or nowhere for None."""
        players = self.players

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            seat: int | None = facts[key]
            if seat is not None:
                out.put(at + (seat - observer(facts)) % players, 1.0)

        return Block(key, players, help, write)

    def number(self, key: str, help: str, most: int, unit: int = 1) -> Block:
        def write(out: Numbers, at: i64, facts: Facts) -> None:
            out.put(at, facts[key] / unit)

        return Block(key, 1, help, write, most / unit)

    def number_by_seat(
        self, key: str, help: str, most: int, unit: int = 1, least: int = 0
    ) -> Block:
        """None counts as 0."""
        players = self.players

        def write(out: Numbers, at: i64, facts: Facts) -> None:
            seat = -observer(facts)
            values: list[int | None] = facts[key]
            for value in values:
                if value:
                    out.put(at + seat % players, value / unit)
                seat += 1

        return Block(key, players, help, write, most / unit, least / unit)


@final
class BlockWriter:
    """Writes all of a game's blocks and its legal moves, each time into the same two buffers."""

    def __init__(self, blocks: list[Block], cards: Sequence[str], moves: i64) -> None:
        self.writers = [block.write for block in blocks]
        self.sizes = vec[i64]([block.size for block in blocks])
        self.cards = list(cards)
        self.numbers = Numbers(vec[float]([0.0] * sum(listed(self.sizes))))
        self.mask = vec[u8]([0] * moves)
        self.raised = Stack()

    def write_view(self, facts: Facts, legal: list[int]) -> None:
        self.lower_flags()
        self.raised.refill(legal)
        self.write(facts)

    def write_state(self, state: State, seat: i64, sheet: list[Facts], moving: bool) -> None:
        """As `write_view` would, without the events and memory that cost most of a whole view."""
        facts = state.facts(seat)
        facts["seat"] = seat
        facts["hand"] = [self.cards[card] for card in state.hand(seat)]
        facts["scores"] = listed(state.scores)
        facts["sheet"] = sheet
        self.lower_flags()
        if moving:
            state.add_legal(seat, self.raised)
        self.write(facts)

    def lower_flags(self) -> None:
        for index in range(self.raised.size):
            self.mask[self.raised.items[index]] = 0
        self.raised.size = 0

    def write(self, facts: Facts) -> None:
        for index in range(self.raised.size):
            self.mask[self.raised.items[index]] = 1
        values = self.numbers.values
        for index in range(len(values)):
            values[index] = 0.0
        at: i64 = 0
        for index in range(len(self.sizes)):
            self.writers[index](self.numbers, at, facts)
            at += self.sizes[index]
