"""Steps through a review's positions on the table."""

from collections.abc import Sequence
from functools import partial

from kibitz.base.errors import KibitzError
from kibitz.base.text import Name, _
from kibitz.coach.hint import Hint
from kibitz.coach.lessons import has_lesson
from kibitz.coach.review import Graded, Review
from kibitz.coach.telling import explained, graded_move, hint_beside
from kibitz.core.view import View
from kibitz.terminal.app.advice import advice_lines
from kibitz.terminal.app.analysis import ANALYSE, board_screen
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.practice import practice_screen
from kibitz.terminal.app.study import StudyScreen, marks_of
from kibitz.terminal.app.widgets import Key, Lines
from kibitz.terminal.app.words import LESSON, RANKING, SHOW_KNOWN
from kibitz.terminal.review_scope import ReviewScope

BY_MISTAKE, BY_MOVE = Key("←→", _("Mistakes"), "right"), Key("↑↓", _("Moves"), "down")
PLAY_ON = Key("P", _("Play on"), "p")
DRILL = Key("D", _("Drill"), "d")


class PositionScreen(StudyScreen):
    PICKING_KEYS = ()
    OWN_KEYS = (
        Key("← →", _("From mistake to mistake, the dearest first")),
        Key("↑ ↓", _("From choice to choice, as they were played")),
        Key("H", _("Read the whole reason, and see all moves ranked")),
        SHOW_KNOWN,
        Key("P", _("Play on from this position, against bots alone")),
        Key(ANALYSE.sign, _("Try other moves from here, once the match is over")),
        Key("L", _("Take the lesson on this mistake's theme")),
        Key("D", _("Drill this mistake's theme")),
    )

    def __init__(self, scope: ReviewScope, review: Review, shown: Graded) -> None:
        super().__init__()
        self.scope = scope
        self.moves = review.moves
        self.at = self.moves.index(shown)
        self.mistakes = [self.moves.index(one) for one in review.dearest()]
        self.last_mistake = self.mistakes.index(self.at) if self.at in self.mistakes else 0

    def on_mount(self) -> None:
        self.draw()

    def view(self) -> View:
        return self.moves[self.at].choice.view

    def names(self) -> list[str]:
        return self.scope.names(self.kibitz.voice)

    def draw(self) -> None:
        choice, verdict = self.moves[self.at]
        where = _("Choice {number} of {count}", number=self.at + 1, count=len(self.moves))
        if self.at in self.mistakes:
            number, count = self.mistakes.index(self.at) + 1, len(self.mistakes)
            where = _("Mistake {number} of {count}", number=number, count=count)
        keys = [BY_MISTAKE] * bool(self.mistakes) + [BY_MOVE, RANKING]
        self.draw_position(
            choice.view,
            explained(choice.view, verdict),
            keys,
            [Name(choice.seat), where],
            marks_of(choice.view, verdict),
        )

    def show_keys(self, keys: Sequence[Key]) -> None:
        """The ways on get a line of their own."""
        super().show_keys(keys)
        bar = self.query_one("#keys", Lines)
        bar.styles.height = 2
        bar.show([*self.key_bar(self.ways_on()), *bar.lines])

    def ways_on(self) -> list[Key]:
        match, theme = self.scope.match, self.moves[self.at].verdict.theme
        offered = {
            LESSON: theme and has_lesson(match.game, theme),
            DRILL: theme,
            ANALYSE: match.over,
            PLAY_ON: self.scope.play_on,
        }
        return [key for key, is_offered in offered.items() if is_offered]

    def own_key(self, key: str) -> bool:
        self.warning = None
        (choice, verdict), match = self.moves[self.at], self.scope.match
        way = next((one for one in self.ways_on() if one.name == key), None)
        if key in ("left", "right", "enter", "space") and self.mistakes:
            if self.at in self.mistakes:
                step = -1 if key == "left" else 1
                self.last_mistake = (self.mistakes.index(self.at) + step) % len(self.mistakes)
            self.at = self.mistakes[self.last_mistake]
        elif key in ("up", "down", "left", "right", "enter", "space"):
            step = -1 if key in ("up", "left") else 1
            self.at = max(0, min(self.at + step, len(self.moves) - 1))
        elif key == RANKING.name:
            ranking = partial(hint_beside, choice.view, verdict)
            self.consult(ranking, self.show_ranking)
        elif way in (LESSON, DRILL) and verdict.theme:
            kind = "lesson" if way == LESSON else "drill"
            self.app.push_screen(practice_screen(match.game, kind, verdict.theme))
        elif way == ANALYSE:
            self.app.push_screen(board_screen(match, choice.number, self.names()))
        elif key == PLAY_ON.name and self.scope.play_on:
            try:
                seat = self.scope.play_on(choice.number)
            except KibitzError as error:
                self.warning = error.reason
            else:
                self.kibitz.play_at(seat)
                return True
        self.draw()
        return True

    def show_ranking(self, advice: Hint) -> None:
        (choice, verdict), painter = self.moves[self.at], self.painter(self.view())
        title = painter.sentence(graded_move(choice.view, verdict))
        body = partial(advice_lines, painter, choice.view, advice)
        self.app.push_screen(Page(title, body, SCROLLING))
