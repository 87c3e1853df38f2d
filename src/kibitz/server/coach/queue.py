"""Where questions to the coach queue: who is let in, whose turn it is, and what is remembered."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import AsyncExitStack, contextmanager
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from kibitz.base.text import _
from kibitz.server import errors
from kibitz.server.coach.worker import Worker
from kibitz.server.jobs import StartJobs, in_processes
from kibitz.server.limits import Limits, RateLimits
from kibitz.table.refusals import Refusal

WAITING_FOR_A_PLACE = 10
"""So many long questions may wait for each place that the limits allow."""

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Urgency(IntEnum):
    HINT = 0
    PAGE = 1
    PUZZLE = 2
    REVIEW = 3


class _Waiting(NamedTuple):
    urgency: Urgency
    askers: tuple[str, ...]
    let_in: asyncio.Event


class CoachQueue:
    def __init__(self, limits: Limits, start_jobs: StartJobs = in_processes) -> None:
        self._limits = limits
        self._workers = [
            Worker(limits.coach_seconds, start_jobs) for _each in range(limits.coach_processes)
        ]
        self._idle = self._workers.copy()
        self._queue: list[tuple[Urgency, asyncio.Future[Worker]]] = []
        self._running: set[asyncio.Task[Any]] = set()
        # Finding a puzzle takes seconds, so it leaves a process to the others if it can.
        self._puzzles = asyncio.Semaphore(max(1, limits.coach_processes - 1))
        self._open = 0
        self._open_for: Counter[str] = Counter()
        self._waiting: list[_Waiting] = []
        self._rate_limits = RateLimits(limits.coach_per_minute, 60)
        self._cache: OrderedDict[Hashable, Any] = OrderedDict()

    @contextmanager
    def admitted(self, *askers: str) -> Iterator[None]:
        """Holds a place for one short question of this address and table, or raises Refusal."""
        self._check(self._open, self._open_for, askers, 1)
        self._enter(askers)
        try:
            yield
        finally:
            self._leave(askers)

    @contextmanager
    def in_line(self, urgency: Urgency, *askers: str) -> Iterator[asyncio.Event]:
        """Long work waits for its place, and has it once the event is set. Raises Refusal."""
        waiting_for = Counter(asker for one in self._waiting for asker in one.askers)
        self._check(len(self._waiting), waiting_for, askers, WAITING_FOR_A_PLACE)
        own = _Waiting(urgency, askers, asyncio.Event())
        self._waiting.append(own)
        self._let_in()
        try:
            yield own.let_in
        finally:
            if own.let_in.is_set():
                self._leave(askers)
            else:
                self._waiting.remove(own)

    async def ask(
        self, urgency: Urgency, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Cancelling this takes the job out of the queue. One that has begun runs to its end."""
        async with AsyncExitStack() as held:
            if urgency == Urgency.PUZZLE:
                await held.enter_async_context(self._puzzles)
            worker = await self._await_turn(urgency)
            task = asyncio.create_task(self._work(worker, held.pop_all(), job, arguments))
        self._running.add(task)
        task.add_done_callback(self._forget)
        return await asyncio.shield(task)

    async def ask_cached(
        self,
        key: Hashable,
        urgency: Urgency,
        job: Callable[[*Arguments], Result],
        *arguments: *Arguments,
    ) -> Result:
        if key not in self._cache:
            self._cache[key] = await self.ask(urgency, job, *arguments)
        self._cache.move_to_end(key)
        if len(self._cache) > self._limits.coach_cache:
            self._cache.popitem(last=False)
        return cast(Result, self._cache[key])

    def tidy(self) -> None:
        self._rate_limits.tidy()

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        for worker in self._workers:
            worker.close()

    def _check(
        self, total: int, by_asker: Counter[str], askers: tuple[str, ...], times: int
    ) -> None:
        if total >= times * self._limits.coach_queue:
            raise Refusal("coach_busy", _("The coach is busy. Try again shortly."))
        for asker in askers:
            has_its_share = by_asker[asker] >= times * self._limits.coach_queue_share
            if has_its_share or self._rate_limits.take(asker):
                raise errors.too_fast()

    def _enter(self, askers: tuple[str, ...]) -> None:
        self._open += 1
        self._open_for += Counter(askers)

    def _leave(self, askers: tuple[str, ...]) -> None:
        self._open -= 1
        self._open_for -= Counter(askers)
        self._let_in()

    def _let_in(self) -> None:
        """Long work leaves half of the places to hints."""
        for one in sorted(self._waiting, key=lambda one: one.urgency):
            if 2 * self._open >= self._limits.coach_queue:
                return
            share = self._limits.coach_queue_share
            if all(2 * self._open_for[asker] < share for asker in one.askers):
                self._waiting.remove(one)
                self._enter(one.askers)
                one.let_in.set()

    async def _await_turn(self, urgency: Urgency) -> Worker:
        if self._idle:
            return self._idle.pop()  # The last one used: no other starts until two are needed.
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        self._queue.append((urgency, turn))
        try:
            return await turn
        except asyncio.CancelledError:
            self._queue = [waiting for waiting in self._queue if waiting[1] is not turn]
            if not turn.cancelled():
                self._pass_on(turn.result())
            raise

    async def _work(
        self,
        worker: Worker,
        held: AsyncExitStack,
        job: Callable[..., Result],
        arguments: tuple[Any, ...],
    ) -> Result:
        async with held:
            try:
                return await worker.run(job, *arguments)
            finally:
                self._pass_on(worker)

    def _pass_on(self, worker: Worker) -> None:
        waiting = [entry for entry in self._queue if not entry[1].done()]
        if waiting:
            first = min(waiting, key=lambda entry: entry[0])
            self._queue.remove(first)
            first[1].set_result(worker)
        else:
            self._idle.append(worker)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Else asyncio complains of a refusal that nobody waited for.
