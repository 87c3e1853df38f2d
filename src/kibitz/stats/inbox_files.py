"""Reads the inbox's letters. A damaged one, once stored, would fail every later count."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.matches.loss import Loss
from kibitz.matches.outcome import ID, Outcome
from kibitz.store.files import inbox

LARGEST_NUMBER = 2**31 - 1
LATEST_TIME = 2**33
HIGHEST_MARK = 10_000

_NOT_IN_JSON = re.compile("[\0\ud800-\udfff]")


class Result(NamedTuple):
    outcome: Outcome
    ended: float
    source: str
    record: str


def read_letter(path: Path) -> Result | list[Loss] | None:
    """None if it cannot be read, is damaged, or has another format."""
    try:
        letter = json.loads(path.read_bytes())
        if letter["kibitz"] != inbox.FORMAT_VERSION:
            return None
        if "losses" in letter:
            losses = [Loss(**one) for one in letter["losses"]]
            return losses if all(map(_is_loss, losses)) else None
        result = Result(*(letter[key] for key in Result._fields))
        return result if _is_result(result) else None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _is_loss(one: Loss) -> bool:
    return bool(
        ID.fullmatch(one.result_id)
        and _is_count(one.seat)
        and _is_word(one.unit)
        and _is_count(one.moves)
        and abs(one.loss) <= LARGEST_NUMBER
    )


def _is_result(result: Result) -> bool:
    outcome, seats = result.outcome, result.outcome["seats"]
    return bool(
        outcome.keys() == Outcome.__required_keys__
        and ID.fullmatch(outcome["id"])
        and _is_word(outcome["game"])
        and type(outcome["assisted"]) is bool
        and seats
        and all(map(_is_seat, seats))
        and 0 < result.ended < LATEST_TIME
        and _is_word(result.source)
        and not _NOT_IN_JSON.search(result.record)
        and isinstance(json.loads(result.record), dict)
    )


def _is_seat(seat: Any) -> bool:
    is_bot = "bot" in seat
    known = {"name", "score", "rank", "assisted", *(["bot", "mark"] if is_bot else _OF_PEOPLE)}
    needed = {"name", "score", "rank", "bot" if is_bot else "measures"}
    return needed <= seat.keys() <= known and all(_FITS[key](seat[key]) for key in seat)


def _is_word(value: Any) -> bool:
    return type(value) is str and value.isprintable() and len(value) <= 200


def _is_number(value: Any) -> bool:
    return type(value) is int and abs(value) <= LARGEST_NUMBER


def _is_count(value: Any) -> bool:
    return _is_number(value) and value >= 0


def _are_measures(measures: Any) -> bool:
    return all(
        _is_word(key) and _is_number(count) and (whole is None or _is_number(whole))
        for key, (count, whole) in measures.items()
    )


def _are_breakdowns(breakdowns: Any) -> bool:
    return all(
        _is_word(key)
        and type(bars) is list
        and all(
            _is_number(at) and _is_count(count) and _is_count(whole) and count <= whole
            for at, count, whole in bars
        )
        for key, bars in breakdowns.items()
    )


_OF_PEOPLE = ["measures", "breakdowns", "stand_in"]
_FITS: dict[str, Callable[[Any], bool]] = {
    "name": _is_word,
    "score": _is_number,
    "rank": _is_count,
    "bot": lambda value: value is True,
    "mark": lambda value: type(value) in (int, float) and abs(value) <= HIGHEST_MARK,
    "stand_in": lambda value: value is True,
    "assisted": lambda value: value is True,
    "measures": _are_measures,
    "breakdowns": _are_breakdowns,
}
