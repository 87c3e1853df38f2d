"""A rules file is TOML: `game`, maybe `name`, and a record's `rules`. A link has the same keys."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import parse_qsl, urlencode

from kibitz.base.errors import RulesError
from kibitz.base.files import (
    DEEPEST_NESTING,
    FilePath,
    at_line,
    check_nesting,
    naming_errors,
    read_text,
    too_deep,
    write_text,
)
from kibitz.base.spelling import find, key_of
from kibitz.base.text import Text, _, printable
from kibitz.core.game import Game
from kibitz.core.options import settle
from kibitz.core.registry import game_class, game_meant

MOST_KIB = 64
LONGEST_NAME = 40
LINK_MARK = "#rules?"

# TOML wants quotes around yes, True, czech and 1,2,3. People leave them out.
_BARE_VALUE = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(\w[\w ,-]*+)(?=[ \t]*(?:#.*)?$)", re.M)
_LONG_KEY = re.compile(rf"^[^=#\n.]*+(?:\.[^=#\n.]*+){{{DEEPEST_NESTING}}}", re.M)


class NamedRules(NamedTuple):
    """Each option is checked by itself, as flags may still settle a clash. `name` may be empty."""

    game: str
    rules: dict[str, Any]
    name: str


def read_named_rules(path: FilePath, game: str | None = None) -> NamedRules:
    with naming_errors(path, RulesError):
        return rules_in_text(read_text(path, MOST_KIB), game)


def rules_in_text(text: str, game: str | None = None) -> NamedRules:
    # Text copied from a web page or a word processor has no-break spaces.
    text = text.replace("\u00a0", " ")
    return _checked(_parsed(text), game, lambda key, reason: at_line(_line_of(key, text), reason))


def rules_in_link(link: str, game: str | None = None) -> NamedRules:
    """Only reads the link: its server is not asked."""
    pairs = parse_qsl(link.strip().partition(LINK_MARK)[2], keep_blank_values=True)
    if "game" not in dict(pairs) or len(dict(pairs)) < len(pairs):
        raise RulesError(_("This link to rules is cut off or damaged. Ask for it again."))
    return _checked(dict(pairs), game, lambda _key, reason: reason)


def rules_text(game: Game, name: str = "") -> str:
    rules = {"game": game.name, **_naming(game, name), **game.written_rules}
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in rules.items())


def rules_link(game: Game, name: str = "") -> str:
    """What follows a server's address. The game comes last, so a link that is cut off shows it."""
    changed = game.house_rules() | {"players": game.players}
    spelled = {
        one.name: one.spell(changed[one.name]) for one in game.options if one.name in changed
    }
    pairs = {**_naming(game, name), "preset": game.rules["preset"], **spelled, "game": game.name}
    return LINK_MARK + urlencode(pairs, safe=",")


def write_rules(game: Game, path: FilePath, name: str = "") -> None:
    text = rules_text(game, name)
    with naming_errors(path, RulesError):
        write_text(path, text)


def file_name(game: Game, name: str) -> str:
    """One that every system allows."""
    return "-".join([game.name, *(re.findall(r"\w+", name.lower()) or ["rules"])]) + ".toml"


def checked_name(name: object) -> str:
    tidy = normalize("NFC", " ".join(str(name).split())) if type(name) in (str, int) else None
    if tidy is None or len(tidy) > LONGEST_NAME:
        raise RulesError(_("The rules' name must be a text of up to {n} letters.", n=LONGEST_NAME))
    return printable(tidy)


def _naming(game: Game, name: str) -> dict[str, str]:
    return {"name": tidy} if (tidy := checked_name(name)) and _can_be_named(type(game)) else {}


def _can_be_named(game: type[Game]) -> bool:
    """A mod's option may be called `name`."""
    return all(key_of(option.name) != "name" for option in game.options)


def _checked(
    given: dict[str, Any], expected: str | None, placed: Callable[[str, Any], Text]
) -> NamedRules:
    named = next((key for key in given if key_of(key) == "game"), None)
    if named is None and expected is None:
        raise RulesError(_('Name the game, as in: game = "mau-mau"'))
    key, name = named or "", ""
    try:
        game, implied = game_meant(given.pop(named) if named else expected)
        if expected is not None and game is not game_class(expected):
            reason = _("These rules are for {game}, not {other}.", game=game.name, other=expected)
            raise RulesError(reason)
        rules = {} if find("preset", given) else implied
        for key, value in given.items():
            if key_of(key) == "name" and _can_be_named(game):
                name = checked_name(value)
            else:
                rules[key] = value
                settle(game.options, game.presets, rules)
    except RulesError as error:
        raise RulesError(placed(key, error.reason)) from None
    return NamedRules(game.name, rules, name)


def _parsed(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise RulesError(_("A number is too long, or a value is nested too deeply."))
    try:
        given = tomllib.loads(_BARE_VALUE.sub(_quote, text))
    except tomllib.TOMLDecodeError as error:
        detail, _at, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        if line is None:
            reason = _("The file is cut off, or a bracket is not closed.")
            raise RulesError(at_line(text.rstrip().count("\n") + 1, reason)) from None
        reason = _("This is not valid TOML ({detail}).", detail=printable(detail[:80]))
        raise RulesError(at_line(int(line[1]), reason)) from None
    except RecursionError:
        raise RulesError(too_deep()) from None
    except ValueError:
        raise RulesError(_("A number is too long, or a value is nested too deeply.")) from None
    check_nesting(given)
    return given


def _quote(found: re.Match[str]) -> str:
    value = found[2].strip()
    is_toml = re.fullmatch(r"true|false|0|[1-9][0-9]*(_[0-9]+)*", value)
    return found[0] if is_toml else f'{found[1]}"{value}"'


def _line_of(key: str, text: str) -> int:
    lines = enumerate(text.split("\n"), 1)
    starts = ((number, re.split(r"[=.\]]", line)[0].strip(" \t\"'[")) for number, line in lines)
    return next((number for number, start in starts if start == key), 1)
