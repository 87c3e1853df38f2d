"""Draws cards and sentences as styled text. Nothing here reads markup."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text as Styled

from kibitz.base.text import Voice
from kibitz.core.game import Game
from kibitz.core.prose import pieces
from kibitz.core.table_layout import FACE_DOWN

COLOURS = {
    "black": "#16161d",
    "red": "#c1121f",
    "green": "#136f2d",
    "blue": "#1247b8",
    "yellow": "#9a6700",
    "brown": "#6b3a12",
    "purple": "#7b1fa2",
}
PAPER, SHADED_PAPER, MARKED_PAPER = "#fbf8ef", "#b5b3aa", "#ffe27a"
EDGE = "#6f6c63"
BACK = Style(color="#b9cdf2", bgcolor="#27447d")

_LIGHT, _HEAVY, _DOUBLE = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"


class CardSize(NamedTuple):
    width: int
    height: int


SMALL, LARGE = CardSize(6, 4), CardSize(9, 6)


class Shown(NamedTuple):
    """A card in a row. Each state differs in shape too, for screens without colour."""

    card: str
    raised: bool = False
    shaded: bool = False
    marked: bool = False
    pointed_at: bool = False
    caption: str = ""
    on_click: tuple[str, object] | None = None


def clickable(target: tuple[str, object] | None) -> Style:
    return Style(meta={"target": target}) if target else Style()


class Painter:
    """Draws one game's cards for one reader."""

    def __init__(self, game: Game, voice: Voice) -> None:
        self.game = game
        self.voice = voice

    def chip(self, card: str) -> Styled:
        """A card small enough to stand in a line of text."""
        if card == FACE_DOWN:
            return Styled("░░", BACK)
        face = self.game.face(card, self.voice)
        is_notation = card == face.symbol + face.rank
        return Styled(
            card if is_notation else face.rank + face.symbol, self._face_style(card, PAPER)
        )

    def chips(self, cards: Sequence[str]) -> Styled:
        return Styled(" ").join(map(self.chip, cards))

    def sign(self, like: str) -> Styled:
        """A card's suit alone, with a space after it. Nothing for no card."""
        if not like:
            return Styled()
        symbol = self.game.face(like, self.voice).symbol
        return Styled.assemble((f" {symbol} ", self._face_style(like, PAPER)), " ")

    def sentence(self, text: object) -> Styled:
        """Words, with names in bold and cards as chips."""
        styled = Styled()
        for kind, piece in pieces(text, self.voice, self.game.card_names):
            styled.append(
                self.chip(piece) if kind == "card" else Styled(piece, "bold" * (kind == "name"))
            )
        return styled

    def row(self, cards: Sequence[Shown], size: CardSize, step: int, lift: bool) -> list[Styled]:
        """Cards side by side, `step` columns apart, over their captions."""
        lines = [Styled() for _line in range(size.height + lift + 1)]
        for index, shown in enumerate(cards):
            room = step if index < len(cards) - 1 else max(step, size.width)
            column = self._card(shown, size)
            if lift:
                column.insert(size.height if shown.raised else 0, Styled())
            caption = Styled(shown.caption)
            if shown.pointed_at:
                caption = Styled(
                    f"▲{shown.caption}".center(min(room, size.width) - 1), "bold reverse"
                )
            margin = max(0, (min(room, size.width) - caption.cell_len) // 2)
            caption.truncate(room - (room > 3), overflow="ellipsis")
            column.append(Styled.assemble(" " * margin, caption))
            for line, part in zip(lines, column, strict=True):
                cut = Styled.assemble(part)
                cut.truncate(room, overflow="crop", pad=True)
                cut.stylize(clickable(shown.on_click))
                line.append(cut)
        return lines

    def _face_style(self, card: str, paper: str) -> Style:
        colour = self.game.face(card, self.voice).ink
        return Style(color=COLOURS.get(colour, COLOURS["black"]), bgcolor=paper, bold=True)

    def _card(self, shown: Shown, size: CardSize) -> list[Styled]:
        inner, rows = size.width - 2, size.height - 2
        if shown.card == FACE_DOWN:
            edge = style = BACK
            middle = ["░" * inner] * rows
        else:
            paper = MARKED_PAPER if shown.marked else SHADED_PAPER if shown.shaded else PAPER
            strong = shown.marked or shown.pointed_at
            edge = Style(color=COLOURS["black"] if strong else EDGE, bgcolor=paper)
            style = self._face_style(shown.card, paper)
            face = self.game.face(shown.card, self.voice)
            middle = [face.rank.ljust(inner), face.symbol.ljust(inner)]
            if rows > 2:
                middle += [face.symbol.rjust(inner), face.rank.rjust(inner)]
        frame = _DOUBLE if shown.marked else _HEAVY if shown.pointed_at else _LIGHT
        return [
            Styled(frame[0] + frame[1] * inner + frame[2], edge),
            *(
                Styled.assemble((frame[3], edge), (line, style), (frame[3], edge))
                for line in middle
            ),
            Styled(frame[4] + frame[1] * inner + frame[5], edge),
        ]
