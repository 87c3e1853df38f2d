"""Column charts in plain text, and the characters that they are drawn with."""

from collections.abc import Sequence
from typing import NamedTuple


class Glyphs(NamedTuple):
    steps: str
    """A cell of a column, from empty to full."""
    bar: str
    rest: str
    plus_minus: str


UNICODE = Glyphs(" ▁▂▃▄▅▆▇█", "█", "·", "±")
ASCII = Glyphs(" _.:#", "#", ".", "+-")


def chart(
    levels: Sequence[int], rows: int, low: str, high: str, glyphs: Glyphs
) -> list[tuple[str, str]]:
    """A column for each level, counted in `steps`. Each row has its label, top first."""
    steps = len(glyphs.steps) - 1
    return [
        (
            high if row == rows - 1 else "" if row else low,
            "".join(glyphs.steps[max(0, min(steps, level - row * steps))] for level in levels),
        )
        for row in reversed(range(rows))
    ]
