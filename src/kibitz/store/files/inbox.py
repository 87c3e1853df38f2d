"""Where a finished match or review waits until the statistics next open their database.

So play never waits for a database, or imports one, and a locked one loses nothing.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, os_reason, write_text
from kibitz.base.text import Joined, Text, _
from kibitz.core.match import Match
from kibitz.matches.outcome import outcome_of, people_in, record_text
from kibitz.matches.stamps import stamp_end
from kibitz.store.files.home import home
from kibitz.store.files.saved_games import FINISHED

FORMAT_VERSION = 1
TERMINAL = "terminal"
PATTERN = "*.result"


def folder() -> Path:
    return home() / "inbox"


def folders() -> list[Path]:
    """A file that the inbox does not take waits beside the finished records."""
    return [folder(), home() / FINISHED]


def files() -> list[Path]:
    return [path for place in folders() for path in place.glob(PATTERN)]


def post(match: Match, source: str = TERMINAL, ended: float | None = None) -> Text | None:
    """With its outcome, so that it is counted even where its mod is not loaded.

    Gives what went wrong, if anything did. The player must be told that.
    """
    ended = stamp_end(match, ended)
    if not people_in(match):
        return None
    outcome, record = outcome_of(match), record_text(match)
    reason = leave({"source": source, "ended": ended, "outcome": outcome, "record": record})
    return Joined([_("This match is not in the statistics."), reason]) if reason else None


def leave(content: Mapping[str, object]) -> Text | None:
    """Gives why it could not. A data folder that cannot be written must not spoil a match's end."""
    text, reasons = json.dumps({"kibitz": FORMAT_VERSION, **content}), []
    for place in folders():
        hidden = "" if place == folder() else "."  # Or it would pass for a saved game.
        try:
            place.mkdir(parents=True, exist_ok=True)
            write_text(place / f"{hidden}{os.urandom(8).hex()}.result", text)
        except KibitzError as error:
            reasons.append(in_file(place, error.reason))
        except OSError as error:
            reasons.append(in_file(place, os_reason(error)))
        else:
            return None
    return reasons[0]
