"""The ways by which a result comes into the store."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.held_files import discard
from kibitz.base.text import _
from kibitz.core.match import Match, notes_of
from kibitz.core.record import to_record
from kibitz.matches.loss import Loss
from kibitz.matches.origin import line_of, released_start
from kibitz.matches.outcome import (
    PERSON,
    Outcome,
    as_guest,
    outcome_of,
    people_in,
    record_text,
    who_in,
    who_is,
    who_key,
)
from kibitz.matches.stamps import played_at, stamp_end
from kibitz.stats.amending import amend
from kibitz.stats.counting import start_over
from kibitz.stats.inbox_files import read_inbox_file
from kibitz.store.files import inbox, saved_games
from kibitz.store.sql.database import begin_writing
from kibitz.store.sql.results import ResultRow, add_results, rewrite, upsert
from kibitz.store.sql.schema import deleted, ledger, matches, records, results, reviews
from kibitz.table.state import profile_of

TABLE, IMPORT, REAL_CARDS = "table", "import", "real_cards"
BATCH = 500

RECORDS = (
    sa.select(
        *results.c["id", "game", "ended"],
        sa.func.coalesce(records.c.record, matches.c.record).label("record"),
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
    key, text = outcome["id"], msgspec.json.encode(outcome).decode()
    return ResultRow(key, outcome["game"], ended, source, text, _players(outcome), key, record)


def with_outcome(row: ResultRow, outcome: Outcome) -> ResultRow:
    return row._replace(outcome=msgspec.json.encode(outcome).decode(), players=_players(outcome))


def _players(outcome: Outcome) -> dict[int, str]:
    return {at: who_key(who) for at, who in enumerate(map(who_in, outcome["seats"])) if who}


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


def result_of_file(match: Match, source: str) -> ResultRow | None:
    """One that 0.1.0 may have played on from another is left to `amend_earlier_results`."""
    row = result_of(match, source)
    may_be_copy = notes_of(match).get("assisted") and released_start(to_record(match))
    return row._replace(line=None) if row and may_be_copy else row


def _next_stamp() -> float:
    """Even where the clock is coarse, matches must count in the order in which they came."""
    global _last_stamp
    _last_stamp = max(round(time.time(), 6), round(_last_stamp + 1e-5, 6))
    return _last_stamp


def table_result(
    match: Match, table_id: str, number: int, public: bool, sitters: Mapping[int, str]
) -> ResultRow | None:
    """`sitters` has by seat a token's hash or a profile's key."""
    if (row := result_of(match, TABLE)) is None:
        return None
    row = seated(row, sitters)
    return row._replace(record=None, table_id=table_id, match_number=number, public=public)


def seated(row: ResultRow, sitters: Mapping[int, str]) -> ResultRow:
    """The people in its other seats are guests."""
    outcome = msgspec.json.decode(row.outcome)
    _seat_at_table(outcome, sitters)
    return with_outcome(row, outcome)._replace(sitters={key: at for at, key in sitters.items()})


def _seat_at_table(outcome: Outcome, sitters: Mapping[int, str]) -> None:
    for number, seat in enumerate(outcome["seats"]):
        if "bot" not in seat:
            profile_id = profile_of(sitters.get(number, ""))
            seat["who"] = who_is(PERSON, profile_id) if profile_id else as_guest(seat)


def add(engine: sa.Engine, rows: Sequence[ResultRow]) -> int:
    """How many of them were new. One that was deleted is not."""
    # Writers that take their rows in one order cannot wait for each other in a circle.
    new, taken = dict(sorted({row.id: row for row in reversed(rows)}.items())), None
    while True:
        query = sa.select(results.c.id).where(results.c.id.in_(new))
        gone = sa.select(deleted.c.id).where(deleted.c.id.in_(new))
        try:
            with begin_writing(engine) as connection:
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
                seats = waiting.outcome["seats"]
                if waiting.outcome["assisted"] and not any("assisted" in one for one in seats):
                    rows.append(row_of(*waiting)._replace(line=None))  # Perhaps a copy of 0.1.0.
                else:
                    amend(waiting.outcome, record)
                    rows.append(in_line(row_of(*waiting), record))
            read.append(path)
        if rows:
            add(engine, rows)
        add_losses(engine, losses)
        for path in read:
            discard(path)
    return unread


def amend_earlier_results(engine: sa.Engine) -> None:
    query = RECORDS.add_columns(*results.c["outcome", "source", "table_id", "match_number"])
    originals = cache(partial(_originals, engine))
    query = query.where(results.c.line.is_(None)).limit(BATCH)
    still_due = sa.select(results.c.id).where(results.c.line.is_(None))
    change = results.update().where(results.c.id == sa.bindparam("key"))
    while True:
        with engine.begin() as connection:
            found = connection.execute(query).all()
        if not found:
            return
        rows = []
        for key, _game, ended, text, stored, source, table_id, number in found:
            outcome, record = msgspec.json.decode(stored), json.loads(text or "{}")
            if record.get("assisted") and (start := released_start(record)):
                first, origin = originals().get(start, (key, None))
                if first != key and origin:
                    record["origin"] = origin
                    _store_record(engine, record, key, table_id, number)
            amend(outcome, record)
            if source == TABLE:
                _seat_at_table(outcome, {})
            rows.append(in_line(row_of(outcome, ended, source), record))
        with engine.begin() as connection:
            start_over(connection)
            # Another may have amended them meanwhile, and a person may have claimed a seat since.
            due = set(connection.scalars(still_due.where(results.c.id.in_(r.id for r in rows))))
            if rows := [row for row in rows if row.id in due]:
                rewrite(connection, rows)
                lines = [{"key": row.id, "line": row.line, "copied": row.copied} for row in rows]
                connection.execute(change.values(counted=False), lines)


def _originals(engine: sa.Engine) -> dict[str, tuple[str, object]]:
    """By `released_start`, the ids of the first such match in the store and in its record."""
    found = {}
    with engine.begin() as connection:
        for row in connection.execute(RECORDS.order_by(results.c.ended.desc(), results.c.id)):
            if start := released_start(record := json.loads(row.record or "{}")):
                found[start] = row.id, record.get("id")
    return found


def _store_record(
    engine: sa.Engine, record: dict[str, Any], key: str, table_id: str | None, number: int | None
) -> None:
    text = json.dumps(record, separators=(",", ":"))
    at_table = matches.update().filter_by(table_id=table_id, number=number)
    with engine.begin() as connection:
        for change in at_table, records.update().filter_by(result_id=key):
            connection.execute(change.values(record=text))


def read_saved_games_once(engine: sa.Engine) -> None:
    """The matches that were finished in the terminal before this database had statistics."""
    with engine.begin() as connection:
        done = connection.scalar(sa.select(ledger.c.shelf_read))
    if not done:
        read_saved_games(engine)


def read_saved_games(engine: sa.Engine) -> None:
    found = (
        result_of_file(match, inbox.TERMINAL)
        for _path, match in saved_games.matches_in(saved_games.FINISHED)
    )
    for rows in batches(filter(None, found)):
        add(engine, rows)
    with engine.begin() as connection:
        connection.execute(ledger.update().values(shelf_read=True))
