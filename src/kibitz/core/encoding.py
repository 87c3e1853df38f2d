"""What a seat knows as numbers, in the named blocks that its game declares.

Trained policies depend on every block's place and meaning, so these never change.
"""

from typing import NamedTuple, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import card_at, lowest
from kibitz.core.state import State


class Block(NamedTuple):
    name: str
    size: int
    help: str
    high: float = 1
    low: float = 0


@final
class Numbers:
    """Rows of numbers, written from left to right. Most are 0, so only the others are kept.

    Seats are counted from the observer, so that one policy fits every seat.
    """

    def __init__(self, players: i64) -> None:
        self.players = players
        self.observer: i64 = 0
        self.at: i64 = 0
        """Where the next block begins."""
        self.size: i64 = 0
        self.places = vec[i64]([0] * 64)
        self.values = vec[float]([0.0] * 64)

    def add(self, offset: i64, value: float) -> None:
        """Add to one number of the next block, and stay before that block."""
        size = self.size
        if size == len(self.places):
            self.places = extend(self.places, self.places[:])
            self.values = extend(self.values, self.values[:])
        self.places[size] = self.at + offset
        self.values[size] = value
        self.size = size + 1

    def add_cards(self, cards: i64) -> None:
        """Count the cards of a mask into the next block."""
        while cards:
            self.add(card_at(lowest(cards)), 1.0)
            cards &= cards - 1

    def skip(self, size: i64) -> None:
        self.at += size

    def number(self, value: i64, unit: i64) -> None:
        if value:
            self.add(0, float(value) / float(unit))
        self.at += 1

    def flag(self, raised: bool) -> None:
        self.one_of(0 if raised else -1, 1)

    def one_of(self, index: i64, size: i64) -> None:
        """A 1 in one of so many places, or in none if the index is outside them."""
        if 0 <= index < size:
            self.add(index, 1.0)
        self.at += size

    def cards(self, cards: i64, size: i64) -> None:
        self.add_cards(cards)
        self.at += size

    def seat(self, seat: i64) -> None:
        """A 1 in the seat's place, or nowhere for NONE."""
        self.one_of(self.step_to(seat) if seat >= 0 else -1, self.players)

    def seats(self, seats: i64) -> None:
        for step in range(self.players):
            self.number(seats >> self.seat_at(step) & 1, 1)

    def by_seat(self, values: vec[i64], unit: i64) -> None:
        for step in range(self.players):
            self.number(values[self.seat_at(step)], unit)

    def seat_at(self, step: i64) -> i64:
        seat = self.observer + step
        return seat if seat < self.players else seat - self.players

    def step_to(self, seat: i64) -> i64:
        return seat - self.observer + (self.players if seat < self.observer else 0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """For speed an observer gets the whole state. It must read only what the seat's view shows."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.width: i64 = sum([block.size for block in blocks])

    def write(self, state: State, seat: i64, out: Numbers) -> None:
        """Write every block, in order."""
        raise NotImplementedError

    def write_row(self, row: i64, state: State, seat: i64, out: Numbers) -> None:
        out.observer, out.at = seat, row * self.width
        self.write(state, seat, out)
        assert out.at == (row + 1) * self.width
