"""All that one seat may know: the only way out of the engine for hidden cards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, quoted
from kibitz.core.bits import mask_of
from kibitz.core.chance import Rng, Shuffles, derive
from kibitz.core.data_types import ViewFacts
from kibitz.core.dealer import Dealer
from kibitz.core.log import Log, copy_json
from kibitz.core.memory import Memory, Reading
from kibitz.core.registry import make_game, mods_of, require_mods
from kibitz.core.seeds import seed_or_secret
from kibitz.core.state import Facts

if TYPE_CHECKING:
    from kibitz.core.game import Game
    from kibitz.core.match import Match

_DAMAGE = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


class View:
    """A snapshot of all that a seat may know. It holds no real state and no generator."""

    def __init__(
        self, game: "Game", data: Facts, known: list[tuple[int, int]], readings: list[Reading]
    ) -> None:
        self.game = game
        self._data = data
        self._known = known
        self._readings = readings

    @property
    def seat(self) -> int | None:
        """Whose view this is. None for a spectator."""
        seat: int | None = self._data["seat"]
        return seat

    @property
    def hand(self) -> list[str]:
        return list(self._data["hand"])

    @property
    def legal(self) -> list[str]:
        """The seat's legal moves: none unless it is to move."""
        return list(self._data["legal"])

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data, which the caller may keep and change."""
        return self._around(copy_json(self._data))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "View":
        """The view that gave this `to_dict()`. Raises KibitzError if it is no such data."""
        from kibitz.core.mod_loading import load_installed
        from kibitz.core.view_checks import check_data, try_using

        load_installed()
        try:
            rest = copy_json(dict(data))
            require_mods(rest.pop("mods", None))
            game = make_game(rest.pop("game"), rest.pop("rules"))
            memory = rest.pop("memory")
            known = [(int(place), _card(game, card)) for place, card in memory["known"]]
            readings = [_read_reading(game, reading) for reading in memory["readings"]]
            view = cls(game, rest, known, readings)
            check_data(view, view._memory())
            sample = view.sample(0)
            for key, value in sample.view(view.seat)._data.items():
                if rest[key] != value:
                    raise ValueError(key)
                rest[key] = value  # 2.0 equals 2, but does not serve for it.
            if not all(map(sample.legal, sample.to_move)):
                raise ValueError("to_move")
            try_using(view)
        except (*_DAMAGE, RecursionError) as error:
            reason = _(
                "This is not a view's data: {detail} is missing or wrong.", detail=_fault(error)
            )
            raise KibitzError(reason) from error
        return view

    def sample(self, seed: int | None = None) -> "Match":
        """A match that this seat could not tell from the real one. It cannot be saved."""
        from kibitz.core.match import Match

        seed = seed_or_secret(seed)
        state = self._dealer().deal(Rng(seed))
        state.log = log = Log(self.game.players)
        state.brief(log)
        onlooker = self.game.players if self.seat is None else self.seat
        log.inherit(onlooker, self._data["events"], self._data["sheet"], self._memory())
        return Match(self.game, state, log, Shuffles(derive(seed, "sample"), []), (self, seed))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and vars(self) == vars(other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<View of {self.game.name}, seat {self.seat}, hand {' '.join(self.hand)}>"

    def _around(self, facts: Facts) -> Facts:
        unseen = {
            "known": [list(entry) for entry in self._known],
            "readings": [_write_reading(reading) for reading in self._readings],
        }
        head: Facts = {"game": self.game.name, "rules": self.game.written_rules}
        if mods := mods_of(self.game):
            head["mods"] = mods
        return {**head, **facts, "memory": unseen}

    def _memory(self) -> Memory:
        return Memory(self._known, self._readings)

    def _dealer(self) -> Dealer:
        data = self._data
        root = self.game.new_state()
        root.movers = mask_of(data["to_move"])
        root.over = data["over"]
        root.round = len(data["sheet"])
        for seat, score in enumerate(data["scores"]):
            root.scores[seat] = score
        root.stop_after = data.get("stop_after", 0)
        root.extras = copy_json(data.get("extras", {}))
        root.restore(data)
        return Dealer(root, self._memory())


def facts_of(view: View) -> ViewFacts:
    """The view's data without a copy, for Kibitz's own code, which only reads it."""
    return cast(ViewFacts, view._data)


def data_of(view: View) -> Facts:
    """`to_dict()` without the copy, for sending at once."""
    return view._around(view._data)


def memory_of(view: View) -> Memory:
    return view._memory()


def dealer_of(view: View) -> Dealer:
    """Deals bare states that fit the view, far faster than `sample` makes matches."""
    return view._dealer()


def _fault(error: Exception) -> str:
    return quoted(error.args[0] if error.args else type(error).__name__)


def _card(game: "Game", number: Any) -> int:
    return range(len(game.cards)).index(number)


# Masks are written in hexadecimal: JSON numbers of more than 53 bits do not survive a browser.
def _write_reading(reading: Reading) -> list[Any]:
    return [
        [[f"{layer:x}" for layer in layers], [[p, f"{bar:x}", size] for p, bar, size in claims]]
        for layers, claims in reading
    ]


def _read_reading(game: "Game", pools: list[Any]) -> Reading:
    cards = (1 << len(game.cards)) - 1
    return tuple(
        (
            tuple(int(layer, 16) & cards for layer in layers),
            tuple((int(place), int(bar, 16) & cards, int(size)) for place, bar, size in claims),
        )
        for layers, claims in pools
    )
