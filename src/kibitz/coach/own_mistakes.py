"""A learner's own mistakes as data, and when each comes back. Times are seconds since 1970."""

import json
from hashlib import sha256
from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from kibitz.base.errors import KibitzError
from kibitz.core.view import View

MINUTE, HOUR, DAY = 60, 3600, 86_400
DAYS_AFTER_SUCCESS = (1, 3, 9)
"""One more success retires the mistake."""
WAIT_AFTER_MISS = 10 * MINUTE
EARLY = 6 * HOUR
"""What is solved late one evening is due early the next."""

Count = Annotated[int, Meta(ge=0, le=10**12)]


class Mistake(TypedDict):
    view: dict[str, Any]
    move: str
    key: NotRequired[str]
    source: NotRequired[dict[str, Any]]
    """Where a server keeps the match."""
    theme: NotRequired[str]
    seen: NotRequired[Count]
    """When it was last answered."""
    streak: NotRequired[Annotated[int, Meta(ge=0, le=len(DAYS_AFTER_SUCCESS))]]
    """How often in a row it was solved."""
    deal: NotRequired[Count]
    """How it is dealt the next time: see `other_suits`."""


def position_key(mistake: Mistake) -> str:
    text = json.dumps([mistake["view"], mistake["move"]], sort_keys=True)
    return sha256(text.encode()).hexdigest()[:10]


def key_of(mistake: Mistake) -> str:
    """The first release gave mistakes no key."""
    return mistake.get("key") or position_key(mistake)


def view_of(mistake: Mistake) -> View | None:
    """None if it is damaged."""
    try:
        view = View.from_dict(mistake["view"])
    except KibitzError:
        return None
    return view if mistake["move"] in view.legal else None


def seconds_to_wait(mistake: Mistake, now: float) -> float:
    seen, streak = mistake.get("seen"), mistake.get("streak", 0)
    if seen is None or seen > now + DAY:  # A clock that was wrong must not hide it for years.
        return 0
    pause = DAYS_AFTER_SUCCESS[streak - 1] * DAY - EARLY if streak else WAIT_AFTER_MISS
    return max(0, seen + pause - now)


def reschedule(mistake: Mistake, solved: bool | None, now: float) -> bool:
    """`solved` is None where the coach cannot tell. False if the mistake is to come no more."""
    streak = mistake.get("streak", 0)
    streak = streak if solved is None else streak + 1 if solved else 0
    if streak > len(DAYS_AFTER_SUCCESS):
        return False
    mistake["seen"], mistake["streak"] = int(now), streak
    return True
