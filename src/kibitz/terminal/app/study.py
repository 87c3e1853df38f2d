"""The table as lessons, drills and reviews use it: one position, and the coach's words on it."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult

from kibitz.base.text import Joined, Name, _
from kibitz.coach.judge import Verdict
from kibitz.core.view import View, facts_of
from kibitz.terminal.app.advice import known_page
from kibitz.terminal.app.board import Board, Scene
from kibitz.terminal.app.hand import ADVISED, FAULTED
from kibitz.terminal.app.panels import wrapped
from kibitz.terminal.app.playing import PlayingScreen
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.app.words import BACK, KNOWN, RULES, SHOW_KEYS


def marks_of(view: View, verdict: Verdict) -> dict[str, str]:
    """The cards of the coach's move, and of the one that was made if that is a fault."""
    cards = {action.move: action.cards for action in view.game.table(view).actions}
    faulty = () if verdict.is_sound else cards.get(verdict.move, ())
    return dict.fromkeys(faulty, FAULTED) | dict.fromkeys(cards.get(verdict.best, ()), ADVISED)


def own_name(view: View) -> object:
    return _("{name} (you)", name=Name(view.seat or 0))


class StudyScreen(PlayingScreen):
    LEAVE = BACK

    def compose(self) -> ComposeResult:
        yield Lines(id="notice")
        yield from super().compose()

    def press(self, key: str) -> None:
        view = self.view()
        if key == KNOWN.name and view and not self.busy:
            self.app.push_screen(known_page(self.painter(view), view))
        else:
            super().press("q" if key == "escape" and self.picker is None else key)

    def draw_position(
        self,
        view: View,
        coach_text: object,
        keys: Sequence[Key],
        corner: Sequence[object],
        marks: Mapping[str, str] | None = None,
        heading: object = None,
    ) -> None:
        if self.picker and (self.picker.picked or self.picker.typed):
            coach_text = self.prompt(view)
        scene = Scene(
            self.painter(view),
            view,
            facts_of(view)["events"],
            self.warning or self.busy or coach_text,
            self.picker,
            corner=Joined(corner, " · "),
            is_warning=bool(self.warning),
            is_coach_text=True,
            marks=marks or {},
            heading=heading,
        )
        self.query_one("#notice").display, self.query_one(Board).display = False, True
        self.query_one(Board).show(scene)
        self.show_keys([*keys, KNOWN, RULES, SHOW_KEYS, BACK])

    def draw_notice(self, text: object) -> None:
        """In place of the table."""
        self.query_one("#notice").display, self.query_one(Board).display = True, False
        lines = wrapped(self.plain(text), self.app.size.width - 8)
        self.query_one("#notice", Lines).show(lines, centred=True)
        self.show_keys([BACK])
