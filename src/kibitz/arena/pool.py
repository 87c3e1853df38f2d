"""Hands tasks to a pool, and their results back in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from kibitz.arena import faults
from kibitz.arena.entrant import Entrant
from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.game import Game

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
    from concurrent.futures import wait

    # On Windows, Ctrl-C does not end a wait that has no timeout.
    while not future.done():
        wait([future], 0.2)
    return future.result()


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Venue(NamedTuple):
    """Where a run is played: what --jobs and --cluster say."""

    jobs: int | None = None
    cluster: str | None = None

    def pool(
        self,
        tasks: Iterable[object],
        game: Game,
        bots: Sequence[Entrant],
        move_time: float | None,
        save: str | None,
    ) -> AbstractContextManager[Pool]:
        """No more processes start than there are `tasks`, and with none no cluster is called."""
        jobs = len([*islice(tasks, self.jobs or all_cores())])
        if self.cluster and jobs:
            return cluster_pool(self.cluster, self.jobs, game, bots, save)
        return local_pool(max(1, jobs), bots, move_time)


@contextmanager
def cluster_pool(
    address: str,
    jobs: int | None,
    game: Game,
    bots: Sequence[Entrant] = (),
    save: str | None = None,
) -> Iterator[Pool]:
    from kibitz.arena.cluster.client import Cluster, ClusterPool
    from kibitz.arena.cluster.file_bundle import pack

    with closing(Cluster(address, pack(game, bots, save))) as cluster:
        cluster.connect()
        yield ClusterPool(cluster, jobs, save)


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
