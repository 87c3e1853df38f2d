"""Play, learn and study Mau-Mau, Wizard, Janosch and Knife Fight.

The names in `__all__` are the public interface. The modules below this one are not.
"""

import kibitz._native  # Chooses the engine, so it must come before any part of that.

# isort: split
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

import kibitz.games  # noqa: F401 - registers the games
from kibitz.base.errors import IllegalMove, KibitzError, RecordError, RulesError
from kibitz.bots.ladder import Bot, bot
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.registry import make_game as _make_game
from kibitz.core.view import View

if TYPE_CHECKING:
    from kibitz.rl.aec import Environment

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
    "compare",
    "env",
    "game",
    "load",
]


def _load_mods() -> None:
    from kibitz.core.mod_loading import load_installed

    load_installed()


def game(
    name: str, players: int | None = None, preset: str | None = None, **options: object
) -> Game:
    """A game with its rules settled. Options override the preset. Raises RulesError."""
    _load_mods()
    given = {"players": players, "preset": preset}
    rules: Mapping[str, object] = {key: value for key, value in given.items() if value is not None}
    return _make_game(name, {**rules, **options})


def env(
    name: str,
    players: int | None = None,
    preset: str | None = None,
    *,
    render_mode: str | None = None,
    max_steps: int | None = None,
    **options: object,
) -> "Environment":
    """A PettingZoo AEC environment with action masks. It needs the extra `rl`."""
    from kibitz.base.extras import need_extra

    settled = game(name, players, preset, **options)
    need_extra("rl", "gymnasium", "pettingzoo")
    from kibitz.rl.aec import Environment

    return Environment(settled, render_mode, max_steps)


def load(path: str | PathLike[str]) -> Match:
    """The match in a record, finished or not. Raises RecordError."""
    from kibitz.core import record

    _load_mods()
    return record.load(path)


def compare(
    game: Game | str,
    bots: Iterable[str | Bot | type[Bot]],
    games: int = 1000,
    seed: int | None = None,
    jobs: int = 1,
    *,
    versus: str | Bot | type[Bot] | None = None,
    sprt: bool = False,
    margin: float = 0.05,
    move_time: float | None = None,
    save: str | PathLike[str] | None = None,
) -> dict[str, Any]:
    """Measure bots, one for each seat: the data that `kibitz arena --json` prints.

    A name such as "my_bot.py:MyBot" runs that file. Raises KibitzError if a bot fails.
    """
    from kibitz.arena import api

    _load_mods()
    lead = margin if sprt else None
    return api.compare(game, bots, games, seed, jobs, versus, lead, move_time, save)
