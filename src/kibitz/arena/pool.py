"""Hands tasks to a pool, and their results back in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from kibitz.arena import faults
from kibitz.arena.entrant import Entrant
from kibitz.core.errors import KibitzError
from kibitz.core.text import _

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
        self._most_in_flight = jobs * _TASKS_PER_JOB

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
            if len(waiting) >= (at_once or self._most_in_flight):
                yield _awaited(waiting.popleft())
        while waiting:
            yield _awaited(waiting.popleft())


def _awaited(future: "Future[Result]") -> Result:
    from concurrent.futures import wait

    # On Windows, Ctrl-C does not end a wait that has no timeout.
    while not future.done():
        wait([future], 0.2)
    return future.result()


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def local_pool(jobs: int, bots: Sequence[Entrant], move_time: float | None) -> Iterator[Pool]:
    """A user's file always runs in a worker. So does an object, if it must keep to a clock."""
    if jobs == 1 and not any(bot.is_users and (bot.given is None or move_time) for bot in bots):
        yield Pool()
        return
    if faults.trail:
        guard = 'if __name__ == "__main__":'
        raise KibitzError(_("Workers import this script. Call Kibitz under {line}", line=guard))
    in_script = any(getattr(bot.given, "__module__", "") == "__main__" for bot in bots)
    script = getattr(sys.modules["__main__"], "__file__", "") if in_script else ""
    with worker_pool(jobs, script) as pool:
        yield pool


@contextmanager
def worker_pool(jobs: int, script: str = "") -> Iterator[Pool]:
    if not jobs:
        yield Pool()
        return
    from kibitz.arena.workers import Workers

    with closing(Workers(jobs, script)) as workers:
        yield Pool(workers, jobs)
