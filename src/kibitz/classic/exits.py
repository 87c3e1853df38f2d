"""Ends a classic command without a traceback, whatever happens to its streams."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from kibitz.base.streams import is_broken_pipe

INTERRUPTED = 130


def exit_with(command: Callable[[], int], failure: int) -> NoReturn:
    """Exit with the command's code, or with `failure` if its output cannot be written."""
    try:
        code = command()
        print(end="", flush=True)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        if not is_broken_pipe(error):
            with suppress(OSError):
                print(error, file=sys.stderr)
        # Python must not try to flush to a broken stream again.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        code = failure
    sys.exit(code)
