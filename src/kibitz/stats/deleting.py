"""Takes a match out of the statistics. Its id is kept, so that it does not come in again."""

from typing import Any

import sqlalchemy as sa

from kibitz.stats.counting import start_over
from kibitz.store.sql.results import upsert
from kibitz.store.sql.schema import (
    deleted,
    matches,
    records,
    results,
    reviews,
    seats,
    sitters,
    tables,
)


def delete(engine: sa.Engine, match_id: str) -> None:
    with engine.begin() as connection:
        bar(connection, match_id)
    drop_records(engine)


def bar(connection: sa.Connection, match_id: str) -> None:
    for place in remove(connection, match_id):
        upsert(connection, deleted, [{"id": match_id, **place}])


def remove(connection: sa.Connection, match_id: str) -> list[dict[str, Any]]:
    """It may come in again. Gives its table and number, if it was there."""
    start_over(connection)
    gone, places = results.delete().where(results.c.id == match_id), []
    for row in connection.execute(gone.returning(*results.c)).all():
        places.append({"table_id": row.table_id, "match_number": row.match_number})
        connection.execute(sitters.delete().filter_by(**places[-1]))
        # Another match of its line may have to count now.
        connection.execute(results.update().filter_by(line=row.line).values(counted=False))
    for table in (records, seats, reviews):
        connection.execute(table.delete().filter_by(result_id=match_id))
    return places


def drop_records(engine: sa.Engine) -> None:
    """A table needs its matches as long as it lasts. After that, a deleted one's record goes."""
    due = sa.select(*deleted.c).where(
        deleted.c.table_id.is_not(None), ~sa.exists().where(tables.c.id == deleted.c.table_id)
    )
    with engine.begin() as connection:
        rows = connection.execute(due).all()
    for match_id, table_id, number in rows:
        with engine.begin() as connection:
            connection.execute(matches.delete().filter_by(table_id=table_id, number=number))
            connection.execute(deleted.update().filter_by(id=match_id).values(table_id=None))
