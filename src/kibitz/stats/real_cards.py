"""The result of a score pad: unrated, with no record, and counted for those who claim a column."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.matches.outcome import ID_DIGITS, NOBODY, PERSON, Outcome, SeatOutcome, who_is
from kibitz.stats import deleting
from kibitz.stats.intake import REAL_CARDS, row_of
from kibitz.store.sql.results import PERSONAL, add_results
from kibitz.store.sql.schema import deleted, results
from kibitz.table.state import profile_key


class Column(NamedTuple):
    name: str
    score: int
    rank: int
    profile_id: str | None = None
    measures: Mapping[str, tuple[int, int | None]] = {}
    breakdowns: Mapping[str, list[tuple[int, int, int]]] = {}


def count(
    connection: sa.Connection,
    pad_id: str,
    game: str,
    ended: float,
    seats: Sequence[Column],
    keeper: str,
    imported: bool = False,
) -> None:
    """It replaces the pad's earlier result. One that the owner deleted stays deleted."""
    key = _result_id(pad_id)
    columns = [_seat_of(column) for column in seats]
    outcome = Outcome(id=key, game=game, assisted=False, seats=columns, real_cards=True)
    claims = {profile_key(one.profile_id): at for at, one in enumerate(seats) if one.profile_id}
    row = row_of(outcome, ended, PERSONAL if imported else REAL_CARDS)
    row = row.seen_by({profile_key(keeper): None, **claims})
    same = sa.select(results.c.id).filter_by(id=key, outcome=row.outcome, ended=ended)
    if not connection.scalar(same.union(sa.select(deleted.c.id).filter_by(id=key))):
        uncount(connection, pad_id)
        add_results(connection, [row])


def uncount(connection: sa.Connection, pad_id: str) -> None:
    if connection.scalar(sa.select(results.c.id).filter_by(id=_result_id(pad_id))):
        deleting.remove(connection, _result_id(pad_id))


def _result_id(pad_id: str) -> str:
    """It does not give away the pad's own id, which is its link."""
    return sha256(f"pad {pad_id}".encode()).hexdigest()[:ID_DIGITS]


def _seat_of(column: Column) -> SeatOutcome:
    seat = SeatOutcome(name=column.name, score=column.score, rank=column.rank)
    seat["who"] = who_is(PERSON, column.profile_id) if column.profile_id else NOBODY
    seat["measures"], seat["breakdowns"] = dict(column.measures), dict(column.breakdowns)
    return seat
