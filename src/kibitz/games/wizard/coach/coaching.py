"""What the coach can say about Wizard."""

from collections.abc import Callable, Sequence

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Certain, Forecast, Reason
from kibitz.core.coaching import PLAY, Coaching, Lesson
from kibitz.core.prose import ByScreen
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.wizard.coach import counting
from kibitz.games.wizard.coach.bid_reasons import BidChoice, CloudChoice
from kibitz.games.wizard.coach.card_reasons import card_choice
from kibitz.games.wizard.coach.hand_reasons import PassChoice
from kibitz.games.wizard.coach.lessons import lessons
from kibitz.games.wizard.coach.outcomes import MADE, THIS_TRICK, TRICKS, outcomes
from kibitz.games.wizard.coach.reasons import THEMES, Choice
from kibitz.games.wizard.coach.trump_reasons import TrumpChoice
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import DECLARED_CARDS
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.words.texts import COLOUR_NAMES, declared_name

BIDDING = "bidding"
CHOICES: dict[str, Callable[[View, Forecast, Forecast], Choice]] = {
    "trump": TrumpChoice,
    "bid": BidChoice,
    "play": card_choice,
    "pass": PassChoice,
    "rebid": CloudChoice,
}


class WizardCoaching(Coaching):
    skills = {BIDDING: _("Bidding"), PLAY: _("Card play")}
    drills = {BIDDING: _("Bid your hand")}
    themes = THEMES

    def skill(self, view: View) -> str:
        return PLAY if facts_of(view)["phase"] in ("play", "pass") else BIDDING

    def mistake_points(self) -> float:
        return 5.0

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(start, WizardState)
        assert isinstance(end, WizardState)
        return outcomes(start, end, seat)

    def alike(self, view: View, move: str, other: str) -> bool:
        return move == other or counting.are_touching(view, move, other)

    def name(self, view: View, move: str) -> Text:
        kind, _colon, what = move.partition(":")
        if kind == "bid":
            return _("a bid of {bid}", bid=what)
        if kind == "give":
            return _("passing {card}", card=what)
        if move == "trump:none":
            return _("no trump")
        if kind == "trump":
            return _("{colour} as trump", colour=COLOUR_NAMES[what])
        if move in DECLARED_CARDS:
            return ByScreen(Joined([kind, " (", declared_name(what), ")"], ""), move)
        return Joined([move])

    def note(self, view: View, forecast: Forecast) -> Text:
        phase, made = facts_of(view)["phase"], forecast.chance(MADE, in_percent=True)
        if phase == "pass":
            return _("bid made {often}", often=made)
        if phase in ("bid", "rebid"):
            return _("made {often}", often=made)
        if phase == "trump":
            return _("about {tricks} tricks", tricks=forecast.mean(TRICKS))
        assert view.seat is not None
        proof = counting.takes_trick(counting.known_state(view), view.seat, forecast.move)
        if proof is None:
            return _("takes the trick {often}", often=forecast.chance(THIS_TRICK))
        certain = Certain(forecast.move, THIS_TRICK, proof)
        if proof:
            return _("takes the trick {often}", often=certain)
        return _("loses the trick {often}", often=certain)

    def is_note_sampled(self, view: View, move: str) -> bool:
        if facts_of(view)["phase"] != "play":
            return True
        return counting.takes_trick(counting.known_state(view), view.seat or 0, move) is None

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Reason]:
        return CHOICES[facts_of(view)["phase"]](view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return lessons(self.game)
