"""Why one Janosch discard is better than another."""

from kibitz.base.text import Name, Text, _
from kibitz.core.bits import NONE, count, members, next_member
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.coaching import Forecast
from kibitz.core.reasons import told
from kibitz.core.view import View
from kibitz.games.janosch.coach.counting import best_group, group_with, partners
from kibitz.games.janosch.coach.reasons import ASAF, Choice, points, worth
from kibitz.games.janosch.notation import CARDS_OF, MOVES, POINTS, jokers_in, minus, points_of
from kibitz.games.janosch.position import names_in

LOW_CARD = 3


class DiscardChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.kept, self.other = (minus(self.hand, CARDS_OF[move]) for move in (self.good, self.bad))
        self.offered = members(self.state.takeable(self.state.offer))

    def reasons(self) -> list[Text]:
        extra = points_of(self.kept) - points_of(self.other)
        shed = self.points_left() if extra < 0 else None
        if self.last_turn:
            return told(self.last_turn_told(), self.halving(), shed or self.result(), self.gift())
        facts = [self.call_in_reach(), self.group_to_take() or self.group_kept(), self.gift()]
        facts = [*facts[:1], shed, *facts[1:], self.joker(), self.halving(), self.asaf()]
        if not any(facts):
            facts = [self.fewer_cards(), self.partners(), self.result()]
        if extra > 0 and any(facts):
            cost = _("The price is that you keep {points} more for now.", points=points(extra))
            return told(*[fact for fact in facts if fact][:2], cost)
        return told(*facts)

    def points_left(self) -> Text:
        return _(
            "You are left with {a} after {better}, and with {b} after {worse}.",
            a=points(points_of(self.kept)),
            b=points_of(self.other),
            **self.names,
        )

    def call_in_reach(self) -> Text | None:
        card = min(self.offered, key=POINTS.__getitem__)
        one, other = (points_of(hand) + POINTS[card] for hand in (self.kept, self.other))
        if not one <= self.state.call_limit < other:
            return None
        return _(
            "After {better} you can take {card} and hold {points}, few enough to call.",
            card=CARDS[card],
            points=points(one),
            **self.names,
        )

    def group_to_take(self) -> Text | None:
        card = max(self.offered, key=lambda card: worth(group_with(self.kept, card)))
        group = group_with(self.kept, card)
        if worth(group) <= max(worth(group_with(self.other, one)) for one in self.offered):
            return None
        if not CARDS_OF[group] & CARDS_OF[self.bad] & ~CARDS_OF[self.good]:
            return None
        return _(
            "After {better} you can take {card}, and shed {group} together next turn.",
            card=CARDS[card],
            group=MOVES[group],
            **self.names,
        )

    def group_kept(self) -> Text | None:
        """A set or run that the worse move splits, while the better one keeps or sheds it whole."""
        shed = CARDS_OF[self.bad]
        part_of_better = not shed & ~CARDS_OF[self.good]
        group = self.good if part_of_better else best_group(self.kept, shed)
        if group == NONE or not CARDS_OF[group] & ~shed & SUITED:
            return None
        return _(
            "{worse} breaks up {group}, which you can shed in one turn.",
            group=MOVES[group],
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
        fits = [[card for card in cards if group_with(known, card) != NONE] for cards in offers]
        if fits[1] and not fits[0] and not self.last_turn:
            card = fits[1][0]
            held = names_in(minus(CARDS_OF[group_with(known, card)], 1 << card))
            return _(
                "{name} has picked up {held}, and could use {card} with that.",
                held=held,
                card=CARDS[card],
                **blanks,
            )
        lows = [min(cards, key=POINTS.__getitem__) for cards in offers]
        if POINTS[lows[1]] <= LOW_CARD < POINTS[lows[0]] or lows[1] == JOKER != lows[0]:
            return _(
                "After {worse}, {name} can pick up the cheap {card}.", card=CARDS[lows[1]], **blanks
            )
        return None

    def joker(self) -> Text | None:
        if jokers_in(self.kept) <= jokers_in(self.other):
            return None
        return _("{better} keeps a joker, which counts nothing and fills any run.", **self.names)

    def fewer_cards(self) -> Text | None:
        one, other = count(CARDS_OF[self.good]), count(CARDS_OF[self.bad])
        if one <= other:
            return None
        return _(
            "{better} sheds {a} cards at once, and {worse} only {b}.", a=one, b=other, **self.names
        )

    def partners(self) -> Text | None:
        one, other = partners(self.kept, self.unseen), partners(self.other, self.unseen)
        if one < other + 3 or jokers_in(self.hand):
            return None
        return _(
            "Of the unseen cards, {a} make a set or a run with what you keep after {better}, "
            "and {b} after {worse}.",
            a=one,
            b=other,
            **self.names,
        )
