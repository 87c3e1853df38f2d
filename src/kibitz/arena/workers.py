"""Where tasks run: here, or in worker processes that are watched and die with their parent."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from mmap import mmap
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from kibitz.arena import faults
from kibitz.arena.faults import TRAIL_BYTES, Trail, too_slow
from kibitz.bots.user import exits
from kibitz.core.errors import KibitzError
from kibitz.core.text import Text, _
from kibitz.core.user_code import described

Result = TypeVar("Result")

_WATCH_SECONDS = 0.05
_START = (
    "import sys; sys.path[:] = sys.argv[3:];"
    "from kibitz.arena.workers import serve; serve(*sys.argv[1:3])"
)


class Workers:
    """Like a process pool, but it can tell which bot hung or died, and end that bot.

    Workers are new interpreters, never forks, and run the caller's script only if `script` says so.
    """

    def __init__(self, jobs: int, script: str = "") -> None:
        self._script = script
        self._threads = ThreadPoolExecutor(jobs)
        self._own = threading.local()
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, task: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        try:
            message = pickle.dumps((task, arguments))
        except Exception as error:
            raise KibitzError(_cannot_travel(error)) from None
        return self._threads.submit(self._run, message)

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
                self._own.worker = _Worker(self._script)
                self._workers.append(self._own.worker)
        return self._own.worker.run(message)


class _Worker:
    def __init__(self, script: str) -> None:
        handle, self.trail_path = tempfile.mkstemp(prefix="kibitz-")
        with open(handle, "r+b") as file:
            file.truncate(TRAIL_BYTES)
            self.trail: Trail | None = Trail(mmap(handle, TRAIL_BYTES))
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, self.trail_path, script, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the parent alone. Sets of strings go in one order in every worker.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            env={"PYTHONHASHSEED": "0", **os.environ},
        )
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        listening = self.process.stdout, self.answers
        threading.Thread(target=_listen, args=listening, daemon=True).start()

    def run(self, message: bytes) -> Any:
        assert self.process.stdin
        assert self.trail
        with suppress(OSError):  # A worker that is gone is noticed below.
            _send(self.process.stdin, message)
        while True:
            try:
                answer = self.answers.get(timeout=_WATCH_SECONDS)
            except Empty:
                if (overdue := self.trail.is_overdue()) or self.process.poll() is not None:
                    raise self._loss(self.trail, overdue) from None
                continue
            if not answer:
                raise self._loss(self.trail, overdue=False)
            succeeded, outcome = pickle.loads(answer)
            if succeeded:
                return outcome
            raise outcome

    def _loss(self, trail: Trail, overdue: bool) -> KibitzError:
        seat, limit = trail.thinker, trail.limit
        if not overdue:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
        self.process.kill()
        code = self.process.wait()
        if seat is None:
            return KibitzError(_("A worker process ends with the code {code}.", code=code))
        seating, match = trail.retrace()
        name = seating.bots[seat]
        return seating.fault(match, seat, too_slow(name, limit) if overdue else exits(name, code))

    def close(self) -> None:
        self.process.wait()
        self.trail = None  # Windows removes no file that is still mapped.
        with suppress(OSError):
            if self.process.stdin:
                self.process.stdin.close()
        with suppress(OSError):
            os.remove(self.trail_path)


def _cannot_travel(error: BaseException) -> Text:
    return _(
        "A bot cannot be sent to a worker process. Put its class in a module, or use jobs=1 "
        "and no move_time. The cause: {error}",
        error=described(error),
    )


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8, "big") + message)
    pipe.flush()


def _listen(pipe: IO[bytes], messages: SimpleQueue[bytes]) -> None:
    """Pass messages on, and an empty one when the other end is gone."""
    with pipe:
        while size := int.from_bytes(pipe.read(8), "big"):
            if len(message := pipe.read(size)) == size:
                messages.put(message)
    messages.put(b"")


def serve(trail_path: str, script: str) -> None:
    """A worker's life. It keeps the pipes to itself: a bot reads nothing, and prints to stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with open(trail_path, "r+b") as file:
        faults.trail = Trail(mmap(file.fileno(), TRAIL_BYTES))
    with suppress(OSError):
        os.remove(trail_path)
    tasks: SimpleQueue[bytes] = SimpleQueue()

    def follow_parent() -> None:
        _listen(incoming, tasks)
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    while message := tasks.get():
        answer: tuple[bool, object]
        try:
            task, arguments = _unpacked(message, script)
            answer = True, task(*arguments)
        except Exception as error:
            answer = False, error
        script = ""
        try:
            _send(outgoing, pickle.dumps(answer))
        except OSError:
            os._exit(0)


def _unpacked(message: bytes, script: str) -> Any:
    try:
        if script:
            from multiprocessing.spawn import import_main_path

            import_main_path(script)
        return pickle.loads(message)
    except KibitzError:
        raise
    except Exception as error:
        raise KibitzError(_cannot_travel(error)) from None
