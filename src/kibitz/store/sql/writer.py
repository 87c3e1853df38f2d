"""Stores tables' changes. On a server one thread commits those of many tables together."""

import asyncio
import threading
import time
from contextlib import suppress
from itertools import compress
from queue import SimpleQueue

import sqlalchemy as sa

from kibitz.store.sql.access import PATIENCE_SECONDS, store_error
from kibitz.store.sql.changes import ChangedRows, OutageError, write
from kibitz.store.sql.schema import tables
from kibitz.store.sql.signals import signal
from kibitz.table.change import ConflictError

GATHER_SECONDS, MORE_FOR_A_TABLE, MOST_GATHER_SECONDS = 0.01, 0.001, 0.025
"""A commit costs as much as several moves, so a busier server makes fewer and larger ones."""

Job = tuple[ChangedRows, "asyncio.Future[None]"]


class Writer:
    """Commits each change at once, in the caller's thread."""

    def __init__(self, engine: sa.Engine, server_id: str) -> None:
        self._engine = engine
        self._server_id = server_id

    async def write(self, change: ChangedRows) -> None:
        """Returns once the change is on disk. Raises ConflictError or StoreError."""
        if error := self._commit([change])[0]:
            raise error

    def close(self) -> None:
        pass

    def _commit(self, changes: list[ChangedRows]) -> list[Exception | None]:
        if not changes:
            return []
        try:
            with self._engine.begin() as connection:
                versions = {change.table_id: change.version + 1 for change in changes}
                signal(connection, self._server_id, versions)
                write(connection, changes)
        except (ConflictError, sa.exc.IntegrityError):
            return [ConflictError()] if len(changes) == 1 else self._commit_the_timely(changes)
        except Exception as error:  # Whatever it is, those who wait must hear of it.
            if len(changes) == 1 or isinstance(store_error(error), OutageError):
                return [store_error(error) for _change in changes]
            return self._commit_singly(changes)
        return [None] * len(changes)

    def _commit_the_timely(self, changes: list[ChangedRows]) -> list[Exception | None]:
        ids = [change.table_id for change in changes]
        try:
            with self._engine.connect() as connection:
                query = sa.select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids))
                stored = {row.id: row.version for row in connection.execute(query)}
        except sa.exc.SQLAlchemyError as error:
            return [store_error(error) for _change in changes]
        timely = [stored.get(change.table_id, 0) == change.version for change in changes]
        if all(timely):
            return self._commit_singly(changes)
        outcomes = iter(self._commit(list(compress(changes, timely))))
        return [next(outcomes) if in_time else ConflictError() for in_time in timely]

    def _commit_singly(self, changes: list[ChangedRows]) -> list[Exception | None]:
        return [outcome for change in changes for outcome in self._commit([change])]


class GroupWriter(Writer):
    """Serves one event loop."""

    def __init__(self, engine: sa.Engine, server_id: str) -> None:
        super().__init__(engine, server_id)
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    async def write(self, change: ChangedRows) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._jobs.put((change, stored))
        await stored

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(PATIENCE_SECONDS)

    def _run(self) -> None:
        last_tables: set[str] = set()
        last_began = 0.0
        while first := self._jobs.get():
            # A table that is alone on the server has nobody to wait for.
            if last_tables != {first[0].table_id}:
                pause = GATHER_SECONDS + MORE_FOR_A_TABLE * len(last_tables)
                due = last_began + min(pause, MOST_GATHER_SECONDS)
                time.sleep(max(0.0, due - time.monotonic()))
            last_began = time.monotonic()
            waiting = [first, *(self._jobs.get() for _job in range(self._jobs.qsize()))]
            # Whoever gave up waiting was told that nothing happened.
            jobs = [job for job in waiting if job and not job[1].cancelled()]
            last_tables = {change.table_id for change, _stored in jobs}
            outcomes = self._commit([change for change, _stored in jobs])
            with suppress(RuntimeError):  # The loop has closed.
                first[1].get_loop().call_soon_threadsafe(_announce, jobs, outcomes)
            if None in waiting:
                return


def _announce(jobs: list[Job], outcomes: list[Exception | None]) -> None:
    for (_change, stored), error in zip(jobs, outcomes, strict=True):
        if stored.done():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
