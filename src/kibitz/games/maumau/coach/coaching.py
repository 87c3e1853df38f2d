"""What the coach can say about Mau-Mau."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Text, _, _c
from kibitz.core.cards import SUITS
from kibitz.core.claims import Forecast
from kibitz.core.coaching import Coaching, Lesson
from kibitz.core.reasons import told
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.maumau.coach import counting
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.effect import Effect
from kibitz.games.maumau.coach.lesson_deal import Deal
from kibitz.games.maumau.coach.notes import note_on
from kibitz.games.maumau.coach.outcomes import outcomes_of
from kibitz.games.maumau.coach.reasons import reason_of
from kibitz.games.maumau.coach.rule_lessons import rule_lessons
from kibitz.games.maumau.coach.tactic_lessons import tactic_lessons
from kibitz.games.maumau.coach.themes import THEMES
from kibitz.games.maumau.facts import facts_of
from kibitz.games.maumau.rules import MauMauState
from kibitz.games.maumau.words.texts import Names


class MauMauCoaching(Coaching):
    themes = THEMES

    def mistake_points(self) -> float:
        return 3.0 if self.game.rules["card_points"] else 0.5

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(start, MauMauState)
        assert isinstance(end, MauMauState)
        return outcomes_of(start, end, seat)

    def name(self, view: View, move: str) -> Text:
        facts = facts_of(view)
        if move == "draw":
            return _c("move", "taking the penalty") if facts["owed"] else _c("move", "drawing")
        if move == "pass":
            skipped = facts["phase"] == "facing_skip"
            return _c("move", "missing the turn") if skipped else _c("move", "passing")
        if move == "mau":
            return _c("move", "calling mau")
        card, _colon, addition = move.partition(":")
        if addition in SUITS:
            suit = Names(view.game.rules).suit(addition)
            if facts["phase"] == "wishing":
                return _("wishing {suit}", suit=suit)
            return _("{card} wishing {suit}", card=card, suit=suit)
        if addition == "more":
            return _("{card} with another of its rank", card=card)
        if addition:
            return _("{card} with an ace round", card=card)
        if facts["ace_round_opener"] == view.seat:
            return _("{card} closing the ace round", card=card)
        return Joined([card])

    def note(self, view: View, forecast: Forecast) -> Text:
        assert view.seat is not None
        state, move = counting.deals(view, 1)[0], view.game.move_numbers[forecast.move]
        return note_on(Effect(state, view.seat, move))

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> Sequence[Text]:
        return told(reason_of(Comparison(view, better, worse)))

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        deal = Deal(self.game.rules)
        return [*rule_lessons(deal), *tactic_lessons(deal)]
