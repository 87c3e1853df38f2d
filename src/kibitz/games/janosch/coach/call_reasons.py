"""Why to call in Janosch, or to wait."""

from kibitz.base.text import Joined, _
from kibitz.core.claims import Certain, Fact, Reason
from kibitz.games.janosch.coach import outcomes
from kibitz.games.janosch.coach.choice import Choice, first_two, left_by, points
from kibitz.games.janosch.coach.counting import call_must_hold
from kibitz.games.janosch.coach.themes import CALL_NOW, WAIT
from kibitz.games.janosch.notation import CALL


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
            "With {points} your call holds {often}. "
            "To play on you must pick up a card, which may be heavy.",
            points=points(left_by(self.view)),
            often=Certain("call", outcomes.HOLDS) if sure else self.better.chance(outcomes.HOLDS),
        )
        known = (self.pack.points_of(self.state.shown[seat]) for seat in self.ready_rivals())
        if self.state.final_turns and any(n <= self.pack.points_of(self.hand) for n in known):
            forced = _("Even a lighter hand must discard and pick up once more after your call.")
            words = Joined([forced, words])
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
        return Reason(Joined([self.threat(self.pack.points_of(self.hand)), risk]), theme=WAIT)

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
