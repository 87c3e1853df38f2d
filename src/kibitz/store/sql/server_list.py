"""This server's entry among those that run: its heartbeat, and who is at its tables."""

import asyncio
import secrets
import time
from contextlib import suppress

import sqlalchemy as sa

from kibitz.store.sql.access import Access
from kibitz.store.sql.results import insert
from kibitz.store.sql.schema import servers, visits
from kibitz.store.sql.signals import VISITS_CHANGED, is_shared, signal
from kibitz.table.change import StoreError

# A nearly full disk may take a heartbeat but not a move, so recovery is tested with more.
BALLAST_BYTES = 65_536
FRESH_SECONDS = 0.25
RETIRED = 0.0

_DATABASE_TIME = sa.cast(sa.extract("epoch", sa.func.clock_timestamp()), sa.Double)


class ServerList:
    def __init__(self, access: Access) -> None:
        self.shared = is_shared(access.engine)
        self.own_id = secrets.token_hex(6) if self.shared else "alone"
        self.has_news = asyncio.Event()
        self._access = access
        self._visits: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._struck_off = False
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

    async def dead(self, silent_seconds: float | None) -> dict[str, list[str]]:
        """The retired servers and those silent for so long, each with its tables."""
        query = sa.select(servers.c.id, visits.c.table_id).where(self._is_dead(silent_seconds))
        query = query.outerjoin_from(servers, visits, visits.c.server_id == servers.c.id)
        found: dict[str, list[str]] = {}
        for server_id, table_id in await self._access.run(lambda link: link.execute(query).all()):
            found.setdefault(server_id, []).extend([table_id] if table_id else [])
        return found

    async def strike_off(self, server_id: str, silent_seconds: float | None) -> None:
        """Unless it has come back to life."""

        def delete(connection: sa.Connection) -> None:
            signal(connection, self.own_id, {})
            dead = sa.select(servers.c.id).with_for_update(skip_locked=True)
            dead = dead.where(servers.c.id == server_id, self._is_dead(silent_seconds))
            if connection.execute(servers.delete().where(servers.c.id.in_(dead))).rowcount:
                left = visits.delete().where(visits.c.server_id == server_id)
                ids = connection.scalars(left.returning(visits.c.table_id))
                signal(connection, self.own_id, dict.fromkeys(ids, VISITS_CHANGED))

        await self._access.run(delete)

    async def retire(self) -> None:
        """Let the others take over at once."""
        retiring = servers.update().where(servers.c.id == self.own_id).values(seen=RETIRED)
        with suppress(StoreError):
            await self._access.run_now(lambda connection: connection.execute(retiring).rowcount)

    def _is_dead(self, silent_seconds: float | None) -> sa.ColumnElement[bool]:
        before = RETIRED if silent_seconds is None else _DATABASE_TIME - silent_seconds
        return sa.and_(servers.c.seen <= before, servers.c.id != self.own_id)

    async def _report(self) -> None:
        self.has_news.clear()
        changed, self._unsaved = self._unsaved, set()
        news = {table_id: self._visits.get(table_id) for table_id in changed}
        testing = self._access.failing
        ballast = secrets.token_hex(BALLAST_BYTES // 2) if testing else ""
        try:
            await self._access.run_now(lambda link: self._write(link, news, ballast))
        except StoreError:
            self._unsaved |= changed
        else:
            if testing:
                self._access.note_recovery()
            if self._struck_off:  # The others took us for dead, and deleted our visits.
                self._struck_off = False
                self._unsaved.update(self._visits)
        self._reported_at = time.monotonic()

    def _write(self, connection: sa.Connection, news: dict[str, str | None], ballast: str) -> None:
        signal(connection, self.own_id, dict.fromkeys(news, VISITS_CHANGED))
        beat = {"seen": _DATABASE_TIME if self.shared else time.time(), "ballast": ballast}
        ours = servers.update().where(servers.c.id == self.own_id).values(beat)
        if not connection.execute(ours).rowcount:
            self._struck_off = True  # Noted here, as a commit can succeed and seem to fail.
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


def among(column: sa.ColumnElement[str], ids: list[str]) -> sa.ColumnElement[bool]:
    """As one array, since PostgreSQL takes only so many parameters."""
    return column == sa.any_(sa.literal(ids, sa.ARRAY(sa.Text)))
