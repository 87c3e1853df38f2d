"""A rules file is TOML: `game`, and the same keys as a record's `rules`."""

import json
import re
import tomllib
from typing import Any

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.files import (
    DEEPEST_NESTING,
    FilePath,
    at_line,
    check_nesting,
    in_file,
    read_text,
    too_deep,
    write_text,
)
from kibitz.base.spelling import key_of
from kibitz.base.text import _, printable
from kibitz.core.game import Game
from kibitz.core.options import settle
from kibitz.core.registry import game_class

MOST_KIB = 64

# TOML wants quotes around yes, True, czech and 1,2,3. People leave them out.
_BARE_VALUE = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(\w[\w ,-]*+)(?=[ \t]*(?:#.*)?$)", re.M)
_LONG_KEY = re.compile(rf"^[^=#\n.]*+(?:\.[^=#\n.]*+){{{DEEPEST_NESTING}}}", re.M)


def read_rules(path: FilePath, game: str | None = None) -> tuple[str, dict[str, Any]]:
    """The file's game and its options, each checked by itself. `game` is the one expected."""
    try:
        # Text copied from a web page or a word processor has no-break spaces.
        return _checked(read_text(path, MOST_KIB).replace("\u00a0", " "), game)
    except KibitzError as error:
        raise RulesError(in_file(path, error.reason)) from None


def write_rules(game: Game, path: FilePath) -> None:
    rules = {"game": game.name, **game.rules}
    try:
        write_text(path, "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items()))
    except KibitzError as error:
        raise RulesError(in_file(path, error.reason)) from None


def _checked(text: str, expected: str | None) -> tuple[str, dict[str, Any]]:
    given = _parsed(text)
    named = next((key for key in given if key_of(key) == "game"), None)
    if named is None and expected is None:
        raise RulesError(_('Name the game, as in: game = "mau-mau"'))
    key = named or ""
    try:
        game = game_class(given.pop(named) if named else expected)
        if expected is not None and game is not game_class(expected):
            reason = _("These rules are for {game}, not {other}.", game=game.name, other=expected)
            raise RulesError(reason)
        so_far = {}
        for key, value in given.items():
            so_far[key] = value
            settle(game.options, game.presets, so_far)
    except RulesError as error:
        raise RulesError(at_line(_line_of(key, text), error.reason)) from None
    return game.name, given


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
