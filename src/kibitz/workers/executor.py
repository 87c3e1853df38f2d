"""Several workers behind one queue."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any

from kibitz.workers.worker import Arguments, Result, Worker, opened, packed


class Workers:
    """A process starts when a job finds none idle. One that ends takes only its own job along."""

    def __init__(self, most: int, start: Callable[[], Worker], seconds: float = 0) -> None:
        self._start = start
        self._seconds = seconds
        """For each job, from when it has a process."""
        self._threads = ThreadPoolExecutor(most)
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def submit(
        self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments
    ) -> Future[Result]:
        return self._threads.submit(self._run, packed(job, arguments))

    async def run(self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result:
        """Cancelling this takes the job out of the queue. One that has begun runs on."""
        import asyncio  # The arena starts sooner without it.

        return await asyncio.wrap_future(self.submit(job, *arguments))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        self._close_idle()

    def _run(self, message: bytes) -> Any:
        with self._lock:
            if self._closed:
                raise CancelledError
            worker = self._idle.pop() if self._idle else self._start()
            self._busy.add(worker)
        try:
            return opened(worker.answer(message, self._seconds))
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)
                if not worker.is_alive:
                    # What ended it may be ending the others, and a second try must not meet them.
                    self._close_idle()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()
