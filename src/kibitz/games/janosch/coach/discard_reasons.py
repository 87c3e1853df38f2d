"""Why one Janosch discard is better than another."""

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.bits import NONE, members, next_member
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.claims import Fact, Reason, Sentence
from kibitz.core.coaching import Forecast
from kibitz.core.view import View
from kibitz.games.janosch.cards import (
    Cards,
    jokers_in,
    minus,
    names_in,
    numbers_in,
    size_of,
    with_one,
)
from kibitz.games.janosch.coach import outcomes, themes
from kibitz.games.janosch.coach.choice import LOW_CARD, Choice, first_two, left_by, points
from kibitz.games.janosch.coach.counting import best_group, best_take, group_with, partners


class DiscardChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.shed, self.other_shed = self.pack.cards_of[self.good], self.pack.cards_of[self.bad]
        self.kept, self.other = minus(self.hand, self.shed), minus(self.hand, self.other_shed)
        self.offered = members(self.state.takeable(self.state.offer))
        self.saved = self.worth(self.good) - self.worth(self.bad)
        """How many points more the better discard sheds."""
        self.following = next_member(self.state.playing, self.seat)

    def reasons(self) -> list[Reason]:
        if not self.can_plan:
            found = first_two(self.rebate() or self.only_points() or self.gift() or self.helps())
        elif self.saved > 0:
            main = self.no_time() or self.run_with_joker() or self.whole() or self.heavy()
            found = first_two(
                self.rebate(),
                self.joker_kept(),
                self.to_call(),
                self.building() or main,
                self.gift(),
            )
        else:
            found = first_two(
                self.rebate(),
                self.building(),
                self.joker_kept() or self.gift(),
                self.group_kept(),
            )
            found = found or first_two(self.fewer_cards() or self.partners())
            if len(found) == 1 and self.saved < 0 and found[0].theme != themes.BUILDING:
                found += first_two(self.measured())  # What outweighs the points kept.
        return found or first_two(self.measured())

    def points_left(self) -> Text:
        return _(
            "You are left with {a} after {better}, and with {b} after {worse}.",
            a=points(left_by(self.view, self.better.move)),
            b=left_by(self.view, self.worse.move),
            **self.names,
        )

    def only_points(self) -> Reason | None:
        words = Joined([self.last_turn(), self.points_left()])
        return Reason(words, theme=themes.ENDGAME) if self.saved > 0 else None

    def plan(self, kept: Cards) -> tuple[int, int]:
        return best_take(self.pack, kept, self.offered)

    def worse_collects(self) -> bool:
        return self.worth(self.plan(self.other)[1]) > self.worth(self.plan(self.kept)[1])

    def no_time(self) -> Reason | None:
        hurry = self.hurry()
        if hurry is None or (size_of(self.shed) > 1 and not self.worse_collects()):
            return None
        return Reason(Joined([hurry, self.points_left()]), theme=themes.ENDGAME)

    def heavy(self) -> Reason:
        given, theme = [], themes.HEAVY
        is_light = self.worth(self.bad) <= (LOW_CARD + 1) * size_of(self.other_shed)
        if self.worse_collects():
            card, group = self.plan(self.other)
            idea = _(
                "Collecting {group} is too slow here: shed the points now.",
                group=self.group(group, self.worse.move, f"take:{CARDS[card]}"),
            )
        elif size_of(self.shed) < size_of(self.other_shed) and is_light:
            idea = _("Points count, not cards: a light set or run can wait.")
        elif size_of(self.shed) > 1 and self.worth(self.bad) <= max(
            map(self.worth, numbers_in(self.shed))
        ):
            idea = _("Do not sit on a heavy set or run: light cards are what you need for a call.")
        elif size_of(self.shed) > size_of(self.other_shed):
            idea = _("Count a set or a run as a whole: it sheds more, and your hand gets smaller.")
            theme = themes.TOGETHER
        elif size_of(self.shed) == 1 and self.is_loose(self.good):
            given = [self.loose(self.good, *self.offered)]
            idea = _(
                "Shed the heavier card unless it fits: {card} completes nothing, "
                "not even with an open card.",
                card=self.better.move,
            )
        else:
            idea = _("Heavy cards go first: light ones are what you need for a call.")
        return Reason(Joined([idea, self.points_left()]), *given, theme=theme)

    def is_loose(self, card: int) -> bool:
        hands = (with_one(self.kept, other) for other in self.offered)
        return all(group_with(self.pack, hand, card) == NONE for hand in hands)

    def whole(self) -> Reason | None:
        """The worse discard is a part of the better one."""
        if size_of(minus(self.other_shed, self.shed)) or self.worse_collects():
            return None
        words = _(
            "Cards that go together should leave together: {better} sheds {a} in one turn, "
            "and {worse} only {b}.",
            a=points(self.counts(self.good)),
            b=self.counts(self.bad),
            **self.names,
        )
        return Reason(words, theme=themes.TOGETHER)

    def run_with_joker(self) -> Reason | None:
        spends = jokers_in(self.shed[0]) > jokers_in(self.other_shed[0])
        if not spends or self.pack.rank_shed[self.good] != NONE:
            return None
        words = _(
            "A joker is well spent on a run: {better} sheds {a} in one turn, and {worse} only {b}.",
            a=points(self.counts(self.good)),
            b=self.counts(self.bad),
            **self.names,
        )
        if JOKER in members(self.state.takeable(self.good)):
            return Reason(words, theme=themes.JOKERS)
        safe = Fact("offers", False, (self.better.move, "JK"))
        inside = _("Inside the run nobody can take it.")
        return Reason(Joined([words, inside]), safe, theme=themes.JOKERS)

    def joker_kept(self) -> Reason | None:
        if jokers_in(self.kept[0]) <= jokers_in(self.other[0]):
            return None
        words = _(
            "Keep your joker: it counts {points}, and can fill a gap in a run later.",
            points=points(self.counts(JOKER)),
        )
        if JOKER not in members(self.state.takeable(self.bad)):
            return Reason(words, theme=themes.JOKERS)
        gift = _("After {worse}, {name} can take it.", name=Name(self.following), **self.names)
        offered = Fact("offers", True, (self.worse.move, "JK"))
        return Reason(Joined([words, gift]), offered, theme=themes.JOKERS)

    def building(self) -> Reason | None:
        card, group = self.plan(self.kept)
        if self.worth(group) <= self.worth(self.plan(self.other)[1]):
            return None
        # Light cards are not worth collecting, and a heavier discard needs no such excuse.
        if self.saved > 0 and self.worth(group) - self.worth(card) <= max(LOW_CARD, self.saved - 3):
            return None
        words = _(
            "Look at the open card first: after {better} you can take {card}, and shed {group} "
            "together next turn, {points} at once. {worse} gives that up.",
            points=points(self.counts(group)),
            card=CARDS[card],
            group=self.group(group, self.better.move, f"take:{CARDS[card]}"),
            better=self.names["better"],
            worse=Sentence(self.names["worse"]),
        )
        return Reason(words, theme=themes.BUILDING)

    def to_call(self) -> Reason | None:
        card = min(self.offered, key=self.worth)
        room = self.state.call_limit - self.worth(card)
        if not self.pack.points_of(self.kept) <= room < self.pack.points_of(self.other):
            return None
        if self.gain(outcomes.CALLS_NEXT) < 0.15:
            return None
        words = _(
            "Plan the whole turn: after {better} you can take {card} and hold {points}, "
            "few enough to call next turn.",
            card=CARDS[card],
            points=points(left_by(self.view, self.better.move, f"take:{CARDS[card]}")),
            **self.names,
        )
        return Reason(words, theme=themes.ENDGAME)

    def group_kept(self) -> Reason | None:
        """A set or run that the worse discard splits."""
        group = best_group(self.pack, self.kept, self.other_shed[0])
        if group == NONE or not minus(self.pack.cards_of[group], self.other_shed)[0] & SUITED:
            return None
        words = _(
            "Do not split cards that go together: {group} can leave in one turn, "
            "and after {worse} the rest needs another.",
            group=self.group(group, self.better.move),
            **self.names,
        )
        return Reason(words, theme=themes.TOGETHER)

    def newly_offered(self, move: int, other: int) -> list[int]:
        if self.following == self.state.caller:
            return []
        return members(self.state.takeable(move) & ~self.state.takeable(other))

    def gift(self) -> Reason | None:
        """What only the worse discard offers the next player, if the playouts show the harm."""
        if self.gain(outcomes.NEXT_POINTS) < 0.5 and not self.likelier(outcomes.NEXT_WINS, -1):
            return None
        cards, known = self.newly_offered(self.bad, self.good), self.state.shown[self.following]
        others = members(self.state.takeable(self.good))

        def fits(card: int) -> bool:
            return self.can_plan and group_with(self.pack, known, card) != NONE

        if any(map(fits, cards)) and not any(map(fits, others)):
            card = next(filter(fits, cards))
            words = _(
                "Remember what the next player collects: {name} has picked up {held}, "
                "and {card} would go with that.",
                name=Name(self.following),
                held=Fact("shown", names_in(known), (self.following,)),
                card=Fact("fits", CARDS[card], (self.following, CARDS[card])),
            )
        else:
            card = min(cards, key=self.worth, default=NONE)
            if card == NONE or self.worth(card) > min(LOW_CARD, min(map(self.worth, others)) - 2):
                return None
            words = _(
                "A light discard is a gift: after {worse}, {name} can take {card}.",
                name=Name(self.following),
                card=CARDS[card],
                **self.names,
            )
        offered = Fact("offers", True, (self.worse.move, CARDS[card]))
        return Reason(words, offered, theme=themes.GIFTS)

    def helps(self) -> Reason | None:
        """After a call, a light card may let the next player beat it."""
        card = min(self.newly_offered(self.good, self.bad), key=self.worth, default=NONE)
        blanks = self.likelier(outcomes.NEXT_WINS)
        if self.state.caller == NONE or card == NONE or not blanks or self.worth(card) > LOW_CARD:
            return None
        words = _(
            "Here a gift hurts the caller: with {card} on offer, {name} beats the call {a}, "
            "and after {worse} {b}.",
            card=CARDS[card],
            name=Name(self.following),
            **blanks,
        )
        offered = Fact("offers", True, (self.better.move, CARDS[card]))
        return Reason(words, offered, theme=themes.GIFTS)

    def fewer_cards(self) -> Reason | None:
        if size_of(self.shed) <= size_of(self.other_shed):
            return None
        if jokers_in(self.shed[0]) > jokers_in(self.other_shed[0]):
            return None
        words = _(
            "Only sets and runs make your hand smaller, and fewer cards reach the limit sooner: "
            "{better} sheds {a} cards, and {worse} only {b}.",
            a=Fact("size", size_of(self.shed), (self.better.move,)),
            b=Fact("size", size_of(self.other_shed), (self.worse.move,)),
            **self.names,
        )
        return Reason(words, theme=themes.TOGETHER)

    def partners(self) -> Reason | None:
        one, other = (partners(self.pack, hand, self.unseen) for hand in (self.kept, self.other))
        if one < other + 2:
            return None
        words = _(
            "Keep the cards that are likelier to find partners: {a} unseen cards make a set or "
            "a run with your hand after {better}, and {b} after {worse}.",
            a=Fact("partners", one, (self.better.move,)),
            b=Fact("partners", other, (self.worse.move,)),
            **self.names,
        )
        return Reason(words, theme=themes.TOGETHER)
