"""What the Tab key offers for a value. Click itself completes commands, flags and choices."""

from typing import Any

import click

from kibitz.base.spelling import find
from kibitz.core.registry import game_class, game_names


def games(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in game_names() if name.startswith(typed)]


def presets(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    # While a flag lacks its value, click leaves the arguments unassigned.
    words = [context.params.get("name"), *context.args]
    named = [game for word in words if (game := find(word, game_names()))]
    known = [preset for game in named or game_names() for preset in game_class(game).presets]
    return [preset for preset in dict.fromkeys(known) if preset.startswith(typed)]


def bots(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from kibitz.bots.ladder import LEVELS, NET, RULES_OF_THUMB, SEARCHERS

    return [bot for bot in (*LEVELS, *RULES_OF_THUMB, NET, *SEARCHERS) if bot.startswith(typed)]


def players(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """The last of a list."""
    before, comma, last = typed.rpartition(",")
    kinds = ["human"] * "human".startswith(last) + bots(context, parameter, last)
    return [before + comma + kind for kind in kinds]


def paths(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    return click.Path().shell_complete(context, parameter, typed)


BY_METAVAR = {"GAME": games, **dict.fromkeys(["FILE", "[FILE]", "FILE.py", "DIR"], paths)}
