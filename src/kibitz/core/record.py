"""A record is a match's rules, shuffles and moves, as JSON that a person can read and write."""

import json
from collections.abc import Iterable
from typing import Any, cast

from kibitz.base.errors import KibitzError, RecordError, RulesError
from kibitz.base.files import FilePath, checked_path, in_file, naming_errors, read_text, write_text
from kibitz.base.json_text import parse_json, unique_keys
from kibitz.base.spelling import find, key_of, nearest, whole_number
from kibitz.base.text import Joined, Text, _, _n, quoted
from kibitz.core.data_types import Notes
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of, shuffles_of, stop_after_round
from kibitz.core.registry import make_game, mods_of, require_mods

FORMAT_VERSION = 1
MOST_KIB = 16 * 1024

_MATCH_KEYS = ("kibitz", "game", "rules", "seed", "shuffles", "moves")
_NOTE_KEYS = (
    "id",
    "started",
    "names",
    "seats",
    "assisted",
    "mods",
    "series",
    "stop_after",
    "ended",
    "random_names",
    "stand_ins",
    "coached",
    "origin",
    "copied_moves",
    "all_rules_network",
)
_LINE_WIDTH = 96
# Without a seed, the cards that a record leaves out must still fall the same way every time.
_SEED_IF_NONE = 0


def load(path: FilePath) -> Match:
    """Replay a record. Raises RecordError, which names the file and the place."""
    path = checked_path(path)
    with naming_errors(path, RecordError):
        return from_record(parse_json(read_text(path, MOST_KIB)))


def save(match: Match, path: FilePath) -> None:
    path = checked_path(path)
    try:
        text = formatted(to_record(match))
        if len(text.encode("utf-8", "replace")) > MOST_KIB * 1024:
            raise KibitzError(_("The file is larger than the limit of {size} KiB.", size=MOST_KIB))
        write_text(path, text)
    except KibitzError as error:
        reason = Joined([_("Not saved."), error.reason])
        raise RecordError(in_file(path, reason)) from None


def to_record(match: Match) -> dict[str, Any]:
    game, shuffles = match.game, shuffles_of(match)
    record = {"kibitz": FORMAT_VERSION, "game": game.name, "rules": game.written_rules}
    record |= notes_of(match)
    if mods := mods_of(game):
        record["mods"] = mods
    orders = shuffles.made
    if not match.over:
        # Many JSON readers round numbers of over 53 bits.
        record["seed"] = shuffles.seed if shuffles.seed.bit_length() <= 53 else str(shuffles.seed)
        orders = orders + shuffles.stacked[len(orders) :]
    record["shuffles"] = game.write_shuffles(orders)
    record["moves"] = [list(move) for move in moves_of(match)]
    return record


def from_record(data: object) -> Match:
    record = _with_proper_keys(data)
    _check_version(record)
    if "game" not in record:
        raise RecordError(_missing("game", record))
    for key in ("rules", "shuffles", "moves"):
        if key not in record and _misspelling(key, record):
            raise RecordError(_missing(key, record))
    rules = _or_else(record.get("rules"), {})
    if not isinstance(rules, dict):
        raise RecordError(_("rules must be an object of options and their values."))
    require_mods(record.get("mods"))
    game = make_game(record["game"], rules)
    for key in record:
        if key not in _MATCH_KEYS + _NOTE_KEYS and _is_misplaced(key, record[key], game):
            raise RecordError(_('{name} belongs under "rules".', name=quoted(key)))
    seed = _or_else(record.get("seed"), _SEED_IF_NONE)
    match = game.start(seed, _or_else(record.get("shuffles"), []))
    notes_of(match).update(_checked_notes(record, game.players))
    if record.get("stop_after") is not None:
        stop_after_round(match, _rounds(record["stop_after"]))
    moves = _or_else(record.get("moves"), [])
    if not isinstance(moves, list):
        raise RecordError(_("moves must be a list of [seat, move] pairs."))
    for number, entry in enumerate(moves, 1):
        try:
            if not isinstance(entry, list) or len(entry) != 2:
                raise RecordError(_("moves must be a list of [seat, move] pairs."))
            match.play(*entry)
        except KibitzError as error:
            shown = quoted(entry).replace("'", '"')
            reason = _(
                "Move {number}, {move}: {reason}", number=number, move=shown, reason=error.reason
            )
            raise RecordError(reason) from None
    return match


