"""What the coach can say about Janosch."""

from collections.abc import Sequence

from kibitz.base.text import Text, _, _c
from kibitz.core.claims import Forecast
from kibitz.core.coaching import Coaching, Lesson
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.janosch.coach import counting
from kibitz.games.janosch.coach.call_reasons import CallChoice
from kibitz.games.janosch.coach.discard_reasons import DiscardChoice
from kibitz.games.janosch.coach.house_lessons import lessons_of_house_rules
from kibitz.games.janosch.coach.lessons import lessons_of_rules
from kibitz.games.janosch.coach.notes import note_on
from kibitz.games.janosch.coach.outcomes import outcomes_of
from kibitz.games.janosch.coach.pick_up_reasons import PickUpChoice
from kibitz.games.janosch.coach.tactics import lessons_of_tactics
from kibitz.games.janosch.coach.themes import THEMES
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.rules import JanoschState


class JanoschCoaching(Coaching):
    themes = THEMES

    def mistake_points(self) -> float:
        return 1.5

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(start, JanoschState)
        assert isinstance(end, JanoschState)
        return outcomes_of(start, end, seat)

    def name(self, view: View, move: str) -> Text:
        if move == "draw":
            return _c("move", "drawing")
        if move == "call":
            return _c("move", "calling")
        if move.startswith("take:"):
            return _("taking {card}", card=move.removeprefix("take:"))
        return _("discarding {cards}", cards=move)

    def note(self, view: View, forecast: Forecast) -> Text | None:
        return note_on(view, forecast)

    def is_note_sampled(self, view: View, move: str) -> bool:
        return move == "call"

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> Sequence[Text]:
        if better.move == "call" and better.peers:
            # Playing on is good too, so the fault lies in the discard.
            better = better.peers[0]._replace(peers=better.peers[1:])
        if "call" in (better.move, worse.move):
            return CallChoice(view, better, worse).reasons()
        choice = PickUpChoice if facts_of(view)["laid"] else DiscardChoice
        return choice(view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        kinds = (lessons_of_rules, lessons_of_house_rules, lessons_of_tactics)
        return [lesson for kind in kinds for lesson in kind(dict(self.game.rules))]
