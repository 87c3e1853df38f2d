"""This server's entry among those that run: its heartbeat, and who is at its tables."""

import asyncio
import secrets
import time
from contextlib import suppress

import sqlalchemy as sa

from kibitz.store.access import Access
from kibitz.store.changes import StoreError
from kibitz.store.results import insert
from kibitz.store.schema import servers, visits
from kibitz.store.signals import VISITS_CHANGED, is_shared, signal

# A nearly full disk may take a heartbeat but not a move, so recovery is tested with more.
BALLAST_BYTES = 65_536
FRESH_SECONDS = 0.25
RETIRED = 0.0

_DATABASE_TIME = sa.cast(sa.extract("epoch", sa.func.clock_timestamp()), sa.Double)


class Fleet:
    def __init__(self, access: Access) -> None:
        self.shared = is_shared(access.engine)
        self.own_id = secrets.token_hex(6) if self.shared else "alone"
        self.has_news = asyncio.Event()
        self._access = access
        self._visits: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._lock = asyncio.Lock()
        self._reported_at = float("-inf")

    def note_visit(self, table_id: str, presence: str | None) -> None:
        """The next report stores it. None takes it away."""
        if self._visits.get(table_id) == presence:
            return
        if presence is None:
            del self._visits[table_id]
        else:
            self._visits[table_id] = presence
        self._unsaved.add(table_id)
        self.has_news.set()

    async def report(self) -> None:
        """Write the heartbeat and the changed visits. Only this ends an outage."""
        async with self._lock:
            await self._report()

    async def can_write(self) -> bool:
        """Tries it, unless that was done a moment ago."""
        asked = time.monotonic()
        async with self._lock:
            if asked - self._reported_at > FRESH_SECONDS:
                await self._report()
        return not self._access.failing

    async def reap(self, silent_seconds: float | None) -> list[str]:
        """Strike off the retired servers, and those silent for so long. Returns their tables."""
        before = RETIRED if silent_seconds is None else _DATABASE_TIME - silent_seconds

        def strike_off(connection: sa.Connection) -> list[str]:
            dead = sa.select(servers.c.id).where(servers.c.seen <= before)
            dead = dead.where(servers.c.id != self.own_id).with_for_update(skip_locked=True)
            if not connection.execute(servers.delete().where(servers.c.id.in_(dead))).rowcount:
                return []
            left = visits.delete().where(visits.c.server_id.not_in(sa.select(servers.c.id)))
            orphans = dict.fromkeys(connection.scalars(left.returning(visits.c.table_id)))
            signal(connection, self.own_id, dict.fromkeys(orphans, VISITS_CHANGED))
            return list(orphans)

        return await self._access.run(strike_off)

    async def retire(self) -> None:
        """Let the others take over at once."""
        farewell = servers.update().where(servers.c.id == self.own_id).values(seen=RETIRED)
        with suppress(StoreError):
            await self._access.run(lambda connection: connection.execute(farewell).rowcount)

    async def _report(self) -> None:
        self.has_news.clear()
        changed, self._unsaved = self._unsaved, set()
        news = {table_id: self._visits.get(table_id) for table_id in changed}
        testing = self._access.failing
        ballast = secrets.token_hex(BALLAST_BYTES // 2) if testing else ""
        try:
            known = await self._access.run(lambda link: self._write(link, news, ballast))
        except StoreError:
            self._unsaved |= changed
        else:
            if testing:
                self._access.note_recovery()
            if not known:  # The others took us for dead, and deleted our visits.
                self._unsaved.update(self._visits)
        self._reported_at = time.monotonic()

    def _write(self, connection: sa.Connection, news: dict[str, str | None], ballast: str) -> bool:
        signal(connection, self.own_id, dict.fromkeys(news, VISITS_CHANGED))
        beat = {"seen": _DATABASE_TIME if self.shared else time.time(), "ballast": ballast}
        ours = servers.update().where(servers.c.id == self.own_id).values(beat)
        known = connection.execute(ours).rowcount > 0
        if not known:
            connection.execute(servers.insert().values(id=self.own_id, **beat))
        if news:
            old = visits.delete().where(visits.c.server_id == self.own_id)
            connection.execute(old.where(among(visits.c.table_id, list(news))))
            rows = [
                {"table_id": table_id, "server_id": self.own_id, "presence": presence}
                for table_id, presence in news.items()
                if presence
            ]
            insert(connection, visits, rows)
        return known


def among(column: sa.ColumnElement[str], ids: list[str]) -> sa.ColumnElement[bool]:
    """As one array, since PostgreSQL takes only so many parameters."""
    return column == sa.any_(sa.literal(ids, sa.ARRAY(sa.Text)))
