"""Of the matches of one line only one counts: the original, or else the first copy to end."""

from itertools import groupby
from typing import Any

import sqlalchemy as sa

from kibitz.store.sql.schema import results


def wrong_flags(connection: sa.Connection) -> list[Any]:
    """The results whose `repeated` must be turned over, in the lines that have a new result."""
    new = results.alias()
    query = sa.select(*results.c["id", "repeated", "counted", "line"])
    query = query.where(
        results.c.line.in_(sa.select(new.c.line).where(new.c.counted == sa.false()))
    )
    rows = connection.execute(query.order_by(*results.c["line", "copied", "ended", "id"]))
    return [
        row
        for _line, members in groupby(rows, lambda row: row.line)
        for place, row in enumerate(members)
        if row.repeated != (place > 0)
    ]
