"""Which card to part with, by what the hand does afterwards."""

from collections.abc import Iterator

from kibitz.base.text import Text, _
from kibitz.core.claims import Chance, Fact, Forecast, Reason, Sentence
from kibitz.core.reasons import ERRORS_FOR_A_DIFFERENCE, Blanks, side_by_side
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import unseen_above
from kibitz.games.wizard.coach.outcomes import (
    JESTERS,
    LED,
    MADE,
    OVER,
    TRICKS,
    TRUMP_TRICKS,
    UNDER,
    WIZARDS,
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
        self.leads = not self.facts["trick"]
        self.has_later_choice = len(self.hand) > 2
        """If not, the card that stays is the last one, and must be played."""
        self.needed = self.state.bids[self.seat] - self.state.tricks[self.seat]
        self.need = Fact("needed", self.needed)
        self.wants_fewer = self.needed <= 0 or (
            self.needed < len(self.hand) and self.gain(OVER) < self.gain(UNDER)
        )

    def outranks(self, card: str, other: str) -> bool:
        colour, other_colour = colour_letter(card), colour_letter(other)
        if colour and colour == other_colour:
            return int(card[1:]) > int(other[1:])
        return bool(other_colour) and (card in WIZARDS or card in self.trumps)

    def explains(self, effect: float) -> bool:
        """Whether so many tricks are a good part of what separates the moves."""
        return abs(effect) >= 0.4 * max(abs(self.gain(TRICKS)), self.gain(MADE))

    def keeps_a_choice(self) -> bool:
        return self.has_later_choice and self.kept in (*WIZARDS, *JESTERS)

    def counts_above(self) -> Blanks | None:
        """For two cards of a colour each, the unseen cards that are higher."""
        if not (colour_letter(self.gone) and colour_letter(self.kept)):
            return None
        a, b = (unseen_above(self.state, card) for card in (self.gone, self.kept))
        counts: Blanks = {"low": held(self.gone), "card": held(self.kept)}
        counts["a"] = Fact("unseen above", a, (self.gone,))
        counts["b"] = Fact("unseen above", b, (self.kept,))
        return counts if a > b and not self.outranks(self.gone, self.kept) else None

    def later(self, for_fewer: bool) -> Text | None:
        """How the two cards do if kept, where that speaks for the better move."""
        cards = [(self.gone, self.gone_later), (self.kept, self.kept_later)]
        (high, more), (low, less) = cards if for_fewer else reversed(cards)
        if self.is_one_card or self.outranks(low, high) or not (blanks := above(more, less)):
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
            return Reason(words, Fact("colour", own, (self.gone[0],)), theme=SHEDDING)
        else:
            words = _(
                "Shed the card that is likeliest to bring a trick too many: {later}.", later=later
            )
        return Reason(words, theme=SHEDDING)

    def hope(self, later: Text) -> Reason:
        """Why the card that stays is the likelier winner."""
        is_plain = colour_letter(self.gone) not in (None, self.trump)
        # In an open trick, such a choice means that the seat cannot follow even now.
        if self.kept in self.trumps and is_plain and self.has_later_choice and self.leads:
            words = _(
                "Keep the trump for a colour that you cannot follow, where it needs no high "
                "number to win: {later}.",
                later=later,
            )
        elif self.kept in self.trumps and is_plain:
            words = _("Keep the trump, which beats every other colour: {later}.", later=later)
        elif counts := self.counts_above():
            words = _(
                "To see which card may yet win, count the unseen higher ones of its colour: "
                "{a} above {low}, and {b} above {card}. {later}.",
                later=Sentence(later),
                **counts,
            )
        else:
            words = _("You still need tricks, so keep the likelier winner: {later}.", later=later)
        return Reason(words, self.need, theme=KEEPING)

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

    def third_cards(self) -> Iterator[tuple[str, Blanks]]:
        """The other cards whose tricks depend on the move, by how much."""
        sign = -1 if self.wants_fewer else 1
        others = [card for card in self.hand if card not in (self.gone, self.kept)]
        for card in sorted(others, key=lambda card: -sign * self.gain(card)):
            if (blanks := self.likelier(card, sign)) and self.explains(self.gain(card)):
                yield card, blanks | {"card": held(card), "low": held(self.kept)}

    def guards(self) -> Iterator[Reason]:
        """The card that stays can be played in place of a higher one."""
        for card, blanks in self.third_cards():
            own = self.of_colour(colour_letter(self.kept))
            is_guard = card in own and self.outranks(card, self.kept)
            is_guard = is_guard and not (self.gone in own and self.outranks(self.kept, self.gone))
            is_shield = self.spends_way_out() and colour_letter(card) and self.gain(card) > 0.1
            is_shield = is_shield and len(self.wizards) < self.needed
            if is_guard and self.wants_fewer:
                words = _(
                    "{low} is the guard of {card}: when their colour is led, you can duck with it. "
                    "Without it {card} takes a trick {b}, and with it {a}.",
                    **blanks,
                )
                yield Reason(words, Fact("colour", own, (card[0],)), theme=WAY_OUT)
            elif not self.wants_fewer and (is_guard or is_shield):
                words = _(
                    "Keep {low} to follow with, so that {card} can wait for its moment: "
                    "it then takes a trick {a}, and otherwise {b}.",
                    **blanks,
                )
                yield Reason(words, theme=KEEPING)

    def empties_colour(self) -> Iterator[Reason]:
        """Only where the colour has time to come again, and trumps gain by it."""
        colour = colour_letter(self.gone)
        if not colour or colour == self.trump or self.kept in self.trumps or len(self.hand) < 5:
            return
        moves = [self.gone, self.kept, *(card_of(peer.move) for peer in self.better.peers)]
        lasts = [len(self.of_colour(colour_letter(card))) == 1 for card in moves]
        if lasts.pop(1) or not all(lasts) or unseen_above(self.state, f"{colour}0") < 3:
            return
        if self.higher(TRUMP_TRICKS, 0.1) and self.explains(self.gain(TRUMP_TRICKS)):
            words = _(
                "Empty a colour: {card} is your last card in {colour}. "
                "When that is led again, you may trump it.",
                card=Fact("colour", [self.gone], (colour,)),
                colour=COLOUR_NAMES[colour],
            )
            yield Reason(words, theme=KEEPING)

    def other_cards(self) -> Iterator[Reason]:
        sign = -1 if self.wants_fewer else 1
        for card, _blanks in self.third_cards():
            led = self.likelier(LED[card], sign)
            if led and colour_letter(card) and self.gain(LED[card]) / self.gain(card) > 0.6:
                theme = SHEDDING if self.wants_fewer else KEEPING
                yield Reason(self.as_lead(card, led), theme=theme)


class PassChoice(HandChoice):
    def ideas(self) -> Iterator[Reason]:
        if self.wants_fewer and self.spends_way_out():
            yield self.way_out()
        if later := self.later(self.wants_fewer):
            yield self.danger(later) if self.wants_fewer else self.hope(later)
        yield from self.guards()
        yield from self.other_cards()
