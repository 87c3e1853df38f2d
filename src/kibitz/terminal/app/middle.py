"""Draws the middle of the table: the counters, and the cards that lie there."""

from collections.abc import Sequence

from rich.text import Text as Styled

from kibitz.base.text import Joined
from kibitz.core.table_layout import Counter, TableLayout, Zone
from kibitz.terminal.app.cards import CardSize, Painter, Shown

GAP = 4


def middle_lines(painter: Painter, table: TableLayout, size: CardSize, width: int) -> list[Styled]:
    # A finished trick stays where it lay until the next one begins.
    in_play = any(zone.seats and not zone.past for zone in table.zones)
    aside = [zone for zone in table.zones if zone.past and in_play]
    laid = [zone for zone in table.zones if (zone.cards or zone.size == 0) and zone not in aside]
    top = [_counter(painter, counter) for counter in table.counters]
    top += [zone_chips(painter, zone, names=False) for zone in aside]
    top += [painter.sentence(zone.note) for zone in laid if zone.note]
    return [Styled("   ").join(top), *zone_lines(painter, laid, len(table.players), size, width)]


def zone_lines(
    painter: Painter, zones: Sequence[Zone], players: int, size: CardSize, width: int
) -> list[Styled]:
    """Zones side by side, each with its label. Cards move closer until all fit."""
    lines: list[Styled] = []
    for step in range(size.width + 5, 2, -1):
        blocks = [_block(painter, zone, players, size, step) for zone in zones]
        lines = [Styled(" " * GAP).join(parts) for parts in zip(*blocks, strict=True)]
        if not lines or lines[0].cell_len <= width:
            break
    return lines or [Styled()] * (size.height + 2)


def zone_chips(painter: Painter, zone: Zone, names: bool = True) -> Styled:
    label = Styled(painter.voice(zone.label) + " ", "dim") if zone.cards else Styled()
    if not (names and zone.seats):
        return Styled.assemble(label, painter.chips(zone.cards))
    plays = [
        Styled.assemble(painter.voice.names[seat], " ", painter.chip(card))
        for seat, card in zip(zone.seats, zone.cards, strict=True)
    ]
    return Styled.assemble(label, Styled("  ").join(plays))


def _counter(painter: Painter, counter: Counter) -> Styled:
    value = (painter.voice(counter.value), "bold")
    return Styled.assemble(painter.voice(counter.label), " ", painter.sign(counter.like), value)


def _block(painter: Painter, zone: Zone, players: int, size: CardSize, step: int) -> list[Styled]:
    step = step if zone.seats else min(step, size.width + 1)
    shown = [
        Shown(
            card,
            marked=index == zone.best,
            caption=painter.voice.names[zone.seats[index]] if zone.seats else "",
            on_click=("table", card),
        )
        for index, card in enumerate(zone.cards)
    ]
    label = Styled(painter.voice(Joined([zone.label, zone.size])))
    lines = [label, *painter.row(shown, size, step, lift=False)]
    # Room for every seat's card, so that a trick does not shift as it grows.
    widest = max(step * players * bool(zone.seats), *(line.cell_len for line in lines))
    for line in lines:
        line.truncate(widest, pad=True)
    return lines
