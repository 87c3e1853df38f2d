"""Plays a lesson on a real match."""

from typing import NamedTuple

from kibitz.base.errors import IllegalMove, KibitzError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import Text, _, quoted
from kibitz.coach.typed import proper_move
from kibitz.core.coaching import Lesson, Step
from kibitz.core.game import Game
from kibitz.core.view import View


class Feedback(NamedTuple):
    right: bool
    text: Text | str


def moves_in(listed: str) -> list[str]:
    return [move.strip() for move in listed.split(",") if move.strip()]


def has_lesson(game: Game, key: str | None) -> bool:
    return any(lesson.key == key for lesson in game.coaching().lessons())


def lesson_named(game: Game, typed: str) -> Lesson:
    """By its key, or by its number among the lessons for these rules."""
    lessons = {lesson.key: lesson for lesson in game.coaching().lessons()}
    numbers = {str(number): key for number, key in enumerate(lessons, 1)}
    found = numbers.get(typed) or find(typed, lessons)
    if found is None:
        complaint = _("There is no lesson {name} under these rules.", name=quoted(typed))
        raise KibitzError(suggesting(complaint, typed, lessons))
    return lessons[found]


def lesson_after(game: Game, lesson: Lesson) -> Lesson | None:
    lessons = game.coaching().lessons()
    following = lessons[[one.key for one in lessons].index(lesson.key) + 1 :]
    return following[0] if following else None


class LessonTable:
    """A lesson's first `done` steps are played at once, so a number is all that must be kept."""

    def __init__(self, kind: type[Game], lesson: Lesson, done: int = 0) -> None:
        self.lesson = lesson
        self.match = kind(lesson.rules).start(0, [cards.split() for cards in lesson.shuffles])
        self.done = 0
        self._play(lesson.before)
        for step in lesson.steps[:done]:
            self._go_on(step, moves_in(step.right)[0])

    @property
    def step(self) -> Step | None:
        """What is asked now. None when the lesson is over."""
        return self.lesson.steps[self.done] if self.done < len(self.lesson.steps) else None

    def view(self) -> View:
        return self.match.view(self.lesson.seat)

    def answer(self, typed: str) -> Feedback:
        """Only a right move changes the table. Any spelling of a move is understood."""
        step = self.step
        if step is None:
            raise IllegalMove(_("The lesson is over."))
        try:
            move = proper_move(self.view(), typed)
        except IllegalMove as refusal:
            return Feedback(False, refusal.reason)
        if move not in moves_in(step.right):
            why_not = [text for listed, text in step.wrong.items() if move in moves_in(listed)]
            return Feedback(False, why_not[0] if why_not else step.wrong["*"])
        self._go_on(step, move)
        return Feedback(True, step.why)

    def _go_on(self, step: Step, move: str) -> None:
        self.match.play(self.lesson.seat, move)
        self._play(step.then)
        self.done += 1

    def _play(self, moves: str) -> None:
        for move in moves_in(moves):
            self.match.play(self.match.to_move[0], move)
