"""Draws the far side of the table: the players, the log and the score sheet."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text as Styled

from kibitz.base.text import _
from kibitz.core.log import Event
from kibitz.core.table_layout import Counter, TableLayout
from kibitz.core.view import View, facts_of
from kibitz.terminal.app.cards import Painter
from kibitz.terminal.app.middle import zone_chips

LONGEST_NAME, LONGEST_NAME_ON_SHEET = 12, 9
GAUGE_WIDTH = 12

_WRAPPER = Console()


def wrapped(text: Styled, width: int) -> list[Styled]:
    return list(text.wrap(_WRAPPER, max(8, width)))


def grid(rows: Sequence[Sequence[Styled]], gap: int = 1) -> list[Styled]:
    """Rows in columns: the first aligned left, the others right."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for first, *others in rows:
        line = Styled.assemble(first, " " * (widths[0] - first.cell_len))
        for cell, width in zip(others, widths[1:], strict=True):
            line.append(" " * (gap + width - cell.cell_len)).append(cell)
        lines.append(line)
    return lines


def short_name(painter: Painter, seat: int, longest: int = LONGEST_NAME) -> Styled:
    name = Styled(painter.voice.names[seat])
    name.truncate(longest, overflow="ellipsis")
    return name


def player_lines(
    painter: Painter, view: View, table: TableLayout, height: int, most_width: int
) -> list[Styled]:
    labels = {c.key: painter.voice(c.label) for player in table.players for c in player.counters}
    to_move = facts_of(view)["to_move"]
    rows = [[Styled(), *(Styled(label, "dim") for label in labels.values())]]
    for seat, player in enumerate(table.players):
        values = {counter.key: _value(painter, counter) for counter in player.counters}
        name = short_name(painter, seat)
        name.stylize("underline" if seat == view.seat else "")
        turn = "▶ " if seat in to_move else "  "
        rows.append([Styled.assemble(turn, name), *(values.get(key, Styled()) for key in labels)])
    header, *lines = grid(rows, gap=2)
    if header.cell_len > most_width:
        header, *lines = grid(rows)
    roomy = len(lines) * 3 < height + 1
    blocks = []
    for seat, (line, player) in enumerate(zip(lines, table.players, strict=True)):
        line.stylize("bold" if seat in to_move else "")
        remarks = [zone_chips(painter, zone) for zone in player.zones if zone.cards]
        remarks += [Styled(painter.voice(player.note), "italic")] if player.note else []
        remark = Styled("  ").join(remarks)
        if remarks and roomy and line.cell_len + 1 + remark.cell_len > most_width:
            below = wrapped(remark, most_width - 4)[:2]
            blocks.append([line, *(Styled.assemble("    ", part) for part in below)])
        else:
            blocks.append([Styled.assemble(line, " ", remark)])
    # At a very large table, show the stretch where the play is.
    first = max(0, min((to_move or [0])[0] - height // 2 + 1, len(blocks) - height + 1))
    return [header, *(line for block in blocks[first:] for line in block)][:height]


def log_lines(painter: Painter, events: Sequence[Event], height: int, width: int) -> list[Styled]:
    lines: list[Styled] = []
    for event in reversed(events):
        if len(lines) >= height:
            break
        if sentence := painter.game.narrate(event):
            lines = wrapped(painter.sentence(sentence), width) + lines
    return lines[-height:]


def sheet_lines(painter: Painter, view: View) -> list[Styled]:
    facts, seats = facts_of(view), range(view.game.players)
    names = [short_name(painter, seat, LONGEST_NAME_ON_SHEET) for seat in seats]
    rows = [[Styled(painter.voice(_("Round")), "dim"), *names]]
    for number, line in enumerate(facts["sheet"], 1):
        entries = [Styled(view.game.sheet_entry(line, seat)) for seat in seats]
        if any(entries):
            rows.append([Styled(str(number), "dim"), *entries])
    totals = [Styled(str(score), "bold") for score in facts["scores"]]
    return grid([*rows, [Styled(painter.voice(_("Score")), "bold"), *totals]], gap=2)


def explained_sheet(painter: Painter, view: View, width: int) -> list[Styled]:
    lines, legend = sheet_lines(painter, view), view.game.sheet_legend
    return [*lines, Styled(), *wrapped(painter.sentence(legend), width)] if legend else lines


def _value(painter: Painter, counter: Counter) -> Styled:
    if not counter.full or not isinstance(counter.value, int):
        return Styled(painter.voice(counter.value))
    filled = -(-GAUGE_WIDTH * counter.value // counter.full)
    colour = "#2e9e57" if filled > GAUGE_WIDTH // 3 else "#d9483b"
    rest = ("▁" * (GAUGE_WIDTH - filled), "dim")
    return Styled.assemble(("▆" * filled, colour), rest, f" {counter.value:2}")