def _is_misplaced(key: str, value: object, game: Game) -> bool:
    """Whether an unknown key would have changed the rules, had it stood among them."""
    if key_of(key) == "options":
        return isinstance(value, dict)
    option = find(key, game.rules)
    try:
        return (
            option is not None and type(game)({option: value}).rules[option] != game.rules[option]
        )
    except RulesError:
        return False


def _rounds(value: object) -> int:
    rounds = whole_number(value)
    if rounds is None or not 1 <= rounds <= 1_000_000:
        raise RecordError(_("stop_after must be a number of rounds."))
    return rounds


def _or_else(value: Any, default: Any) -> Any:
    return default if value is None else value


def _with_proper_keys(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RecordError(_("This is not a Kibitz record: it must be a JSON object."))
    known = _MATCH_KEYS + _NOTE_KEYS
    return unique_keys([(find(key, known) or key, value) for key, value in data.items()])


def _misspelling(key: str, record: dict[str, Any]) -> str | None:
    unknown = [name for name in record if name not in _MATCH_KEYS + _NOTE_KEYS]
    return nearest(key, unknown[:100], cutoff=0.8)


def _missing(key: str, record: dict[str, Any]) -> Text:
    if typed := _misspelling(key, record):
        return _("There is no key {typed}. Did you mean {key}?", typed=quoted(typed), key=key)
    return _('This is not a Kibitz record: the key "{key}" is missing.', key=key)


def _check_version(record: dict[str, Any]) -> None:
    if "kibitz" not in record:
        raise RecordError(_missing("kibitz", record))
    version = whole_number(record["kibitz"])
    if version is None or version < 1:
        value = quoted(record["kibitz"])
        raise RecordError(
            _('"kibitz" must be a format version such as 1, not {value}.', value=value)
        )
    if version > FORMAT_VERSION:
        raise RecordError(
            _(
                "The record has format version {version}, but this Kibitz reads only up to "
                "{newest}. Install a newer Kibitz.",
                version=quoted(version),
                newest=FORMAT_VERSION,
            )
        )


def _checked_notes(record: dict[str, Any], players: int) -> Notes:
    notes = {key: value for key, value in record.items() if key not in _MATCH_KEYS}
    for key in ("names", "seats"):
        value = _or_else(notes.get(key), [""] * players)
        if not isinstance(value, list) or [type(item) for item in value] != [str] * players:
            raise RecordError(
                _n(
                    "{key} must be a list of {n} text, one for each seat.",
                    "{key} must be a list of {n} texts, one for each seat.",
                    players,
                    key=key,
                )
            )
    if notes.get("assisted") is not None:
        given = notes["assisted"]
        seats = [whole_number(seat) for seat in given] if isinstance(given, list) else [None]
        if any(seat not in range(players) for seat in seats):
            raise RecordError(_("assisted must be a list of seats."))
        notes["assisted"] = seats
    for key in notes.keys() & {"series", "stand_ins", "coached", "copied_moves"}:
        notes[key] = _with_whole_numbers(notes[key])
    return cast(Notes, notes)


def _with_whole_numbers(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_whole_numbers(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(one) for one in value]
    return _or_else(whole_number(value), value)


def formatted(record: dict[str, Any]) -> str:
    lines = []
    for key, value in record.items():
        if key == "shuffles":
            text = _block(map(_json, value))
        elif key == "moves":
            text = _block(_wrapped(f'[{seat}, "{move}"]' for seat, move in value))
        else:
            text = _json(value)
        lines.append(f" {_json(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(lines: Iterable[str]) -> str:
    body = ",\n  ".join(lines)
    return f"[\n  {body}\n ]" if body else "[]"


def _wrapped(items: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) < _LINE_WIDTH:
            lines[-1] += ", " + item
        else:
            lines.append(item)
    return lines
