"""Hands tasks to a pool, and their results back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

_TASKS_PER_JOB = 4


class Executor(Protocol):
    def submit(self, task: Callable[..., Result], /, *arguments: Any) -> "Future[Result]": ...


class Pool:
    """With no executor, tasks run in this process."""

    def __init__(self, executor: Executor | None = None, jobs: int = 1) -> None:
        self._executor = executor
        self._jobs = jobs

    @property
    def is_elsewhere(self) -> bool:
        return self._executor is not None

    def most_in_flight(self) -> int:
        return self._jobs * _TASKS_PER_JOB

    def in_order(
        self, task: Callable[..., Result], calls: Iterable[tuple[Any, ...]], at_once: int = 0
    ) -> Iterator[Result]:
        """`at_once` limits how far `calls` is read ahead, for calls that depend on results."""
        waiting: deque[Future[Result]] = deque()
        for arguments in calls:
            if self._executor is None:
                yield task(*arguments)
                continue
            waiting.append(self._executor.submit(task, *arguments))
            while len(waiting) >= (at_once or self.most_in_flight()):
                yield awaited(waiting.popleft())
        while waiting:
            yield awaited(waiting.popleft())


def awaited(future: "Future[Result]") -> Result:
    # On Windows, Ctrl-C does not end a wait that has no timeout. `concurrent.futures.wait` will
    # not do: interrupted, it can keep the future's lock, and the pool then never closes.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.2)
    return future.result()


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int, script: str = "") -> Iterator[Pool]:
    """With no jobs, tasks run in this process."""
    if not jobs:
        yield Pool()
        return
    from kibitz.workers.child import Setup
    from kibitz.workers.executor import Workers
    from kibitz.workers.worker import Worker, fixed_hashing

    start = partial(Worker, Setup(script=script), crash_log=True, environment=fixed_hashing())
    with closing(Workers(jobs, start)) as workers:
        yield Pool(workers, jobs)
