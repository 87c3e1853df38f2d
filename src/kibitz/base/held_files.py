"""Moves and removes files that another program may hold open for a moment.

On Windows a virus scanner or an indexer opens each new file, and meanwhile it cannot be touched.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVarTuple

Arguments = TypeVarTuple("Arguments")

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
# Windows' codes for: access is denied, the file is in use, it is locked, the folder is not empty.
_HELD = (5, 32, 33, 145)


def retry_while_held(change: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """Raises what the change raises, if the file is still held after two seconds."""
    for pause in (*PAUSES, None):
        try:
            change(*arguments)
            return
        except OSError as error:
            if pause is None or getattr(error, "winerror", 0) not in _HELD:
                raise
            time.sleep(pause)


def discard(path: str | Path) -> None:
    """Remove a file if that can be done."""
    with suppress(OSError):
        retry_while_held(os.remove, path)


@contextmanager
def scratch_folder(within: str | os.PathLike[str] | None = None) -> Iterator[Path]:
    """Work that is done does not fail because this folder cannot be removed."""
    folder = tempfile.mkdtemp(".tmp", ".kibitz-", within)
    try:
        yield Path(folder)
    finally:
        with suppress(OSError):
            retry_while_held(shutil.rmtree, folder)
