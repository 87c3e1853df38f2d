"""Why to call in Janosch, or to wait."""

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.claims import Certain, Fact, Reason
from kibitz.games.janosch.cards import names_in, size_of
from kibitz.games.janosch.coach import outcomes
from kibitz.games.janosch.coach.choice import (
    FEW_CARDS,
    LOW_CARD,
    Choice,
    first_two,
    left_by,
    points,
)
from kibitz.games.janosch.coach.counting import call_must_hold
from kibitz.games.janosch.coach.themes import CALL_NOW, WAIT
from kibitz.games.janosch.notation import CALL

LONG_ROUND = 4
"""In turns of each player."""


class CallChoice(Choice):
    def reasons(self) -> list[Reason]:
        if self.good == CALL:
            found = first_two(self.rebate(), self.holds(), self.waiting())
            return found or first_two(self.measured(CALL_NOW))
        risk = self.beaten()
        return first_two(
            self.rebate(), risk, (risk and self.lets_rival_call()) or self.measured(WAIT)
        )

    def holds(self) -> Reason | None:
        if self.figures(outcomes.HOLDS)[0] < 0.5:
            return None
        sure = call_must_hold(self.view)
        words = _(
            "Call while you are ahead: with {points} your call holds {often}. "
            "To play on you must pick up a card, which may be heavy.",
            points=points(left_by(self.view)),
            often=Certain("call", outcomes.HOLDS) if sure else self.better.chance(outcomes.HOLDS),
        )
        return Reason(words, theme=CALL_NOW)

    def waiting(self) -> Reason | None:
        if self.figures(outcomes.RIVAL_CALLS)[1] >= 0.25:
            often = self.worse.chance(outcomes.RIVAL_CALLS)
            words = _("If you wait, someone else calls first {often}.", often=often)
        elif blanks := self.higher(outcomes.RIVALS_POINTS, 1):
            words = _(
                "Waiting gives the others time to shed: on average a rival gets {a} points "
                "if you call now, and {b} after {worse}.",
                **blanks,
            )
        else:
            return None
        return Reason(words, theme=CALL_NOW)

    def beaten(self) -> Reason | None:
        cost = int(self.pack.points_of(self.hand) + self.state.penalty)
        if self.figures(outcomes.ASAF)[1] * cost < 1 or self.gain(outcomes.OWN_POINTS) >= 0:
            return None
        risk = _(
            "A call with {points} is beaten {often}, and then costs you {cost}.",
            points=points(left_by(self.view)),
            often=self.worse.chance(outcomes.ASAF),
            cost=Fact("asaf costs", cost),
        )
        return Reason(Joined([self.threat(), risk]), theme=WAIT)

    def threat(self) -> Text | None:
        """The sign that another hand is light: few cards, light pick-ups, or a long round."""
        shown, held = self.state.shown, self.pack.points_of(self.hand)

        def likely_points(seat: int) -> int:
            return self.pack.points_of(shown[seat]) + 2 * (self.sizes[seat] - size_of(shown[seat]))

        rival = min(self.rivals, key=likely_points)
        known, cards = names_in(shown[rival]), self.cards_of(rival)
        seen = self.pack.points_of(shown[rival])
        if known and likely_points(rival) <= held + 2 and seen <= (LOW_CARD + 1) * len(known):
            return _(
                "Look at the others before you call: {name} holds {held}, with {cards} picked up.",
                name=Name(rival),
                held=cards,
                cards=Fact("shown", known, (rival,)),
            )
        if seen <= held and self.sizes[rival] <= FEW_CARDS:
            return _(
                "Look at the others before you call: {name} is down to {held}.",
                name=Name(rival),
                held=cards,
            )
        if (laps := self.state.turns // (len(self.rivals) + 1)) < LONG_ROUND:
            return None
        return _(
            "Late in a round the others are light too: each has had {turns} turns or more.",
            turns=Fact("laps", laps),
        )

    def lets_rival_call(self) -> Reason | None:
        if self.figures(outcomes.BEATS_CALL)[0] >= 0.25:
            words = _(
                "Let another take the risk: after {better}, a rival calls and you beat that "
                "call {often}.",
                often=self.better.chance(outcomes.BEATS_CALL),
                **self.names,
            )
            return Reason(words, theme=WAIT)
        return None
