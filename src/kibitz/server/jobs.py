"""Where a server's bots and coach think."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from kibitz.workers.child import Setup
from kibitz.workers.executor import Workers
from kibitz.workers.worker import Arguments, Result, Worker


class Jobs(Protocol):
    async def run(
        self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments
    ) -> Result: ...

    def close(self) -> None: ...


StartJobs = Callable[[int, Setup, float], Jobs]
"""Takes how many may run at once, how they are set up, and the seconds that each may take."""


def in_processes(most: int, setup: Setup, seconds: float) -> Jobs:
    return Workers(most, partial(Worker, setup), seconds)
