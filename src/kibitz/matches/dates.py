"""Reads a time as people type it, and refuses one that could be two."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import key_of
from kibitz.base.text import _, quoted

EXAMPLE = "2026-03-25 20:30"

# In English, German and Czech. Three letters or more will do, if they begin only one month's names.
_MONTHS = """january januar janner leden ledna, february februar unor unora,
march marz maerz mrz brezen brezna, april duben dubna, may mai kveten kvetna,
june juni cerven cervna, july juli cervenec cervence, august srpen srpna, september zari,
october oktober rijen rijna, november listopad listopadu, december dezember prosinec prosince"""
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |^[^\W\d]+\.?, ", re.IGNORECASE)
_CLOCK = re.compile(
    r"""(,?\ (at\ |um\ |v\ |ve\ )?|T)(?P<hour>\d\d?)
    (?=:|\.\d\d\b(?!\.\d{4})|\ ?([ap]\.?m|uhr))
    ([:.](?P<minute>\d\d))?([:.](?P<second>\d\d)([.,](?P<part>\d+))?)?
    \ ?((?P<half>[ap])\.?m\.?|uhr|h)?
    \ ?(?P<utc>z|utc|gmt)?(?P<offset>[+-]\d\d(:?\d\d)?)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_PIECES = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)", re.IGNORECASE)


def read_time(value: object) -> datetime:
    """Without a zone ISO 8601 is UTC, and any other form is this computer's time."""
    text = " ".join(value.split()) if isinstance(value, str) else ""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    with suppress(ValueError, OverflowError, OSError):
        text = _WEEKDAY.sub("", text)
        if (clock := _CLOCK.search(text)) is None:
            return _day(text, value).astimezone()
        return _at(_day(text[: clock.start()], value), clock)
    raise KibitzError(
        _(
            "{value} cannot be read as a date. Write it like {example}.",
            value=quoted(value),
            example=EXAMPLE,
        )
    )


def _day(text: str, typed: object) -> datetime:
    pieces = _PIECES.findall(text)
    numbers, words = ([piece[at] for piece in pieces if piece[at]] for at in (0, 1))
    if words:
        (word,), (day, year) = words, numbers
        day, year = (year, day) if len(day) == 4 else (day, year)
        return datetime(_year(year), _month(word), int(day))
    first, second, last = numbers
    if len(first) == 4:
        return datetime(int(first), int(second), int(last))
    year, day, month = _year(last), int(first), int(second)
    if "." in text:  # Whoever writes dots puts the day first.
        return datetime(year, month, day)
    if len(last) == 2 and "-" in text:  # The year may stand at either end.
        raise ValueError(text)
    if day != month and 1 <= day <= 12 and 1 <= month <= 12:
        raise KibitzError(
            _(
                "In {value}, day and month cannot be told apart. Write {one} or {other}.",
                value=quoted(typed),
                one=f"{year}-{month:02}-{day:02}",
                other=f"{year}-{day:02}-{month:02}",
            )
        )
    return datetime(year, min(day, month), max(day, month))


def _year(digits: str) -> int:
    return datetime.strptime(digits, "%y" if len(digits) == 2 else "%Y").year


def _month(word: str) -> int:
    key, months = key_of(word), list(enumerate(map(str.split, _MONTHS.split(",")), 1))
    (month,) = [number for number, names in months if key in names] or [
        number
        for number, names in months
        if len(key) >= 3 and any(name.startswith(key) for name in names)
    ]
    return month


def _at(day: datetime, clock: re.Match[str]) -> datetime:
    hour, minute, second = (int(clock[key] or 0) for key in ("hour", "minute", "second"))
    if clock["half"]:
        hour = datetime.strptime(clock["hour"], "%I").hour + 12 * (clock["half"] in "pP")
    part = int((clock["part"] or "").ljust(6, "0")[:6])
    moment = day.replace(hour=hour, minute=minute, second=second, microsecond=part)
    if clock["utc"] or clock["offset"]:
        return datetime.fromisoformat(moment.isoformat() + (clock["offset"] or "Z"))
    return moment.astimezone()
