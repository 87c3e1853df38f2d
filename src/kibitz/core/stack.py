"""Growable and fixed rows of small integers that compiled code reuses without allocating."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from kibitz.core.bits import lowest

MOST_MEMBERS: Final = 62


@final
class Stack:
    """Cards or moves. The top is the last item."""

    def __init__(self) -> None:
        self.items = vec[i64]()
        self.size: i64 = 0

    def push(self, item: i64) -> None:
        size = self.size
        if size >= len(self.items):
            self.make_room(2 * size + 16)
        self.items[size] = item
        self.size = size + 1

    def push_members(self, mask: i64) -> None:
        """Push each member of a mask, the lowest first."""
        self.make_room(self.size + MOST_MEMBERS)
        items, size = self.items, self.size
        while mask:
            items[size] = lowest(mask)
            size += 1
            mask &= mask - 1
        self.size = size

    def make_room(self, size: i64) -> None:
        if len(self.items) < size:
            self.items = extend(self.items, row(size - len(self.items)))

    def pop(self) -> i64:
        self.size = last = self.size - 1
        return self.items[last]

    def top(self) -> i64:
        last = self.size - 1  # With a plain index, compiled code counts no reference to the row.
        return self.items[last]

    def holds(self, item: i64) -> bool:
        for index in range(self.size):  # noqa: SIM110 - compiles to a plain loop
            if self.items[index] == item:
                return True
        return False

    def copy_from(self, other: "Stack") -> None:
        self.load(other.items, other.size)

    def load(self, source: vec[i64], size: i64) -> None:
        """Become the first so many items of a row."""
        self.make_room(size)
        target = self.items
        for index in range(size):
            target[index] = source[index]
        self.size = size

    def matches(self, source: vec[i64]) -> bool:
        if self.size != len(source):
            return False
        items = self.items
        for index in range(self.size):  # noqa: SIM110 - compiles to a plain loop
            if items[index] != source[index]:
                return False
        return True

    def to_row(self) -> vec[i64]:
        return self.items[: self.size]

    def to_list(self) -> list[int]:
        return [self.items[index] for index in range(self.size)]

    def refill(self, items: list[int]) -> None:
        self.size = 0
        for item in items:
            self.push(item)


def row(length: i64, value: i64 = 0) -> vec[i64]:
    return vec[i64]([value] * length)


def fill(target: vec[i64], value: i64) -> None:
    for index in range(len(target)):
        target[index] = value


def copy_row(target: vec[i64], source: vec[i64]) -> None:
    for index in range(len(source)):
        target[index] = source[index]


def listed(source: vec[i64]) -> list[int]:
    """For compiled code only: mypyc 2.5 never frees a vec that plain Python passes in."""
    return [source[index] for index in range(len(source))]
