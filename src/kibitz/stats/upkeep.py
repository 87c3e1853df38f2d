"""What the owner of the statistics may do to them: merge names, and rebuild."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _, quoted
from kibitz.core.record import from_record
from kibitz.matches.outcome import (
    PERSON,
    Outcome,
    Who,
    kind_of,
    outcome_of,
    who_is,
    who_key,
)
from kibitz.ratings.names import Names
from kibitz.ratings.roster import called, with_tag
from kibitz.stats import intake
from kibitz.stats.counting import start_over
from kibitz.stats.intake import RECORDS
from kibitz.stats.queries import read_names
from kibitz.stats.reading import Reading
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics, database_errors, player_meant
from kibitz.store.sql.results import insert, rewrite
from kibitz.store.sql.schema import merges, results

Watch = Callable[[int, int], object]
"""Is told how many of how many are done."""


@database_errors()
def rebuild(statistics: Statistics, voice: Voice, watch: Watch) -> tuple[int, Counter[str]]:
    """How many were derived anew, and by reason how many could not be and stay as they were."""
    statistics.gather()
    if statistics.is_at_home:
        intake.read_saved_games(statistics.engine)
    with statistics.engine.begin() as connection:
        query = sa.select(results.c.id).where(results.c.source != intake.REAL_CARDS)
        ids = list(connection.scalars(query))
    count, kept = 0, Counter[str]()
    for batch in all_records(statistics, watch, ids):
        derived = {}
        for match_id, _game, _ended, record in batch:
            if record is None:  # An imported score pad.
                continue
            try:
                derived[match_id] = outcome_of(from_record(json.loads(record)))
            except KibitzError as error:
                kept[voice(error.reason)] += 1
        stored = sa.select(*results.c["id", "ended", "outcome"]).where(results.c.id.in_(derived))
        with statistics.engine.begin() as connection:
            start_over(connection)
            rows = [
                intake.row_of(_with_identities(derived[key], msgspec.json.decode(old)), ended, "")
                for key, ended, old in connection.execute(stored)
            ]
            rewrite(connection, rows)
        count += len(rows)
    statistics.catch_up()
    return count, kept


def _with_identities(outcome: Outcome, stored: Outcome) -> Outcome:
    """A record has only names."""
    outcome["id"] = stored["id"]
    for seat, old in zip(outcome["seats"], stored["seats"], strict=True):
        if "who" in old:
            seat["who"] = old["who"]
        if "held" in old:
            seat["held"] = old["held"]
    return outcome


def all_records(
    statistics: Statistics, watch: Watch, ids: Sequence[str]
) -> Iterator[Sequence[Any]]:
    for number, batch in enumerate(intake.batches(ids)):
        watch(number * intake.BATCH, len(ids))
        with statistics.engine.begin() as connection:
            rows = connection.execute(RECORDS.where(results.c.id.in_(batch))).all()
        yield rows


def merge(statistics: Statistics, name: str, into: str) -> tuple[str, str]:
    """Count one player's matches, past and future, for another. Gives both as they are shown."""
    with statistics.reading(EVERYTHING) as reading:
        gone, shown = _player(reading, name)
        kept, kept_shown = _player(reading, into)
    with _changing_merges(statistics) as names:
        if names.key(gone) == names.key(kept) or names.key(gone) != who_key(gone):
            raise KibitzError(
                _(
                    "{name} and {other} are one player already.",
                    name=quoted(name),
                    other=quoted(into),
                )
            )
        names.merged[gone] = kept
    return shown, kept_shown


def _player(reading: Reading, name: str) -> tuple[Who, str]:
    key = player_meant(reading, name)
    shown = reading.players[key]
    spelt = shown.removesuffix(reading.roster.tags.get(key, ""))
    return key if kind_of(key) == PERSON else who_is(kind_of(key), spelt), shown


def unmerge(statistics: Statistics, name: str) -> tuple[str, str]:
    with _changing_merges(statistics) as names:
        found = called(name, [(who, names.own_name(who)) for who in sorted(names.merged)])
        if not found:
            raise KibitzError(_("{name} is not merged into another name.", name=quoted(name)))
        if len(found) > 1:
            tagged = [with_tag(who, names.own_name(who)) for who in found]
            raise KibitzError(_("Several of this name are merged: {names}.", names=tagged))
        return names.own_name(found[0]), names.own_name(names.merged.pop(found[0]))


@contextmanager
def _changing_merges(statistics: Statistics) -> Iterator[Names]:
    with database_errors(), statistics.engine.begin() as connection:
        start_over(connection)
        names = read_names(connection)
        yield names
        connection.execute(merges.delete())
        rows = [{"name": name, "kept": kept} for name, kept in names.merged.items()]
        insert(connection, merges, rows)
    statistics.catch_up()
