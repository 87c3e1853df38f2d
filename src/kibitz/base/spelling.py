"""Reads names, cards and moves as people type them."""

import re
from collections.abc import Iterable

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text, _, either, quoted

LONGEST_MOVE = 200

_SYMBOLS = {"♣": "C", "♧": "C", "♠": "S", "♤": "S", "♥": "H", "♡": "H", "♦": "D", "♢": "D"}
_SYMBOLS["❤"] = "H"
_LETTERS = str.maketrans(_SYMBOLS)
_SPLIT_NUMBER = re.compile(r"(?<![♣♧♠♤♥♡♦♢❤\d])(\d+)[\s,:]+(?=\d)")
_NOISE = dict.fromkeys(map(ord, ":,\ufe0e\ufe0f"))


def key_of(name: str) -> str:
    """What is left of a name without its letter case, accents, spaces, hyphens and underscores."""
    if not name.isascii():
        from unicodedata import combining, normalize

        name = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    return "".join(name.lower().replace("-", " ").replace("_", " ").split())


def squeezed(text: str) -> str:
    """What is left of a card or move without letter case, spaces, colons and suit symbols."""
    if not text.isalnum():
        text = _SPLIT_NUMBER.sub(r"\1/", text)  # "R1,2" must not become R12.
    text = "".join(text.split()).translate(_NOISE).upper()
    if text[:1] in _SYMBOLS:
        text = re.sub(r"(\W)(10|\w)", r"\2\1", text)  # "♥7" is "7♥".
    return text.translate(_LETTERS)


def find(name: object, known: Iterable[str]) -> str | None:
    """The known name that was meant, or None."""
    if not isinstance(name, str):
        return None
    wanted = key_of(name)
    return next((candidate for candidate in known if key_of(candidate) == wanted), None)


def nearest(name: object, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_key = {key_of(candidate): candidate for candidate in known}
    close = get_close_matches(key_of(quoted(name).strip('"')), by_key, 1, cutoff)
    return by_key[close[0]] if close else None


def suggesting(complaint: Text, name: object, known: Iterable[str]) -> Text:
    """The complaint, then the nearest known name, or else all of them."""
    known = list(known)
    if close := nearest(name, known):
        return Joined([complaint, _("Did you mean {name}?", name=close)])
    return Joined([complaint, _("Choose from {names}.", names=either(known))])


def whole_number(value: object) -> int | None:
    """A whole number, also from "4" or 4.0, or None."""
    if isinstance(value, bool):
        return None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, str):
        digits = value.strip()
        unsigned = digits[1:] if digits[:1] in "+-" else digits
        return int(digits) if unsigned.isdecimal() and len(digits) < 100 else None
    index = getattr(value, "__index__", None)
    try:
        return None if index is None else int(index())
    except TypeError:
        return None


def count_of(name: str, value: object, most: int | None = None) -> int:
    """The argument of that name as a whole number above 0. Raises KibitzError if it is none."""
    count = whole_number(value)
    if count is not None and 1 <= count <= (most or count):
        return count
    blanks = {"name": name, "value": quoted(value)}
    if most is None:
        raise KibitzError(_("{name} must be a whole number above 0, not {value}.", **blanks))
    raise KibitzError(
        _("{name} must be a whole number from 1 to {most}, not {value}.", most=most, **blanks)
    )
