"""One of the coach's processes. It is killed if it overruns."""

import logging
from collections.abc import Callable
from functools import partial

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.registry import origins
from kibitz.server.jobs import StartJobs
from kibitz.table.refusals import Refusal, as_refusal
from kibitz.workers.child import Setup, WorkerError
from kibitz.workers.worker import Arguments, Result

NICENESS = 15
MOST_BYTES = 2 << 30

log = logging.getLogger(__name__)


class Worker:
    """Does one job at a time, in a process that starts when it is first needed."""

    def __init__(self, seconds: float, start_jobs: StartJobs) -> None:
        setup = Setup(origins(), niceness=NICENESS, most_bytes=MOST_BYTES)
        self._new_process = partial(start_jobs, 1, setup, seconds)
        self._process = self._new_process()

    async def run(self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result:
        """Raises Refusal."""
        try:
            return await self._process.run(job, *arguments)
        except Exception as error:
            if isinstance(error, KibitzError) and not isinstance(error, WorkerError):
                raise as_refusal(error) from None
            log.error("The coach failed at %s: %.200r", getattr(job, "__name__", "a job"), error)
            self.close()  # It may have run out of memory.
            raise Refusal("coach_failed", _("The coach could not finish this.")) from None

    def close(self) -> None:
        self._process.close()
        self._process = self._new_process()
