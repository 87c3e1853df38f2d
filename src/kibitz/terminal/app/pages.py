"""Pages that lie over a screen: rules, the keys, the score sheet, a result."""

from collections.abc import Callable, Sequence

from rich.text import Text as Styled
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from kibitz.base.text import Joined, Voice, _
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.view import View
from kibitz.terminal.app.cards import SMALL, Painter
from kibitz.terminal.app.middle import zone_lines
from kibitz.terminal.app.panels import grid, short_name, wrapped
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines

WIDEST = 96
MOST_CARDS_SHOWN = 10
CLOSE = Key("Enter", _("Close"), "enter")
SCROLL = Key("↑↓", _("Scroll"))
SCROLLING = (SCROLL, CLOSE)

Body = Callable[[int], Sequence[Styled]]
"""Gives a page's lines for a width."""


class Page(KibitzScreen):
    """`keys` close the page, and then `answered` is told which one did."""

    def __init__(
        self,
        title: object,
        body: Body,
        keys: Sequence[Key] = (CLOSE,),
        answered: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self.heading, self.body, self.keys, self.answered = title, body, keys, answered

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Lines(id="page-title")
            with VerticalScroll():
                yield Lines(id="page-body")
            yield Lines(id="page-keys")

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width = min(WIDEST, self.app.size.width - 6)
        lines, title = self.body(width), wrapped(self.plain(self.heading), width)
        room = self.app.size.height - 5 - len(title)
        bar = self.key_bar([key for key in self.keys if key != SCROLL or len(lines) > room])
        widest = min(width, max(line.cell_len for line in [*lines, *title, *bar]))
        self.query_one("#page-title", Lines).show(title)
        self.query_one("#page-keys", Lines).show(bar)
        self.query_one("#page").styles.width = widest + 6
        self.query_one(VerticalScroll).styles.height = min(len(lines), room)
        self.query_one("#page-body", Lines).show(lines)

    def show_corner(self, text: str | None) -> None:
        """In the frame, for a clock that runs behind the page."""
        self.query_one("#page").border_title = text

    def on_key(self, event: events.Key) -> None:
        key = {"space": "enter", "escape": "enter"}.get(event.key, event.key.lower())
        if self.is_active and key in ("q", *(known.name for known in self.keys)):
            event.stop()
            self.app.pop_screen()
            if self.answered:
                self.answered(key)


def rules_page(game: Game, voice: Voice) -> Page:
    def body(width: int) -> list[Styled]:
        lines = []
        if changed := game.spelled_house_rules():
            lines += [*wrapped(Styled(voice(_("House rules: {rules}", rules=changed))), width)]
        for section in game.guide():
            lines += [Styled()] * bool(lines) + [Styled(voice(section.title), "bold underline")]
            lines += wrapped(Styled(voice(Joined(section.sentences))), width)
        return lines

    return Page(game.full_title(), body, SCROLLING)


def keys_page(keys: Sequence[Key], voice: Voice) -> Page:
    lines = [Styled.assemble((key.sign.ljust(11), "bold"), voice(key.meaning)) for key in keys]
    return Page(_("Keys"), lambda _width: lines)


def round_lines(painter: Painter, view: View, ending: Event, width: int) -> list[Styled]:
    """How a round ended: its last cards, and the points."""
    past = [zone for zone in view.game.table(view).zones if zone.past]
    lines = []
    if past:
        lines += [*zone_lines(painter, past, view.game.players, SMALL, width), Styled()]
    lines += [painter.sentence(zone.note) for zone in past if zone.note]
    if note := view.game.round_note(ending):
        lines += [*wrapped(painter.sentence(note), width), Styled()]
    return lines + _standings(painter, view, ending)


def _standings(painter: Painter, view: View, ending: Event) -> list[Styled]:
    game, rows = view.game, []
    for seat in range(game.players):
        hand = ending["hands"][seat] if "hands" in ending else []
        points = ending["points"][seat] if game.rounds_are_deals else None
        shown = painter.chips(hand[:MOST_CARDS_SHOWN]) + " …" * (len(hand) > MOST_CARDS_SHOWN)
        rows.append(
            [
                short_name(painter, seat),
                shown + " " * bool(hand) + game.round_detail(ending, seat),
                Styled("" if points is None else f"{points:+}"),
                Styled(str(ending["scores"][seat]), "bold"),
            ]
        )
    titles = ["", "", _("Round") if game.rounds_are_deals else "", _("Score")]
    header = [Styled(painter.voice(title), "dim") for title in titles]
    return grid([header, *rows], gap=2)
