"""The database as a flag, and a match that is named by its file or by its id there."""

import json
import os
from collections.abc import Sequence
from contextlib import closing

from kibitz.base.text import _
from kibitz.core.match import Match
from kibitz.core.record import from_record, load
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import ID
from kibitz.terminal.cli import flags


def database(command: flags.Command) -> flags.Command:
    help = _("A SQLAlchemy URL. The default is a file in the data folder.")
    return flags.flag("--db", metavar="URL", help=help)(command)


def match_meant(typed: str, db: str | None) -> Match:
    if os.path.exists(typed) or not ID.fullmatch(typed.strip().lower()):
        return load(typed)
    from kibitz.stats.scope import EVERYTHING
    from kibitz.stats.statistics import Statistics

    with closing(Statistics.open(db)) as statistics:
        return from_record(json.loads(statistics.record(EVERYTHING, typed.strip().lower())))


def note_losses(losses: Sequence[Loss], db: str) -> None:
    from kibitz.stats.statistics import Statistics

    with closing(Statistics.open(db)) as statistics:
        statistics.add_losses(losses)
