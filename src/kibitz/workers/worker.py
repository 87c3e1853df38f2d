"""One worker process, as its parent sees it."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, TypeVarTuple

from kibitz.base.held_files import discard
from kibitz.base.text import _
from kibitz.workers.child import Setup, WorkerError, cannot_send, listen, send
from kibitz.workers.crash_log import LOG_BYTES, Crash, CrashLog

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SECONDS_TO_START = 60.0
DONE = pickle.dumps((True, None))
"""The answer of a job that returns nothing."""
_WATCH_SECONDS = 0.05
_KILLED = (-9, -15)
_START = (
    "import sys; sys.path[:] = sys.argv[2:];"
    "from kibitz.workers.child import serve; serve(sys.argv[1])"
)


class WorkerDiedError(WorkerError):
    def __init__(self, code: int) -> None:
        super().__init__(_("A worker process ends with the code {code}.", code=code))
        self.code = code


class Worker:
    """A new interpreter, never a fork, that does one job at a time and ends with its parent."""

    def __init__(
        self,
        setup: Setup | None = None,
        *,
        crash_log: bool = False,
        environment: Mapping[str, str] = {},
        prints: IO[bytes] | None = None,
    ) -> None:
        self._setup = setup
        self._log: CrashLog | None = None
        self._log_path = ""
        if crash_log:
            handle, self._log_path = tempfile.mkstemp(prefix="kibitz-")
            with open(handle, "r+b") as file:
                file.truncate(LOG_BYTES)
            self._log = CrashLog(self._log_path)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, self._log_path, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=prints,
            # Ctrl-C is for the parent alone. In a new session, Linux may ignore the niceness.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            env={**os.environ, **environment},
        )
        self.was_killed = False
        """Whether SIGKILL or SIGTERM has ended it, other than for a time limit."""
        self._is_late = False
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        listening = self._process.stdout, self._answers
        threading.Thread(target=listen, args=listening, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return not self._is_late and self._process.poll() is None

    def run(
        self, job: Callable[[*Arguments], Result], /, *arguments: *Arguments, seconds: float = 0
    ) -> Result:
        """Raises what the job raises, WorkerError, or TimeoutError if `seconds` are given."""
        result: Result = opened(self.answer(packed(job, arguments), seconds))
        return result

    def answer(
        self, message: bytes, seconds: float = 0, meanwhile: Callable[[], None] = lambda: None
    ) -> bytes:
        """As `run`, but both ways stay pickled. The process's start is not counted in `seconds`."""
        if setup := self._setup:
            self._setup = None
            ready = self.answer(packed(setup.apply, ()), seconds and max(seconds, SECONDS_TO_START))
            if ready != DONE:
                self.kill()
                return ready
        deadline = threading.Timer(seconds, self._kill_as_late)
        if seconds:
            deadline.start()
        try:
            return self._exchange(message, meanwhile)
        finally:
            deadline.cancel()

    def kill(self) -> int:
        """Any thread may call this. Gives the exit code."""
        self._process.kill()
        return self._process.wait()

    def close(self) -> None:
        self.kill()
        self._log = None  # Windows removes no file that is still mapped.
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()
        discard(self._log_path)

    def _kill_as_late(self) -> None:
        self._is_late = True
        self.kill()

    def _exchange(self, message: bytes, meanwhile: Callable[[], None]) -> bytes:
        assert self._process.stdin
        with suppress(OSError):  # A process that is gone is noticed below.
            send(self._process.stdin, message)
        while True:
            try:
                return self._answers.get(timeout=_WATCH_SECONDS) or self._failure(overdue=False)
            except Empty:
                overdue = bool(self._log and self._log.is_overdue())
                if overdue or not self.is_alive:
                    return self._failure(overdue)
            meanwhile()

    def _failure(self, overdue: bool) -> bytes:
        if not overdue:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
        code = self.kill()
        if self._is_late:
            return pickle.dumps((False, TimeoutError()))
        self.was_killed = not overdue and code in _KILLED
        crash = self._log and self._log.crash(code, overdue)
        return pickle.dumps((False, crash or WorkerDiedError(code)))


def packed(job: Callable[..., object], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((job, arguments))
    except Exception as error:
        raise cannot_send(error) from None


def opened(answer: bytes) -> Any:
    """A job's result. Raises what the job raised, or what ended its process."""
    succeeded, outcome = pickle.loads(answer)
    if succeeded:
        return outcome
    raise outcome.error() if isinstance(outcome, Crash) else outcome


def fixed_hashing() -> dict[str, str]:
    """The variable with which sets of strings go in one order in every worker."""
    return {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
