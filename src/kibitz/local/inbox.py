"""Where a finished match or review waits until the statistics next open their database.

So play never waits for a database, or imports one, and a locked one loses nothing.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.files import write_text
from kibitz.core.match import Match
from kibitz.local.home import home
from kibitz.matches.outcome import outcome_of, people_in, record_text
from kibitz.matches.stamps import played_at, stamp_end

FORMAT_VERSION = 1
TERMINAL = "terminal"


def folder() -> Path:
    return home() / "inbox"


def post(match: Match, source: str = TERMINAL) -> None:
    """With its outcome, so that it is counted even where its mod is not loaded."""
    stamp_end(match)
    if people_in(match):
        outcome, record = outcome_of(match), record_text(match)
        leave({"source": source, "ended": played_at(match), "outcome": outcome, "record": record})


def leave(letter: Mapping[str, object]) -> None:
    # A data folder that cannot be written must not spoil the end of a match.
    with suppress(KibitzError, OSError):
        folder().mkdir(parents=True, exist_ok=True)
        text = json.dumps({"kibitz": FORMAT_VERSION, **letter})
        write_text(folder() / f"{os.urandom(8).hex()}.result", text)
