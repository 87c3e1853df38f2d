"""The coach beside a table in lines: hints, what is known, and the tutor."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text, _
from kibitz.coach.tutor import checks, warning_for
from kibitz.core.view import View
from kibitz.matches import helping
from kibitz.seats.session import Session
from kibitz.terminal.plain.console import Console

if TYPE_CHECKING:
    from kibitz.coach.hint import Hint


def show_ranking(console: Console, view: View, advice: "Hint") -> None:
    from kibitz.coach.telling import ranking_rows

    console.grid(ranking_rows(view, advice))


def show_known(console: Console, view: View, even_if_nothing: bool = True) -> None:
    sections = view.game.coaching().recall(view)
    if sections or even_if_nothing:
        console.heading(helping.KNOWN)
    if not sections and even_if_nothing:
        console.say(helping.NOTHING_KNOWN)
    for section in sections:
        console.say(section.title)
        for sentence in filter(None, section.sentences):
            console.say(sentence, "  ")


class LineCoach:
    """It stays through all the matches of a series or an evening."""

    def __init__(self, tutor: bool = False) -> None:
        self.tutor = tutor
        self._warned: tuple[View, str, Text] | None = None
        """Where the tutor last warned, of which move, and why."""

    def words(
        self, console: Console, session: Session, view: View
    ) -> dict[str, Callable[[], None]]:
        if not session.may_coach(view.seat):
            return {}
        return {
            "hint": partial(self._hint, console, session, view),
            "known": partial(self._known, console, session, view),
            "tutor": partial(self._switch_tutor, console),
            "why": partial(self._why, console, view),
        }

    def check(self, session: Session, view: View, typed: str) -> None:
        """Raises KibitzError with the tutor's warning, unless that was given a moment ago."""
        number, seat = view.game.read_move(typed), view.seat
        if not (self.tutor and session.may_coach(seat)) or number is None or seat is None:
            return
        move = view.game.moves[number]
        insists = self._warned is not None and self._warned[:2] == (view, move)
        if insists or not checks(view, move):
            return
        session.note_assisted()
        if warning := warning_for(view, move):
            self._warned = view, move, warning.explanation
            ways = _("Type another move, why for the reason, or the same move to play it anyway.")
            raise KibitzError(Joined([warning.text, ways], "\n"))

    def _hint(self, console: Console, session: Session, view: View) -> None:
        if view.seat is None or not view.legal:
            raise KibitzError(helping.ONLY_ON_TURN)
        from kibitz.coach.hint import hint
        from kibitz.coach.telling import advised, argued

        session.note_assisted()
        advice = hint(view)
        show_known(console, view, even_if_nothing=False)
        console.heading(advised(view, advice))
        show_ranking(console, view, advice)
        for paragraph in argued(view, advice):
            console.say(paragraph)

    def _known(self, console: Console, session: Session, view: View) -> None:
        if view.seat is not None and view.legal:
            session.note_assisted()
        show_known(console, view)

    def _switch_tutor(self, console: Console) -> None:
        self.tutor = not self.tutor
        console.say(helping.TUTOR_WATCHES if self.tutor else helping.TUTOR_IS[False])

    def _why(self, console: Console, view: View) -> None:
        if self._warned is None or self._warned[0] != view:
            raise KibitzError(_("The tutor has warned of no move here."))
        console.say(self._warned[2])
