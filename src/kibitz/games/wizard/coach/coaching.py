"""What the coach can say about Wizard."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Text, _, _c
from kibitz.core.claims import decimal, percent
from kibitz.core.coaching import PLAY, Coaching, Forecast, Lesson, how_often
from kibitz.core.prose import ByScreen
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View
from kibitz.games.wizard.coach import counting
from kibitz.games.wizard.coach.lessons import LESSONS
from kibitz.games.wizard.coach.reasons import (
    MADE,
    MADE_BY,
    OVER,
    POINTS,
    THIS_TRICK,
    TRICKS,
    UNDER,
    BidChoice,
    CardChoice,
    TrumpChoice,
)
from kibitz.games.wizard.coach.special_reasons import CHOICES
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import BOMB, CARD_OF, CARDS, DECLARED_CARDS
from kibitz.games.wizard.position import CARD_BITS, SEAT_SHIFT
from kibitz.games.wizard.rules import WizardState
from kibitz.games.wizard.words.texts import COLOUR_NAMES, declared_name

BIDDING = "bidding"


class WizardCoaching(Coaching):
    skills = {BIDDING: _("Bidding"), PLAY: _("Card play")}
    drills = {BIDDING: _("Bid your hand")}
    themes = {
        "counting-tricks": _c("lesson", "Counting your tricks"),
        "reading-bids": _c("lesson", "Reading the bids"),
        "ducking": _c("lesson", "Ducking"),
        "shedding": _c("lesson", "Shedding a dangerous card"),
        "way-out": _c("lesson", "Keeping a way out"),
        "taking-in-time": _c("lesson", "Taking a trick in time"),
        "winning-cheaply": _c("lesson", "Winning cheaply"),
        "spoiling": _c("lesson", "Spoiling a bid"),
        "naming-trump": _c("lesson", "Naming trump"),
    }

    def skill(self, view: View) -> str:
        return PLAY if facts_of(view)["phase"] in ("play", "pass") else BIDDING

    def mistake_points(self) -> float:
        return 5.0

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        assert isinstance(start, WizardState)
        assert isinstance(end, WizardState)
        bids, tricks, players, played = end.bids, end.tricks, end.players, end.played.items
        bid, taken = int(bids[seat]), int(tricks[seat])
        found: dict[str, float] = {
            MADE if taken == bid else OVER if taken > bid else UNDER: 1,
            TRICKS: taken,
            POINTS: int(end.points(bid, taken)),
        }
        for other in range(players):
            if other != seat and bids[other] == tricks[other]:
                found[MADE_BY[other]] = 1
        first, size = start.played.size - start.trick_size, end.played.size
        for at in range(first, size, players):
            # Whoever takes a trick leads the next.
            if seat == (
                played[at + players] >> SEAT_SHIFT if at + players < size else end.best_seat
            ):
                cards = [CARD_OF[played[at + step] & CARD_BITS] for step in range(players)]
                if BOMB in cards:
                    continue
                card = CARDS[cards[(seat - (played[at] >> SEAT_SHIFT)) % players]]
                found[card] = found.get(card, 0) + 1
                if at == first:
                    found[THIS_TRICK] = 1
        return found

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
        phase, outcomes = facts_of(view)["phase"], forecast.outcomes
        if phase == "pass":
            return _("bid made {percent} of the time", percent=percent(outcomes.get(MADE, 0.0)))
        if phase in ("bid", "rebid"):
            return _("made {percent} of the time", percent=percent(outcomes.get(MADE, 0.0)))
        if phase == "trump":
            return _("about {tricks} tricks", tricks=decimal(outcomes[TRICKS]))
        assert view.seat is not None
        proof = counting.takes_trick(counting.known_state(view), view.seat, forecast.move)
        if proof is not None:
            return _("takes the trick") if proof else _("loses the trick")
        return _("takes the trick {often}", often=how_often(outcomes.get(THIS_TRICK, 0.0)))

    def reasons(self, view: View, better: Forecast, worse: Forecast) -> list[Text]:
        phase = facts_of(view)["phase"]
        if view.game.rules["special_cards"]:
            return CHOICES[phase](view, better, worse).reasons()
        if phase == "play":
            return CardChoice(view, better, worse).reasons()
        return (BidChoice if phase == "bid" else TrumpChoice)(view, better, worse).reasons()

    def recall(self, view: View) -> list[Section]:
        return counting.recall(view)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS
