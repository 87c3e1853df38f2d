"""Play, learn and study Mau-Mau, Wizard, Janosch and Knife Fight.

The names in `__all__` are the public interface. The modules below this one are not.
"""

import kibitz._native  # Chooses the engine, so it must come before any part of that.

# isort: split
from collections.abc import Mapping
from os import PathLike

import kibitz.games  # noqa: F401 - registers the games
from kibitz.bots.ladder import Bot, bot
from kibitz.core.errors import IllegalMove, KibitzError, RecordError, RulesError
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.registry import make_game as _make_game
from kibitz.core.view import View

__version__ = "0.1.0"
__all__ = [
    "Bot",
    "Game",
    "IllegalMove",
    "KibitzError",
    "Match",
    "RecordError",
    "RulesError",
    "View",
    "bot",
    "game",
    "load",
]


def game(
    name: str, players: int | None = None, preset: str | None = None, **options: object
) -> Game:
    """A game with its rules settled. Options override the preset. Raises RulesError."""
    given = {"players": players, "preset": preset}
    rules: Mapping[str, object] = {key: value for key, value in given.items() if value is not None}
    return _make_game(name, {**rules, **options})


def load(path: str | PathLike[str]) -> Match:
    """The match in a record, finished or not. Raises RecordError."""
    from kibitz.core import record

    return record.load(path)
