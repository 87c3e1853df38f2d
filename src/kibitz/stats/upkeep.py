"""What the owner of the statistics may do to them: import, export, merge and rebuild."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from kibitz.bots.user import is_users
from kibitz.core.errors import KibitzError
from kibitz.core.files import in_file, os_reason, write_text
from kibitz.core.match import notes_of
from kibitz.core.record import formatted, from_record, load
from kibitz.core.text import Text, Voice, _, quoted
from kibitz.local.sitting import read_seat
from kibitz.matches.outcome import outcome_of, player_key
from kibitz.stats import intake
from kibitz.stats.board import Names
from kibitz.stats.book import RECORDS, Book, database_errors, player_meant
from kibitz.stats.counting import start_over
from kibitz.stats.scope import EVERYTHING
from kibitz.store.results import ResultRow, add_seats, insert
from kibitz.store.schema import merges, results, seats

Watch = Callable[[int, int], object]
"""Is told how many of how many are done."""
Complain = Callable[[Text | str], object]


def _files_in(paths: Sequence[str], complain: Complain) -> list[str]:
    """The files themselves, and the JSON files in and below the folders."""

    def fail(error: OSError) -> None:
        complain(in_file(error.filename, os_reason(error)))

    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
            continue
        for folder, _below, names in sorted(os.walk(path, onerror=fail)):
            wanted = [name for name in names if name.lower().endswith(".json") and name[0] != "."]
            found += [os.path.join(folder, name) for name in sorted(wanted)]
    return found


@database_errors()
def import_files(
    book: Book, paths: Sequence[str], complain: Complain, watch: Watch
) -> dict[str, int]:
    counts = {"added": 0, "known": 0, "bots_only": 0, "failed": 0}

    def fail(reason: Text | str) -> None:
        counts["failed"] += 1
        complain(reason)

    @cache
    def doubt(kind: str) -> None:
        complain(
            _('{name} under "seats" is taken for a bot. A person is "human".', name=quoted(kind))
        )

    def rows() -> Iterator[ResultRow]:
        files = _files_in(paths, fail)
        for done, file in enumerate(files):
            watch(done, len(files))
            try:
                if row := _read_file(file, doubt):
                    yield row
                counts["known" if row else "bots_only"] += 1
            except KibitzError as error:
                fail(error.reason)

    book.gather()
    for batch in intake.batches(rows()):
        counts["added"] += intake.add(book.engine, batch)
    counts["known"] -= counts["added"]
    book.catch_up()
    return counts


def _read_file(file: str, doubt: Callable[[str], None]) -> ResultRow | None:
    match = load(file)
    for kind in notes_of(match).get("seats") or ():
        try:
            if kind.strip() and not is_users(kind):
                read_seat(kind)
        except KibitzError:
            doubt(kind)
    try:
        return intake.result_of(match, intake.IMPORT)
    except KibitzError as error:
        raise KibitzError(in_file(file, error.reason)) from None


@database_errors()
def export(book: Book, folder: str, watch: Watch) -> int:
    """Writes a file for each match, and says how many. The same match gets the same file."""
    book.gather()
    try:
        os.makedirs(folder, exist_ok=True)
    except (OSError, ValueError) as error:
        raise KibitzError(in_file(folder, os_reason(error))) from None
    count = 0
    for batch in _all_records(book, watch):
        for match_id, game, ended, record in batch:
            word = "".join(letter for letter in game if letter.isalnum() or letter == "-")
            name = f"{datetime.fromtimestamp(ended, UTC):%Y-%m-%d-%H%M}-{word}-{match_id}.json"
            path = os.path.join(folder, name)
            try:
                write_text(path, formatted(json.loads(record)))
            except KibitzError as error:
                raise KibitzError(in_file(path, error.reason)) from None
            count += 1
    return count


@database_errors()
def rebuild(book: Book, voice: Voice, watch: Watch) -> tuple[int, Counter[str]]:
    """How many were derived anew, and by reason how many could not be and stay as they were."""
    book.gather()
    count, kept = 0, Counter[str]()
    change = results.update().where(results.c.id == sa.bindparam("key"))
    for batch in _all_records(book, watch):
        rows = []
        for match_id, _game, ended, record in batch:
            try:
                outcome = outcome_of(from_record(json.loads(record)))
            except KibitzError as error:
                kept[voice(error.reason)] += 1
                continue
            outcome["id"] = match_id
            rows.append(intake.row_of(outcome, ended, ""))
        with book.engine.begin() as connection:
            start_over(connection)
            if rows:
                connection.execute(change, [{"key": r.id, "outcome": r.outcome} for r in rows])
            connection.execute(seats.delete().where(seats.c.result_id.in_([r.id for r in rows])))
            add_seats(connection, rows)
        count += len(rows)
    book.catch_up()
    return count, kept


def _all_records(book: Book, watch: Watch) -> Iterator[Sequence[Any]]:
    with book.engine.begin() as connection:
        ids = list(connection.scalars(sa.select(results.c.id)))
    for number, batch in enumerate(intake.batches(ids)):
        watch(number * intake.BATCH, len(ids))
        with book.engine.begin() as connection:
            rows = connection.execute(RECORDS.where(results.c.id.in_(batch))).all()
        yield rows


def merge(book: Book, name: str, into: str) -> tuple[str, str]:
    """Count one name's matches, past and future, for another. Gives both as they are spelt."""
    with book.reading(EVERYTHING) as reading:
        gone, kept = (reading.players[player_meant(reading, one)] for one in (name, into))
    with _changing_merges(book) as merged:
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


def unmerge(book: Book, name: str) -> tuple[str, str]:
    with _changing_merges(book) as merged:
        for gone in merged:
            if player_key(gone) == player_key(name):
                return gone, merged.pop(gone)
        raise KibitzError(_("{name} is not merged into another name.", name=quoted(name)))


@contextmanager
def _changing_merges(book: Book) -> Iterator[dict[str, str]]:
    with database_errors(), book.engine.begin() as connection:
        start_over(connection)
        merged = Names(connection).merged
        yield merged
        connection.execute(merges.delete())
        insert(connection, merges, [{"name": name, "kept": kept} for name, kept in merged.items()])
    book.catch_up()
