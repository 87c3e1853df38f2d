"""Why one Wizard move is better than another."""

from kibitz.base.text import Name, Text, _, _n
from kibitz.core.claims import decimal, percent
from kibitz.core.coaching import Forecast, how_often
from kibitz.core.reasons import Contrast, told, two_chances
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import (
    beaten_by,
    blind_winners,
    known_state,
    takes_trick,
    unseen_in,
)
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import colour_letter
from kibitz.games.wizard.words.texts import COLOUR_NAMES

# A playout's outcomes. Besides, a card's name counts the tricks that it takes for the seat.
MADE, OVER, UNDER, TRICKS, THIS_TRICK, POINTS = "made", "over", "under", "tricks", "trick", "points"
MADE_BY = [f"made by {seat}" for seat in range(6)]


class Choice(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.facts = facts_of(view)
        self.state = known_state(view)

    def reasons(self) -> list[Text]:
        return told(self.bid_made(), self.spoiling())

    def bid_made(self) -> Text | None:
        if blanks := self.likelier(MADE):
            return _("You make your bid {a} with {better}, and {b} with {worse}.", **blanks)
        return None

    def spoiling(self) -> Text | None:
        """Only where the rivals' losses are much of the gain."""
        if self.gain(POINTS) > 0.6 * (self.better.lead - self.worse.lead):
            return None
        rivals = [seat for seat in range(self.state.players) if seat != self.seat]
        rival = min(rivals, key=lambda seat: self.gain(MADE_BY[seat]))
        if self.gain(MADE_BY[rival]) < -0.08 and (blanks := self.likelier(MADE_BY[rival], -1)):
            return _(
                "{name}'s bid is made {a} after {better}, and {b} after {worse}.",
                name=Name(rival),
                **blanks,
            )
        return None


class TrumpChoice(Choice):
    def reasons(self) -> list[Text]:
        tricks = None
        if blanks := self.higher(TRICKS, 0.2):
            tricks = _(
                "On average you take {a} tricks with {better}, and {b} with {worse}.", **blanks
            )
        trumps = [
            self.trumps(one.move[-1])
            for one in (self.better, self.worse)
            if one.move[-1] in COLOUR_NAMES
        ]
        return told(*trumps, tricks, self.bid_made(), self.spoiling())

    def trumps(self, colour: str) -> Text:
        blind = self.state.own_cards_hidden()
        hands = self.facts["open_hands"] if blind else [self.view.hand]
        if "WE" in self.view.hand:
            hands = [*hands, [self.facts["turned_up"] or ""]]
        cards = [card for hand in hands for card in hand if colour_letter(card) == colour]
        blanks = {"colour": COLOUR_NAMES[colour], "cards": cards}
        if blind and cards:
            return _("In {colour} the others hold {cards}.", **blanks)
        if blind:
            return _("In {colour} the others hold nothing.", **blanks)
        if cards:
            return _("In {colour} you hold {cards}.", **blanks)
        return _("In {colour} you hold nothing.", **blanks)


class BidChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.bid, self.other = (int(one.move.removeprefix("bid:")) for one in (better, worse))

    def reasons(self) -> list[Text]:
        return told(self.hand(), self.chances(), self.spoiling(), self.table())

    def hand(self) -> Text | None:
        """Judged by the worse bid's playouts: a hand tends to take what it plays for."""
        if self.state.own_cards_hidden():
            return _(
                "Against the cards that you see, {count} of the {total} that you may hold "
                "take the trick.",
                count=blind_winners(self.state, self.seat),
                total=len(unseen_in(self.state)),
            )
        hand, outcomes = self.view.hand, self.worse.outcomes
        if len(hand) == 1:
            chance = how_often(outcomes[TRICKS])
            return _("{card} takes the trick {often}.", card=hand[0], often=chance)
        cards = self.likely_tricks()
        blanks = {"bid": self.other, "cards": cards, "tricks": decimal(outcomes[TRICKS])}
        if self.bid > self.other and len(cards) > self.other:
            return _("Even if you play for {bid}, you mostly take a trick with {cards}.", **blanks)
        if self.bid < self.other and not cards:
            return _("Even if you play for {bid}, no card of yours is a likely trick.", **blanks)
        if self.bid < self.other and len(cards) < self.other:
            return _("Even if you play for {bid}, you can count only on {cards}.", **blanks)
        if (outcomes[TRICKS] - self.other) * (1 if self.bid > self.other else -1) >= 0.15:
            return _("Even if you play for {bid}, you take {tricks} tricks on average.", **blanks)
        return None

    def likely_tricks(self) -> list[str]:
        """The order of play decides which of a colour's cards win, so credit the highest."""
        hand, outcomes = self.view.hand, self.worse.outcomes
        likely = [card[0] for card in hand if outcomes.get(card, 0.0) > 0.5 * hand.count(card)]
        return [
            card
            for at, card in enumerate(hand)
            if sum(other[0] == card[0] for other in hand[at:]) <= likely.count(card[0])
        ]

    def chances(self) -> Text:
        a, b = map(percent, self.figures(MADE))
        blanks = self.names | {"a": a, "b": b}
        if self.bid > self.other and self.gain(MADE) < 0.03 and self.gain(POINTS) > 0:
            return _(
                "{better} is made {a} of the time and {worse} is made {b} of the time, "
                "but the higher bid scores {high} points instead of {low}.",
                high=self.state.points(self.bid, self.bid),
                low=self.state.points(self.other, self.other),
                **blanks,
            )
        return _("{better} is made {a} of the time; {worse} is made {b} of the time.", **blanks)

    def table(self) -> Text | None:
        bids = [bid for bid in self.facts["bids"] if bid is not None]
        size = self.facts["hand_size"]
        excess = sum(bids) - len(bids) * size / self.state.players
        blanks = {"count": sum(bids), "size": size}
        if self.bid < self.other and excess >= 1 and size > 1:
            return _("The bids before yours already claim {count} of the {size} tricks.", **blanks)
        if self.bid > self.other and excess <= -1:
            return _("The bids before yours claim only {count} of the {size} tricks.", **blanks)
        return None


class CardChoice(Choice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.bid, self.tricks = self.state.bids[self.seat], self.state.tricks[self.seat]
        # Whether the worse card fails by too many tricks rather than too few.
        self.ducks = self.tricks >= self.bid or self.gain(OVER) < self.gain(UNDER)

    def reasons(self) -> list[Text]:
        trick, spoiling, result = self.this_trick(), self.spoiling(), self.result()
        if spoiling and not result:
            return told(trick, spoiling)
        kept = self.kept()
        if trick and (self.gain(THIS_TRICK) > 0) == self.ducks:
            # This trick speaks for the other card, so say what outweighs it.
            return told(*([] if kept and result else [self.need()]), trick, kept, result)
        return told(self.need(), trick or kept or self.strength(), result, trick and kept, spoiling)

    def need(self) -> Text:
        needed, left = self.bid - self.tricks, len(self.view.hand)
        if needed < 0:
            points = self.state.points
            cost = points(self.bid, self.tricks) - points(self.bid, self.tricks + 1)
            if not cost:
                return _("You are over your bid, and further tricks cost you nothing.")
            return _("You are over your bid: each further trick costs {cost} points.", cost=cost)
        if not self.bid:
            return _("You want no trick.")
        if not needed:
            return _n("You have your trick.", "You have your {n} tricks.", self.bid)
        if needed > left:
            return _("Your bid is out of reach, but each trick makes the miss cheaper.")
        if needed == left:
            return _("You need every trick that is left.")
        if self.ducks:
            return _n(
                "You need {n} more trick, and none beyond that.",
                "You need {n} more tricks, and none beyond that.",
                needed,
            )
        return _n("You need {n} more trick.", "You need {n} more tricks.", needed)

    def this_trick(self) -> Text | None:
        if abs(self.gain(THIS_TRICK)) < 0.15:
            return None
        moves, names = (self.better, self.worse), self.names.values()
        proofs = [takes_trick(self.state, self.seat, one.move) for one in moves]
        first, second = (
            {"card": name, "often": _("for certain") if proof else how_often(chance)}
            for name, proof, chance in zip(names, proofs, self.figures(THIS_TRICK), strict=True)
        )
        return _(
            "{first}; {second}.",
            first=_("{card} loses this trick for certain", **first)
            if proofs[0] is False
            else _("{card} takes this trick {often}", **first),
            second=_("{card} cannot take it", **second)
            if proofs[1] is False
            else _("{card} takes it {often}", **second),
        )

    def kept(self) -> Text | None:
        """What becomes of each card where the other one is played."""
        better, worse = self.better.move, self.worse.move
        if worse == "N" and self.tricks + len(self.view.hand) > self.bid:
            return _(
                "{better} keeps the jester, with which you can duck a later trick.", **self.names
            )
        if worse == "Z" and not self.ducks:
            return _("{better} keeps the wizard for a later trick.", **self.names)
        if better == "Z":
            forced = _("Kept, the wizard may take a later trick that you do not want.")
            return forced if self.likelier(OVER, -1) else None
        if worse == "Z":
            return None
        one, other = self.worse.outcomes.get(better, 0.0), self.better.outcomes.get(worse, 0.0)
        if (one - other if self.ducks else other - one) < 0.07:
            return None
        blanks = self.names | two_chances(one, other)
        if self.ducks:
            return _("Kept, {better} takes a later trick {a}, and {worse} {b}.", **blanks)
        return _("Kept, {worse} takes a later trick {b}, and {better} {a}.", **blanks)

    def strength(self) -> Text | None:
        """For where the playouts show no difference in what the two cards take."""
        better, worse = self.better.move, self.worse.move
        if better == "N" and worse != "Z" and not self.ducks:
            return _(
                "{worse} may still take a later trick, which a jester hardly can.", **self.names
            )
        if not {better[0], worse[0]} <= COLOUR_NAMES.keys():
            return None
        colours = [card[0] for card in self.view.hand]
        if colours.count(better[0]) == 1 < colours.count(worse[0]):
            return _(
                "{better} is your last card in {colour}, so you need not follow that again.",
                colour=COLOUR_NAMES[better[0]],
                **self.names,
            )
        one, other = (len(beaten_by(self.state, card)) for card in (better, worse))
        blanks = self.names | {"a": one, "b": other}
        if self.ducks and one < other:
            return _(
                "{better} is riskier to keep: fewer unseen cards beat it, {a} against {b}.",
                **blanks,
            )
        if not self.ducks and one > other:
            return _(
                "{worse} is better to keep: fewer unseen cards beat it, {b} against {a}.",
                **blanks,
            )
        if one == other and better[0] == worse[0]:
            return _("No unseen card lies between {better} and {worse}.", **blanks)
        return None

    def result(self) -> Text | None:
        if not 0 <= self.bid - self.tricks <= len(self.view.hand):
            if blanks := self.higher(TRICKS, -0.1 if self.ducks else 0.1):
                return _(
                    "On average you take {a} tricks with {better}, and {b} with {worse}.", **blanks
                )
            return None
        made = self.bid_made()
        if not made or self.tricks == self.bid:
            return made
        if self.ducks and (blanks := self.likelier(OVER, -1)):
            return _(
                "You end with too many tricks {b} with {worse}, and {a} with {better}.", **blanks
            )
        return made
