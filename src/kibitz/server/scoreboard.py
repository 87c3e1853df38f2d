"""Decides which matches an asker may know about, and looks them up away from the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from kibitz.page.statistics_questions import Visitor
from kibitz.server import errors
from kibitz.server.limits import Limits, RateLimits
from kibitz.stats.scope import Scope
from kibitz.stats.statistics import Statistics, Unavailable, Unknown
from kibitz.store.sql.profiles import Profile
from kibitz.table import refusals
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed

THREADS = 2

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class ScoreboardAccess:
    def __init__(self, statistics: Statistics, limits: Limits, open_to_all: bool) -> None:
        self.open_to_all = open_to_all
        self.statistics = statistics
        self._limits = limits
        # Its own, so that no table waits for a thread in which to read its state.
        self._threads = ThreadPoolExecutor(THREADS, "scoreboard")
        self._waiting = 0
        self._rates = RateLimits(limits.scoreboard_per_minute, 60)

    async def look_up(
        self,
        address: str,
        visitor: Visitor,
        query: Callable[[Statistics, Scope], Result],
        profile: Profile | None = None,
    ) -> Result:
        """Raises Refusal. A match that the visitor may not see is one that does not exist."""
        if self._rates.take(address):
            raise errors.too_fast()
        if self._waiting >= self._limits.scoreboard_queue:
            raise errors.server_full()
        self._waiting += 1
        try:
            return await self._run(lambda: query(self.statistics, self._scope_of(visitor, profile)))
        except Unknown as error:
            raise Refusal("not_found", error.reason) from None
        except Unavailable:
            raise refusals.unavailable() from None
        finally:
            self._waiting -= 1

    async def tidy(self) -> None:
        """Also counts new results, so that no visitor has to wait for a backlog."""
        self._rates.tidy()
        try:
            await self._run(self.statistics.catch_up)
        except Unavailable as error:
            log.error("New results were not counted: %s", error)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _scope_of(self, visitor: Visitor, profile: Profile | None) -> Scope:
        proofs = frozenset([*map(hashed, visitor.tokens), *(profile.keys if profile else ())])
        return Scope(proofs, everything=self.open_to_all)

    async def _run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
