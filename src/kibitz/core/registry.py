"""Finds a game by its name. A game's code is imported only when it is asked for."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from kibitz.base.errors import RulesError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import Joined, Text, _, quoted

if TYPE_CHECKING:
    from kibitz.core.game import Game


class Origin(NamedTuple):
    """A mod: its name in records, its file, and its module's name if that is part of a package."""

    name: str
    path: str
    package: str


_games: "dict[str, type[Game] | str]" = {}
_mods: dict[tuple[str, str], Origin] = {}
"""By game and preset. A whole game has the preset ""."""
additions = 0
typed_files: list[str] = []
listeners: list[Callable[[str], None]] = []
"""Each is told the name of every game that is added."""


def register(name: str, game: "type[Game] | str") -> None:
    """Add a game: its class, or where to import that from, as "module:Class"."""
    _games[name] = game
    for listener in listeners:
        listener(name)


def credit(origin: Origin, game: str, preset: str = "") -> None:
    """Note that a mod adds this. Raises RulesError if that is somebody else's name."""
    global additions
    taken = find(preset, game_class(game).presets) if preset else find(game, _games)
    owner = _mods.get((game, preset))
    if taken and (owner is None or owner.name != origin.name):
        raise RulesError(_("The name {name} is taken.", name=quoted(taken)))
    _mods[game, preset] = origin
    additions += 1


def origins() -> list[Origin]:
    return list(dict.fromkeys(_mods.values()))


def mod_names() -> list[str]:
    return [origin.name for origin in origins()]


def mod_flags() -> list[str]:
    """What gives another command the mods that this run got as files."""
    return [word for file in dict.fromkeys(typed_files) for word in ("--mod", file)]


def game_names() -> list[str]:
    return list(_games)


def game_class(name: object) -> "type[Game]":
    found = name if isinstance(name, str) and name in _games else find(name, _games)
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


def named_presets(game: "type[Game]") -> dict[str, Text]:
    return {preset: title for preset, title in game.own_names.items() if preset in game.presets}


def names_to_play() -> list[str]:
    return [name for game in game_names() for name in (game, *named_presets(game_class(game)))]


def game_meant(name: object) -> "tuple[type[Game], dict[str, object]]":
    """Also for a preset with a name of its own, such as "prsi": the game, and rules that say so."""
    if find(name, _games) is None:
        for game in map(game_class, game_names()):
            if preset := find(name, named_presets(game)):
                return game, {"preset": preset}
    return game_class(name), {}


def is_registered(game: "Game") -> bool:
    """False for a subclass that its name does not find."""
    return game.name in _games and game_class(game.name) is type(game)


def origins_of(game: "Game") -> list[Origin]:
    if not _mods:
        return []
    keys = (game.name, ""), (game.name, game.rules["preset"])
    return list(dict.fromkeys(_mods[key] for key in keys if key in _mods))


def mods_of(game: "Game") -> list[str]:
    """What a save or a view of this game needs, so that it never passes for another."""
    if not is_registered(game):
        return [f"{type(game).__module__}.{type(game).__qualname__}"]
    return [origin.name for origin in origins_of(game)]


def require_mods(mods: object) -> None:
    """Raises RulesError, which names a mod that is not loaded. It never loads one."""
    for name in mods if isinstance(mods, list) else [mods] if mods else []:
        if name not in mod_names():
            complaint = _("This needs a mod that is not loaded: {mods}.", mods=quoted(name))
            advice = _("Install it, or give its file with --mod.")
            raise RulesError(Joined([complaint, advice]))


def make_game(name: object, rules: Mapping[str, object]) -> "Game":
    return game_class(name)(rules)
