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
    from kibitz.views import HintData, ReviewData

__version__ = "0.2.0"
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
    "hint",
    "load",
    "play_out",
    "review",
]


def _load_mods() -> None:
    from kibitz.core.mod_loading import load_installed

    load_installed()


def _rules_of(players: object, preset: object, options: Mapping[str, object]) -> dict[str, object]:
    given = {"players": players, "preset": preset}
    return {**{key: value for key, value in given.items() if value is not None}, **options}


def game(
    name: str, players: int | None = None, preset: str | None = None, **options: object
) -> Game:
    """A game with its rules settled. Options override the preset. Raises RulesError."""
    _load_mods()
    return _make_game(name, _rules_of(players, preset, options))


def env(
    name: Game | str,
    players: int | None = None,
    preset: str | None = None,
    *,
    render_mode: str | None = None,
    max_steps: int | None = None,
    **options: object,
) -> "Environment":
    """A PettingZoo AEC environment with action masks. It needs the extra `rl`."""
    from kibitz.base.extras import need_extra
    from kibitz.rl.complaints import settled_game

    _load_mods()
    settled = settled_game(name, _rules_of(players, preset, options))
    need_extra("rl", "gymnasium", "pettingzoo")
    from kibitz.rl.aec import Environment

    return Environment(settled, render_mode, max_steps)


def load(path: str | PathLike[str]) -> Match:
    """The match in a record, finished or not. Raises RecordError."""
    from kibitz.core import record

    _load_mods()
    return record.load(path)


def play_out(
    view: View,
    samples: int = 100,
    *,
    policy: str = "smart",
    moves: Iterable[str] | None = None,
    seed: int | None = None,
) -> dict[str, list[float]]:
    """For each legal move, or each of `moves`, its value in each sample of the unseen cards.

    A value is the seat's chance to win the match, plus 0.0002 for each point of lead, after the
    rule of thumb `policy` has played all seats to the end of the deal. All moves get the same
    deals and the same luck.
    """
    from kibitz.bots import playouts

    return playouts.play_out(view, samples, policy, moves, seed)


def hint(view: View, *, language: str = "en") -> "HintData":
    """The coach's grade of every legal move, and its reasons, as plain JSON data."""
    from kibitz.coach.api import hint_data

    return hint_data(view, language)


def review(match: Match, seat: int | None = None, *, language: str = "en") -> "ReviewData":
    """Grade a seat's moves so far, or everybody's: the data that `kibitz review --json` prints."""
    from kibitz.coach.api import review_data

    return review_data(match, seat, language)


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
