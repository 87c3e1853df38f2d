"""Steps through a review's positions on the table."""

from functools import partial

from kibitz.base.errors import KibitzError
from kibitz.base.text import Name, _
from kibitz.coach.hint import Hint
from kibitz.coach.review import Graded, Review
from kibitz.coach.telling import explained, graded_move, hint_beside
from kibitz.core.view import View
from kibitz.terminal.app.advice import advice_lines
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.study import StudyScreen, marks_of
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import RANKING, SHOW_KNOWN
from kibitz.terminal.review_scope import ReviewScope

BY_MISTAKE, BY_MOVE = Key("←→", _("Mistakes"), "right"), Key("↑↓", _("Moves"), "down")
PLAY_ON = Key("P", _("Play on"), "p")


class PositionScreen(StudyScreen):
    PICKING_KEYS = ()
    OWN_KEYS = (
        Key("← →", _("From mistake to mistake, the dearest first")),
        Key("↑ ↓", _("From choice to choice, as they were played")),
        Key("H", _("Read the whole reason, and see all moves ranked")),
        SHOW_KNOWN,
        Key("P", _("Play on from this position, against bots alone")),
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
            [*keys, PLAY_ON] if self.scope.play_on else keys,
            [Name(choice.seat), where],
            marks_of(choice.view, verdict),
        )

    def own_key(self, key: str) -> bool:
        self.warning = None
        if key in ("left", "right", "enter", "space") and self.mistakes:
            if self.at in self.mistakes:
                step = -1 if key == "left" else 1
                self.last_mistake = (self.mistakes.index(self.at) + step) % len(self.mistakes)
            self.at = self.mistakes[self.last_mistake]
        elif key in ("up", "down", "left", "right", "enter", "space"):
            step = -1 if key in ("up", "left") else 1
            self.at = max(0, min(self.at + step, len(self.moves) - 1))
        elif key == RANKING.name:
            ranking = partial(hint_beside, self.view(), self.moves[self.at].verdict)
            self.consult(ranking, self.show_ranking)
        elif key == PLAY_ON.name and self.scope.play_on:
            try:
                seat = self.scope.play_on(self.moves[self.at].choice.number)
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
