"""An option declares its type, range and help once. Flags, files, forms and docs derive from it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kibitz.base.errors import RulesError
from kibitz.base.spelling import find, key_of, suggesting, whole_number
from kibitz.base.text import Text, _, either, quoted

_YES = ("true", "yes", "y", "on", "1", "ja", "ano")
_NO = ("false", "no", "n", "off", "0", "nein", "ne")


def truth(value: object) -> bool | None:
    if isinstance(value, str):
        word = value.strip().lower()
        return True if word in _YES else False if word in _NO else None
    return bool(value) if isinstance(value, int) and value in (0, 1) else None


class Option:
    def __init__(self, name: str, default: object, label: Text, help: Text) -> None:
        self.name = name
        self.default = default
        self.label = label
        self.help = help

    def allowed(self) -> Text:
        raise NotImplementedError

    def convert(self, value: object) -> object:
        """The value in its proper type, or None if it is not allowed."""
        raise NotImplementedError

    def read(self, value: object) -> object:
        proper = self.convert(value)
        if proper is None:
            raise RulesError(
                _(
                    "{option} must be {allowed}, not {value}.",
                    option=self.name,
                    allowed=self.allowed(),
                    value=quoted(value),
                )
            )
        return proper

    def choices(self) -> Mapping[Any, object] | None:
        """For a form: each value with its label, or None where the value is typed."""
        return None

    def spell(self, value: Any) -> str:
        """The value as it is typed after `--set`."""
        return str(value)


class Flag(Option):
    def allowed(self) -> Text:
        return either(["true", "false"])

    def convert(self, value: object) -> bool | None:
        return truth(value)

    def choices(self) -> Mapping[Any, object]:
        return {False: _("no"), True: _("yes")}

    def spell(self, value: Any) -> str:
        return "true" if value else "false"


class Number(Option):
    def __init__(self, name: str, default: int, low: int, high: int, label: Text, help: Text):
        super().__init__(name, default, label, help)
        self.low = low
        self.high = high

    def allowed(self) -> Text:
        if self.low == self.high:
            return either([self.low])
        return _("a whole number from {low} to {high}", low=self.low, high=self.high)

    def convert(self, value: object) -> int | None:
        number = whole_number(value)
        return number if number is not None and self.low <= number <= self.high else None


class Choice(Option):
    """`values` maps each value to what a screen calls it."""

    def __init__(
        self, name: str, default: object, values: Mapping[Any, object], label: Text, help: Text
    ) -> None:
        super().__init__(name, default, label, help)
        self.values = values

    def allowed(self) -> Text:
        return either(list(self.values))

    def choices(self) -> Mapping[Any, object]:
        return self.values

    def convert(self, value: object) -> object:
        number = whole_number(value)
        if number is not None:
            value = quoted(number) if number >= 0 else ""
        elif value is None or truth(value) is False:
            value = "none"
        by_name = {str(allowed): allowed for allowed in self.values}
        return by_name.get(find(value, by_name) or "")


class Numbers(Option):
    """A list of whole numbers. As text it is "1,2,3", "1-3" or "[1, 2, 3]"."""

    def __init__(self, name: str, longest: int, low: int, high: int, label: Text, help: Text):
        super().__init__(name, None, label, help)
        self.longest = longest
        self.low = low
        self.high = high

    def allowed(self) -> Text:
        return _(
            "a list of 1 to {longest} whole numbers from {low} to {high}",
            longest=self.longest,
            low=self.low,
            high=self.high,
        )

    def convert(self, value: object) -> list[int] | None:
        if isinstance(value, int):
            value = [value]
        elif isinstance(value, str):
            value = value.strip().removeprefix("[").removesuffix("]").replace(",", " ").split()
        if not isinstance(value, list | tuple | range) or value[self.longest :]:
            return None
        numbers: list[int] = []
        for item in value:
            ends = [whole_number(end) for end in (item.split("-") if type(item) is str else [item])]
            first, last = ends[0], ends[-1]
            if first is None or last is None or len(ends) > 2:
                return None
            if min(first, last) < self.low or max(first, last) > self.high:
                return None
            step = 1 if first <= last else -1
            numbers += range(first, last + step, step)
        return numbers if 1 <= len(numbers) <= self.longest else None

    def spell(self, value: Any) -> str:
        if len(value) > 2 and value == list(range(value[0], value[-1] + 1)):
            return f"{value[0]}-{value[-1]}"
        return ",".join(map(str, value))


class Subset(Option):
    """Any of the named `values`, kept in their order. As text it is "a,b", "all" or "none"."""

    def __init__(self, name: str, values: Mapping[str, object], label: Text, help: Text) -> None:
        super().__init__(name, [], label, help)
        self.values = values

    def allowed(self) -> Text:
        return _("all, none or a list of {names}", names=list(self.values))

    def convert(self, value: object) -> list[str] | None:
        if isinstance(value, str):
            value = re.findall(r"[^\s,;\[\]\"']+", value)
        if not isinstance(value, list | tuple | set | frozenset):
            return None
        named = {find(item, [*self.values, "all", "none"]) for item in value}
        if named == {"all"}:
            return list(self.values)
        if named != {"none"} and not named <= self.values.keys():
            return None
        return [name for name in self.values if name in named]

    def spell(self, value: Any) -> str:
        return "all" if len(value) == len(self.values) else ",".join(value) or "none"


class Preset:
    """A named set of house rules. It lists only what differs from the options' defaults."""

    def __init__(self, title: Text, **values: object) -> None:
        self.title = title
        self.values = values


class Group(NamedTuple):
    """Options that a form shows together, under a title in players' words."""

    title: Text
    names: Sequence[str]


class Length(NamedTuple):
    """A length of match that menus offer, as the options that make it so."""

    title: Text
    values: dict[str, object]


def players_option(default: int, low: int, high: int) -> Number:
    return Number("players", default, low, high, _("Players"), _("How many seats the table has."))


def settle(
    options: Sequence[Option], presets: Mapping[str, Preset], given: Mapping[str, object]
) -> dict[str, Any]:
    """Every option's value: as given, else the preset's, else the default."""
    by_name = {option.name: option for option in options}
    names = {key_of(name): name for name in ("preset", *by_name)}
    chosen: dict[str, object] = {}
    for typed, value in given.items():
        name = names.get(key_of(typed))
        if name is None:
            complaint = _("There is no option {name}.", name=quoted(typed))
            raise RulesError(suggesting(complaint, typed, names.values()))
        if name in chosen:
            raise RulesError(_("{name} is given twice.", name=name))
        chosen[name] = value
    wanted = chosen.pop("preset", next(iter(presets)))
    preset = find(wanted, presets)
    if preset is None:
        complaint = _("There is no preset {name}.", name=quoted(wanted))
        raise RulesError(suggesting(complaint, wanted, presets))
    rules: dict[str, Any] = {"players": None, "preset": preset}
    rules |= {option.name: option.default for option in options}
    rules |= presets[preset].values
    return rules | {name: by_name[name].read(value) for name, value in chosen.items()}
