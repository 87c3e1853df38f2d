"""One of the coach's processes. It is killed if it overruns."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _
from kibitz.core.registry import Origin, origins
from kibitz.server.tables.bot_pool import prepare_worker
from kibitz.table.refusals import Refusal, as_refusal

NICENESS = 15
MOST_BYTES = 2 << 30

log = logging.getLogger(__name__)


class Worker:
    """Does one job at a time, in a process that starts when it is first needed."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0

    async def run(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Raises Refusal."""
        try:
            if self._pool is None:
                spawning = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, spawning, _prepare, (origins(),))
                self._pid = await asyncio.wrap_future(self._pool.submit(os.getpid))
            done = asyncio.wrap_future(self._pool.submit(_run, job, arguments))
            answer, refused = await asyncio.wait_for(done, self._seconds)
        except Exception as error:
            log.error("The coach failed at %s: %.200r", job.__name__, error)
            if isinstance(error, BrokenExecutor):
                self._pid = 0  # It is gone, and its number may be another's by now.
            self.close()
            raise Refusal("coach_failed", _("The coach could not finish this.")) from None
        if refused:
            raise Refusal(*refused)
        return answer

    def close(self) -> None:
        if self._pid:
            with suppress(OSError):
                os.kill(self._pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool, self._pid = None, 0


def _prepare(mods: list[Origin]) -> None:
    prepare_worker(NICENESS, mods)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each further thread would reserve memory.
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def _run(
    job: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Any, tuple[str, Text | str] | None]:
    try:
        return job(*arguments), None
    except KibitzError as error:
        return None, (as_refusal(error).code, error.reason)
