"""Where tasks run: here, or in worker processes that are watched and die with their parent."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from mmap import mmap
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from kibitz.arena.faults import TRAIL_BYTES, CrashLog, Loss
from kibitz.arena.worker_process import cannot_travel, listen, send
from kibitz.base.errors import KibitzError

Result = TypeVar("Result")

_WATCH_SECONDS = 0.05
_KILLED = (-9, -15)
_START = (
    "import sys; sys.path[:] = sys.argv[3:];"
    "from kibitz.arena.worker_process import serve; serve(*sys.argv[1:3])"
)


class Workers:
    """Like a process pool, but it can tell which bot hung or died, and end that bot.

    Workers are new interpreters, never forks, and run the caller's script only if `script` says so.
    """

    def __init__(self, jobs: int, script: str = "") -> None:
        self._script = script
        self._threads = ThreadPoolExecutor(jobs)
        self._own = threading.local()
        self._workers: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, task: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        return self._threads.submit(self._run, packed(task, arguments))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _run(self, message: bytes) -> Any:
        if not hasattr(self._own, "worker"):
            with self._lock:
                if self._closed:
                    return None
                self._own.worker = Worker(self._script)
                self._workers.append(self._own.worker)
        return opened(self._own.worker.answer(message))


def packed(task: Callable[..., object], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((task, arguments))
    except Exception as error:
        raise KibitzError(cannot_travel(error)) from None


def opened(answer: bytes) -> Any:
    """A task's result. Raises what the task raised, or what ended its process."""
    succeeded, outcome = pickle.loads(answer)
    if succeeded:
        return outcome
    raise outcome.error() if isinstance(outcome, Loss) else outcome


class Worker:
    """One process. Its answers stay packed, as opening one can load a user's mod."""

    def __init__(
        self, script: str = "", environment: Mapping[str, str] = {}, prints: IO[bytes] | None = None
    ) -> None:
        handle, self.trail_path = tempfile.mkstemp(prefix="kibitz-")
        with open(handle, "r+b") as file:
            file.truncate(TRAIL_BYTES)
            self.trail: CrashLog | None = CrashLog(mmap(handle, TRAIL_BYTES))
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, self.trail_path, script, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=prints,
            # Ctrl-C is for the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            env={**os.environ, **fixed_hashing(), **environment},
        )
        self.was_killed = False
        """Whether SIGKILL or SIGTERM has ended it, other than for its time limit."""
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        listening = self.process.stdout, self.answers
        threading.Thread(target=listen, args=listening, daemon=True).start()

    def answer(self, message: bytes, meanwhile: Callable[[], None] = lambda: None) -> bytes:
        assert self.process.stdin
        assert self.trail
        with suppress(OSError):  # A worker that is gone is noticed below.
            send(self.process.stdin, message)
        while True:
            try:
                return self.answers.get(timeout=_WATCH_SECONDS) or self._lost(self.trail, False)
            except Empty:
                if (overdue := self.trail.is_overdue()) or self.process.poll() is not None:
                    return self._lost(self.trail, overdue)
            meanwhile()

    def _lost(self, trail: CrashLog, overdue: bool) -> bytes:
        seat, limit = trail.thinker, trail.limit
        if not overdue:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
        self.process.kill()
        code = self.process.wait()
        self.was_killed = not overdue and code in _KILLED
        loss = Loss(code, seat, limit if overdue else None, *trail.so_far())
        return pickle.dumps((False, loss))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.trail = None  # Windows removes no file that is still mapped.
        with suppress(OSError):
            if self.process.stdin:
                self.process.stdin.close()
        with suppress(OSError):
            os.remove(self.trail_path)


def fixed_hashing() -> dict[str, str]:
    """The variable with which sets of strings go in one order in every worker."""
    return {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
