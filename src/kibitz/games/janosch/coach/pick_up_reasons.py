"""Why one pick-up in Janosch is better than another."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS, JOKER, SUITED
from kibitz.core.claims import Fact, Reason, Sentence
from kibitz.core.reasons import Blanks
from kibitz.games.janosch.cards import numbers_in
from kibitz.games.janosch.coach import outcomes
from kibitz.games.janosch.coach.choice import (
    LIKELY_END,
    LOW_CARD,
    Average,
    Choice,
    first_two,
    left_by,
    points,
)
from kibitz.games.janosch.coach.counting import beside_group, group_with, mean_of, points_by_drawing
from kibitz.games.janosch.coach.themes import BUILDING, ENDGAME, JOKERS, PICK_UP
from kibitz.games.janosch.notation import DRAW, TAKE


class PickUpChoice(Choice):
    def reasons(self) -> list[Reason]:
        if not self.can_plan:
            asaf = self.beats_call()
            found = first_two(self.rebate() or self.only_points() or self.gamble(), asaf)
            return found or first_two(self.measured(ENDGAME))
        if self.good == DRAW:
            main = self.draw_to_call() or self.not_lightest() or self.useless() or self.no_room()
            main = main or self.gives_away()
            found = first_two(self.no_time(), main, self.rebate())
        else:
            to_call = self.take_to_call()
            fits = (None if to_call else self.no_time()) or self.completes()
            found = first_two(self.rebate(), self.joker(), to_call, fits)
            found = found or first_two(self.not_lightest())
        found = found or first_two(self.lighter())
        if DRAW not in (self.good, self.bad):
            found = found or first_two(self.partners())
        return found or first_two(self.better_draws(1 / 4), self.measured(PICK_UP))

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
            return Sentence(_("{better} adds {a}, and {worse} adds {b}.", a=a, b=b, **self.names))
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
            "Take a joker when you can: it counts {points}, so it never needs a turn to get rid "
            "of, and it leaves the whole limit for your other cards.",
            points=points(self.counts(JOKER)),
        )
        return Reason(words, theme=JOKERS)

    def completes(self) -> Reason | None:
        card, group = self.good - TAKE, self.group_by(self.good)
        if self.worth(group) <= self.worth(self.group_by(self.bad)):
            return None
        if DRAW in self.peers and self.bad != DRAW:  # A draw promises no group, and is good.
            return None
        plain = group_with(self.pack, (self.hand[0] & SUITED, self.hand[1] & SUITED), card)
        if self.worth(plain) > max(
            self.worth(self.group_by(self.bad)), self.worth(group) - LOW_CARD
        ):
            group = plain  # A joker is not spent for a point or two.
        needs_joker, group = group != plain, beside_group(self.pack, self.hand, card, group)
        is_kept = needs_joker or self.worth(group) <= self.state.call_limit
        if self.worth(card) <= LOW_CARD and is_kept and self.costs():
            return None  # A light card is worth keeping, whatever it completes.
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

    def no_room(self) -> Reason | None:
        """The open card is within the limit, but hardly together with any other."""
        card, limit = self.bad - TAKE, self.state.call_limit
        if self.group_by(self.bad) != NONE or self.reaches_limit(self.worse.move):
            return None
        most = min(LOW_CARD, self.worth(card) - 1)
        light = [one for one in numbers_in(self.hand) if 0 < self.worth(one) <= most]
        cards = [CARDS[one] for one in (*light, card)]
        total = sum(map(self.worth, (*light, card)))
        if not LOW_CARD <= self.worth(card) <= limit or total < max(LOW_CARD + 1, limit - 1):
            return None
        words = _(
            "Ask whether the open card could stay until you call. {card} completes nothing, and "
            "{cards} would already use up {points} of the {limit} allowed, with more cards to "
            "pick up. So it will probably cost a turn to shed, as a bad draw would.",
            card=CARDS[card],
            cards=Joined(cards),
            points=points(Fact("worth", total, (" ".join(cards),))),
            limit=Fact("limit", limit),
        )
        return Reason(words, self.loose(card), theme=PICK_UP)

    def not_lightest(self) -> Reason | None:
        """The worse pick-up allows a call, but a rival may well be lighter."""
        if not self.reaches_limit(self.worse.move):
            return None
        held = self.pack.points_of(self.hand) + self.worth(self.bad - TAKE)
        if self.good != DRAW and self.worth(self.good - TAKE) >= self.worth(self.bad - TAKE):
            return None
        if self.good == DRAW and (risk := self.risky_call(held)):
            return risk
        threat = self.threat(held)
        if threat is None or self.gain(outcomes.WON) <= 0:
            return None
        words = _(
            "Reaching the limit is not enough: your hand must also be the lightest, and {worse} "
            "leaves you {points}.",
            points=points(left_by(self.view, self.worse.move)),
            **self.names,
        )
        figures = self.wins() if self.good == DRAW else self.costs()
        return Reason(Joined([words, threat, figures]), theme=PICK_UP)

    def gives_away(self) -> Reason | None:
        """With the open card, the whole hand would be known."""
        blanks = self.higher(outcomes.RIVALS_POINTS, max(0.5, self.loss / 2))
        is_known = self.state.shown[self.seat] == self.hand
        if not blanks or not is_known or not self.reaches_limit(self.worse.move):
            return None
        words = _(
            "An open pick-up is seen by all: after {worse} the others know your whole hand, and "
            "can prepare for your call. A rival then gets {b} points on average, and {a} after "
            "{better}.",
            **blanks,
        )
        return Reason(words, theme=PICK_UP)

    def wins(self) -> Text | None:
        blanks = self.likelier(outcomes.WON)
        if blanks is None:
            return None
        return _("You win the round {a} after {better}, and {b} after {worse}.", **blanks)

    def useless(self) -> Reason | None:
        card = self.bad - TAKE
        if self.worth(card) <= LOW_CARD + 1 or self.group_by(self.bad) != NONE or not self.unseen:
            return None
        better = self.better_cards(card)
        has_time = not self.ready_rivals() and max(self.figures(outcomes.ENDS_SOON)) < LIKELY_END
        if has_time and self.worth(card) > self.state.call_limit and better >= len(self.unseen) / 3:
            words = _(
                "{card} completes nothing and is over the limit, so it would have to go again "
                "before you can call. A bad draw costs that same turn, but {count} of the {total} "
                "unseen cards would add less or make a set or a run.",
                card=CARDS[card],
                count=Fact("better cards", better, (CARDS[card],)),
                total=self.total,
            )
            return Reason(words, self.loose(card), self.over_limit(card), theme=PICK_UP)
        return self.better_draws(1 / 2)

    def better_draws(self, share: float) -> Reason | None:
        if self.good != DRAW or self.group_by(self.bad) != NONE:
            return None
        card = self.bad - TAKE
        if (better := self.better_cards(card)) <= share * len(self.unseen):
            return None
        words = _(
            "{card} completes nothing, and {count} of the {total} unseen cards would add less or "
            "make a set or a run.",
            card=CARDS[card],
            count=Fact("better cards", better, (CARDS[card],)),
            total=self.total,
        )
        return Reason(words, self.loose(card), theme=PICK_UP)

    def gamble(self) -> Reason | None:
        """For a last draw, although the open card is no worse than the average."""
        wins, card = self.wins(), self.bad - TAKE
        if self.good != DRAW or wins is None or self.figures(outcomes.WON)[1] > 0.25:
            return None
        if not any(added < self.worth(card) for added in self.added()):
            return None
        idea = _(
            "The open {card} leaves you {points}, seldom few enough to win. A lighter draw may "
            "win, and that outweighs the few points that a bad one adds.",
            card=CARDS[card],
            points=points(left_by(self.view, self.worse.move)),
        )
        return Reason(Joined([self.last_turn(), idea, wins]), theme=ENDGAME)
