"""Finds a game by its name. A game's code is imported only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from kibitz.core.errors import RulesError
from kibitz.core.spelling import find, suggesting
from kibitz.core.text import Joined, _, quoted

if TYPE_CHECKING:
    from kibitz.core.game import Game

_games: "dict[str, type[Game] | str]" = {}


def register(name: str, game: "type[Game] | str") -> None:
    """Add a game: its class, or where to import that from, as "module:Class"."""
    _games[name] = game


def game_names() -> list[str]:
    return list(_games)


def game_class(name: object) -> "type[Game]":
    found = find(name, _games)
    if found is None:
        complaint = _("There is no game {name}.", name=quoted(name))
        for game in _games:
            if preset := find(name, game_class(game).presets):
                meant = f"{game} --preset {preset}"
                raise RulesError(Joined([complaint, _("Did you mean {name}?", name=meant)]))
        raise RulesError(suggesting(complaint, name, _games))
    entry = _games[found]
    if not isinstance(entry, str):
        return entry
    module, attribute = entry.split(":")
    loaded: type[Game] = getattr(import_module(module), attribute)
    _games[found] = loaded
    return loaded


def mods_of(game: "Game") -> list[str]:
    """The class of a game that is not the one its name finds. Saves and views must tell that."""
    kind = type(game)
    is_registered = kind.name in _games and game_class(kind.name) is kind
    return [] if is_registered else [f"{kind.__module__}.{kind.__qualname__}"]


def refuse_mods(mods: object) -> None:
    if mods:
        raise RulesError(_("This needs a mod that is not loaded: {mods}.", mods=quoted(mods)))


def make_game(name: object, rules: Mapping[str, object]) -> "Game":
    return game_class(name)(rules)
