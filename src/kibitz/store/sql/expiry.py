"""Deletes tables that nobody uses any more.

The computer's clock can jump by years, so it alone never ends a match in play. Such a table goes
once this process has itself seen it lie unchanged for long enough, or when its room is needed.
"""

import time
from collections.abc import Collection

import sqlalchemy as sa

from kibitz.store.sql.schema import matches, moves, tables

MOST_AT_ONCE = 5_000
"""A statement takes only so many parameters. The rest go the next time."""

Version = tuple[str, int]
"""A table's id and its version."""

_UNFINISHED_MATCH = sa.exists().where(matches.c.table_id == tables.c.id, matches.c.ended.is_(None))
_TABLES = sa.select(
    *tables.c["id", "version", "touched"],
    sa.and_(tables.c.finished == sa.false(), _UNFINISHED_MATCH).label("in_play"),
)


class Expiry:
    def __init__(self) -> None:
        self._first_seen: dict[Version, float] = {}
        """By a clock that cannot be set."""

    def expired(self, link: sa.Connection, idle: float, in_use: Collection[str]) -> list[Version]:
        rows, now = link.execute(_TABLES).all(), time.monotonic()
        versions = [(row.id, row.version) for row in rows]
        self._first_seen = {version: self._first_seen.get(version, now) for version in versions}
        return [
            version
            for version, row in zip(versions, rows, strict=True)
            if now - self._first_seen[version] > idle
            or (time.time() - row.touched > idle and not row.in_play and row.id not in in_use)
        ][:MOST_AT_ONCE]


def longest_left(link: sa.Connection, idle: float, in_use: Collection[str]) -> list[Version]:
    """The one unfinished table that has been idle longest, if any has been for so long."""
    left = _TABLES.where(tables.c.finished == sa.false(), tables.c.touched < time.time() - idle)
    rows = link.execute(left.order_by(tables.c.touched).limit(len(in_use) + 1)).all()
    return [(row.id, row.version) for row in rows if row.id not in in_use][:1]


def delete(link: sa.Connection, versions: list[Version]) -> list[str]:
    """The ids of those that went. One that has changed meanwhile stays."""
    unchanged = tables.delete().where(sa.tuple_(tables.c.id, tables.c.version).in_(versions))
    gone = list(link.scalars(unchanged.returning(tables.c.id)))
    link.execute(moves.delete().where(moves.c.table_id.in_(gone)))
    link.execute(matches.delete().where(matches.c.table_id.in_(gone), matches.c.ended.is_(None)))
    return gone
