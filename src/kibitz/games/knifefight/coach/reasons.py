"""What the reasons for a blind card and for an answer to an open one share."""

from kibitz.base.text import Joined, Text, _, _n
from kibitz.core.claims import Fact, Forecast, Reason
from kibitz.core.coaching import WINS
from kibitz.core.reasons import Blanks, Contrast, told
from kibitz.core.view import View
from kibitz.games.knifefight.coach.counting import Count, Duel
from kibitz.games.knifefight.coach.themes import FEINT_COST, KEEP
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY
from kibitz.games.knifefight.position import PLAYING

# A playout's outcomes.
DAMAGE, RIVALS_DAMAGE = "damage", "rival's damage"
NOTABLE_DAMAGE = 0.8
DEEP_WOUND = 5
LOW_CARD, HIGH_CARD = 4, 7
FEW = 0.2
"""As a share of the rival's cards."""


def cards(count: Count) -> Text:
    """The reason that shows it must give the count."""
    return _n("{n} card", "{n} cards", count.value)


class Choice(Contrast):
    """`good` is the better move and `bad` the other; `one` and `other` are their cards' values."""

    def __init__(self, view: View, better: Forecast, worse: Forecast, duel: Duel) -> None:
        super().__init__(view, better, worse)
        self.duel, self.rival = duel, duel.rival
        self.good, self.bad = better.move, worse.move
        self.one, self.other = duel.value(self.good), duel.value(self.bad)
        self.peers = [duel.value(peer.move) for peer in better.peers]
        self.hand = Fact("hand", view.hand)

    def reasons(self) -> list[Text]:
        if self.one == self.other:
            same = _("Suits never matter, so {better} and {worse} do the same.", **self.names)
            return told(Reason(same, self.hand))
        return self.idea() or told(self.measured(), self.later())

    def idea(self) -> list[Text]:
        """The reasons that counting gives, if there are any."""
        raise NotImplementedError

    def counts(self, kind: str) -> tuple[int, int]:
        return self.duel.count(kind, self.good).value, self.duel.count(kind, self.bad).value

    def blanks(self, kind: str, **more: object) -> Blanks:
        a, b = self.duel.count(kind, self.good), self.duel.count(kind, self.bad)
        return self.names | {"a": a, "b": b, "total": self.duel.total} | more

    def is_few(self, number: int) -> bool:
        return number <= FEW * self.duel.total.value

    def race(self, sign: int) -> Text | None:
        """If the seat lasts longer than its rival, or with -1 less long."""
        own, rivals = self.duel.rounds_left(self.seat), self.duel.rounds_left(self.rival)
        if self.duel.state.phase != PLAYING or sign * (own.value - rivals.value) <= 0:
            return None
        words = _n(
            "At this rate of bleeding your deck lasts {n} round, and your rival's {rivals}.",
            "At this rate of bleeding your deck lasts {n} rounds, and your rival's {rivals}.",
            own.value,
            rivals=rivals,
        )
        return Reason(words, own)

    def weakness(self, value: int) -> float:
        """Which number card is about as good to hold."""
        is_needed = self.duel.deepest_wound(self.seat).value >= DEEP_WOUND
        return {FEINT: 0.5, PARRY: 3.5, DRESSING: 6.5 if is_needed else 11}.get(value, value)

    def goes_on(self) -> bool:
        return min(self.duel.rounds_left(seat).value for seat in (self.seat, self.rival)) > 1

    def keeps_the_stronger(self) -> bool:
        return self.goes_on() and self.weakness(self.other) < self.weakness(self.one)

    def later(self) -> Reason | None:
        """What the card that the better move keeps is good for."""
        if self.other == DRESSING:
            words = _("Kept, {worse} can later swap a deep wound for a smaller one.", **self.names)
        elif self.other == PARRY:
            words = _(
                "Kept, {worse} can stop a card later, when you must play blind.", **self.names
            )
        elif self.other <= LOW_CARD and self.other < self.one:
            words = _("Kept, {worse} is a good card to play blind in a later round.", **self.names)
        else:
            return None
        is_kept = self.bad in self.view.hand and self.goes_on()
        return Reason(words, self.hand) if is_kept else None

    def feint_cost(self) -> Reason:
        words = _(
            "A feint takes an extra card from your deck, and here that costs more than the look "
            "gains. Cards left: {own} in your deck, {rivals} in your rival's.",
            own=self.duel.deck(self.seat),
            rivals=self.duel.deck(self.rival),
        )
        why: list[Text] = []
        rounds, fewer = (self.duel.rounds_left(self.seat, 0, feints) for feints in (0, 1))
        if fewer.value < rounds.value and self.duel.bleed(self.seat).value:
            lasts = _(
                "At this rate of bleeding, your deck lasts {a} rounds without a feint, and only "
                "{b} with one.",
                a=rounds,
                b=fewer,
            )
            why = [lasts]
        elif self.goes_on() and (race := self.race(1)):
            why = [_("You are ahead, so you need your cards more than a hit."), race]
        return Reason(Joined([words, *why]), theme=FEINT_COST)

    def measured(self) -> Reason | None:
        """Where no count tells the moves apart, the cards that stay in the hand do."""
        if blanks := self.higher(DAMAGE, -NOTABLE_DAMAGE):
            words = _(
                "Look at the cards that you keep for later rounds: on average you end with "
                "{a} damage after {better}, and {b} after {worse}.",
                **blanks,
            )
        elif blanks := self.higher(RIVALS_DAMAGE, NOTABLE_DAMAGE):
            words = _(
                "Look at the cards that you keep for later rounds: on average your rival ends "
                "with {a} damage after {better}, and {b} after {worse}.",
                **blanks,
            )
        elif blanks := self.likelier(WINS):
            words = _(
                "Look at the cards that you keep for later rounds: you outlast your rival "
                "{a} after {better}, and {b} after {worse}.",
                **blanks,
            )
        else:
            return None
        return Reason(words, self.hand, theme=KEEP)
