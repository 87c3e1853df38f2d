"""Why one bid is better than another."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Fact, Forecast, Mean, Reason, Sentence
from kibitz.core.view import View
from kibitz.games.wizard.bots.baseline import worths
from kibitz.games.wizard.coach.outcomes import (
    JESTERS,
    MADE,
    OTHER_TRICKS,
    OVER,
    POINTS,
    RIVALS_POINTS,
    TRICKS,
    TRUMP_TRICKS,
    UNDER,
    WIZARD_TRICKS,
    WIZARDS,
)
from kibitz.games.wizard.coach.reasons import COUNTING, READING, WAY_OUT, Choice, held, rivals_lose
from kibitz.games.wizard.notation import NUMBER_OF, colour_letter

HIGH = 10
LIKELY, SAFE = 0.45, 0.75
TELLING_BIDS = 0.6
"""By so many tricks the earlier bids must differ from a fair share to say something."""


def _bid(forecast: Forecast) -> int:
    return int(forecast.move.removeprefix("bid:"))


class BidChoice(Choice):
    own_share = 0.1

    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.bid, self.other = _bid(better), _bid(worse)
        self.too_high = self.wants_fewer = self.other > self.bid
        self.leads = self.facts["leader"] == self.seat
        self.size = self.facts["hand_size"]

    def ideas(self) -> Iterator[Reason]:
        if self.size == 1:
            yield self.one_card()
        if min(self.figures(UNDER)[1], self.figures(OVER)[1]) > 2 * self.figures(MADE)[1] + 0.05:
            words = _("Your cards tend to win or lose together, so a bid in between seldom works.")
            yield Reason(words, self.made(self.worse), theme=COUNTING)
        could_win = self.figures(TRICKS)[1] > LIKELY
        if self.bid == 0 and self.jesters and could_win and self.figures(MADE)[0] >= SAFE:
            words = _(
                "With {cards} you have a way out of a trick that you do not want.",
                cards=Fact("jesters", self.jesters),
            )
            yield Reason(words, theme=WAY_OUT)
        if self.cards_alone_mislead() and (table := self.table()):
            yield table
        yield from self.overbid() if self.too_high else self.underbid()

    def spoiling(self, ideas: list[Reason], is_own: bool) -> list[Reason]:
        bids = [bid for bid in self.facts["bids"] if bid is not None]
        adds_up = len(bids) == self.state.players - 1 and sum(bids) + self.other == self.size
        points = self.higher(RIVALS_POINTS, -1)
        if not (adds_up and points) or self.view.game.rules["special_cards"]:
            return super().spoiling(ideas, is_own)
        words = _("With {worse}, all bids can be made. With {better}, someone must miss.", **points)
        return [Reason(words, Fact("bids", sum(bids)), theme=READING), Reason(rivals_lose(points))]

    def results(self) -> list[Reason]:
        high, low = (
            Fact("pay", self.state.points(bid, bid), (bid,)) for bid in (self.bid, self.other)
        )
        if self.size == 1:
            if self.too_high or self.gain(MADE) > 0.2 or self.gain(POINTS) <= 0:
                return []
            pays = _(
                "An even chance is enough, since the trick bid and made pays {high} points, "
                "and a bid of nothing only {low}.",
                high=high,
                low=low,
            )
            return [Reason(pays, theme=COUNTING)]
        words = [self.count()]
        if blanks := self.likelier(MADE):
            words.append(Sentence(_("{better} is made {a}, but {worse} is made {b}.", **blanks)))
        elif not self.too_high and (blanks := self.higher(POINTS, 0.5)):
            words.append(
                _(
                    "The higher bid pays {high} points instead of {low} when it is made, "
                    "and {a} against {b} on average.",
                    **blanks | {"high": high, "low": low},
                )
            )
            if points := self.higher(RIVALS_POINTS, -1.5):  # Or the loss would not add up.
                words.append(rivals_lose(points))
        elif self.too_high:
            often = self.worse.chance(UNDER, in_percent=True)
            words.append(_("With {worse} you fall short {often}.", often=often, **self.names))
        else:
            often = self.worse.chance(OVER, in_percent=True)
            words.append(_("With {worse} you take too many {often}.", often=often, **self.names))
        return [Reason(Joined(words), theme=COUNTING)]

    def count(self) -> Text:
        """A hand tends to take what it plays for, so it is counted as played for the higher bid."""
        played = self.worse if self.too_high else self.better
        parts: list[Text] = []
        shown: list[float] = []

        def part(outcome: str) -> Mean:
            shown.append(round(played.mean(outcome).value, 1))
            return played.mean(outcome)

        if self.wizards:
            cards, tricks = Fact("wizards", self.wizards), part(WIZARD_TRICKS)
            parts.append(_("{tricks} from {cards}", tricks=tricks, cards=cards))
        if self.trumps:
            parts.append(_("{tricks} from trumps", tricks=part(TRUMP_TRICKS)))
        if parts and len(self.wizards + self.trumps) < self.size:
            parts.append(_("{tricks} from the rest", tricks=part(OTHER_TRICKS)))
        mean = played.mean(TRICKS)
        if len(parts) > 1:  # The rounded parts must add up to what is shown.
            mean = replace(mean, value=sum(shown))
        total: Text = _("{tricks} tricks", tricks=mean)
        if len(parts) > 1:
            total = _("{total} ({parts})", total=total, parts=Joined(parts, ", "))
        bid = Fact("bid", _bid(played), (played.move,))
        if self.too_high:
            return _("Even if you play for {bid}, you average {total}.", bid=bid, total=total)
        return _("If you play for {bid}, you average {total}.", bid=bid, total=total)

    def cards_alone_mislead(self) -> bool:
        """Whether a count that ignores the bids comes nearer to the worse bid."""
        worth = worths(self.state.players, self.state.trump)
        plain = ("Z" if c in WIZARDS else c if colour_letter(c) else "N" for c in self.hand)
        count = sum(worth[NUMBER_OF[card]] for card in plain)
        return abs(count - self.other) < abs(count - self.bid)

    def table(self) -> Reason | None:
        bids = [bid for bid in self.facts["bids"] if bid is not None]
        if 2 * len(bids) < self.state.players - 1:  # Most rivals have told nothing yet.
            return None
        excess = sum(bids) - len(bids) * self.size / self.state.players
        blanks = {"count": Fact("bids", sum(bids)), "size": Fact("size", self.size)}
        if self.too_high and excess >= TELLING_BIDS:
            words = _(
                "The bids before yours already add up to {count}, with {size} tricks to be had. "
                "Expect strong cards against you, and count yours for less.",
                **blanks,
            )
        elif not self.too_high and excess <= -TELLING_BIDS:
            words = _(
                "The bids before yours add up to {count}, with {size} tricks to be had. "
                "Those players will duck, so count your cards for more.",
                **blanks,
            )
        else:
            return None
        return Reason(words, theme=READING)

    def deciding_card(self, played: Forecast, place: int) -> str:
        """The card that a player counts last to arrive at so many tricks."""
        chances, high = played.outcomes, [card for card in self.trumps if int(card[1:]) > HIGH]
        ranked = sorted(
            self.hand,
            key=lambda card: (card not in WIZARDS, card not in high, -chances.get(card, 0)),
        )
        return ranked[place - 1]

    def overbid(self) -> Iterator[Reason]:
        card = self.deciding_card(self.worse, self.bid + 1)
        chance = self.worse.chance(card)
        blanks = {"card": held(card), "often": chance}
        if not colour_letter(card) and chance.value < LIKELY:
            return
        if not colour_letter(card) or chance.value > 1 - LIKELY or card == f"{self.trump}13":
            words = _(
                "Likely tricks are not sure ones: {card} wins {often}, and one card that fails "
                "is enough to miss {worse}.",
                **blanks | self.names,
            )
            if chance.value > 0.9:
                return
        elif card in self.trumps:
            words = _(
                "Not every trump is a trick: higher trumps and wizards beat {card}, "
                "and it takes one {often}.",
                **blanks,
            )
        elif int(card[1:]) < HIGH:
            words = _(
                "Do not rely on low and middle cards: {worse} counts on one like {card}, "
                "which takes a trick {often}.",
                **blanks | self.names,
            )
        elif self.trump:
            words = _(
                "A high card outside trump is no sure trick: it must meet its own colour, "
                "and escape the trumps. {card} wins {often}.",
                **blanks,
            )
        else:
            words = _(
                "Even without trump a high card is no sure trick: it must meet its own colour, "
                "and nothing stronger. {card} wins {often}.",
                **blanks,
            )
        yield Reason(words, theme=COUNTING)

    def underbid(self) -> Iterator[Reason]:
        sure = [card for card in self.wizards if card not in JESTERS]
        if len(sure) > self.other and self.figures(OVER)[1] > LIKELY:
            words = _(
                "Always count {cards}: such a card is hard to lose with, even on purpose.",
                cards=Fact("unavoidable", sure),
            )
            yield Reason(words, theme=COUNTING)
        card = self.deciding_card(self.better, self.bid)
        chance = self.better.chance(card)
        blanks = {"card": held(card), "often": chance}
        if card in WIZARDS:
            words = _(
                "Bid the trick that {card} offers: you can choose its moment, and it wins {often}.",
                **blanks,
            )
        elif chance.value < LIKELY:
            words = _(
                "Small chances add up: {card} alone wins {often}, but you hold several "
                "cards that may win.",
                **blanks,
            )
            if sum(self.better.outcomes.get(one, 0) > 0.1 for one in self.hand) < self.other + 2:
                return
        elif card in self.trumps and self.worse.chance(card).value > 0.5:
            words = _(
                "The trump {card} is hard to get rid of: even after {worse} it takes a trick "
                "{often}, so count it.",
                **blanks | self.names | {"often": self.worse.chance(card)},
            )
        elif card in self.trumps:
            words = _(
                "Count the trump {card}: it beats every card of the other colours, "
                "and if you play for it, it takes a trick {often}.",
                **blanks,
            )
        elif self.leads and card[1:] in ("12", "13"):
            words = _(
                "Count {card}: you lead first, while most players can still follow its "
                "colour. It takes a trick {often}.",
                **blanks,
            )
            if not self.trump:
                words = _(
                    "Count {card}: you lead first, so it can set the colour, and there is no "
                    "trump. It takes a trick {often}.",
                    **blanks,
                )
        else:
            words = _(
                "An ordinary card can count too: if you play for it, {card} wins {often}.",
                **blanks,
            )
        yield Reason(words, theme=COUNTING)

    def one_card(self) -> Reason:
        chance = self.better.chance(TRICKS)
        if not self.hand:
            words = _(
                "Judge your hidden card by those that you see: against {cards} it wins {often}.",
                cards=self.shown,
                often=chance,
            )
            return Reason(words, theme=COUNTING)
        card, bids = self.hand[0], [bid for bid in self.facts["bids"] if bid is not None]
        blanks, claimed = {"card": held(card), "often": chance}, Fact("bids", sum(bids))
        is_plain = colour_letter(card) and not self.trumps
        if self.too_high and is_plain and not self.leads:
            words = _(
                "{card} is no trump, and you do not lead. It needs a trick of its own colour, "
                "and wins {often}.",
                **blanks,
            )
            return Reason(words, Fact("leads", False), Fact("trumps", []), theme=COUNTING)
        if self.too_high and any(bids) and colour_letter(card):
            words = _(
                "The trick is already bid, which promises a strong card. "
                "Against that, {card} wins {often}.",
                **blanks,
            )
            return Reason(words, claimed, theme=READING)
        if not self.too_high and bids and not any(bids) and colour_letter(card):
            words = _(
                "Nobody before you has bid the trick, which suggests weak cards. "
                "Against those, {card} wins {often}.",
                **blanks,
            )
            return Reason(words, claimed, theme=READING)
        if not self.too_high and is_plain and self.leads:
            words = _(
                "You lead, so {card} sets the colour, and few cards are dealt that could "
                "beat it. It wins {often}.",
                **blanks,
            )
            return Reason(words, Fact("leads", True), theme=COUNTING)
        words = _(
            "Bid a single card if it wins at least about half the time. {card} wins {often}.",
            **blanks,
        )
        return Reason(words, theme=COUNTING)


class CloudChoice(Choice):
    def ideas(self) -> Iterator[Reason]:
        taken = Fact("taken", self.facts["tricks"][self.seat])
        if self.hand:
            words = _(
                "Count afresh: you have taken {taken}, and with the cards that are left you end "
                "on {tricks} on average.",
                taken=taken,
                tricks=self.better.mean(TRICKS),
            )
        else:
            words = _("No card is left, so move your bid towards the {taken} taken.", taken=taken)
        yield Reason(words, theme=COUNTING)
