"""The fixed rating of a bot, as it played in one match."""

from collections.abc import Mapping

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import key_of
from kibitz.bots.budget import Budget
from kibitz.bots.ladder import LEVELS, NET, RULES_OF_THUMB, SEARCHERS, TOP_LEVEL, read_name
from kibitz.core.game import Game
from kibitz.core.policy import Policy
from kibitz.core.registry import mods_of
from kibitz.core.scorekeeping import GUESSED_MARKS, MARKED

FULL_SECONDS = 0.9
"""A searcher that has so long for a move is taken to be at its full strength."""


def bot_ratings(game: Game) -> dict[str, int]:
    """A rule of thumb that the game lacks plays at random, and is rated so."""
    ratings = game.scorekeeping().bot_marks()
    lacking = [name for name in RULES_OF_THUMB if type(game.policy(name)) is Policy]
    return {
        bot: ratings.get("random", 0) if bot in lacking else rating
        for bot, rating in ratings.items()
    }


def bot_rating(typed: str, game: Game, notes: Mapping[str, object] | None = None) -> int | None:
    """None for a user's bot, and for one that is weaker than the bot that was measured.

    `notes` are those of the match in which it played.
    """
    kind = key_of(typed.partition("@")[0])
    if kind in (NET, "master", *LEVELS) and not _has_network(kind, game, notes):
        return _rating_without_network(typed, kind, game)
    return None if is_short_of_budget(typed) else bot_ratings(game).get(kind)


def is_short_of_budget(typed: str, measured: str | None = None) -> bool:
    """Whether what follows the @ is less than the `measured` bot has, by default its own kind."""
    if "@" not in typed:
        return False
    try:
        kind, budget = read_name(typed)
    except KibitzError:
        return True
    playouts, seconds = budget or Budget()
    return playouts < SEARCHERS[measured or kind].playouts and seconds < FULL_SECONDS


def _rating_without_network(typed: str, kind: str, game: Game) -> int | None:
    if kind in ("master", TOP_LEVEL):  # It is the plain search then.
        return None if is_short_of_budget(typed, "search") else bot_ratings(game)["search"]
    return GUESSED_MARKS[MARKED.index(kind)] if kind in LEVELS else None


def _has_network(kind: str, game: Game, notes: Mapping[str, object] | None) -> bool:
    # Stored matches of 0.1.0 lack the note. Its `master` had a network for a few rules only.
    is_first_master = kind == "master" and notes is not None and "all_rules_network" not in notes
    if is_first_master and not game.scorekeeping().had_first_network():
        return False
    if not mods_of(game):
        return True
    from kibitz.bots.net import shipped_network  # It needs NumPy, which is slow to import.

    return shipped_network(game) is not None
