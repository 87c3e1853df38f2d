"""Commands that are shown for the user to paste."""

import shlex
import sys

from kibitz.base.text import printable
from kibitz.core.game import Game
from kibitz.core.registry import mod_flags


def to_paste(*words: str) -> str:
    """A `kibitz` command with this run's mods, quoted for the system's shell."""
    command = ["kibitz", *words, *mod_flags()]
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return printable(list2cmdline(command))
    return printable(shlex.join(command))


def set_flags(game: Game) -> list[str]:
    """A --set for each house rule."""
    words, changed = [], game.house_rules()
    for option in game.options:
        if option.name in changed:
            words += ["--set", f"{option.name}={option.spell(changed[option.name])}"]
    return words
