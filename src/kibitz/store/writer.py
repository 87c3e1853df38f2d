"""Group commit: one thread stores the changes of many tables in each transaction."""

import asyncio
import logging
import threading
import time
from queue import SimpleQueue

import sqlalchemy as sa

from kibitz.store.changes import Change, ConflictError, StoreError, write
from kibitz.store.database import cause

GATHER_SECONDS = 0.01

Job = tuple[Change, "asyncio.Future[None]"]

log = logging.getLogger(__name__)


class Writer:
    """Serves one event loop."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store", daemon=True)
        self._thread.start()

    async def write(self, change: Change) -> None:
        """Returns once the change is on disk. Raises ConflictError or StoreError."""
        stored = asyncio.get_running_loop().create_future()
        self._jobs.put((change, stored))
        await stored

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        last_tables: set[str] = set()
        last_began = 0.0
        while first := self._jobs.get():
            # A table that is alone on the server has nobody to wait for.
            if last_tables != {first[0].table_id}:
                time.sleep(max(0.0, last_began + GATHER_SECONDS - time.monotonic()))
            last_began = time.monotonic()
            waiting = [first, *(self._jobs.get() for _job in range(self._jobs.qsize()))]
            jobs = [job for job in waiting if job]
            last_tables = {change.table_id for change, _stored in jobs}
            outcomes = self._commit([change for change, _stored in jobs])
            first[1].get_loop().call_soon_threadsafe(_announce, jobs, outcomes)
            if None in waiting:
                return

    def _commit(self, changes: list[Change]) -> list[Exception | None]:
        try:
            with self._engine.begin() as connection:
                write(connection, changes)
        except (ConflictError, sa.exc.IntegrityError):
            if len(changes) == 1:
                return [ConflictError()]
            return [outcome for change in changes for outcome in self._commit([change])]
        except Exception as error:  # Whatever it is, those who wait must hear of it.
            log.error("The database took no changes: %s", cause(error))
            return [StoreError(cause(error)) for _change in changes]
        return [None] * len(changes)


def _announce(jobs: list[Job], outcomes: list[Exception | None]) -> None:
    for (_change, stored), error in zip(jobs, outcomes, strict=True):
        if stored.done():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
