"""The life of a worker process. A run waits for its start, so this imports little."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from mmap import mmap
from queue import SimpleQueue
from typing import IO, Any

from kibitz.arena import faults
from kibitz.arena.faults import TRAIL_BYTES, CrashLog
from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _
from kibitz.base.user_code import described


def cannot_travel(error: BaseException) -> Text:
    return _(
        "A bot cannot be sent to a worker process. Put its class in a module, or use jobs=1 "
        "and no move_time. The cause: {error}",
        error=described(error),
    )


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


def serve(trail_path: str, script: str) -> None:
    """A worker's life. It keeps the pipes to itself: a bot reads nothing, and prints to stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with open(trail_path, "r+b") as file:
        faults.trail = CrashLog(mmap(file.fileno(), TRAIL_BYTES))
    with suppress(OSError):
        os.remove(trail_path)
    tasks: SimpleQueue[bytes] = SimpleQueue()

    def follow_parent() -> None:
        listen(incoming, tasks)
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
            send(outgoing, pickle.dumps(answer))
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
        raise KibitzError(cannot_travel(error)) from None
