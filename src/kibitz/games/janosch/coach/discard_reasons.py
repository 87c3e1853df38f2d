"""Why one Janosch discard is better than another."""

from kibitz.base.text import Name, Text, _
from kibitz.core.bits import NONE, members, next_member
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.coaching import Forecast
from kibitz.core.reasons import told
from kibitz.core.view import View
from kibitz.games.janosch.cards import jokers_in, minus, names_in, size_of, without_one
from kibitz.games.janosch.coach.counting import best_group, group_with, partners, slapped_among
from kibitz.games.janosch.coach.reasons import ASAF, Choice, points

LOW_CARD = 3


class DiscardChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.shed, self.other_shed = self.pack.cards_of[self.good], self.pack.cards_of[self.bad]
        self.kept, self.other = minus(self.hand, self.shed), minus(self.hand, self.other_shed)
        self.offered = members(self.state.takeable(self.state.offer))

    def reasons(self) -> list[Text]:
        extra = self.pack.points_of(self.kept) - self.pack.points_of(self.other)
        shed = self.points_left() if extra < 0 else None
        if self.last_turn:
            return told(self.last_turn_told(), self.halving(), shed or self.result(), self.gift())
        facts = [self.call_in_reach(), self.group_to_take() or self.group_kept(), self.gift()]
        facts = [*facts[:1], shed, *facts[1:], self.joker(), self.halving(), self.asaf()]
        if not any(facts):
            facts = [self.fewer_cards(), self.slap_down(), self.partners(), self.result()]
        if extra > 0 and any(facts):
            cost = _("The price is that you keep {points} more for now.", points=points(extra))
            return told(*[fact for fact in facts if fact][:2], cost)
        return told(*facts)

    def points_left(self) -> Text:
        return _(
            "You are left with {a} after {better}, and with {b} after {worse}.",
            a=points(self.pack.points_of(self.kept)),
            b=self.pack.points_of(self.other),
            **self.names,
        )

    def call_in_reach(self) -> Text | None:
        card = min(self.offered, key=self.state.weight)
        one, other = (
            self.pack.points_of(hand) + self.state.weight(card) for hand in (self.kept, self.other)
        )
        if not one <= self.state.call_limit < other:
            return None
        return _(
            "After {better} you can take {card} and hold {points}, few enough to call.",
            card=CARDS[card],
            points=points(one),
            **self.names,
        )

    def group_to_take(self) -> Text | None:
        card = max(
            self.offered, key=lambda card: self.worth(group_with(self.pack, self.kept, card))
        )
        group = group_with(self.pack, self.kept, card)
        if self.worth(group) <= max(
            self.worth(group_with(self.pack, self.other, one)) for one in self.offered
        ):
            return None
        if not self.pack.cards_of[group][0] & minus(self.other_shed, self.shed)[0]:
            return None
        return _(
            "After {better} you can take {card}, and shed {group} together next turn.",
            card=CARDS[card],
            group=self.pack.moves[group],
            **self.names,
        )

    def group_kept(self) -> Text | None:
        """A set or run that the worse move splits, while the better one keeps or sheds it whole."""
        part_of_better = not size_of(minus(self.other_shed, self.shed))
        group = (
            self.good if part_of_better else best_group(self.pack, self.kept, self.other_shed[0])
        )
        if group == NONE or not minus(self.pack.cards_of[group], self.other_shed)[0] & SUITED:
            return None
        return _(
            "{worse} breaks up {group}, which you can shed in one turn.",
            group=self.pack.moves[group],
            **self.names,
        )

    def asaf(self) -> Text | None:
        if self.gain(ASAF) < -0.1 and (blanks := self.likelier(ASAF, -1)):
            return _(
                "A later call of yours is beaten {a} after {better}, and {b} after {worse}.",
                **blanks,
            )
        return None

    def gift(self) -> Text | None:
        """What the worse discard offers the next player, and the better one does not."""
        state = self.state
        rival = next_member(state.playing, self.seat)
        if rival == state.caller:
            return None
        offers = [members(state.takeable(move)) for move in (self.good, self.bad)]
        known = state.hands[rival]
        blanks = self.names | {"name": Name(rival)}
        fits = [
            [card for card in cards if group_with(self.pack, known, card) != NONE]
            for cards in offers
        ]
        if fits[1] and not fits[0] and not self.last_turn:
            card = fits[1][0]
            held = names_in(
                without_one(self.pack.cards_of[group_with(self.pack, known, card)], card)
            )
            return _(
                "{name} has picked up {held}, and could use {card} with that.",
                held=held,
                card=CARDS[card],
                **blanks,
            )
        lows = [min(cards, key=self.state.weight) for cards in offers]
        if (
            self.state.weight(lows[1]) <= LOW_CARD < self.state.weight(lows[0])
            or lows[1] == JOKER != lows[0]
        ):
            return _(
                "After {worse}, {name} can pick up the cheap {card}.", card=CARDS[lows[1]], **blanks
            )
        return None

    def joker(self) -> Text | None:
        if jokers_in(self.kept[0]) <= jokers_in(self.other[0]):
            return None
        return _("{better} keeps a joker, which counts nothing and fills any run.", **self.names)

    def fewer_cards(self) -> Text | None:
        one, other = size_of(self.shed), size_of(self.other_shed)
        if one <= other:
            return None
        return _(
            "{better} sheds {a} cards at once, and {worse} only {b}.", a=one, b=other, **self.names
        )

    def slap_down(self) -> Text | None:
        one = len(slapped_among(self.state, self.good, self.kept, self.unseen))
        other = len(slapped_among(self.state, self.bad, self.other, self.unseen))
        if one < other + 2:
            return None
        return _(
            "Of the unseen cards, {a} would be slapped down after {better}, and {b} after {worse}.",
            a=one,
            b=other,
            **self.names,
        )

    def partners(self) -> Text | None:
        one, other = (partners(self.pack, hand, self.unseen) for hand in (self.kept, self.other))
        if one < other + 3 or jokers_in(self.hand[0]):
            return None
        return _(
            "Of the unseen cards, {a} make a set or a run with what you keep after {better}, "
            "and {b} after {worse}.",
            a=one,
            b=other,
            **self.names,
        )
