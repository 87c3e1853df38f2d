"""Prints and reads lines in the reader's language, whatever the terminal can encode."""

import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Sequence

from kibitz.base.text import Voice

LONGEST_LINE = 1000
WIDEST = 100


def is_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def writes_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def has_full_screen() -> bool:
    """Whether this is a terminal that can show drawn cards."""
    return is_terminal() and writes_unicode() and os.environ.get("TERM") != "dumb"


def width_of(text: str) -> int:
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


class Console:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    @property
    def width(self) -> int:
        return max(30, min(shutil.get_terminal_size().columns, WIDEST) - 1)

    def say(self, thing: object = "", indent: str = "") -> None:
        """Print a paragraph. Its further lines are indented a little more."""
        for number, line in enumerate(self.voice(thing).split("\n")):
            first = indent + "  " * bool(number)
            wrapped = textwrap.fill(
                line,
                self.width,
                initial_indent=first,
                subsequent_indent=first,
                break_long_words=False,
                break_on_hyphens=False,
            )
            print(wrapped)

    def advise(self, thing: object) -> None:
        """Print a line with a command to paste, which wrapping would cut in two."""
        print(self.voice(thing))

    def heading(self, thing: object) -> None:
        print()
        print(f"-- {self.voice(thing)} ".ljust(min(self.width, 60), "-"))

    def grid(self, rows: Sequence[Sequence[object]], indent: str = "  ") -> None:
        """Print rows in aligned columns. The last column wraps."""
        said = [[self.voice(cell) for cell in row] for row in rows]
        widths = [max(map(width_of, column)) for column in zip(*said, strict=True)]
        for row in said:
            cells = [padded(cell, width) for cell, width in zip(row[:-1], widths, strict=False)]
            start = indent + "".join(cell + "  " for cell in cells)
            lines = textwrap.wrap(row[-1], max(24, self.width - width_of(start))) or [""]
            print((start + ("\n" + " " * width_of(start)).join(lines)).rstrip())

    def columns(self, entries: Sequence[str]) -> None:
        widest = max(map(width_of, entries), default=0) + 3
        across = max(1, (self.width - 2) // widest)
        for start in range(0, len(entries), across):
            row = entries[start : start + across]
            print("  " + "".join(padded(entry, widest) for entry in row).rstrip())

    def ask(self, prompt: object) -> str:
        """Read a line. Raises EOFError at the end of the input."""
        print(f"{self.voice(prompt)}> ", end="", flush=True)
        line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        if not is_terminal() or not line:
            print()
        if not line:
            raise EOFError
        return line.strip().lstrip("\ufeff")

    def cover(self) -> None:
        """Take all that was shown off the screen, and out of its scrollback."""
        if not is_terminal() or os.environ.get("TERM") == "dumb":
            print("\n" * shutil.get_terminal_size().lines)
        elif sys.platform == "win32":
            os.system("cls")
        else:
            print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)

    def drop_typed_ahead(self) -> None:
        """Forget keys that were typed while others moved, so that they play no card."""
        if not is_terminal():
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
