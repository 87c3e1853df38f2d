"""What runs in a worker's process. A run waits for its start, so this imports little."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.streams import use_utf8_on_windows
from kibitz.base.text import _
from kibitz.base.user_code import described
from kibitz.core.registry import Origin
from kibitz.workers import crash_log


class WorkerError(KibitzError):
    """The worker failed, and not its job."""


class Setup(NamedTuple):
    """What a process does before its first job."""

    mods: Sequence[Origin] = ()
    """A job that is given a Game needs none, as that loads its own."""
    script: str = ""
    """The caller's script, if jobs use its classes. It is never run otherwise."""
    niceness: int = 0
    most_bytes: int = 0
    """Holds on Linux only."""

    def apply(self) -> None:
        if self.niceness:
            _lower_priority(self.niceness)
        if self.most_bytes:
            _limit_memory(self.most_bytes)
        try:
            if self.mods:
                from kibitz.core.mod_loading import load_again

                load_again(self.mods)
            if self.script:
                from multiprocessing.spawn import import_main_path

                import_main_path(self.script)
        except KibitzError as error:
            raise WorkerError(error.reason) from None
        except Exception as error:
            raise cannot_send(error) from None


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(niceness)


def _limit_memory(most_bytes: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each further thread would reserve memory.
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def cannot_send(error: BaseException) -> WorkerError:
    reason = _(
        "A bot cannot be sent to a worker process. Put its class in a module, or use jobs=1 "
        "and no move_time. The cause: {error}",
        error=described(error),
    )
    return WorkerError(reason)


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8, "big") + message)
    pipe.flush()


def listen(pipe: IO[bytes], messages: SimpleQueue[bytes]) -> None:
    """Pass messages on, and an empty one when the other end is gone."""
    with pipe:
        while size := int.from_bytes(pipe.read(8), "big"):
            if len(message := pipe.read(size)) == size:
                messages.put(message)
    messages.put(b"")


def serve(log_path: str) -> None:
    """It keeps the pipes to itself: a job reads nothing, and prints to stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    use_utf8_on_windows(sys.stderr)
    if sys.platform != "win32":
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # It prints from the terminal's background.
    if log_path:
        crash_log.current = crash_log.CrashLog(log_path)
        with suppress(OSError):
            os.remove(log_path)
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def follow_parent() -> None:
        listen(incoming, jobs)
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    while message := jobs.get():
        try:
            job, arguments = _unpacked(message)
            answer = pickle.dumps((True, job(*arguments)))
        except Exception as error:
            answer = pickle.dumps((False, error))
        try:
            send(outgoing, answer)
        except OSError:
            os._exit(0)


def _unpacked(message: bytes) -> Any:
    try:
        return pickle.loads(message)
    except KibitzError:
        raise
    except Exception as error:
        raise cannot_send(error) from None
