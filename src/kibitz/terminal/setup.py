"""What a menu asks before a game, and remembers for the next."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.core.game import Game
from kibitz.matches import series
from kibitz.matches.levels import USUAL_LEVEL
from kibitz.matches.names import HUMAN
from kibitz.seats import local_games
from kibitz.seats.local import LocalSeat
from kibitz.store.files.settings import Settings
from kibitz.table.seating import read_seat


class Setup(NamedTuple):
    game: Game
    seats: list[str]
    names: list[str]
    """One for each seat. An empty one is picked at random."""
    best_of: int = 1
    coached: Sequence[int] = ()
    """The seats that may have the coach, although other people play too."""

    def start(self, settings: Settings) -> LocalSeat:
        seat = local_games.new_game(self.game, self.seats, self.names, best_of=self.best_of)
        local_games.allow_coach(seat, self.coached)
        self.remember(settings)
        seat.file.write(seat.table.match)
        return seat

    def at_level(self, level: str) -> "Setup":
        return self._replace(seats=[HUMAN if kind == HUMAN else level for kind in self.seats])

    def remember(self, settings: Settings) -> None:
        rules = {"rules": self.game.rules, "seats": self.seats, "names": self.names}
        name = _own_name(self.game) or self.game.name
        settings.remember(f"last {name}", {**rules, "best_of": self.best_of})


def remember_level(settings: Settings, game: Game, level: str) -> None:
    last_setup(settings, type(game), _own_name(game)).at_level(level).remember(settings)


def _own_name(game: Game) -> str | None:
    preset: str = game.rules["preset"]
    return preset if preset in game.own_names else None


def last_setup(settings: Settings, kind: type[Game], preset: str | None = None) -> Setup:
    """A preset that has a name of its own is remembered apart from its game."""
    try:
        match settings.recall(f"last {preset or kind.name}"):
            case {"rules": dict(rules), "seats": [*seats], "names": [*names], "best_of": int(most)}:
                game = kind(rules)
                if len(seats) == len(names) == game.players and 1 <= most <= series.LONGEST:
                    return Setup(game, [read_seat(str(s)) for s in seats], [*map(str, names)], most)
    except KibitzError:
        pass  # What cannot be played any more is forgotten.
    game = kind({"preset": preset} if preset else {})
    return Setup(game, [HUMAN] + [USUAL_LEVEL] * (game.players - 1), [""] * game.players)
