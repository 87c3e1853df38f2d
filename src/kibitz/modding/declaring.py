"""How a mod declares its options and presets, and where it came from."""

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from kibitz.base.errors import ModError
from kibitz.base.text import Joined, Name, Text, _, quoted
from kibitz.core import options, registry
from kibitz.core.registry import Origin

_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
LONGEST_NAME = 32


class Option(NamedTuple):
    """A house rule's switch. `values` is a range or a list; a yes or no needs none."""

    name: str
    default: object
    help: str
    values: Sequence[object] = ()


class AddedPreset(options.Preset):
    """A preset that came from a mod."""


class Preset:
    """A subclass adds a preset to a game. Its `rules` may build on another, under "preset"."""

    game: ClassVar[str]
    name: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[Mapping[str, object]]

    def __init_subclass__(cls) -> None:
        require(cls, ["game", "name", "rules"])
        kind, name = registry.game_class(cls.game), checked_name(cls.name)
        settled = kind(cls.rules)
        given = settled.house_rules() | {"players": settled.players}
        values = kind.presets[settled.rules["preset"]].values | given
        registry.credit(origin_of(cls), kind.name, name)
        added = AddedPreset(worded(getattr(cls, "title", name)), **values)
        kind.presets = {**kind.presets, name: added}


def declared(option: Option) -> options.Option:
    name, values = checked_name(option.name), option.values
    words = worded(name.replace("_", " ").capitalize()), worded(option.help)
    made: options.Option
    if isinstance(option.default, bool):
        made = options.Flag(name, option.default, *words)
    elif isinstance(values, range) and values and values.step == 1:
        made = options.Number(name, 0, values[0], values[-1], *words)
    elif values:
        made = options.Choice(name, None, {value: value for value in values}, *words)
    else:
        raise ModError(_("{name} needs {what}.", name=name, what="values"))
    made.default = made.read(option.default)
    return made


def require(kind: type, names: Iterable[str]) -> None:
    for name in names:
        if not getattr(kind, name, None):
            raise ModError(_("{name} needs {what}.", name=kind.__name__, what=name))


def checked_name(name: object) -> str:
    if not isinstance(name, str) or len(name) > LONGEST_NAME or not _NAME.fullmatch(name):
        reason = _(
            "{name} is no good name. Use up to {limit} small letters, digits and hyphens.",
            name=quoted(name),
            limit=LONGEST_NAME,
        )
        raise ModError(reason)
    return name


def worded(words: str, seat: int | None = None) -> Text:
    """A mod's own words, in which {name} is the player at `seat`."""
    if seat is None:
        return Joined([words])
    first, *others = words.split("{name}")
    return Joined([first, *(part for rest in others for part in (Name(seat), rest))], "")


def origin_of(kind: type) -> Origin:
    module = sys.modules.get(kind.__module__)
    path = getattr(module, "__file__", None) or ""
    if package := getattr(module, "__package__", ""):
        return Origin(package.partition(".")[0], path, kind.__module__)
    return Origin(os.path.splitext(os.path.basename(path))[0] or kind.__module__, path, "")
