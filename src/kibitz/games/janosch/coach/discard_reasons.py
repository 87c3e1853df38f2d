"""Why one Janosch discard is better than another."""

from kibitz.base.text import Joined, Name, _
from kibitz.core.bits import NONE, members
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.claims import Fact, Reason, Sentence
from kibitz.games.janosch.cards import jokers_in, minus, names_in, size_of, with_one
from kibitz.games.janosch.coach import outcomes, themes
from kibitz.games.janosch.coach.choice import LOW_CARD, first_two, left_by, points
from kibitz.games.janosch.coach.counting import group_with
from kibitz.games.janosch.coach.shedding_reasons import SheddingChoice


class DiscardChoice(SheddingChoice):
    def reasons(self) -> list[Reason]:
        if not self.can_plan:
            main = self.rebate() or self.only_points() or self.gift() or self.helps()
            return first_two(main, self.beats_call()) or first_two(self.measured())
        for peer in self.better.peers if self.is_part_of(self.good) else ():
            # A good discard sheds no more, so the fault is not that the rest of the group stays.
            if peer.move in CARDS and self.worth(CARDS.index(peer.move)) <= self.worth(self.bad):
                return DiscardChoice(self.view, peer, self.worse).reasons()
        joker = self.joker_kept()
        if self.saved > 0:
            to_call = self.to_call()
            main = self.building() or self.no_time() or self.run_with_joker() or self.whole()
            if self.keeps_heavier():
                main = main or self.group_kept()
            found = first_two(
                self.rebate(),
                joker,
                to_call,
                main or (None if to_call else self.near_limit() or self.heavy()),
                (None if joker else self.gift()) or self.beats_call(),
            )
            found = found or first_two(self.group_kept())
        else:
            risk = self.risky_call(self.state.call_limit)
            found = first_two(
                self.rebate(), self.building(), self.group_kept(), joker or self.gift(), risk
            )
            found = found or first_two(self.fewer_cards() or self.partners())
        if found:
            return found
        # No one thing explains the loss, so the small ones are named beside the result.
        result = self.measured()
        small = self.gift(share=0) or self.lighter() or (result and self.fewer_cards(sooner=True))
        return first_two(small, result)

    def lighter(self) -> Reason | None:
        if self.saved <= 0 or self.gain(outcomes.OWN_POINTS) >= 0:
            return None
        idea = _("Each point that you keep counts against you if another player calls.")
        return Reason(Joined([idea, self.points_left()]), theme=themes.HEAVY)

    def joker_kept(self) -> Reason | None:
        spent = jokers_in(self.other_shed[0])
        others = (self.pack.cards_of[move] for move in (self.good, *self.peers))
        if any(jokers_in(cards[0]) >= spent for cards in others):
            return None
        counts = points(self.counts(JOKER))
        if JOKER in self.newly_offered(self.bad, self.good):
            words = _(
                "Do not hand over a joker: it counts {points}, so it never keeps you from calling, "
                "and after {worse}, {name} can take it instead of a card that counts.",
                points=counts,
                name=Name(self.following),
                **self.names,
            )
            return Reason(words, Fact("offers", True, (self.worse.move, "JK")), theme=themes.JOKERS)
        # A later run needs time, and two real cards.
        if self.hurry() or size_of(self.kept) - jokers_in(self.kept[0]) < 2:
            return None
        words = _(
            "Keep your joker: it counts {points}, and can fill a gap in a run later.", points=counts
        )
        return Reason(words, theme=themes.JOKERS)

    def building(self) -> Reason | None:
        card, group = self.plan(self.kept)
        if self.worth(group) <= self.worth(self.plan(self.other)[1]):
            return None
        if any(self.plan(self.left(peer))[1] == NONE for peer in self.peers) and self.saved > 0:
            return None
        # Light cards are not worth collecting, and a heavier discard needs no such excuse.
        by_weight = self.saved > 0 and all(self.worth(p) > self.worth(self.bad) for p in self.peers)
        if by_weight and self.worth(group) - self.worth(card) <= max(LOW_CARD, self.saved - 3):
            return None
        words = _(
            "Look at the open card first: after {better} you can take {card}, and shed {group} "
            "together next turn. So your pick-up needs no turn of its own, and your hand gets "
            "smaller. {worse} gives that up.",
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

    def newly_offered(self, move: int, other: int) -> list[int]:
        if self.following == self.state.caller:
            return []
        return members(self.state.takeable(move) & ~self.state.takeable(other))

    def gift(self, share: float = 1 / 3) -> Reason | None:
        """What only the worse discard offers the next player, if the playouts show the harm."""
        harm = self.gain(outcomes.NEXT_POINTS) / len(self.rivals)
        if harm < max(0.2, self.loss * share):
            return None
        cards, known = self.newly_offered(self.bad, self.good), self.state.shown[self.following]
        good = (self.good, *self.peers)
        others = [card for move in good for card in members(self.state.takeable(move))]

        def fits(card: int) -> int:
            """2 if it completes a set or run, and 1 if a run then lacks one card."""
            hands = known, with_one((known[0] & SUITED, 0), JOKER)
            return sum(group_with(self.pack, hand, card) != NONE for hand in hands)

        if self.can_plan and max(map(fits, cards), default=0) > max(map(fits, others)):
            card = max(cards, key=fits)
            words = _(
                "Remember what the next player collects: {name} has picked up {held}, "
                "and {card} would go with that.",
                name=Name(self.following),
                held=Fact("shown", names_in(known), (self.following,)),
                card=Fact("fits", CARDS[card], (self.following, CARDS[card])),
            )
        else:
            card = min(cards, key=self.worth, default=NONE)
            # A single point matters only where nothing else tells the discards apart.
            most = min(map(self.worth, others)) - (2 if self.saved > 0 else 1)
            if card == NONE or self.worth(card) > min(LOW_CARD, most):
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

    def fewer_cards(self, sooner: bool = False) -> Reason | None:
        sizes = [size_of(self.pack.cards_of[move]) for move in (self.good, *self.peers)]
        if min(sizes) <= size_of(self.other_shed):
            return None
        # A group that stays whole can go next turn, and then the hand is just as small.
        can_wait = self.saved < 0 and not size_of(minus(self.shed, self.other))
        if can_wait and not sooner and not self.race():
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
