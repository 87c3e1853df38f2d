"""Starts the command line, and turns every expected failure into a message and an exit code."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from kibitz.base.errors import KibitzError
from kibitz.base.streams import is_broken_pipe, make_streams_forgiving
from kibitz.base.text import _, printable
from kibitz.terminal.cli import messages

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None, mods: bool = True) -> NoReturn:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    make_streams_forgiving()
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    atexit.register(gc.freeze)  # Else the exit searches every module for garbage.
    try:
        code = _run(arguments, mods)
        sys.stdout.flush()
    except KibitzError as error:
        _complain(messages.say(error.reason))
        code = BAD_INPUT
    except click.UsageError as error:
        _complain(printable(error.format_message()))
        command = f"{error.ctx.command_path if error.ctx else 'kibitz'} --help"
        messages.remark(_("For help: {command}", command=command))
        code = BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        code = INTERRUPTED
    except OSError as error:
        # Most often the reader of a pipe has gone. Python must not try to flush to it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not is_broken_pipe(error):
            _complain(printable(str(error)))
        code = 1
    sys.exit(code)


def _run(arguments: list[str], mods: bool) -> int:
    messages.choose_language(arguments)
    # The commands put their help into words as they are imported, so the language comes first.
    from kibitz.terminal.cli.commands import kibitz

    if mods:
        kibitz.allow_mods()
    code = kibitz.main(arguments, "kibitz", standalone_mode=False)
    return code if isinstance(code, int) else 0


def _complain(reason: str) -> None:
    messages.remark(_("Error: {reason}", reason=reason))
