"""The ways by which a result comes into the store."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec
import sqlalchemy as sa

from kibitz.core.errors import KibitzError
from kibitz.core.match import Match
from kibitz.core.record import from_record
from kibitz.core.text import _
from kibitz.local import inbox, shelf
from kibitz.matches.outcome import Outcome, outcome_of, people_in, player_key, record_text
from kibitz.matches.stamps import played_at, stamp_end
from kibitz.stats.letters import read_letter
from kibitz.stats.losses import Loss
from kibitz.store.results import ResultRow, add_results, upsert
from kibitz.store.schema import ledger, matches, results, reviews

TABLE, IMPORT = "table", "import"
BATCH = 500
LETTERS = "*.result"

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
    return ResultRow(outcome["id"], outcome["game"], ended, source, text, players, record)


def result_of(match: Match, source: str) -> ResultRow | None:
    """None if no person played. A match that does not tell its time was played just now."""
    global _last_stamp
    if not match.over:
        raise KibitzError(_("This match is not finished."))
    if not people_in(match):
        return None
    if (ended := played_at(match)) is None:
        # Even where the clock is coarse, they must count in the order in which they came.
        _last_stamp = ended = max(round(time.time(), 6), round(_last_stamp + 1e-5, 6))
        stamp_end(match, ended)
    return row_of(outcome_of(match), ended, source, record_text(match))


def table_result(match: Match, table_id: str, number: int, public: bool) -> ResultRow | None:
    row = result_of(match, TABLE)
    return row and row._replace(record=None, table_id=table_id, match_number=number, public=public)


def add(engine: sa.Engine, rows: Sequence[ResultRow]) -> int:
    """How many of them were new."""
    # Writers that take their rows in one order cannot wait for each other in a circle.
    new, taken = dict(sorted({row.id: row for row in reversed(rows)}.items())), None
    while True:
        query = sa.select(results.c.id).where(results.c.id.in_(new))
        try:
            with engine.execution_options(exclusive=True).begin() as connection:
                before, taken = taken, set(connection.scalars(query))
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


def drain_inbox(engine: sa.Engine, folder: Path) -> None:
    """A letter goes only once it is stored. One that cannot be read stays."""
    for paths in batches(folder.glob(LETTERS)):
        rows, losses, read = [], [], []
        for path in paths:
            if (letter := read_letter(path)) is None:
                continue
            if isinstance(letter, list):
                losses += letter
            else:
                rows.append(row_of(*letter))
            read.append(path)
        if rows:
            add(engine, rows)
        add_losses(engine, losses)
        for path in read:
            with suppress(OSError):
                path.unlink()


def read_shelf_once(engine: sa.Engine) -> None:
    """The matches that were finished in the terminal before this database had statistics."""
    if _is_done(engine, ledger.c.shelf_read):
        return
    found = (result_of(match, inbox.TERMINAL) for _path, match in shelf.matches_on(shelf.FINISHED))
    for rows in batches(filter(None, found)):
        add(engine, rows)
    _note_done(engine, ledger.c.shelf_read)


def read_tables_once(engine: sa.Engine) -> None:
    """The matches that were finished at tables before this database had statistics."""
    if _is_done(engine, ledger.c.tables_read):
        return
    query = sa.select(*matches.c["table_id", "number", "public", "record"]).execution_options(
        yield_per=BATCH  # Or PostgreSQL's driver would fetch all records at once.
    )
    with engine.begin() as connection:
        for batch in batches(connection.execute(query.where(matches.c.ended.is_not(None)))):
            rows = []
            for table_id, number, public, record in batch:
                with suppress(KibitzError):
                    match = from_record(json.loads(record))
                    rows.append(table_result(match, table_id, number, public))
            add(engine, list(filter(None, rows)))
    _note_done(engine, ledger.c.tables_read)


def _is_done(engine: sa.Engine, chore: sa.ColumnElement[bool]) -> bool:
    with engine.begin() as connection:
        return bool(connection.scalar(sa.select(chore)))


def _note_done(engine: sa.Engine, chore: sa.ColumnElement[bool]) -> None:
    with engine.begin() as connection:
        connection.execute(ledger.update().values({chore: True}))
