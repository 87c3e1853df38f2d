"""How an event loop waits for the database, and whether the database works."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa

from kibitz.store.sql.changes import OutageError
from kibitz.store.sql.database import cause
from kibitz.table.change import StoreError

PATIENCE_SECONDS = 8
THREADS = 4
MOST_ASKED_AT_ONCE = 64

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Access:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.failing = False
        self.recoveries = 0
        self._threads = ThreadPoolExecutor(THREADS, "store")
        self._places = asyncio.Semaphore(MOST_ASKED_AT_ONCE)
        self._failures = 0

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[sa.Connection], Result]) -> Result:
        """In one transaction. Raises StoreError.

        Patience runs only from its turn on, or a long queue would look like an outage.
        """
        failures = self._failures
        async with self._places:
            if self._failures != failures:
                raise OutageError("it failed while this request waited")
            return await self.run_now(work)

    async def run_now(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Ahead of the queue."""

        def in_transaction() -> Result:
            try:
                with self.engine.begin() as connection:
                    return work(connection)
            except sa.exc.SQLAlchemyError as error:
                raise store_error(error) from None

        loop = asyncio.get_running_loop()
        return await self.wait(loop.run_in_executor(self._threads, in_transaction))

    async def wait(self, answer: Awaitable[Result]) -> Result:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await answer
        except (TimeoutError, OutageError) as error:
            reason = str(error) or f"no answer in {PATIENCE_SECONDS} seconds"
            if not self.failing:
                log.error("The database has failed: %s", reason)
            self.failing = True
            self._failures += 1
            raise OutageError(reason) from None
        except StoreError as error:
            log.error("The database refused a request: %s", error)
            raise

    def note_recovery(self) -> None:
        if self.failing:
            log.warning("The database works again.")
            self.recoveries += 1
        self.failing = False


def store_error(error: Exception) -> StoreError:
    ours = not isinstance(error, sa.exc.SQLAlchemyError)
    refused = isinstance(error, sa.exc.DataError | sa.exc.IntegrityError)
    return (StoreError if ours or refused else OutageError)(cause(error))
