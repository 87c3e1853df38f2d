"""Reads what the counting works on: results, merges and people's names."""

from functools import partial

import msgspec
import sqlalchemy as sa

from kibitz.matches.outcome import PERSON, Who, kind_of, name_of, who_in, who_is
from kibitz.ratings.names import Names, Person
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.store.sql.results import PERSONAL
from kibitz.store.sql.schema import merges, profiles, results, seats, sitters

_COLUMNS = [
    *results.c["ended", "id", "game", "public", "outcome", "repeated"],
    (results.c.source == PERSONAL).label("personal"),
]
ENTRIES = sa.select(*_COLUMNS)
"""Its rows make an `Entry`."""
SAT_IN = sa.select(results.c.id).join_from(
    sitters,
    results,
    (results.c.table_id == sitters.c.table_id) & (results.c.match_number == sitters.c.match_number),
)
"""A row for each sitter of each result."""


def read_names(connection: sa.Connection, scope: Scope = EVERYTHING) -> Names:
    """They show no name from a match that is out of the scope."""
    merged = {row.name: row.kept for row in connection.execute(merges.select())}
    in_merges = [name_of(who) for who in [*merged, *merged.values()] if kind_of(who) == PERSON]
    has_played = sa.exists().where(seats.c.player == who_is(PERSON, "") + profiles.c.id)
    wanted = has_played | profiles.c.merged_into.is_not(None) | profiles.c.id.in_(in_merges)
    names = Names(merged, read_people(connection, wanted))
    if not scope.everything:
        names.restrict(partial(_spelling_in, connection, scope))
    return names


def read_people(connection: sa.Connection, wanted: sa.ColumnElement[bool]) -> dict[str, Person]:
    """By id, with those that they are merged into."""
    now = profiles.alias()
    is_now = now.c.id == sa.func.coalesce(profiles.c.merged_into, profiles.c.id)
    query = sa.select(profiles.c.id, now.c.id, now.c.name).join_from(profiles, now, is_now)
    found = {key: Person(*rest) for key, *rest in connection.execute(query.where(wanted))}
    return found | {person.id: person for person in found.values()}


def _spelling_in(connection: sa.Connection, scope: Scope, key: str) -> Who | None:
    """As the earliest match of the scope has the name."""
    query = sa.select(seats.c.seat, results.c.outcome).where(seats.c.player == key, scope.visible())
    query = query.join_from(seats, results, results.c.id == seats.c.result_id)
    row = connection.execute(query.order_by(seats.c.ended, seats.c.result_id).limit(1)).first()
    return who_in(msgspec.json.decode(row.outcome)["seats"][row.seat]) if row else None
