"""The notes that tell one match from another, and when it was played."""

import os
import time
from datetime import UTC, datetime

from kibitz.core.match import Match, notes_of


def stamp_start(match: Match) -> Match:
    notes_of(match).update(id=os.urandom(16).hex(), started=iso_time(time.time()))
    return match


def stamp_end(match: Match, seconds: float | None = None) -> None:
    # Finer than the start, since streaks and ratings go by this order.
    moment = datetime.fromtimestamp(seconds or time.time(), UTC)
    notes_of(match)["ended"] = moment.isoformat(timespec="microseconds")


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def played_at(match: Match) -> float | None:
    """When it ended, or else began. A time without a zone is UTC, and one in the future is none."""
    for key in ("ended", "started"):
        try:
            moment = datetime.fromisoformat(notes_of(match)[key].strip())
        except (KeyError, AttributeError, ValueError):
            continue
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        if 86_400 < seconds < time.time() + 86_400:
            return seconds
    return None
