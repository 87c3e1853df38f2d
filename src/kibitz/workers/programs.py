"""A bot that is a program: it reads views and writes moves, as lines of the network protocol.

This runs the user's command, so only what the user typed may get here.
"""

import atexit
import codecs
import os
import shutil
import sys
import threading
import weakref
from collections import defaultdict
from contextlib import suppress
from functools import partial
from subprocess import TimeoutExpired
from typing import IO, cast

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, os_reason
from kibitz.base.text import Joined, Text, _, printable, quoted
from kibitz.bots import user
from kibitz.core.view import View
from kibitz.table.commands import Move
from kibitz.table.protocol import read_message, view_message
from kibitz.table.refusals import Refusal
from kibitz.workers import process_tree
from kibitz.workers.cluster import copies

SECONDS_AT_A_TABLE = 60.0
MOST_MIB = 1
"""For an answer, and for what goes to stderr from one view to the next."""

_idle: defaultdict[str, list["_Process"]] = defaultdict(list)
"""A process serves match after match, but one seat at a time: it must not see two hands."""


def maker(typed: str, limit: float = 0) -> user.Maker:
    """Raises KibitzError if the program cannot start. With no `limit` the caller keeps the time."""
    if not _idle[typed]:
        _idle[typed].append(_Process(typed))
    return partial(ProgramBot, typed, limit)


def load_for_table(typed: str) -> user.Maker:
    """Any user's bot, for a table with people. Raises KibitzError if it cannot be loaded."""
    if not user.is_program(typed):
        return user.load_bot(typed)
    if not _idle[typed]:
        process = _Process(typed)
        process.check_alive(0.5)  # So that a mistyped script takes no seat.
        _idle[typed].append(process)
    return maker(typed, SECONDS_AT_A_TABLE)


class ProgramBot:
    """One seat in one match. Its process is free again when nothing refers to it any more."""

    def __init__(self, typed: str, limit: float, seed: int) -> None:
        self._process = _idle[typed].pop() if _idle[typed] else _Process(typed)
        self._process.match += 1
        self._limit, self._seed = limit, seed % 2**32
        weakref.finalize(self, self._process.release)

    @property
    def is_starting(self) -> bool:
        return self._process.n == 0

    def choose(self, view: View) -> str:
        process = self._process
        if not self._limit:
            return process.ask(view, self._seed)
        clock = threading.Timer(
            self._limit, process.stop, [user.too_slow(process.name, self._limit)]
        )
        clock.daemon = True
        clock.start()
        try:
            return process.ask(view, self._seed)
        finally:
            clock.cancel()


class _Process:
    """Its pipes are used with blocking calls, which `stop` ends from any thread."""

    def __init__(self, typed: str) -> None:
        self.name = typed
        self.n = self.match = self._printed = 0
        self._fault: Text | None = None
        self._is_writing = False
        self._stopping = threading.Lock()
        program, *arguments = user.command_of(copies.of(typed))
        try:
            path = shutil.which(program) or os.path.abspath(program)
            self._process, self._kill = process_tree.start([path, *arguments])
        except OSError as error:
            reason = user.cannot_load(typed, in_file(program, os_reason(error)))
            raise KibitzError(Joined([reason, user.PROGRAM_EXAMPLE])) from None
        self._views = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._printing = threading.Thread(target=self._pass_prints_on, daemon=True)
        self._printing.start()
        # Else a child that holds its pipes would hide that it has ended.
        threading.Thread(target=self._stop_at_its_end, daemon=True).start()
        atexit.register(self._close)

    def ask(self, view: View, seed: int) -> str:
        self._printed = 0
        message = view_message(view, self.n, self.match) | {"seed": seed}
        self._is_writing = True
        with suppress(OSError):  # A program that is gone is noticed below.
            self._views.write(msgspec.json.encode(message) + b"\n")
            self._views.flush()
        self._is_writing = False
        line = self._answers.readline(MOST_MIB << 20)
        if not line:
            self.check_alive(1)
            raise self._failed(_("The bot {bot} closes its output.", bot=printable(self.name)))
        if len(line) == MOST_MIB << 20:
            raise self._failed(self._floods("stdout"))
        with suppress(Refusal):
            answer = read_message(line)
            if isinstance(answer, Move) and answer.n == self.n:
                self.n += 1
                return answer.move
        reason = _(
            "The bot {bot} writes {line} where {answer} is due. "
            "It must answer each view once, and print all else to stderr.",
            bot=printable(self.name),
            line=printable(line[:100].decode(errors="replace").strip()) or quoted(""),
            answer=msgspec.json.encode(Move(self.n, "...")).decode(),
        )
        raise self._failed(reason)

    def check_alive(self, seconds: float) -> None:
        with suppress(TimeoutExpired):
            raise self._failed(user.exits(self.name, self._process.wait(seconds)))

    def release(self) -> None:
        # One that has ended by itself stays in use, so that it is named and not quietly replaced.
        if not self._views.closed:
            _idle[self.name].append(self)

    def stop(self, reason: Text | None = None) -> None:
        """The first reason is the one that is told."""
        with self._stopping:
            if self._fault is None:
                self._fault = reason
            self._kill()

    def _failed(self, reason: Text) -> user.ProgramError:
        self.stop(reason)
        self._close()
        self._answers.close()
        return user.ProgramError(self._fault or reason)

    def _close(self) -> None:
        """It gets a moment to write its files, and its last words come before ours."""
        if self._is_writing:  # Closing would wait for that thread.
            self.stop()
        with suppress(OSError):
            self._views.close()
        with suppress(TimeoutExpired):
            self._process.wait(0.5)
        self.stop()
        self._printing.join(1)

    def _stop_at_its_end(self) -> None:
        self._process.wait()
        self.stop()

    def _pass_prints_on(self) -> None:
        """Through `sys.stderr`, which the full screen replaces."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with cast(IO[bytes], self._process.stderr) as pipe:
            while self._printed <= MOST_MIB << 20:
                if not (data := os.read(pipe.fileno(), 1 << 16)):
                    return
                self._printed += len(data)
                with suppress(OSError, ValueError):
                    print(decoder.decode(data), end="", file=sys.stderr, flush=True)
            self.stop(self._floods("stderr"))

    def _floods(self, stream: str) -> Text:
        return _(
            "The bot {bot} writes over {size} MiB to {stream} for one move.",
            bot=printable(self.name),
            size=MOST_MIB,
            stream=stream,
        )
