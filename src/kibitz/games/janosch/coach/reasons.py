"""Why a call or a pick-up in Janosch is better than another move, or worse."""

from statistics import fmean

from kibitz.base.text import Name, Text, _, _n
from kibitz.core.bits import NONE, members
from kibitz.core.cards import CARDS, JOKER
from kibitz.core.claims import decimal
from kibitz.core.coaching import Forecast, how_often
from kibitz.core.reasons import Contrast, told
from kibitz.core.view import View
from kibitz.games.janosch.cards import jokers_in, names_in, size_of, with_one
from kibitz.games.janosch.coach.counting import (
    group_with,
    known_state,
    partners,
    points_by_drawing,
    slapped_among,
    unseen_in,
)
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.notation import CALL, DRAW, TAKE

# A playout's outcomes.
WON, ASAF, RIVAL_CALLS, HALVED = "won", "asaf", "rival calls", "halved"
OWN_POINTS, RIVALS_POINTS = "points", "rivals' points"
FEW_CARDS = 2


def points(number: int) -> Text:
    return _n("{n} point", "{n} points", number)


class Choice(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.state = state = known_state(view)
        self.pack = state.pack
        self.hand = state.hands[self.seat]
        self.good, self.bad = (view.game.move_numbers[one.move] for one in (better, worse))
        self.unseen = unseen_in(state)
        self.last_turn = state.caller != NONE

    def worth(self, group: int) -> int:
        return 0 if group == NONE else self.pack.points_of(self.pack.cards_of[group])

    def last_turn_told(self) -> Text | None:
        if not self.last_turn:
            return None
        name = Name(self.state.caller)
        return _("{name} has called, so what you hold after this turn counts.", name=name)

    def halving(self) -> Text | None:
        if self.gain(HALVED) > 0.1 and (blanks := self.likelier(HALVED)):
            if self.state.rebate_is_fifty:
                return _(
                    "Your total drops by 50 {a} after {better}, and {b} after {worse}.", **blanks
                )
            return _("Your total is halved {a} after {better}, and {b} after {worse}.", **blanks)
        return None

    def result(self) -> Text | None:
        if blanks := self.likelier(WON):
            return _("You win the round {a} after {better}, and {b} after {worse}.", **blanks)
        if blanks := self.higher(OWN_POINTS, -0.5):
            return _(
                "On average the round costs you {a} points after {better}, and {b} after {worse}.",
                **blanks,
            )
        return self.rivals_pay()

    def rivals_pay(self) -> Text | None:
        if blanks := self.higher(RIVALS_POINTS, 0.5):
            return _(
                "On average a rival gets {a} points after {better}, and {b} after {worse}.",
                **blanks,
            )
        return None


class CallChoice(Choice):
    def reasons(self) -> list[Text]:
        if self.good == CALL:
            return told(self.holds(), self.forestalled(), self.rivals_pay() or self.result())
        return told(self.beaten(), self.threat(), self.halving(), self.lighter(), self.rivals_pay())

    def holds(self) -> Text:
        held = self.pack.points_of(self.hand)
        if not held and not self.state.asaf_on_tie:
            return _("No hand can beat a call with 0 points.")
        often = how_often(1 - self.figures(ASAF)[0])
        return _("With {points}, your call holds {often}.", points=points(held), often=often)

    def forestalled(self) -> Text | None:
        chance = self.figures(RIVAL_CALLS)[1]
        if chance < 0.1:
            return None
        return _("If you wait, someone else calls first {often}.", often=how_often(chance))

    def beaten(self) -> Text | None:
        chance, held = self.figures(ASAF)[1], self.pack.points_of(self.hand)
        if chance < 0.05:
            return None
        return _(
            "A call with {points} is beaten {often}, and then costs you {cost}.",
            points=points(held),
            often=how_often(chance),
            cost=held + self.state.penalty,
        )

    def threat(self) -> Text | None:
        """The rival with the fewest cards among those whose known cards leave room for Asaf."""
        state, sizes = self.state, facts_of(self.view)["hand_sizes"]
        rivals = [
            seat
            for seat in members(state.playing)
            if seat != self.seat
            and self.pack.points_of(state.hands[seat]) <= self.pack.points_of(self.hand)
        ]
        if not rivals or self.figures(ASAF)[1] < 0.05:
            return None
        rival = min(rivals, key=lambda seat: sizes[seat] - size_of(state.hands[seat]))
        known, held = names_in(state.hands[rival]), _n("{n} card", "{n} cards", sizes[rival])
        if known:
            return _(
                "{name} holds {held}, and has picked up {cards}.",
                name=Name(rival),
                held=held,
                cards=known,
            )
        if sizes[rival] <= FEW_CARDS:
            return _("{name} holds only {held}.", name=Name(rival), held=held)
        return None

    def lighter(self) -> Text | None:
        left = self.pack.points_of(self.hand) - self.worth(self.good)
        card = min(members(self.state.takeable(self.state.offer)), key=self.state.weight)
        if self.state.weight(card) >= self.worth(self.good):
            return self.result() if self.gain(RIVALS_POINTS) < 0.5 else None
        return _(
            "After {better} you can take {card}, and hold {points}.",
            card=CARDS[card],
            points=points(left + self.state.weight(card)),
            **self.names,
        )


class PickUpChoice(Choice):
    def reasons(self) -> list[Text]:
        if self.last_turn:
            return told(self.last_turn_told(), self.halving(), self.cheaper() or self.result())
        facts = [
            self.call_in_reach(),
            self.group(),
            self.cheaper(),
            self.slap_down(),
            self.useless(),
            self.halving(),
        ]
        return told(*facts) or told(self.luck(), self.result())

    def cost(self, move: int) -> float:
        if move == DRAW:
            return fmean(points_by_drawing(self.state, self.seat))
        return float(self.state.weight(move - TAKE))

    def slapped(self) -> list[int]:
        return slapped_among(self.state, self.state.laid, self.hand, self.unseen)

    def slap_down(self) -> Text | None:
        if self.good != DRAW or not self.slapped():
            return None
        return _(
            "{count} of the {total} unseen cards would be slapped down at once.",
            count=len(self.slapped()),
            total=len(self.unseen),
        )

    def group_by(self, move: int) -> int:
        return NONE if move == DRAW else group_with(self.pack, self.hand, move - TAKE)

    def call_in_reach(self) -> Text | None:
        room = int(self.state.call_limit - self.pack.points_of(self.hand))
        if self.good == DRAW:
            low = sum(added <= room for added in points_by_drawing(self.state, self.seat))
            if self.cost(self.bad) <= room or not low:
                return None
            return _(
                "{count} of the {total} unseen cards would let you call next turn.",
                count=low,
                total=len(self.unseen),
            )
        if self.cost(self.good) > room or (self.bad != DRAW and self.cost(self.bad) <= room):
            return None
        held = points(self.pack.points_of(with_one(self.hand, self.good - TAKE)))
        return _(
            "{better} leaves you {points}, few enough to call next turn.", points=held, **self.names
        )

    def group(self) -> Text | None:
        group = self.group_by(self.good)
        if self.worth(group) <= self.worth(self.group_by(self.bad)):
            return None
        return _(
            "{better} gives you {group}, to shed in one turn.",
            group=self.pack.moves[group],
            **self.names,
        )

    def cheaper(self) -> Text | None:
        one, other = self.cost(self.good), self.cost(self.bad)
        if one > other - 0.5:
            return None
        if DRAW not in (self.good, self.bad):
            return _(
                "{better} adds {a}, and {worse} adds {b}.",
                a=points(int(one)),
                b=int(other),
                **self.names,
            )
        taken = max(self.good, self.bad) - TAKE
        if self.slapped():
            return _(
                "{card} counts {points}, and drawing adds {mean} on average.",
                card=CARDS[taken],
                points=points(self.state.weight(taken)),
                mean=decimal(self.cost(DRAW)),
            )
        return _(
            "{card} counts {points}, and an unseen card {mean} on average.",
            card=CARDS[taken],
            points=points(self.state.weight(taken)),
            mean=decimal(self.cost(DRAW)),
        )

    def useless(self) -> Text | None:
        if self.good != DRAW or self.group_by(self.bad) != NONE or self.bad - TAKE == JOKER:
            return None
        if jokers_in(self.hand[0]):  # It makes a set with any card.
            return None
        card = CARDS[self.bad - TAKE]
        staying = [one for one in self.unseen if one not in self.slapped()]
        if fitting := partners(self.pack, self.hand, staying):
            return _(
                "{card} makes no set or run with your cards; "
                "{count} of the {total} unseen cards would.",
                card=card,
                count=fitting,
                total=len(self.unseen),
            )
        return _("{card} makes no set or run with your cards.", card=card)

    def luck(self) -> Text | None:
        if self.good != DRAW:
            return None
        cheaper = sum(
            self.state.weight(card) < self.state.weight(self.bad - TAKE) for card in self.unseen
        )
        if not cheaper:
            return None
        return _(
            "{count} of the {total} unseen cards count less than {card}.",
            count=cheaper,
            total=len(self.unseen),
            card=CARDS[self.bad - TAKE],
        )
