"""Draws what the coach says: a ranking, its reasons, and what a seat could know."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text as Styled

from kibitz.core.view import View
from kibitz.matches.helping import KNOWN, NOTHING_KNOWN
from kibitz.terminal.app.cards import Painter
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.panels import wrapped

if TYPE_CHECKING:
    from kibitz.coach.hint import Hint

WIDEST_PROSE = 76
NARROWEST_NOTE = 24
GRADE_STYLES = {
    "best": "bold #2e9e57",
    "good": "#2e9e57",
    "unclear": "#808a90",
    "inaccuracy": "#b8860b",
    "mistake": "#d9731a",
    "blunder": "bold #d9483b",
}


def paragraph(painter: Painter, text: object, width: int) -> list[Styled]:
    return wrapped(painter.sentence(text), min(width, WIDEST_PROSE))


def hanging(start: Styled, text: Styled, width: int) -> list[Styled]:
    """`text` after `start`, with its further lines under its first."""
    first, *more = wrapped(text, width - start.cell_len)
    indent = " " * start.cell_len
    return [Styled.assemble(start, first), *(Styled.assemble(indent, line) for line in more)]


def spaced(*blocks: Sequence[Styled]) -> list[Styled]:
    """The blocks that hold anything, with an empty line between each two."""
    return [line for block in blocks if block for line in [Styled(), *block]][1:]


def ranking_lines(painter: Painter, view: View, advice: "Hint", width: int) -> list[Styled]:
    from kibitz.coach.telling import ranking_rows

    rows = [[painter.sentence(cell) for cell in row] for row in ranking_rows(view, advice)]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for (move, grade, loss, note), ranked in zip(rows, [None, *advice.ranking], strict=True):
        grade.stylize(GRADE_STYLES[ranked.grade] if ranked else "")
        move.truncate(widths[0] + 2, pad=True)
        grade.truncate(widths[1], pad=True)
        start = Styled.assemble(move, grade, " " * (2 + widths[2] - loss.cell_len), loss, "  ")
        start.stylize("" if ranked else "dim")
        if note and width - start.cell_len < min(note.cell_len, NARROWEST_NOTE):
            lines += [start, *hanging(Styled("    "), note, width)]
        else:
            lines += hanging(start, note, width)
    return lines


def known_lines(painter: Painter, view: View, width: int) -> list[Styled]:
    lines = []
    for section in view.game.coaching().recall(view):
        lines.append(Styled(painter.voice(section.title), "bold underline"))
        for sentence in filter(None, section.sentences):
            lines += hanging(Styled("  "), painter.sentence(sentence), width)
    return lines


def advice_lines(painter: Painter, view: View, advice: "Hint", width: int) -> list[Styled]:
    from kibitz.coach.telling import argued

    return spaced(
        [line for text in argued(view, advice) for line in paragraph(painter, text, width)],
        ranking_lines(painter, view, advice, width),
        known_lines(painter, view, width),
    )


def known_page(painter: Painter, view: View) -> Page:
    def body(width: int) -> list[Styled]:
        return known_lines(painter, view, width) or paragraph(painter, NOTHING_KNOWN, width)

    return Page(KNOWN, body, SCROLLING)
