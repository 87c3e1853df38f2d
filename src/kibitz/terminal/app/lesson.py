"""The screen on which a lesson is played."""

from rich.text import Text as Styled

from kibitz.base.text import Joined, _
from kibitz.coach import syllabus
from kibitz.coach.lessons import LessonTable, lesson_after
from kibitz.core.coaching import Lesson
from kibitz.core.view import View
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.app.advice import paragraph, spaced
from kibitz.terminal.app.pages import SCROLL, Page
from kibitz.terminal.app.picker import Picker
from kibitz.terminal.app.study import StudyScreen, own_name
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import BACK, SHOW_KNOWN

IDEA = Key("I", _("Idea"), "i")
TO_THE_TABLE = Key("Enter", _("To the table"), "enter")
GO_ON = Key("Enter", _("Go on"), "enter")
NEXT_LESSON = Key("Enter", _("Next lesson"), "enter")


class LessonScreen(StudyScreen):
    OWN_KEYS = (Key("I", _("Read the lesson's idea and the task again")), SHOW_KNOWN)

    def __init__(self, progress_file: ProgressFile, lesson: Lesson) -> None:
        super().__init__()
        self.progress_file = progress_file
        self.lesson = lesson
        self.table = LessonTable(type(progress_file.game), lesson)
        self.coach_text: object = None
        self.offered: list[Key] = []

    def on_mount(self) -> None:
        self.ask()
        self.tell()

    def ask(self) -> None:
        view, step = self.view(), self.table.step
        assert step is not None
        self.picker = Picker(view.game.table(view), view.hand)
        self.coach_text, self.offered = step.task, []
        self.draw()

    def tell(self, *more: object) -> None:
        painter, texts = self.painter(self.view()), [self.lesson.idea, *filter(None, more)]

        def body(width: int) -> list[Styled]:
            return spaced(*(paragraph(painter, text, width) for text in texts))

        self.app.push_screen(Page(self.lesson.title, body, [SCROLL, TO_THE_TABLE]))

    def view(self) -> View:
        return self.table.view()

    def names(self) -> list[str]:
        return syllabus.practice_names(self.view(), self.kibitz.voice)

    def draw(self) -> None:
        view, steps = self.view(), len(self.lesson.steps)
        step = f"{self.table.done + bool(self.picker)}/{steps}" if steps > 1 else None
        corner = [own_name(view), Joined([self.lesson.title, step])]
        self.draw_position(view, self.coach_text, [*self.offered, IDEA], corner)

    def make_move(self, move: str) -> None:
        right, text = self.table.answer(move)
        if not right:
            self.warning = Joined(["✗", text, _("Try again.")])
            self.ask()
            return
        self.picker, self.coach_text, self.offered = None, Joined(["✓", _("Right."), text]), [GO_ON]
        if self.table.step is None:
            self.progress_file.change(lambda progress: progress.finish_lesson(self.lesson.key))
        self.draw()

    def own_key(self, key: str) -> bool:
        if key == IDEA.name:
            self.tell(self.coach_text, self.warning)
        elif self.picker or key not in ("enter", "space"):
            return False
        elif self.table.step:
            self.ask()
        else:
            self.finish()
        return True

    def finish(self) -> None:
        following = lesson_after(self.progress_file.game, self.lesson)
        if following is None:
            self.app.pop_screen()
            return

        def answered(key: str) -> None:
            if key == NEXT_LESSON.name:
                self.app.switch_screen(LessonScreen(self.progress_file, following))
            else:
                self.app.pop_screen()

        text = Joined(
            [syllabus.LESSON_DONE, _("Next lesson: {title}", title=following.title)], "\n"
        )
        painter = self.painter(self.view())
        title = Joined(["✓", self.lesson.title])
        keys = [NEXT_LESSON, BACK]
        self.app.push_screen(
            Page(title, lambda width: paragraph(painter, text, width), keys, answered)
        )
