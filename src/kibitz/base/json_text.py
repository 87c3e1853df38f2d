"""Reads JSON as people write it."""

import json
import math
import re
from typing import Any

from kibitz.base.errors import RecordError
from kibitz.base.files import at_line, check_nesting, too_deep
from kibitz.base.text import _, quoted

# People write yes and True where JSON wants true, and leave a comma behind when they delete the
# last move. Strings are matched only to be passed over.
_SLIP = re.compile(
    r'"(?:[^"\\]|\\.)*+"?|\b(?:(true|yes)|(false|no)|(nan|infinity))\b|(,)(?=\s*+[\]}])',
    re.IGNORECASE,
)


def parse_json(text: str) -> Any:
    try:
        parsed = json.loads(
            _SLIP.sub(_as_json, text),
            object_pairs_hook=unique_keys,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        last_line = "\n" not in text[error.pos :].rstrip()
        if last_line and text.count("{") + text.count("[") > text.count("}") + text.count("]"):
            reason = _("The file is cut off, or a bracket is not closed.")
        else:
            reason = _(
                "This is not valid JSON at column {column} ({detail}).",
                column=error.colno,
                detail=error.msg,
            )
        raise RecordError(at_line(error.lineno, reason)) from None
    except RecursionError:
        raise RecordError(too_deep()) from None
    except ValueError:
        raise RecordError(_("A number is too long, or a value is nested too deeply.")) from None
    check_nesting(parsed)
    return parsed


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _as_json(found: re.Match[str]) -> str:
    if found[3]:  # Python would take it.
        raise json.JSONDecodeError(found[3], found.string, found.start())
    return "true" if found[1] else "false" if found[2] else " " if found[4] else found[0]


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(_("{name} is given twice.", name=quoted(key)))
        found[key] = value
    return found
