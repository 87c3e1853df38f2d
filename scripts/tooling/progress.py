"""Shows what a long set-up is doing, and that it has not stopped."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

QUIET_SECONDS = 10


@contextmanager
def showing(task: str) -> Iterator[None]:
    """A terminal gets a running clock. A log gets a line now and then."""
    began, done, is_terminal = time.monotonic(), Event(), sys.stderr.isatty()

    def show() -> None:
        line, clock = f"kibitz: {task}", f" ... {time.monotonic() - began:.0f} s"
        if is_terminal:
            line = "\r" + line[: shutil.get_terminal_size().columns - len(clock) - 1]
        print(line + clock, end="" if is_terminal else "\n", file=sys.stderr, flush=True)

    def tick() -> None:
        while not done.wait(1 if is_terminal else QUIET_SECONDS):
            show()

    show()
    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        if is_terminal:
            print(file=sys.stderr)
