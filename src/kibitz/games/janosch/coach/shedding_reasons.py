"""Why the Janosch discard that sheds more points is the better one."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.bits import NONE, members, next_member
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.claims import Fact, Forecast, Reason
from kibitz.core.view import View
from kibitz.games.janosch.cards import Cards, jokers_in, minus, numbers_in, size_of, with_one
from kibitz.games.janosch.coach import outcomes, themes
from kibitz.games.janosch.coach.choice import LOW_CARD, Average, Choice, left_by, points
from kibitz.games.janosch.coach.counting import (
    best_group,
    best_take,
    group_with,
    mean_of,
    points_by_drawing,
)


class SheddingChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.shed, self.other_shed = self.pack.cards_of[self.good], self.pack.cards_of[self.bad]
        self.kept, self.other = self.left(self.good), self.left(self.bad)
        self.offered = members(self.state.takeable(self.state.offer))
        self.saved = self.worth(self.good) - self.worth(self.bad)
        """How many points more the better discard sheds."""
        self.following = next_member(self.state.playing, self.seat)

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

    def peer_sheds_no_more(self) -> bool:
        return any(
            self.worth(peer) <= self.worth(self.bad) and self.plan(self.left(peer))[1] == NONE
            for peer in self.peers
        )

    def keeps_heavier(self) -> bool:
        """Then weight is not why this single card goes."""
        heavier = sum(self.worth(card) > self.worth(self.good) for card in numbers_in(self.kept))
        return (
            size_of(self.shed) == 1
            and heavier > 1
            and self.worth(self.good) <= self.state.call_limit
        )

    def no_time(self) -> Reason | None:
        hurry = None if self.peer_sheds_no_more() else self.hurry()
        if hurry is None or (size_of(self.shed) > 1 and not self.worse_collects()):
            return None
        return Reason(Joined([hurry, self.points_left()]), theme=themes.ENDGAME)

    def heavy(self) -> Reason | None:
        if self.peer_sheds_no_more() or self.worse_collects() or self.keeps_heavier():
            return None
        theme = themes.HEAVY
        # A good move sheds the same card with its partners, so the card's weight is not the fault.
        joins = any(self.is_part_of(peer) for peer in self.peers)
        if sharper := (joins and self.group_kept()) or self.swap() or self.no_growth():
            return sharper
        is_light = self.worth(self.bad) <= (LOW_CARD + 1) * size_of(self.other_shed)
        if size_of(self.shed) < size_of(self.other_shed) and is_light:
            idea = _("Points count, not cards: a light set or run can wait.")
        elif self.is_urgent_group() and self.worth(self.bad) <= max(
            map(self.worth, numbers_in(self.shed))
        ):
            idea = _("Do not sit on a heavy set or run: light cards are what you need for a call.")
        elif size_of(self.shed) > 1 and (split := self.group_kept()):
            return split
        elif self.shrinks():
            idea = _("Count a set or a run as a whole: it sheds more, and your hand gets smaller.")
            theme = themes.TOGETHER
        elif size_of(self.shed) == 1 and self.is_loose(self.good):
            return self.heavier_first()
        elif spared := self.spared_group():
            idea = spared
        else:
            idea = _("Heavy cards go first: light ones are what you need for a call.")
        return Reason(Joined([idea, self.points_left()]), theme=theme)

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

    def spared_group(self) -> Text | None:
        group = best_group(self.pack, self.hand)
        if group == NONE or any(best_group(self.pack, h) != group for h in (self.kept, self.other)):
            return None
        cards = self.group(group, self.better.move)
        return _("{group} can leave together later. Beside it, shed the most points.", group=cards)

    def is_part_of(self, move: int) -> bool:
        """Whether the move sheds all that the worse discard does."""
        return not size_of(minus(self.other_shed, self.pack.cards_of[move]))

    def shrinks(self) -> bool:
        """Whether the size of the better discard is its point, as no good move refutes."""
        size = size_of(self.other_shed)
        all_do = all(size_of(self.pack.cards_of[peer]) > size for peer in self.peers)
        return size_of(self.shed) > size and (
            self.is_part_of(self.good) or all_do or not self.can_wait()
        )

    def can_wait(self) -> bool:
        return any(not size_of(minus(self.shed, self.left(peer))) for peer in self.peers)

    def is_urgent_group(self) -> bool:
        size = size_of(self.shed)
        return size > 1 and self.worth(self.good) > (LOW_CARD + 1) * size and not self.can_wait()

    def heavier_first(self) -> Reason:
        is_low = 0 < self.worth(self.bad) < self.state.call_limit < self.pack.points_of(self.hand)
        # Under a high limit, the heavier card leaves nearly as much room.
        rooms = [self.state.call_limit - self.worth(move) for move in (self.good, self.bad)]
        if is_low and size_of(self.other_shed) == 1 and 3 * rooms[0] <= 2 * rooms[1]:
            idea = _(
                "Keep the card that you could call with: beside {light} there is room for {room} "
                "under the limit, so it may never need a turn. {heavy} completes nothing, and is "
                "likelier to have to go anyway.",
                light=self.worse.move,
                heavy=self.better.move,
                room=points(
                    Fact("room", self.state.call_limit - self.worth(self.bad), (self.worse.move,))
                ),
            )
        else:
            idea = _(
                "Loose cards leave one per turn, and a call may catch you with the rest. So start "
                "with the heavier: {card} completes nothing, not even with an open card.",
                card=self.better.move,
            )
        card, group = self.plan(self.kept)
        then = self.points_left()
        if group != NONE:
            then = _(
                "You can still take {card} for {group}.",
                card=CARDS[card],
                group=self.group(group, self.better.move, f"take:{CARDS[card]}"),
            )
        return Reason(
            Joined([idea, then]), self.loose(self.good, *self.offered), theme=themes.HEAVY
        )

    def near_limit(self) -> Reason | None:
        def outs(move: int, kept: Cards) -> int:
            room = self.state.call_limit - self.pack.points_of(kept)
            return sum(
                one <= room for one in points_by_drawing(self.state, move, kept, self.unseen)
            )

        if self.pack.points_of(self.hand) <= self.state.call_limit or self.ready_rivals():
            return None
        one, other = outs(self.good, self.kept), outs(self.bad, self.other)
        if one - other <= len(self.unseen) / 7 or not self.likelier(outcomes.CALLS_NEXT):
            return None
        words = _(
            "Near the limit, count the draws that let you call next turn: {better} leaves "
            "{points}, so {a} of the {total} unseen cards would do. After {worse} it is {b}.",
            points=points(left_by(self.view, self.better.move)),
            a=Fact("outs", one, (self.better.move,)),
            b=Fact("outs", other, (self.worse.move,)),
            total=self.total,
            **self.names,
        )
        return Reason(words, theme=themes.HEAVY)

    def swap(self) -> Reason | None:
        """Of two single cards, the worse one is too light to be worth a turn."""
        if size_of(self.shed) > 1 or size_of(self.other_shed) > 1 or not self.is_loose(self.good):
            return None
        light, heavy = self.worth(self.bad), self.worth(self.good)
        if light < self.state.call_limit and any(self.worth(peer) < heavy for peer in self.peers):
            return None  # The heavy card can wait, so what matters is to keep the light one.
        cards = {"light": self.worse.move, "heavy": self.better.move}
        if light <= min(LOW_CARD, self.state.call_limit - 1) and heavy > self.state.call_limit:
            words = _(
                "Spend your turns on cards that must go: {heavy} alone is over the limit, while "
                "{light} can stay for a call. Discard {light}, and {heavy} still needs its turn.",
                **cards,
            )
            given = self.over_limit(self.good), self.over_limit(self.bad)
            return Reason(words, *given, self.loose(self.good, *self.offered), theme=themes.HEAVY)
        card = min(self.offered, key=self.worth)
        if not self.unseen or self.plan(self.kept)[1] != NONE:
            return None
        mean = mean_of([self.worth(one) for one in self.unseen])
        if self.worth(card) < min(light, mean - 1):
            words = _(
                "A turn is a swap, so make it a big one: the open {card} for {heavy} saves "
                "{points}, and for {light} only {b}.",
                card=CARDS[card],
                points=points(self.swapped(self.good, card)),
                b=self.swapped(self.bad, card),
                **cards,
            )
        elif light <= min(mean, self.worth(card)) and mean < heavy:
            words = _(
                "A turn is a swap, and an unseen card counts {mean} on average. So giving up "
                "{light} gains nothing, while {heavy} is likely to be replaced by a lighter card.",
                mean=Average("unseen mean", mean),
                **cards,
            )
            if 2 * sum(self.worth(one) < heavy for one in self.unseen) <= len(self.unseen):
                return None
        else:
            return None
        return Reason(words, theme=themes.HEAVY)

    def swapped(self, shed: int, taken: int) -> Fact:
        return Fact("swap", self.worth(shed) - self.worth(taken), (CARDS[shed], CARDS[taken]))

    def no_growth(self) -> Reason | None:
        """The worse discard saves a whole set or run for later."""
        if not self.is_urgent_group() or size_of(minus(self.shed, self.other)):
            return None

        def extends(card: int) -> bool:
            return self.worth(group_with(self.pack, self.shed, card)) == self.worth(
                self.good
            ) + self.worth(card)

        count = sum(map(extends, self.unseen))
        if not self.unseen or jokers_in(self.shed[0]) or count > len(self.unseen) / 8:
            return None
        if any(map(extends, [*self.offered, *numbers_in(self.kept)])):
            return None
        words = _(
            "A heavy set or run gains little by waiting: {count} of the {total} unseen cards would "
            "let it shed more, and until it goes, a call may catch you with its {points}.",
            count=Fact("extensions", count, (self.better.move,)),
            total=self.total,
            points=points(self.counts(self.good)),
        )
        return Reason(words, theme=themes.HEAVY)

    def is_loose(self, card: int) -> bool:
        hands = (with_one(self.kept, other) for other in self.offered)
        return all(group_with(self.pack, hand, card) == NONE for hand in hands)

    def whole(self) -> Reason | None:
        """The worse discard is a part of the better one."""
        if not self.is_part_of(self.good) or self.worse_collects():
            return None
        rest = numbers_in(minus(self.shed, self.other_shed))
        if self.saved <= LOW_CARD:  # So light a rest need not go at all.
            return None
        words = _(
            "You pick up one card however many you discard, so {better} sheds {a} and shrinks "
            "your hand. After {worse}, getting rid of {rest} takes extra time.",
            a=points(self.counts(self.good)),
            rest=Joined([CARDS[card] for card in rest if card != JOKER]),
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
