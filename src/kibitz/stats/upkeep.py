"""What the owner of the statistics may do to them: merge names, and rebuild."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _, quoted
from kibitz.core.record import from_record
from kibitz.matches.outcome import outcome_of, player_key
from kibitz.stats import intake
from kibitz.stats.counting import start_over
from kibitz.stats.intake import RECORDS
from kibitz.stats.queries import read_names
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics, database_errors, player_meant
from kibitz.store.sql.results import add_seats, insert
from kibitz.store.sql.schema import merges, results, seats

Watch = Callable[[int, int], object]
"""Is told how many of how many are done."""


@database_errors()
def rebuild(statistics: Statistics, voice: Voice, watch: Watch) -> tuple[int, Counter[str]]:
    """How many were derived anew, and by reason how many could not be and stay as they were."""
    statistics.gather()
    if statistics.is_at_home:
        intake.read_saved_games(statistics.engine)
    with statistics.engine.begin() as connection:
        ids = list(connection.scalars(sa.select(results.c.id)))
    count, kept = 0, Counter[str]()
    change = results.update().where(results.c.id == sa.bindparam("key"))
    for batch in all_records(statistics, watch, ids):
        rows = []
        for match_id, _game, ended, record in batch:
            try:
                outcome = outcome_of(from_record(json.loads(record)))
            except KibitzError as error:
                kept[voice(error.reason)] += 1
                continue
            outcome["id"] = match_id
            rows.append(intake.row_of(outcome, ended, ""))
        with statistics.engine.begin() as connection:
            start_over(connection)
            if rows:
                connection.execute(change, [{"key": r.id, "outcome": r.outcome} for r in rows])
            connection.execute(seats.delete().where(seats.c.result_id.in_([r.id for r in rows])))
            add_seats(connection, rows)
        count += len(rows)
    statistics.catch_up()
    return count, kept


def all_records(
    statistics: Statistics, watch: Watch, ids: Sequence[str]
) -> Iterator[Sequence[Any]]:
    for number, batch in enumerate(intake.batches(ids)):
        watch(number * intake.BATCH, len(ids))
        with statistics.engine.begin() as connection:
            rows = connection.execute(RECORDS.where(results.c.id.in_(batch))).all()
        yield rows


def merge(statistics: Statistics, name: str, into: str) -> tuple[str, str]:
    """Count one name's matches, past and future, for another. Gives both as they are spelt."""
    with statistics.reading(EVERYTHING) as reading:
        gone, kept = (reading.players[player_meant(reading, one)] for one in (name, into))
    with _changing_merges(statistics) as merged:
        if gone == kept or player_key(kept) in map(player_key, merged):
            raise KibitzError(
                _(
                    "{name} and {other} are one player already.",
                    name=quoted(name),
                    other=quoted(into),
                )
            )
        merged[gone] = kept
    return gone, kept


def unmerge(statistics: Statistics, name: str) -> tuple[str, str]:
    with _changing_merges(statistics) as merged:
        for gone in merged:
            if player_key(gone) == player_key(name):
                return gone, merged.pop(gone)
        raise KibitzError(_("{name} is not merged into another name.", name=quoted(name)))


@contextmanager
def _changing_merges(statistics: Statistics) -> Iterator[dict[str, str]]:
    with database_errors(), statistics.engine.begin() as connection:
        start_over(connection)
        merged = read_names(connection).merged
        yield merged
        connection.execute(merges.delete())
        insert(connection, merges, [{"name": name, "kept": kept} for name, kept in merged.items()])
    statistics.catch_up()
