"""The part of a match that runs at every move. It is compiled, and `Match` adds the rest."""

from collections.abc import Sequence

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, members
from kibitz.core.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Turns:
    """Knows only seats that are plain numbers, and moves spelt as the game spells them."""

    def __init__(self, state: State, names: Sequence[str], numbers: dict[str, int]) -> None:
        self._state = state
        self._names: list[str] = names if isinstance(names, list) else list(names)
        self._numbers = numbers
        self._moves: list[tuple[int, int]] = []

    @property
    def to_move(self) -> list[int]:
        """The seats that must move now, ascending."""
        return members(self._state.movers)

    @property
    def over(self) -> bool:
        return self._state.over


# Functions, since Python calls them more quickly than a compiled base's methods.


def legal_names(turns: Turns, seat: object) -> list[str] | None:
    """None if this is no seat."""
    state = turns._state
    mover = _plain_seat(state, seat)
    if mover == NONE:
        return None
    moves = state.legal(mover)
    names = [""] * moves.size  # Quicker than a list that grows.
    for index in range(moves.size):
        names[index] = turns._names[moves.items[index]]
    return names


def play_if_legal(turns: Turns, seat: object, move: object) -> bool:
    state = turns._state
    mover = _plain_seat(state, seat)
    number = turns._numbers.get(move) if isinstance(move, str) else None
    if mover == NONE or number is None or not state.legal(mover).holds(number):
        return False
    state.play(mover, number)
    turns._moves.append((int(mover), number))
    return True


def _plain_seat(state: State, seat: object) -> i64:
    if type(seat) is int and 0 <= seat < int(state.players):
        return seat
    return NONE
