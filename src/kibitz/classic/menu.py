"""A menu that is worked with the arrows, `k` and `j`, or a digit, and then Enter."""

import shutil
import sys
from collections.abc import Iterator, Sequence

from kibitz.classic.terminal import DOWN, ENTER, UP, is_terminal, obeys_escapes, styled

_STEPS = {UP: -1, "k": -1, DOWN: 1, "j": 1}
_DIGITS = {str(number): number - 1 for number in range(1, 10)}
_BOLD, _DIM = 1, 2


def choose(keys: Iterator[str], title: str, entries: Sequence[str], barred: Sequence[str]) -> int:
    """The index of the chosen entry. `barred` ones are only shown. Raises EOFError."""
    redraws, selected = obeys_escapes(), 0
    print(title)
    height = _draw(entries, barred, selected, redraws)
    for key in keys:
        if key == ENTER:
            if redraws:
                _erase(height)
            print(f"= {entries[selected]}")
            return selected
        if key in _STEPS:
            selected = (selected + _STEPS[key]) % len(entries)
        elif _DIGITS.get(key, len(entries)) < len(entries):
            selected = _DIGITS[key]
        else:
            continue
        if redraws:
            _erase(height)
            height = _draw(entries, barred, selected, redraws)
        elif is_terminal(sys.stdin):
            print(_row(entries, selected, selected), flush=True)
    raise EOFError


def _row(entries: Sequence[str], index: int, selected: int) -> str:
    return f"{'>' if index == selected else ' '}{index + 1:2} {entries[index]}"


def _draw(entries: Sequence[str], barred: Sequence[str], selected: int, fit: bool) -> int:
    """Print the menu, and say how many lines that took."""
    rows = [(f"  - {entry}", _DIM) for entry in barred]
    rows += [(_row(entries, at, selected), _BOLD * (at == selected)) for at in range(len(entries))]
    if fit:
        # The cursor could not get back to a line that has wrapped or scrolled away.
        columns, lines = shutil.get_terminal_size()
        room = max(1, lines - 5)
        first = max(0, min(len(barred) + selected - room // 2, len(rows) - room))
        rows = [(text[: columns - 1], style) for text, style in rows[first : first + room]]
    print("\n".join(styled(text, style) for text, style in rows), flush=True)
    return len(rows)


def _erase(lines: int) -> None:
    print(f"\r\x1b[{lines}A\x1b[J", end="")
