"""What a menu asks before a game, and remembers for the next."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.core.game import Game
from kibitz.matches import series
from kibitz.seats import local_games
from kibitz.seats.local import LocalSeat
from kibitz.store.files.settings import Settings
from kibitz.table.seating import read_seat, usual_seats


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

    def remember(self, settings: Settings) -> None:
        rules = {"rules": self.game.rules, "seats": self.seats, "names": self.names}
        preset = self.game.rules["preset"]
        name = preset if preset in self.game.own_names else self.game.name
        settings.remember(f"last {name}", {**rules, "best_of": self.best_of})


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
    return Setup(game, usual_seats(game.players), [""] * game.players)
