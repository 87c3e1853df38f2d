"""Why one pick-up in Janosch is better than another."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS, JOKER
from kibitz.core.claims import Fact, Reason
from kibitz.core.reasons import Blanks
from kibitz.games.janosch.coach import outcomes
from kibitz.games.janosch.coach.choice import LOW_CARD, Average, Choice, first_two, left_by, points
from kibitz.games.janosch.coach.counting import group_with, mean_of, points_by_drawing
from kibitz.games.janosch.coach.themes import BUILDING, ENDGAME, JOKERS, PICK_UP
from kibitz.games.janosch.notation import DRAW, TAKE


class PickUpChoice(Choice):
    def reasons(self) -> list[Reason]:
        if not self.can_plan:
            asaf = self.beats_call()
            found = first_two(self.rebate() or self.only_points() or self.gamble(asaf), asaf)
            return found or first_two(self.measured(ENDGAME))
        if self.good == DRAW:
            found = first_two(self.rebate(), self.no_time(), self.draw_to_call(), self.useless())
            found = found or first_two(self.lighter() or self.gamble())
            found = found or first_two(self.hopes())
        else:
            found = first_two(
                self.rebate(), self.joker(), self.take_to_call(), self.no_time() or self.completes()
            )
            found = found or first_two(self.lighter())
        if (
            len(found) == 1
            and found[0].theme != ENDGAME
            and not self.reaches_limit(self.better.move)
        ):
            found += first_two(self.race())
        return found or first_two(self.measured(PICK_UP))

    def added(self) -> list[int]:
        return points_by_drawing(self.state, self.state.laid, self.hand, self.unseen)

    def group_by(self, move: int) -> int:
        return NONE if move == DRAW else group_with(self.pack, self.hand, move - TAKE)

    def costs(self) -> Text | None:
        """What each adds to the hand, if the better one adds less."""
        if DRAW not in (self.good, self.bad):
            if self.worth(self.good - TAKE) >= self.worth(self.bad - TAKE):
                return None
            a, b = points(self.counts(self.good - TAKE)), self.counts(self.bad - TAKE)
            return _("{better} adds {a}, and {worse} adds {b}.", a=a, b=b, **self.names)
        if not self.unseen:
            return None
        card, mean = max(self.good, self.bad) - TAKE, mean_of(self.added())
        if (self.worth(card) - mean) * (1 if self.good == DRAW else -1) < 0.5:
            return None
        blanks: Blanks = {"card": CARDS[card], "points": points(self.counts(card))}
        blanks["mean"] = Average("drawing adds", mean)
        if self.state.slap_down:
            return _("{card} counts {points}, and drawing adds {mean} on average.", **blanks)
        return _("{card} counts {points}, and an unseen card {mean} on average.", **blanks)

    def only_points(self) -> Reason | None:
        costs = self.costs()
        return Reason(Joined([self.last_turn(), costs]), theme=ENDGAME) if costs else None

    def no_time(self) -> Reason | None:
        hurry, costs = self.hurry(), self.costs()
        # After a call with final turns, a set or run that is collected now can still be shed.
        fits = self.state.final_turns and self.group_by(self.good) != NONE
        if hurry is None or costs is None or fits:
            return None
        return Reason(Joined([hurry, costs]), theme=ENDGAME)

    def lighter(self) -> Reason | None:
        costs = self.costs()
        if costs is None:
            return None
        if self.worth(self.group_by(self.bad)) > self.worth(self.group_by(self.good)):
            idea = _("Here a light hand is worth more than a set or a run.")
        elif self.good == DRAW:
            idea = _("Leave an open card that is heavier than the average.")
        elif self.bad == DRAW:
            idea = _("An open card need not be very light: it only has to beat the stock.")
            if self.worth(self.good - TAKE) <= LOW_CARD:
                idea = _("Light cards are scarce: take one that lies open, and do not gamble.")
                costs = self.lighter_cards(self.good - TAKE)
        else:
            idea = _("Of two open cards, take the lighter unless the other fits better.")
        return Reason(Joined([idea, costs]), theme=PICK_UP)

    def lighter_cards(self, card: int) -> Text:
        lighter = sum(added < self.worth(card) for added in self.added())
        return _(
            "{count} of the {total} unseen cards would add less than {card}.",
            count=Fact("lighter cards", lighter, (CARDS[card],)),
            total=self.total,
            card=CARDS[card],
        )

    def joker(self) -> Reason | None:
        if self.good != TAKE + JOKER:
            return None
        words = _(
            "Take a joker when you can: it counts {points}, and can fill a gap in a run.",
            points=points(self.counts(JOKER)),
        )
        return Reason(words, theme=JOKERS)

    def completes(self) -> Reason | None:
        group = self.group_by(self.good)
        if self.worth(group) <= self.worth(self.group_by(self.bad)):
            return None
        if self.worth(self.good - TAKE) <= LOW_CARD and self.costs():
            words = _(
                "{card} is good twice over: it counts only {points}, and it gives you {group}.",
                card=CARDS[self.good - TAKE],
                points=points(self.counts(self.good - TAKE)),
                group=self.group(group, self.better.move),
            )
            return Reason(words, theme=PICK_UP)
        words = _(
            "A card that fits needs no turn of its own to get rid of: {better} gives you "
            "{group}, which sheds {points} at once.",
            group=self.group(group, self.better.move),
            points=points(self.counts(group)),
            **self.names,
        )
        return Reason(words, theme=BUILDING)

    def outs(self) -> Fact:
        room = self.state.call_limit - self.pack.points_of(self.hand)
        return Fact("outs", sum(added <= room for added in self.added()))

    def reaches_limit(self, move: str) -> bool:
        limit = self.state.call_limit
        return move != "draw" and left_by(self.view, move).value in range(limit + 1)

    def take_to_call(self) -> Reason | None:
        if self.gain(outcomes.CALLS_NEXT) < 0.15 or not self.reaches_limit(self.better.move):
            return None
        if self.bad != DRAW and self.reaches_limit(self.worse.move):
            return None
        words = _(
            "Make sure of the limit: {better} leaves you {points}, few enough to call next turn.",
            points=points(left_by(self.view, self.better.move)),
            **self.names,
        )
        if self.bad == DRAW and self.unseen:
            odds = _(
                "Drawing does that with {count} of the {total} unseen cards.",
                count=self.outs(),
                total=self.total,
            )
            words = Joined([words, odds])
        return Reason(words, theme=PICK_UP)

    def draw_to_call(self) -> Reason | None:
        if self.reaches_limit(self.worse.move) or not self.outs().value:
            return None
        if not self.likelier(outcomes.CALLS_NEXT):
            return None
        words = _(
            "Play for the call: {worse} leaves you {points}, over the limit, while {count} of "
            "the {total} unseen cards would let you call next turn.",
            points=points(left_by(self.view, self.worse.move)),
            count=self.outs(),
            total=self.total,
            **self.names,
        )
        return Reason(words, theme=PICK_UP)

    def better_cards(self, card: int) -> int:
        return sum(
            added < self.worth(card) or group_with(self.pack, self.hand, other) != NONE
            for other, added in zip(self.unseen, self.added(), strict=True)
        )

    def hopes(self) -> Reason | None:
        card = self.bad - TAKE
        better = self.better_cards(card)
        if better <= len(self.unseen) / 4 or self.group_by(self.bad) != NONE:
            return None
        words = _(
            "A fair open card is not always enough: {count} of the {total} unseen cards would add "
            "less than {card}, or make a set or a run.",
            card=CARDS[card],
            count=Fact("better cards", better, (CARDS[card],)),
            total=self.total,
        )
        return Reason(words, theme=PICK_UP)

    def useless(self) -> Reason | None:
        card = self.bad - TAKE
        if self.worth(card) <= LOW_CARD + 1 or self.group_by(self.bad) != NONE or not self.unseen:
            return None
        better = self.better_cards(card)
        if self.worth(card) > self.state.call_limit and better >= len(self.unseen) / 3:
            words = _(
                "{card} completes nothing and is over the limit, so it would have to go again "
                "before you can call. A bad draw costs that same turn, but {count} of the {total} "
                "unseen cards would add less or make a set or a run.",
                card=CARDS[card],
                count=Fact("better cards", better, (CARDS[card],)),
                total=self.total,
            )
            return Reason(words, self.loose(card), self.over_limit(card), theme=PICK_UP)
        if better <= len(self.unseen) / 2:
            return None
        words = _(
            "An open card should be light or fit your hand. {card} completes nothing, and {count} "
            "of the {total} unseen cards would add less or make a set or a run.",
            card=CARDS[card],
            count=Fact("better cards", better, (CARDS[card],)),
            total=self.total,
        )
        return Reason(words, self.loose(card), theme=PICK_UP)

    def gamble(self, asaf: Reason | None = None) -> Reason | None:
        """For drawing, although the open card is no worse than the average."""
        blanks = self.likelier(outcomes.WON)
        if self.good != DRAW or blanks is None:
            return None
        card = self.bad - TAKE
        if not any(added < self.worth(card) for added in self.added()):
            return None
        idea = _("Take a chance where the open card is not light enough.")
        if self.can_plan and self.reaches_limit(self.worse.move):
            idea = _("Reaching the limit is not enough: your hand must also be the lightest.")
        wins = _("You win the round {a} after {better}, and {b} after {worse}.", **blanks)
        return Reason(
            Joined([idea, self.lighter_cards(card), None if asaf else wins]), theme=PICK_UP
        )
