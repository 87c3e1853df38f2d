"""The ways by which a result comes into the store."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.match import Match
from kibitz.core.record import to_record
from kibitz.matches.loss import Loss
from kibitz.matches.origin import line_of
from kibitz.matches.outcome import Outcome, outcome_of, people_in, player_key, record_text
from kibitz.matches.stamps import played_at, stamp_end
from kibitz.stats.amending import amend
from kibitz.stats.counting import start_over
from kibitz.stats.inbox_files import read_inbox_file
from kibitz.store.files import inbox, saved_games
from kibitz.store.sql.results import ResultRow, add_results, upsert
from kibitz.store.sql.schema import deleted, ledger, matches, records, results, reviews

TABLE, IMPORT = "table", "import"
BATCH = 500

RECORDS = (
    sa.select(
        *results.c["id", "game", "ended"], sa.func.coalesce(records.c.record, matches.c.record)
    )
    .outerjoin_from(results, records, records.c.result_id == results.c.id)
    .outerjoin(
        matches,
        (matches.c.table_id == results.c.table_id) & (matches.c.number == results.c.match_number),
    )
)

Item = TypeVar("Item")

_last_stamp = 0.0


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(islice(waiting, BATCH)):
        yield batch


def row_of(outcome: Outcome, ended: float, source: str, record: str | None = None) -> ResultRow:
    seats = enumerate(outcome["seats"])
    players = {number: player_key(seat["name"]) for number, seat in seats if "bot" not in seat}
    text = msgspec.json.encode(outcome).decode()
    key = outcome["id"]
    return ResultRow(key, outcome["game"], ended, source, text, players, key, record)


def in_line(row: ResultRow, record: dict[str, Any]) -> ResultRow:
    return row._replace(line=line_of(record, row.id), copied=bool(record.get("origin")))


def result_of(match: Match, source: str, ended: float | None = None) -> ResultRow | None:
    """None if no person played. Only an import is refused for its time, as it can be mended."""
    if not match.over:
        raise KibitzError(_("This match is not finished."))
    if not people_in(match):
        return None
    try:
        ended = ended or played_at(match)
    except KibitzError:
        if source == IMPORT:
            raise
    # In ISO 8601, the record means the same time on every computer.
    ended = stamp_end(match, ended or _next_stamp())
    return in_line(row_of(outcome_of(match), ended, source, record_text(match)), to_record(match))


def _next_stamp() -> float:
    """Even where the clock is coarse, matches must count in the order in which they came."""
    global _last_stamp
    _last_stamp = max(round(time.time(), 6), round(_last_stamp + 1e-5, 6))
    return _last_stamp


def table_result(
    match: Match, table_id: str, number: int, public: bool, sitters: Mapping[int, str]
) -> ResultRow | None:
    row = result_of(match, TABLE)
    row = row and row._replace(record=None, table_id=table_id, match_number=number, public=public)
    return row and row._replace(token_hashes=list(sitters.values()))


def add(engine: sa.Engine, rows: Sequence[ResultRow]) -> int:
    """How many of them were new. One that was deleted is not."""
    # Writers that take their rows in one order cannot wait for each other in a circle.
    new, taken = dict(sorted({row.id: row for row in reversed(rows)}.items())), None
    while True:
        query = sa.select(results.c.id).where(results.c.id.in_(new))
        gone = sa.select(deleted.c.id).where(deleted.c.id.in_(new))
        try:
            with engine.execution_options(exclusive=True).begin() as connection:
                before, taken = taken, set(connection.scalars(query.union(gone)))
                add_results(connection, [row for key, row in new.items() if key not in taken])
            return len(new) - len(taken)
        except sa.exc.IntegrityError:
            if before == taken:  # So it was not that another writer came first.
                raise


def add_losses(engine: sa.Engine, losses: Sequence[Loss]) -> None:
    """A seat's later review replaces its earlier one."""
    latest = {(one.result_id, one.seat): one for one in losses if math.isfinite(one.loss)}
    if latest:
        with engine.begin() as connection:
            upsert(connection, reviews, [one._asdict() for one in sorted(latest.values())])


def drain_inbox(engine: sa.Engine, folder: Path) -> list[Path]:
    """A file goes only once it is stored. Gives those that cannot be read, which stay."""
    unread = []
    for paths in batches(folder.glob(inbox.PATTERN)):
        rows, losses, read = [], [], []
        for path in paths:
            if (waiting := read_inbox_file(path)) is None:
                unread += [path] * path.exists()  # Or another reader has just stored it.
                continue
            if isinstance(waiting, list):
                losses += waiting
            else:
                record = json.loads(waiting.record)
                amend(waiting.outcome, record)
                rows.append(in_line(row_of(*waiting), record))
            read.append(path)
        if rows:
            add(engine, rows)
        add_losses(engine, losses)
        for path in read:
            with suppress(OSError):
                path.unlink()
    return unread


def amend_earlier_results(engine: sa.Engine) -> None:
    query = RECORDS.add_columns(results.c.outcome).where(results.c.line.is_(None)).limit(BATCH)
    change = results.update().where(results.c.id == sa.bindparam("key"))
    while True:
        with engine.begin() as connection:
            found = connection.execute(query).all()
        if not found:
            return
        changes = []
        for key, _game, ended, text, stored in found:
            outcome, record = msgspec.json.decode(stored), json.loads(text or "{}")
            amend(outcome, record)
            row = in_line(row_of(outcome, ended, ""), record)
            changes.append(
                {"key": key, "outcome": row.outcome, "line": row.line, "copied": row.copied}
            )
        with engine.begin() as connection:
            start_over(connection)
            connection.execute(change.values(counted=False), changes)


def read_saved_games_once(engine: sa.Engine) -> None:
    """The matches that were finished in the terminal before this database had statistics."""
    with engine.begin() as connection:
        done = connection.scalar(sa.select(ledger.c.shelf_read))
    if not done:
        read_saved_games(engine)


def read_saved_games(engine: sa.Engine) -> None:
    found = (
        result_of(match, inbox.TERMINAL)
        for _path, match in saved_games.matches_in(saved_games.FINISHED)
    )
    for rows in batches(filter(None, found)):
        add(engine, rows)
    with engine.begin() as connection:
        connection.execute(ledger.update().values(shelf_read=True))
