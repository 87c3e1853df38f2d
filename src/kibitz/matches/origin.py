"""A match that is played on from another belongs to that one's line, which counts once."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from kibitz.core.match import Match, notes_of, shuffles_of
from kibitz.core.rewinding import branched
from kibitz.matches.names import HUMAN
from kibitz.matches.outcome import ID_DIGITS, id_of

_MARK = re.compile(r"^copy-[0-9a-f]+ ")
_STAMPED = re.compile(r"(copy-[0-9a-f]+ )?[0-9a-f]{32}")


def played_on(whole: Match, moves: int) -> Match:
    """A new match that repeats so many moves of this one, and says so in its notes."""
    match, notes = branched(whole, moves), notes_of(whole)
    origin = _origin({**notes, "shuffles": shuffles_of(whole).made}, id_of(whole))
    notes_of(match).update({"origin": origin, "copied_moves": moves})
    return match


def released_start(record: Mapping[str, Any]) -> str | None:
    """What a match against bots shares with its copies of 0.1.0, which noted no origin."""
    seats, shuffles = record.get("seats"), record.get("shuffles")
    if record.get("origin") or not (shuffles and seats and seats.count(HUMAN) == 1):
        return None
    return json.dumps([*map(record.get, ("game", "rules", "names", "seats")), shuffles[0]])


def line_of(record: Mapping[str, Any], match_id: str) -> str:
    """The same for a match, those played on from it, and other endings of one saved game."""
    # People reuse ids, and copy a record to write the next. The first deal tells those apart.
    deal = shuffles[:1] if isinstance(shuffles := record.get("shuffles"), list) else []
    line = [record.get("game"), _origin(record, match_id), deal]
    return sha256(json.dumps(line).encode()).hexdigest()[:ID_DIGITS]


def as_copy_of(owner: str, match: Match) -> dict[str, str]:
    """The notes that set one person's copy, and its line, apart from every other match."""
    notes = notes_of(match)
    names = {"id": notes.get("id") or id_of(match), "origin": notes.get("origin")}
    return {key: f"{_mark_of(owner)}{name}" for key, name in names.items() if name}


def is_imported(match: Match) -> bool:
    """Whether it is a person's copy or was played on from one, so its deal may be made up."""
    return any(_MARK.match(str(notes_of(match).get(key))) for key in ("id", "origin"))


def as_original(record: dict[str, Any]) -> dict[str, Any]:
    """Undoes `as_copy_of`, also in a match that was played on from a copy."""
    marked = {key: name for key in ("id", "origin") if isinstance(name := record.get(key), str)}
    return record | {key: _MARK.sub("", name) for key, name in marked.items()}


def _mark_of(owner: str) -> str:
    return f"copy-{sha256(f'copy {owner}'.encode()).hexdigest()[:ID_DIGITS]} "


def _origin(record: Mapping[str, Any], match_id: str) -> object:
    """In a game with no deal, an id that somebody typed proves nothing."""
    own = record.get("id")
    is_telling = own and (record.get("shuffles") or _STAMPED.fullmatch(str(own)))
    return record.get("origin") or (own if is_telling else match_id)
