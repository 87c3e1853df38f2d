"""Draws the near side of the table: the buttons, and a seat's own cards."""

from collections.abc import Mapping, Sequence

from rich.text import Text as Styled

from kibitz.core.table_layout import Action
from kibitz.terminal.app.cards import CardSize, Painter, Shown, clickable
from kibitz.terminal.app.picker import Item, Picker

NARROWEST_STEP = 3
ADVISED, FAULTED = "✓", "✗"


def hand_lines(
    painter: Painter,
    hand: Sequence[str],
    picker: Picker | None,
    marks: Mapping[str, str],
    size: CardSize,
    width: int,
) -> list[Styled]:
    shown = [
        Shown(card, raised=True, marked=marks[card] == ADVISED, caption=marks[card])
        if card in marks
        else _shown(picker, place, card)
        for place, card in enumerate(hand)
    ]
    step = min(size.width + 1, (width - size.width) // max(1, len(hand) - 1))
    if step >= NARROWEST_STEP:
        return painter.row(shown, size, step, lift=True)
    return _chip_lines(painter, shown, size.height + 2, width)


def open_hand_lines(
    painter: Painter, hands: Mapping[int, Sequence[str]], width: int
) -> list[Styled]:
    names = [Styled(painter.voice.names[seat], "bold") for seat in hands]
    widest = min(12, max(name.cell_len for name in names))
    lines = []
    for name, hand in zip(names, hands.values(), strict=True):
        name.truncate(widest, overflow="ellipsis", pad=True)
        chips = painter.chips(hand)
        if widest + 1 + chips.cell_len > width:
            chips = Styled().join(map(painter.chip, hand))
        lines.append(Styled.assemble(name, " ", chips))
    longest = max(line.cell_len for line in lines)
    for line in lines:
        line.truncate(longest, pad=True)
    return lines


def button_line(painter: Painter, picker: Picker, width: int) -> Styled:
    """The buttons that fit the line, always with the one that the cursor is on."""
    items, pointed_at = picker.buttons(), picker.pointed_at()
    buttons = [_button(painter, picker, item, item == pointed_at) for item in items]
    if sum(button.cell_len + 1 for button in buttons) > width and all(
        item.action and item.action.number is not None for item in items
    ):
        buttons = [_button(painter, picker, item, item == pointed_at, True) for item in items]
    first, last = 0, items.index(pointed_at) if pointed_at in items else 0
    while first < last and sum(b.cell_len + 1 for b in buttons[first : last + 1]) > width - 4:
        first += 1
    line = Styled("… " if first else "")
    for index, button in enumerate(buttons[first:], first):
        if line.cell_len + button.cell_len > width - 2 * (index < len(buttons) - 1):
            return line.append("…")
        line.append(button).append(" " * (index < len(buttons) - 1))
    return line


def _button(
    painter: Painter, picker: Picker, item: Item, pointed_at: bool, bare: bool = False
) -> Styled:
    assert item.action is not None
    if bare:
        label = Styled(item.key.rjust(2), "bold")
    elif item.action.number is not None:
        label = Styled.assemble(" ", painter.sentence(item.action.label), " ")
    else:
        label = Styled.assemble(f" [{item.key}] ", _label(painter, picker, item.action), " ")
        label.stylize("bold", 0, len(item.key) + 3)
    label.stylize_before("reverse bold" if pointed_at else "#f0f0f0 on #3a4654")
    label.stylize(clickable(("item", item.key)))
    return label


def _label(painter: Painter, picker: Picker, action: Action) -> Styled:
    if picker.table.combines and action.cards and len(action.cards) != len(picker.picked):
        return painter.chips(action.cards)
    return painter.sign(action.like) + painter.sentence(action.detail or action.label)


def _shown(picker: Picker | None, place: int, card: str) -> Shown:
    if picker is None or not (picker.cards() or picker.in_chooser):
        return Shown(card)
    picked, fits = place in picker.picked, picker.fits(place)
    if picker.in_chooser:
        return Shown(card, raised=picked, marked=picked, shaded=not picked, on_click=("cancel", 0))
    return Shown(
        card,
        raised=picked if picker.table.combines or picker.gathers else fits,
        shaded=not fits and not picked,
        marked=picked,
        pointed_at=picker.pointed_at().place == place,
        caption=str(place + 1) if fits or picked else "",
        on_click=("item", str(place + 1)),
    )


def _chip_lines(painter: Painter, hand: Sequence[Shown], height: int, width: int) -> list[Styled]:
    """A hand too large to fan out, scrolled to the cursor."""
    across, lines = max(1, width // 7), []
    for start in range(0, len(hand), across):
        line = Styled()
        for shown in hand[start : start + across]:
            number = (shown.caption.rjust(2), "bold reverse" if shown.pointed_at else "")
            cell = Styled.assemble(number, " ", painter.chip(shown.card))
            cell.truncate(7, pad=True)
            cell.stylize(clickable(shown.on_click))
            line.append(cell)
        line.truncate(7 * across, pad=True)
        lines.append(line)
    cursor = next((index for index, shown in enumerate(hand) if shown.pointed_at), 0)
    first = max(0, cursor // across - height + 1)
    return lines[first : first + height]
