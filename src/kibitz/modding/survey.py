"""Finds by random play which data a new game keeps, and how each value becomes numbers."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from kibitz.base.errors import RulesError
from kibitz.core.bits import lowest
from kibitz.core.chance import CARD_NUMBERS, Rng
from kibitz.core.features import LARGEST, ONE, Sheet
from kibitz.core.game import Game
from kibitz.core.log import copy_json
from kibitz.core.options import Number
from kibitz.core.policy import Policy, pick
from kibitz.core.stack import Stack

if TYPE_CHECKING:
    from kibitz.modding.card_game import CardGame

MOVES_IN_ALL, MOST_MOVES_A_MATCH, MOST_VALUES_AN_OPTION = 2000, 1500, 4
MOST_FIELDS = 64

Key = tuple[str, str]
"""Where a value comes from, and its name there."""


class Field:
    """One value: a number or a length, perhaps a seat, and the words or cards that it has."""

    def __init__(self, seen: list[tuple[Any, int]], kind: type["CardGame"]) -> None:
        """`seen` has each value that it took, with the number of players then."""
        self.seats = kind.most_seats
        self.is_by_seat = all(type(value) is list and len(value) == n for value, n in seen)
        if self.is_by_seat:
            seen = [(item, players) for value, players in seen for item in value]
        self.unit = max(1, *(abs(_size(value)) for value, _players in seen))
        numbers = [(value, players) for value, players in seen if value is not None]
        self.is_seat = all(type(value) is int and 0 <= value < n for value, n in numbers)
        words = sorted({word for value, _players in seen for word in _words(value)})
        if words and kind.card_numbers.keys() >= {*words}:
            words = [*kind.card_numbers]
        self.bits = {word: 1 << at for at, word in enumerate(words[:CARD_NUMBERS])}
        width = 1 + self.seats * self.is_seat + len(self.bits)
        self.width: int = width * (self.seats if self.is_by_seat else 1)

    def write(self, value: Any, seat: int, players: int, out: Sheet) -> None:
        end = out.at + self.width
        if not self.is_by_seat:
            self._write_one(value, seat, players, out)
        elif type(value) is list and len(value) == players:
            for item in value[seat:] + value[:seat]:
                self._write_one(item, seat, players, out)
        out.at = end

    def _write_one(self, value: Any, seat: int, players: int, out: Sheet) -> None:
        size = (value if type(value) is int else _size(value)) / self.unit
        out.put(int(size * ONE) if -4 < size < 4 else LARGEST if size > 0 else -LARGEST)
        if self.is_seat:
            out.one_of((value - seat) % players if type(value) is int else -1, self.seats)
        if bits := self.bits:
            out.bits(sum({bits.get(word, 0) for word in _words(value)}), len(bits))


def _size(value: Any) -> float:
    if isinstance(value, int | float):
        return value
    return len(value) if isinstance(value, list | dict) else value is not None


def _words(value: Any) -> list[str]:
    items = value if isinstance(value, list | dict) else [value]
    return [item for item in items if type(item) is str]


def data_of(state: "CardGame", seat: int) -> dict[Key, Any]:
    """All of the mod's own data that a seat sees. Whatever differs by seat is a list."""
    found: dict[Key, Any] = {}
    _flatten("extras", state.extras, found)
    _flatten("secrets", state.own_data[seat], found)
    for label, value in state.counters(None).items():
        found["counters", label] = _plain(value)
    for other in range(state.players):
        for label, value in state.counters(other).items():
            found.setdefault(("seats", label), [None] * state.players)[other] = _plain(value)
    return found


def _plain(shown: object) -> object:
    return shown if shown is None or isinstance(shown, int | float) else str(shown)


def _flatten(source: str, data: dict[str, Any], found: dict[Key, Any]) -> None:
    for name, value in data.items():
        if type(value) is dict:
            _flatten(f"{source}.{name}", value, found)
        else:
            found[source, name] = value


class Survey(NamedTuple):
    fields: dict[Key, Field]
    most_points: int
    """The highest score, or the lowest without its sign."""
    fingerprint: str
    """Of all that happened. It changes with the rules, but not with words or the rule of thumb."""
    code: str
    """A fingerprint of the mod's file, for a change that random play is too short to meet."""


@lru_cache(16)
def surveyed(kind: type["CardGame"]) -> Survey:
    seen: dict[Key, dict[tuple[str, int], tuple[Any, int]]] = {}
    games, most_points = list(_rule_sets(kind.game_class)), 1
    digest = sha256(repr([kind.game_class.moves, kind.lowest_wins]).encode())
    for game in games:
        for state in _positions(game, MOVES_IN_ALL // len(games)):
            seat, players = state.turn, state.players
            data = data_of(state, seat)
            for key, value in data.items():
                values, text = seen.setdefault(key, {}), repr(value)
                if (text, players) not in values:
                    values[text, players] = copy_json(value), players
            scores, legal = list(state.scores), state.legal(seat).to_list()
            most_points = max(most_points, *map(abs, scores))
            cards = [*state.heaps.values()], state.lacking
            digest.update(repr([seat, legal, scores, cards, *data.values()]).encode())
    fields = {key: Field([*seen[key].values()], kind) for key in list(seen)[:MOST_FIELDS]}
    return Survey(fields, most_points, digest.hexdigest()[:16], _code_of(kind))


def _code_of(kind: type) -> str:
    try:
        code = ast.unparse(ast.parse(Path(inspect.getfile(kind)).read_bytes()))
    except (OSError, SyntaxError, TypeError, ValueError):
        return ""
    return sha256(code.encode()).hexdigest()[:16]


def _rule_sets(kind: type[Game]) -> Iterator[Game]:
    """The usual rules, and those with one option changed."""
    yield (usual := kind())
    for option in kind.options:
        ends = [option.low, option.high] if isinstance(option, Number) else []
        values = ends or [*(option.choices() or ())]
        for value in values[:MOST_VALUES_AN_OPTION]:
            with suppress(RulesError):
                if (game := kind({option.name: value})) != usual:
                    yield game


def _positions(game: Game, moves: int) -> Iterator["CardGame"]:
    """Of whole matches, until there were so many moves."""
    state, rng, policy, buffer = cast("CardGame", game.new_state()), Rng(0), Policy(), Stack()
    while moves > 0:
        state.start(rng)
        for _move in range(MOST_MOVES_A_MATCH):
            yield state
            moves -= 1
            if state.over:
                break
            seat = lowest(state.movers)
            state.play(seat, pick(policy, state, seat, buffer, rng))
