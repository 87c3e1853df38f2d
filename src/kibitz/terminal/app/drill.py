"""The screen on which a drill's positions are answered."""

from functools import partial

from rich.text import Text as Styled

from kibitz.base.text import Joined, Text, _
from kibitz.coach.board import Position, board_of_view
from kibitz.coach.drills import Answer, Task
from kibitz.coach.lessons import lesson_named
from kibitz.coach.syllabus import practice_names
from kibitz.coach.telling import graded_move
from kibitz.core.view import View
from kibitz.terminal.app.advice import advice_lines, paragraph, spaced
from kibitz.terminal.app.analysis import ANALYSE, BoardScreen
from kibitz.terminal.app.lesson import LessonScreen
from kibitz.terminal.app.pages import SCROLL, Page
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.study import StudyScreen, marks_of, own_name
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import BACK, LESSON, RANKING, SHOW_KNOWN
from kibitz.terminal.drilling import Drill

NEXT = Key("Enter", _("Next position"), "enter")
LOOK = Key("T", _("Look at the table"), "t")


class DrillScreen(StudyScreen):
    OWN_KEYS = (
        Key("H", _("After your answer, see all moves ranked")),
        Key(LESSON.sign, _("Take the lesson on this mistake's theme")),
        SHOW_KNOWN,
    )

    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self.drill = drill
        self.asked: Task | None = None
        self.answer: Answer | None = None
        self.remarks: list[Text] = []

    def on_mount(self) -> None:
        self.fetch()

    def fetch(self) -> None:
        self.asked = self.answer = self.picker = None
        self.consult(self.drill.task, self.ask, _("The coach looks for a position…"))

    def ask(self, task: Task) -> None:
        view = task.view
        self.asked, self.picker = task, Picker(view.game.table(view), view.hand)
        self.draw()

    def view(self) -> View | None:
        return self.asked.view if self.asked else None

    def names(self) -> list[str]:
        return practice_names(self.asked.view, self.kibitz.voice) if self.asked else []

    def lesson_keys(self) -> list[Key]:
        return [LESSON] if self.answer and self.answer.lesson(self.drill.progress_file.game) else []

    def draw(self) -> None:
        if self.asked is None:
            self.draw_notice(self.warning or self.busy or "")
            return
        view, answer = self.asked.view, self.answer
        corner = [own_name(view), self.drill.tally() or self.drill.title]
        if answer is None:
            coach_text = Joined(
                [self.asked.note, self.prompt(view), view.game.table(view).hand_note]
            )
            self.draw_position(view, coach_text, [], corner)
        else:
            coach_text = Joined([graded_move(view, answer.verdict), *answer.verdict.reasons])
            marks = marks_of(view, answer.verdict)
            keys = [NEXT, RANKING, *self.lesson_keys(), ANALYSE]
            self.draw_position(view, coach_text, keys, corner, marks)

    def make_move(self, move: str) -> None:
        if task := self.asked:
            work = partial(self.drill.answer, task, move)
            self.consult(work, lambda answered: self.show_answer(task.view, *answered))

    def show_answer(self, view: View, answer: Answer, remarks: list[Text]) -> None:
        self.answer, self.remarks, self.picker = answer, remarks, None
        self.draw()
        painter, sign = self.painter(view), {True: "✓", False: "✗", None: "…"}[answer.solved]
        title = painter.sentence(Joined([sign, graded_move(view, answer.verdict)]))

        def body(width: int) -> list[Styled]:
            counted = paragraph(painter, Joined(remarks), width) if remarks else []
            return spaced(counted, advice_lines(painter, view, answer.advice, width))

        keys = [NEXT, LOOK, *self.lesson_keys(), SCROLL, BACK]
        self.app.push_screen(Page(title, body, keys, self.press))

    def own_key(self, key: str) -> bool:
        if self.asked is None or self.answer is None:
            return False
        progress_file = self.drill.progress_file
        if key == LESSON.name and (lesson := self.answer.lesson(progress_file.game)):
            self.app.push_screen(
                LessonScreen(progress_file, lesson_named(progress_file.game, lesson))
            )
        elif key == RANKING.name:
            self.show_answer(self.asked.view, self.answer, self.remarks)
        elif key == ANALYSE.name:
            board = board_of_view(self.asked.view)
            self.app.push_screen(BoardScreen(Position(board, self.names())))
        elif key in ("enter", "space"):
            self.fetch()
        return True
