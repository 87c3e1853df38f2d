"""Why the open trick is worth taking, or better lost."""

from collections.abc import Iterator

from kibitz.base.text import Name, Text, _
from kibitz.core.claims import Certain, Forecast, Reason
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import takes_trick
from kibitz.games.wizard.coach.hand_reasons import HandChoice, above
from kibitz.games.wizard.coach.outcomes import BID_CHANGED, MADE, THIS_TRICK, THIS_TRICK_BY
from kibitz.games.wizard.coach.reasons import DUCKING, IN_TIME, SHEDDING, held
from kibitz.games.wizard.notation import card_of

SELDOM, LIKELY, CLEARLY = 0.25, 0.55, 0.12


class TrickChoice(HandChoice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.now, self.other_now = better.chance(THIS_TRICK), worse.chance(THIS_TRICK)
        self.blanks = self.names | {
            "first": self.fate(better, self.names["better"]),
            "second": self.fate(worse, self.names["worse"]),
            "card": held(self.kept),
        }

    def fate(self, forecast: Forecast, name: object) -> Text:
        proof = takes_trick(self.state, self.seat, forecast.move)
        chance = forecast.chance(THIS_TRICK, abs(self.gain(THIS_TRICK)) < 0.15)
        often = chance if proof is None else Certain(forecast.move, THIS_TRICK, proof)
        if proof is False:
            return _("{card} loses this trick {often}", card=name, often=often)
        return _("{card} takes this trick {often}", card=name, often=often)

    def say(self, theme: str, words: Text) -> Reason:
        return Reason(words, self.need, theme=theme)

    def going_for_it(self) -> Text:
        if self.needed == len(self.hand):
            return _("You need every trick that is left: {first}, but {second}.", **self.blanks)
        helped = max(self.hand, key=lambda card: (card != self.gone, self.gain(card)))
        is_sure = min(self.now.value, self.gone_later.value) > 1 - CLEARLY
        if self.needed > 1 and is_sure and (blanks := self.likelier(helped)):
            return _(
                "{better} takes one trick whenever you play it, but you need {needed}. Play it "
                "now, and you have the lead and all your other cards: {card} then wins {a}, "
                "instead of {b}.",
                needed=self.need,
                card=held(helped),
                **blanks,
            )
        if self.leads and self.now.value < LIKELY:
            return self.small_chance()
        return _(
            "You are still short of tricks, so go for this one: {first}, but {second}.",
            **self.blanks,
        )

    def small_chance(self) -> Text:
        if self.leads:
            return _(
                "You are short of tricks, and may not get to choose the colour again. Of these "
                "two leads, {better} is harder to beat: {first}, but {second}.",
                **self.blanks,
            )
        return _(
            "You are short of tricks, so even a small chance is worth a try: {first}, "
            "but {second}.",
            **self.blanks,
        )

    def spoils_at_once(self, rival: int, is_over: bool) -> Text | None:
        sign, blanks = 1 if is_over else -1, self.blanks | {"name": Name(rival)}
        is_direct = min(sign * self.gain(THIS_TRICK_BY[rival]), -sign * self.gain(THIS_TRICK)) > 0.3
        if not is_direct or not self.decides(THIS_TRICK_BY[rival], sign):
            return None
        if is_over:
            return _(
                "Leave {name} a trick that may be one too many: {first}, but {second}.", **blanks
            )
        if self.needed > 0:
            return _(
                "This trick counts twice, towards your bid and against {name}: "
                "{first}, but {second}.",
                **blanks,
            )
        return _("Take a trick that {name} may need: {first}, but {second}.", **blanks)

    def spoils_later(self, is_over: bool) -> Text | None:
        if self.gain(THIS_TRICK) > 0.15:
            if self.needed > 0 and takes_trick(self.state, self.seat, self.better.move):
                return _("Do not give away a sure trick that you need: {first}.", **self.blanks)
            return _(
                "Go for this trick to have the lead, and so choose the colour that your rivals "
                "must follow next: {first}, but {second}.",
                **self.blanks,
            )
        if self.gain(THIS_TRICK) < -0.15 and is_over:
            return _(
                "A trick that you leave to your rivals can be one too many for them: "
                "{first}, but {second}.",
                **self.blanks,
            )
        return None

    def cloud(self) -> Iterator[Reason]:
        is_in_trick = "CL" in [self.gone, *(card_of(card) for _seat, card in self.facts["trick"])]
        is_avoided = (is_in_trick or self.kept == "CL") and self.likelier(THIS_TRICK, -1)
        is_shed = self.gone == "CL" and self.now.value < SELDOM
        if (is_avoided or is_shed) and (blanks := self.likelier(BID_CHANGED, -1)):
            words = _(
                "Whoever gets the cloud's trick must change their bid. That is you {b} "
                "after {worse}, and {a} after {better}.",
                **blanks,
            )
            yield Reason(words, theme=SHEDDING if is_shed else DUCKING)
        is_corrected = self.gain(BID_CHANGED) > LIKELY and self.likelier(MADE)
        if self.needed > 0 and is_in_trick and is_corrected:
            words = _(
                "The cloud's trick lets you correct your bid by one, which helps here: {first}.",
                **self.blanks,
            )
            yield self.say(IN_TIME, words)
        if self.needed == 0 and is_in_trick and self.likelier(THIS_TRICK):
            words = _(
                "The cloud's trick is not one too many, since you can raise your bid with it: "
                "{first}.",
                **self.blanks,
            )
            yield self.say(IN_TIME, words)

    def letting_go(self) -> Iterator[Reason]:
        is_ducked = self.likelier(THIS_TRICK, -1) and self.explains(self.gain(THIS_TRICK))
        if not self.wants_fewer or not is_ducked:
            return
        blanks, rest = self.blanks, [c for c in self.hand if c not in (self.gone, self.kept)]
        winners = [held(card) for card in rest if self.better.outcomes.get(card, 0) > SELDOM]
        can_wait = self.has_later_choice and not self.is_one_card
        is_trump_lead = self.leads and self.kept in self.trumps and self.gone not in self.trumps
        if self.needed > 0:
            if len(winners) < self.needed or self.now.value >= LIKELY:
                return
            words = _(
                "Let this trick go, or you risk one too many: you need just {needed} more, "
                "and can still win with {cards}.",
                needed=self.need,
                cards=winners,
            )
        elif self.leads and not is_trump_lead and (counts := self.counts_above()):
            words = _(
                "To lose the lead, count the unseen higher cards of each colour: {a} above "
                "{low}, and {b} above {card}. So {first}, but {second}.",
                **blanks | counts,
            )
        elif can_wait and above(self.other_now, self.kept_later):
            words = _(
                "{card} is easier to lose later, when you may see that it is already beaten: "
                "{second}, but kept, it wins {often}.",
                often=self.kept_later,
                **blanks,
            )
        else:
            words = _(
                "Any further trick is one too many, so duck while you can: {first}, but {second}.",
                **blanks,
            )
        yield self.say(DUCKING, words)
