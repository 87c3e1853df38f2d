"""Tables and charts as lines of plain text, for a pipe as well as a screen."""

from collections.abc import Sequence

from rich.cells import cell_len

from kibitz.base.charts import Glyphs, chart

CHART_ROWS = 6
LEAST_SPAN = 60
"""In rating points. A narrower axis would make much of little."""
WIDEST_STEP = 4
BAR_WIDTH = 30


def table(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """The first column names the rows. Columns that do not fit go on in a table below."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    parts: list[list[int]] = [[]]
    for column in range(1, len(widths)):
        if parts[-1] and sum(widths[at] + 2 for at in (0, *parts[-1], column)) > width:
            parts.append([])
        parts[-1].append(column)
    lines = []
    for part in parts:
        for row in rows:
            cells = [" " * (widths[at] - cell_len(row[at])) + row[at] for at in part]
            name = row[0] + " " * (widths[0] - cell_len(row[0]))
            lines.append("  ".join(["", name, *cells]).rstrip())
        lines.append("")
    return lines[:-1]


def curve(values: Sequence[int], first: str, last: str, width: int, glyphs: Glyphs) -> list[str]:
    """The values from left to right, over an axis whose ends are called `first` and `last`."""
    spare = max(0, LEAST_SPAN - max(values) + min(values)) // 2
    low, high, steps = min(values) - spare, max(values) + spare, len(glyphs.steps) - 1
    columns = max(2, min(width - 9, WIDEST_STEP * len(values)))
    shown = [values[round(at * (len(values) - 1) / (columns - 1))] for at in range(columns)]
    levels = [1 + round((one - low) / (high - low) * (CHART_ROWS * steps - 1)) for one in shown]
    rows = chart(levels, CHART_ROWS, str(low), str(high), glyphs)
    lines = [f"  {label:>5} |{cells}".rstrip() for label, cells in rows]
    ends = first if first == last else f"{first} ".ljust(columns - len(last)) + last
    return [*lines, " " * 9 + ends]


def bars(rows: Sequence[tuple[str, float, str]], width: int, glyphs: Glyphs) -> list[str]:
    """For each row its label, a share as a bar, and a remark."""
    widest = max(len(label) for label, _share, _remark in rows)
    room = max(5, min(BAR_WIDTH, width - widest - 5 - max(len(row[2]) for row in rows)))
    return [
        f"  {label:>{widest}} {glyphs.bar * round(share * room):{glyphs.rest}<{room}} {remark}"
        for label, share, remark in rows
    ]
