"""What a network is told about a position and about each legal move."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i16, i64, mypyc_attr

from kibitz.core.state import State

ONE: Final = 1000
"""Features are whole thousandths, so that compiled and plain runs agree."""
LARGEST: Final = 4 * ONE
"""Unusual rules must not drive a feature far beyond what any network has seen."""


@final
class Sheet:
    """Rows of features, written from left to right. NumPy reads `numbers` without a copy."""

    def __init__(self, width: i64) -> None:
        self.width = width
        self.numbers = vec[i16]()
        self.rows: i64 = 0
        self.at: i64 = 0

    def begin_row(self) -> None:
        self.at = self.rows * self.width
        self.rows += 1
        end = self.at + self.width
        if len(self.numbers) < end:
            self.numbers = extend(self.numbers, vec[i16]([0] * end))
        numbers = self.numbers
        for index in range(self.at, end):
            numbers[index] = 0

    def put(self, thousandths: i64) -> None:
        self.numbers[self.at] = i16(max(-LARGEST, min(thousandths, LARGEST)))
        self.at += 1

    def share(self, value: i64, unit: i64) -> None:
        if value and unit:
            self.put(value * ONE // unit)
        else:
            self.at += 1

    def flag(self, raised: bool) -> None:
        if raised:
            self.numbers[self.at] = ONE
        self.at += 1

    def one_of(self, index: i64, size: i64) -> None:
        """A flag in one of so many places. The last also takes all above it, and none all below."""
        if index >= 0:
            self.numbers[self.at + min(index, size - 1)] = ONE
        self.at += size

    def bits(self, mask: i64, size: i64) -> None:
        numbers, at = self.numbers, self.at
        for index in range(size):
            numbers[at + index] = i16((mask >> index & 1) * ONE)
        self.at += size

    def skip(self, size: i64) -> None:
        self.at += size


@mypyc_attr(allow_interpreted_subclasses=True)
class Features:
    """For speed features get the whole state. They must read only what the seat's view shows.

    Trained networks depend on every number, so a released version never changes. A later one
    appends to it, and an earlier network gives the new numbers no weight.
    """

    def __init__(self, version: i64, view_width: i64, move_width: i64) -> None:
        self.version = version
        self.view_width = view_width
        self.move_width = move_width
        self.widths = {int(version): (int(view_width), int(move_width))}
        """By version."""

    def append_version(self, of_view: i64, of_move: i64) -> None:
        self.version += 1
        self.view_width += of_view
        self.move_width += of_move
        self.widths[self.version] = (self.view_width, self.move_width)

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        raise NotImplementedError

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        """Follows `of_view` for the same position, and may use what that worked out."""
        raise NotImplementedError
