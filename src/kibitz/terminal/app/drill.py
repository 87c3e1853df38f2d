"""The screen on which a drill's positions are answered."""

from functools import partial

from kibitz.base.text import Joined, _
from kibitz.coach.board import Position, board_of_view
from kibitz.coach.syllabus import Answer, practice_names
from kibitz.coach.telling import graded_move
from kibitz.core.view import View
from kibitz.terminal.app.advice import advice_lines
from kibitz.terminal.app.analysis import ANALYSE, BoardScreen
from kibitz.terminal.app.pages import SCROLL, Page
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.study import StudyScreen, marks_of, own_name
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import BACK, RANKING, SHOW_KNOWN
from kibitz.terminal.drilling import Drill

NEXT = Key("Enter", _("Next position"), "enter")
LOOK = Key("L", _("Look at the table"), "l")


class DrillScreen(StudyScreen):
    OWN_KEYS = (Key("H", _("After your answer, see all moves ranked")), SHOW_KNOWN)

    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self.drill = drill
        self.position: View | None = None
        self.answer: Answer | None = None

    def on_mount(self) -> None:
        self.fetch()

    def fetch(self) -> None:
        self.position = self.answer = self.picker = None
        self.consult(self.drill.position, self.ask, _("The coach looks for a position…"))

    def ask(self, view: View) -> None:
        self.position, self.picker = view, Picker(view.game.table(view), view.hand)
        self.draw()

    def view(self) -> View | None:
        return self.position

    def names(self) -> list[str]:
        return practice_names(self.position.game) if self.position else []

    def draw(self) -> None:
        view, answer = self.position, self.answer
        if view is None:
            self.draw_notice(self.warning or self.busy or "")
            return
        corner = [own_name(view), self.drill.tally() or self.drill.title]
        if answer is None:
            coach_text = Joined([self.prompt(view), view.game.table(view).hand_note])
            self.draw_position(view, coach_text, [], corner)
        else:
            coach_text = Joined([graded_move(view, answer.verdict), *answer.advice.reasons])
            marks = marks_of(view, answer.verdict)
            self.draw_position(view, coach_text, [NEXT, RANKING, ANALYSE], corner, marks)

    def make_move(self, move: str) -> None:
        if view := self.position:
            self.consult(partial(self.drill.answer, view, move), partial(self.show_answer, view))

    def show_answer(self, view: View, answer: Answer) -> None:
        self.answer, self.picker = answer, None
        self.draw()
        painter, sign = self.painter(view), "✓" if answer.verdict.is_sound else "✗"
        title = painter.sentence(Joined([sign, graded_move(view, answer.verdict)]))
        reasons = [*filter(None, [answer.earlier]), *answer.advice.reasons]
        body = partial(advice_lines, painter, view, answer.advice._replace(reasons=reasons))
        self.app.push_screen(Page(title, body, [NEXT, LOOK, SCROLL, BACK], self.press))

    def own_key(self, key: str) -> bool:
        if self.position is None or self.answer is None:
            return False
        if key == RANKING.name:
            self.show_answer(self.position, self.answer)
        elif key == ANALYSE.name:
            self.app.push_screen(BoardScreen(Position(board_of_view(self.position), self.names())))
        elif key in ("enter", "space"):
            self.fetch()
        return True
