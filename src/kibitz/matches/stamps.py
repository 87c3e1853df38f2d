"""The notes that tell one match from another, and when it was played."""

import os
import time
from datetime import UTC, datetime

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, _, quoted
from kibitz.core.match import Match, notes_of
from kibitz.matches.dates import read_time

DAY = 86_400


def stamp_start(match: Match, seconds: float | None = None) -> Match:
    notes_of(match)["id"] = os.urandom(16).hex()
    notes_of(match)["started"] = iso_time(seconds or time.time())
    return match


def stamp_end(match: Match, seconds: float | None = None) -> float:
    # Finer than the start, since streaks and ratings go by this order.
    moment = datetime.fromtimestamp(seconds or time.time(), UTC)
    notes_of(match)["ended"] = moment.isoformat(timespec="microseconds")
    return moment.timestamp()


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def played_at(match: Match) -> float | None:
    """When it ended, or else began. Raises KibitzError if that is no time, or an impossible one."""
    for key in ("ended", "started"):
        typed = notes_of(match).get(key)
        if typed is None or not str(typed).strip():
            continue
        try:
            seconds = read_time(typed).timestamp()
            if not DAY < seconds < time.time() + DAY:
                raise KibitzError(
                    _("{value} is in the future, or before 1970.", value=quoted(typed))
                )
        except KibitzError as error:
            raise KibitzError(Joined([quoted(key), error.reason], ": ")) from None
        return seconds
    return None
