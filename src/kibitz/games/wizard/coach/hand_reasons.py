"""Which card to part with, by what the hand does afterwards."""

from collections.abc import Iterator

from kibitz.base.text import Name, Text, _
from kibitz.core.claims import Chance, Fact, Reason
from kibitz.core.coaching import Forecast
from kibitz.core.reasons import ERRORS_FOR_A_DIFFERENCE, Blanks, side_by_side
from kibitz.core.view import View
from kibitz.games.wizard.coach.outcomes import (
    JESTERS,
    LED,
    OVER,
    THIS_TRICK_BY,
    TRUMP_TRICKS,
    UNDER,
)
from kibitz.games.wizard.coach.reasons import (
    KEEPING,
    SHEDDING,
    WAY_OUT,
    Choice,
    held,
)
from kibitz.games.wizard.notation import card_of, colour_letter
from kibitz.games.wizard.words.texts import COLOUR_NAMES


def above(one: Chance, other: Chance) -> Blanks | None:
    """As `Contrast.likelier`, for chances of different things."""
    variance = sum(each.value * (1 - each.value) / each.deals for each in (one, other))
    if one.value - other.value < max(0.03, ERRORS_FOR_A_DIFFERENCE * variance**0.5):
        return None
    return side_by_side(one, other)


class HandChoice(Choice):
    """Either card leaves the hand. What becomes of each shows where the other one goes."""

    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.gone, self.kept = (card_of(one.move.removeprefix("give:")) for one in (better, worse))
        self.gone_later, self.kept_later = worse.chance(self.gone), better.chance(self.kept)
        self.is_one_card = self.gone == self.kept
        self.needed = self.state.bids[self.seat] - self.state.tricks[self.seat]
        self.need = Fact("needed", self.needed)
        self.wants_fewer = self.needed <= 0 or (
            self.needed < len(self.hand) and self.gain(OVER) < self.gain(UNDER)
        )

    def later(self, for_fewer: bool) -> Text | None:
        """How the two cards do if kept, where that speaks for the better move."""
        cards = [(self.gone, self.gone_later), (self.kept, self.kept_later)]
        (high, more), (low, less) = cards if for_fewer else reversed(cards)
        if self.is_one_card or not (blanks := above(more, less)):
            return None
        return _(
            "kept, {high} takes a later trick {a}, and {low} {b}",
            high=held(high),
            low=held(low),
            **blanks,
        )

    def results(self) -> list[Reason]:
        is_over = self.needed > 0 and self.wants_fewer and self.gain(UNDER) < -self.gain(OVER) / 2
        if is_over and (blanks := self.likelier(OVER, -1)):
            words = _(
                "You end with too many tricks {b} with {worse}, and {a} with {better}.", **blanks
            )
            return [Reason(words)]
        return super().results()

    def ways_to_spoil(self, rival: int, is_over: bool) -> Iterator[Text]:
        sign, name = 1 if is_over else -1, Name(rival)
        if blanks := self.likelier(THIS_TRICK_BY[rival], sign):
            if is_over:
                yield _(
                    "Push this trick on a rival who is in danger of too many: {name} gets it {a} "
                    "after {better}, and {b} after {worse}.",
                    name=name,
                    **blanks,
                )
            else:
                yield _(
                    "Keep this trick from a rival who needs it: {name} gets it {b} "
                    "after {worse}, and {a} after {better}.",
                    name=name,
                    **blanks,
                )
        if later := self.later(is_over):
            if is_over:
                yield _(
                    "Keep the weaker card, so that you can leave {name} a later trick: {later}.",
                    name=name,
                    later=later,
                )
            else:
                yield _(
                    "Keep the stronger card, so that you can deny {name} a later trick: {later}.",
                    name=name,
                    later=later,
                )
        yield from super().ways_to_spoil(rival, is_over)

    def spends_way_out(self) -> bool:
        return self.kept in JESTERS and self.worse.move != "SH:Z" and self.gone not in JESTERS

    def way_out(self) -> Reason:
        words = _(
            "{gone} can go now, so keep {card} as your way out: it may be played on any colour, "
            "to lose a trick that you would otherwise have to take.",
            gone=held(self.gone),
            card=held(self.kept),
        )
        return Reason(words, theme=WAY_OUT)

    def danger(self, later: Text) -> Reason:
        """Why the card that goes is the more dangerous one."""
        own, other = (self.of_colour(colour_letter(card)) for card in (self.gone, self.kept))
        if self.gone in self.trumps and self.kept not in self.trumps and other:
            words = _("Shed the trump, which can win whatever colour is led: {later}.", later=later)
        elif own[:1] == [self.gone] and self.kept in other[1:] and own != other:
            words = _(
                "Shed the card that has no lower one of its colour to duck with, "
                "as {card} has in {low}: {later}.",
                card=held(self.kept),
                low=held(other[0]),
                later=later,
            )
        else:
            words = _(
                "Shed the card that is likeliest to bring a trick too many: {later}.", later=later
            )
        return Reason(words, theme=SHEDDING)

    def as_lead(self, card: str, blanks: Blanks) -> Text:
        if self.wants_fewer:
            return _(
                "{card} is dangerous if you have to lead it later, since it then sets the colour. "
                "It wins in that way {b} after {worse}, and {a} after {better}.",
                card=held(card),
                **blanks,
            )
        return _(
            "{card} needs you to have the lead, so that it sets the colour. "
            "It wins in that way {a} after {better}, and {b} after {worse}.",
            card=held(card),
            **blanks,
        )

    def other_cards(self) -> Iterator[Reason]:
        """The move may matter most for a third card."""
        sign, colour = -1 if self.wants_fewer else 1, colour_letter(self.gone)
        is_last = colour and colour != self.trump and self.of_colour(colour) == [self.gone]
        if colour and is_last and len(self.of_colour(colour_letter(self.kept))) != 1:
            last = {"card": Fact("colour", [self.gone], (colour,)), "colour": COLOUR_NAMES[colour]}
            if self.wants_fewer and len(self.hand) > 2:
                words = _(
                    "Empty a colour: {card} is your last card in {colour}. "
                    "When that is led again, you can shed a dangerous card.",
                    **last,
                )
                yield Reason(words, theme=SHEDDING)
            elif self.kept not in self.trumps and self.higher(TRUMP_TRICKS, 0.05):
                words = _(
                    "Empty a colour: {card} is your last card in {colour}. "
                    "When that is led again, you may trump it.",
                    **last,
                )
                yield Reason(words, theme=KEEPING)
        others = [card for card in self.hand if card not in (self.gone, self.kept)]
        for card in sorted(others, key=lambda card: -sign * self.gain(card)):
            if not (blanks := self.likelier(card, sign)):
                return
            blanks |= {"card": held(card), "low": held(self.kept)}
            own = self.of_colour(colour_letter(card))
            is_guard = self.kept in own and own.index(self.kept) < own.index(card)
            if is_guard and self.wants_fewer:
                words = _(
                    "Keep {low} to duck with when its colour is led. Without it {card} takes "
                    "a trick {b}, and with it {a}.",
                    **blanks,
                )
            elif is_guard or (self.spends_way_out() and not self.wants_fewer):
                words = _(
                    "Keep {low} to follow with, so that {card} can wait for its moment: "
                    "it then takes a trick {a}, and otherwise {b}.",
                    **blanks,
                )
            elif (led := self.likelier(LED[card], sign)) and self.gain(LED[card]) / self.gain(
                card
            ) > 0.6:
                words = self.as_lead(card, led)
            elif self.wants_fewer:
                words = _(
                    "The danger is {card}: it takes a trick {b} after {worse}, "
                    "and {a} after {better}.",
                    **blanks,
                )
            else:
                words = _(
                    "Prepare a trick for {card}: it wins {a} after {better}, "
                    "and {b} after {worse}.",
                    **blanks,
                )
            fewer = WAY_OUT if is_guard else SHEDDING
            yield Reason(words, theme=fewer if self.wants_fewer else KEEPING)


class PassChoice(HandChoice):
    def ideas(self) -> Iterator[Reason]:
        if self.wants_fewer and self.spends_way_out():
            yield self.way_out()
        if (later := self.later(self.wants_fewer)) and self.wants_fewer:
            yield self.danger(later)
        elif later:
            words = _(
                "You are still short of tricks, so keep the stronger card: {later}.", later=later
            )
            yield Reason(words, self.need, theme=KEEPING)
        yield from self.other_cards()
