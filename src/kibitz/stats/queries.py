"""Reads what the counting works on: results and merged names."""

from functools import partial

import msgspec
import sqlalchemy as sa

from kibitz.ratings.names import Names
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.store.sql.schema import merges, results, seats

ENTRIES = sa.select(*results.c["ended", "id", "game", "public", "outcome", "repeated"])
"""Its rows make an `Entry`."""


def read_names(connection: sa.Connection, scope: Scope = EVERYTHING) -> Names:
    """They show no name from a match that is out of the scope."""
    names = Names({row.name: row.kept for row in connection.execute(merges.select())})
    if not scope.everything:
        names.restrict(partial(_spelling_in, connection, scope))
    return names


def _spelling_in(connection: sa.Connection, scope: Scope, key: str) -> str | None:
    """As the earliest match of the scope has the name."""
    query = sa.select(seats.c.seat, results.c.outcome).where(seats.c.player == key, scope.visible())
    query = query.join_from(seats, results, results.c.id == seats.c.result_id)
    row = connection.execute(query.order_by(seats.c.ended, seats.c.result_id).limit(1)).first()
    return str(msgspec.json.decode(row.outcome)["seats"][row.seat]["name"]) if row else None
