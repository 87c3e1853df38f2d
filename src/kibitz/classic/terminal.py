"""Single keys from a POSIX terminal, a Windows console or a pipe, and whether colours work."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

UP, DOWN, ENTER = "up", "down", "enter"

_ENDS_INPUT = ("\x04", "\x1a")  # Ctrl-D and Ctrl-Z
_ESCAPED_KEYS = {"A": UP, "B": DOWN}
_WINDOWS_KEYS = {"H": UP, "P": DOWN}
_WINDOWS_OBEYS_ESCAPES = 4


def is_terminal(stream: TextIO | None, windows_mode: int = 0) -> bool:
    """On Windows, where NUL claims to be one too, the console must also accept this mode."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | windows_mode)
        )
    return True


def obeys_escapes() -> bool:
    return os.environ.get("TERM") != "dumb" and is_terminal(sys.stdout, _WINDOWS_OBEYS_ESCAPES)


def styled(text: str, style: int) -> str:
    """The text in an ANSI style, if standard output is the place for that."""
    if os.environ.get("NO_COLOR") or not obeys_escapes():
        return text
    return f"\x1b[{style}m{text}\x1b[0m"


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """The keys as they are pressed, until the input ends. The terminal is restored afterwards."""
    if not is_terminal(sys.stdin):
        yield decoded(_letters())
    elif sys.platform == "win32":
        import msvcrt

        yield decoded_on_windows(iter(msvcrt.getwch, None))
    else:
        with _unbuffered():
            yield decoded(_letters())


def decoded(letters: Iterator[str]) -> Iterator[str]:
    """Keys from the bytes that a terminal sends. It never reads ahead, so it never waits."""
    previous = ""
    for letter in letters:
        if letter in _ENDS_INPUT:
            return
        if previous == "\x1b" and letter in "[O":
            final = next((each for each in letters if each >= "@"), "")
            yield _ESCAPED_KEYS.get(final, "")
        elif letter == "\r" or (letter == "\n" and previous != "\r"):
            yield ENTER
        elif letter not in "\n\x1b":
            yield letter
        previous = letter


def decoded_on_windows(letters: Iterator[str]) -> Iterator[str]:
    for letter in letters:
        if letter in _ENDS_INPUT:
            return
        if letter == "\x03":
            raise KeyboardInterrupt
        if letter in "\x00\xe0":
            yield _WINDOWS_KEYS.get(next(letters, ""), "")
        else:
            yield ENTER if letter == "\r" else letter


def _letters() -> Iterator[str]:
    # A byte at a time, so that the next command of a script finds the rest of the input.
    while sys.stdin and (byte := os.read(sys.stdin.fileno(), 1)):
        yield byte.decode("latin-1")


if sys.platform != "win32":

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        import termios
        import tty

        def listen(_number: int, _frame: object) -> None:
            tty.setcbreak(sys.stdin, termios.TCSADRAIN)

        def leave(number: int, _frame: object) -> None:
            sys.exit(128 + number)

        before = termios.tcgetattr(sys.stdin)
        fatal = dict.fromkeys((signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT), leave)
        # After Ctrl-Z the shell hands the terminal back in its own mode.
        handlers = {**fatal, signal.SIGCONT: listen}
        earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            listen(0, None)
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)
            with suppress(termios.error):  # The terminal itself may be gone.
                termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
