"""A table with the coach beside it: hints, what is known, and the tutor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from kibitz.base.text import Text, _
from kibitz.coach.tutor import TutorWarning, checks, warning_for
from kibitz.core.view import View, facts_of
from kibitz.matches import helping
from kibitz.seats.seat import Seat
from kibitz.seats.session import Session
from kibitz.terminal.app.advice import advice_lines, known_page, paragraph
from kibitz.terminal.app.pages import SCROLLING, Page
from kibitz.terminal.app.playing import PlayingScreen
from kibitz.terminal.app.review import ReviewScreen
from kibitz.terminal.app.widgets import Key
from kibitz.terminal.app.words import HINT, KNOWN, REVIEW, SHOW_KNOWN, TUTOR
from kibitz.terminal.review_scope import scope_at_table

if TYPE_CHECKING:
    from kibitz.coach.hint import Hint

THINK_AGAIN = Key("Enter", _("Think again"), "enter")
WHY = Key("W", _("Why?"), "w")
INSIST = Key("P", _("Play it anyway"), "p")
COACH_KEYS = (
    Key("H", _("Rank your moves, and say why")),
    SHOW_KNOWN,
    Key("T", _("Switch the tutor's warnings on or off")),
    Key("A", _("Review the match, or against bots alone the last round")),
)


def hint_for(view: View) -> "Hint":
    from kibitz.coach.hint import hint

    return hint(view)


class CoachedScreen(PlayingScreen):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat

    def open_session(self, wake: Callable[[], object]) -> None:
        self.session = Session(self.seat, wake)

    def view(self) -> View | None:
        return self.session.view

    def names(self) -> list[str]:
        return self.session.names

    # What is offered

    def is_coached(self) -> bool:
        view = self.view()
        return view is not None and self.session.may_coach(view.seat)

    def coach_keys(self) -> Sequence[Key]:
        if self.session.over:
            return [REVIEW]
        return [HINT, KNOWN, TUTOR] if self.is_coached() else []

    def coach_notes(self) -> list[Text | None]:
        tutor = helping.TUTOR_WATCHES if self.kibitz.tutor and self.is_coached() else None
        return [self.session.who_is_coached(), tutor]

    def press(self, key: str) -> None:
        view = self.view()
        if view is None or key not in (HINT.name, KNOWN.name, TUTOR.name, REVIEW.name):
            super().press(key)
        elif self.busy:
            return
        elif key == REVIEW.name:
            self.open_review()
        elif not self.is_coached():
            self.remark(helping.NOT_COACHED)
        elif key == TUTOR.name:
            self.kibitz.change_setting("tutor")
            self.remark(helping.TUTOR_WATCHES if self.kibitz.tutor else helping.TUTOR_IS[False])
            self.draw()
        elif key == KNOWN.name:
            self.note_help(view)
            self.app.push_screen(known_page(self.painter(view), view))
        elif self.picker is None:
            self.remark(helping.ONLY_ON_TURN)
        else:
            self.note_help(view)
            self.consult(partial(hint_for, view), partial(self.show_hint, view))

    def note_help(self, view: View) -> None:
        if view.seat is not None and not facts_of(view)["over"]:
            self.session.note_assisted()

    def open_review(self) -> None:
        if reason := self.session.why_no_review():
            self.remark(reason)
            return
        self.app.push_screen(ReviewScreen(partial(scope_at_table, self.session)))

    def show_hint(self, view: View, advice: "Hint") -> None:
        from kibitz.coach.telling import advised

        painter = self.painter(view)
        if self.picker:
            self.picker.suggest(advice.ranking[0].move)
            self.draw()
        body = partial(advice_lines, painter, view, advice)
        self.app.push_screen(Page(painter.sentence(advised(view, advice)), body, SCROLLING))

    # The tutor

    def commit(self, move: str) -> None:
        view = self.view()
        if view and self.kibitz.tutor and self.is_coached() and checks(view, move):
            self.note_help(view)
            self.consult(partial(warning_for, view, move), partial(self.warn, view, move, False))
        else:
            self.make_move(move)

    def warn(self, view: View, move: str, with_reasons: bool, warning: TutorWarning | None) -> None:
        if warning is None:
            self.make_move(move)
            return
        picker = self.picker

        def answered(key: str) -> None:
            if self.picker is not picker:  # At a network table the clock may have run out.
                return
            if key == WHY.name:
                self.warn(view, move, True, warning)
            elif key == INSIST.name:
                self.make_move(move)

        text = warning.explanation if with_reasons else warning.text
        keys = [THINK_AGAIN, INSIST] if with_reasons else [THINK_AGAIN, WHY, INSIST]
        body = partial(paragraph, self.painter(view), text)
        self.app.push_screen(Page(TUTOR.meaning, body, keys, answered))
