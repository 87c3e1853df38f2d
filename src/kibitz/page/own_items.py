"""A person's `rules.GAME` and `progress.GAME` as JSON texts: which to keep, and how two join."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.coach.progress import MISTAKES_KEPT
from kibitz.coach.progress_merge import merged
from kibitz.core.registry import game_names, make_game
from kibitz.page.learning import read_progress

NOTHING = "null"
RULES_BYTES = 16_384


def checked(key: str, text: str, room: int) -> str | None:
    """As it is to be stored. None for what is damaged, too large, or of a game unknown here."""
    kind, _dot, game = key.partition(".")
    if kind not in ("rules", "progress") or game not in game_names():
        return None
    if text == NOTHING:
        return text
    try:
        if kind == "rules":
            rules = msgspec.json.encode(msgspec.json.decode(text, type=dict[str, object]))
            return rules.decode() if len(rules) <= RULES_BYTES else None
        return _fitted(read_progress(make_game(game, {}), text).as_data(), room)
    except (KibitzError, ValueError, RecursionError):
        return None


def joined(
    key: str, first: str, second: str, room: int, shared_drills: Mapping[str, Sequence[int]]
) -> str:
    """Of two checked texts. House rules are one whole, so the `first` stand."""
    if first == NOTHING:
        return second
    if second in (NOTHING, first) or not key.startswith("progress."):
        return first
    both = merged(msgspec.json.decode(first), msgspec.json.decode(second), shared_drills)
    return _fitted(both, room) or first


def _fitted(progress: dict[str, Any], room: int) -> str | None:
    """Less its oldest mistakes, as far as that is needed to send it with a question."""
    mistakes = progress["mistakes"] = progress["mistakes"][:MISTAKES_KEPT]
    size = len(msgspec.json.encode(progress))
    while mistakes and size > room:
        size -= len(msgspec.json.encode(mistakes.pop()))
    return msgspec.json.encode(progress).decode() if size <= room else None
