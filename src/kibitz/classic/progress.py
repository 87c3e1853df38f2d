"""A progress bar on standard error, also when that is no terminal."""

import sys
from time import perf_counter

from kibitz.base.text import Voice, _

_CELLS = 20
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    """Among other output it is not redrawn `in_place`, but takes a new line for each step."""

    def __init__(self, total: int, voice: Voice, in_place: bool) -> None:
        self._in_place = in_place
        self._total = total
        self._voice = voice
        self._done = 0
        self._started = self._drawn = perf_counter()
        self._width = 0
        if in_place:
            self._draw()

    def advance(self) -> None:
        self._done += 1
        if not self._in_place:
            print(end="", flush=True)
            self._draw(end="\n")
        elif perf_counter() - self._drawn > _SECONDS_BETWEEN_DRAWS:
            self._draw()

    def close(self) -> None:
        if self._in_place or not self._done:
            self._draw(end="\n")

    def _draw(self, end: str = "") -> None:
        self._drawn = perf_counter()
        seconds = self._drawn - self._started
        share = self._done / self._total if self._total else 1
        rate = _("{rate} matches/s", rate=f"{self._done / seconds if seconds else 0:.1f}")
        line = (
            f"{share:4.0%}|{'#' * int(share * _CELLS):{_CELLS}}| {self._done}/{self._total} "
            f"[{int(seconds) // 60:02}:{int(seconds) % 60:02}, {self._voice(rate)}]"
        )
        self._width = max(self._width, len(line))
        if sys.stderr:
            print("\r" + line.ljust(self._width), end=end, file=sys.stderr, flush=True)
