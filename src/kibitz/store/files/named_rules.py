"""The rules that have a name: rule files in the folder `rules` of the data folder."""

import os
from contextlib import suppress
from pathlib import Path

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.files import naming_os_errors
from kibitz.base.spelling import key_of
from kibitz.base.text import _, quoted
from kibitz.core.game import Game
from kibitz.core.rules_file import (
    LINK_MARK,
    NamedRules,
    file_name,
    read_named_rules,
    rules_in_link,
    write_rules,
)
from kibitz.store.files.home import home


def kept(game: str | None = None) -> dict[Path, NamedRules]:
    """A file with no `name` goes by its own. One that cannot be read is left out."""
    found = {}
    for path in sorted((home() / "rules").glob("*.toml")):
        with suppress(KibitzError):
            named = read_named_rules(path, game)
            found[path] = named._replace(name=named.name or path.stem)
    return found


def path_for(game: Game, name: str) -> Path:
    same = (path for path, one in kept(game.name).items() if key_of(one.name) == key_of(name))
    return next(same, home() / "rules" / file_name(game, name))


def keep(game: Game, name: str) -> None:
    path = path_for(game, name)
    with naming_os_errors(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_rules(game, path, name)


def rules_meant(typed: str, game: str | None) -> NamedRules:
    """Those in a file, in a link, or kept under this name."""
    if not os.path.exists(typed):
        if LINK_MARK in typed:
            return rules_in_link(typed, game)
        same = [one for one in kept(game).values() if key_of(one.name) == key_of(typed)]
        if len({one.game for one in same}) > 1:
            raise RulesError(
                _("Several games have rules called {name}. Name the game.", name=quoted(typed))
            )
        if same:
            return same[0]
    return read_named_rules(typed, game)
