"""Why one card is better to play than another."""

from collections.abc import Iterator

from kibitz.base.text import Text, _
from kibitz.core.claims import Certain, Fact, Reason
from kibitz.core.coaching import Forecast
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import takes_trick, unseen_above, unseen_in
from kibitz.games.wizard.coach.hand_reasons import HandChoice, above
from kibitz.games.wizard.coach.outcomes import (
    BID_CHANGED,
    MADE,
    THIS_TRICK,
    TRICKS,
    TRUMPED,
)
from kibitz.games.wizard.coach.reasons import (
    CHEAPLY,
    DUCKING,
    IN_TIME,
    KEEPING,
    SHEDDING,
    held,
)
from kibitz.games.wizard.notation import WIZARD, card_of, colour_letter

WINNING_PLAYS = ("Z", "DR", "SH:Z")
SELDOM, LIKELY, CLEARLY = 0.25, 0.55, 0.12


class CardChoice(HandChoice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.now, self.other_now = better.chance(THIS_TRICK), worse.chance(THIS_TRICK)
        self.leads = not self.facts["trick"]
        self.blanks = self.names | {
            "first": self.fate(better, self.names["better"]),
            "second": self.fate(worse, self.names["worse"]),
            "later": self.later(self.wants_fewer),
        }

    def fate(self, forecast: Forecast, name: object) -> Text:
        proof = takes_trick(self.state, self.seat, forecast.move)
        chance = forecast.chance(THIS_TRICK, abs(self.gain(THIS_TRICK)) < 0.15)
        often = chance if proof is None else Certain(forecast.move, THIS_TRICK, proof)
        if proof is False:
            return _("{card} loses this trick {often}", card=name, often=often)
        return _("{card} takes this trick {often}", card=name, often=often)

    def say(self, theme: str, words: Text) -> Reason:
        return Reason(words, self.need, theme=theme)

    def ideas(self) -> Iterator[Reason]:
        yield from self.cloud()
        if self.needed < 0 and self.view.game.rules["tricks_always_score"]:
            return  # A further trick neither costs nor pays.
        yield from self.fewer_tricks() if self.wants_fewer else self.more_tricks()
        yield from self.other_cards()
        if self.wants_fewer and (later := self.later(True)) and self.now.value < LIKELY:
            yield self.danger(later)
        if self.spends_way_out() and self.now.value < SELDOM:
            yield self.way_out()

    def cloud(self) -> Iterator[Reason]:
        is_in_trick = "CL" in [self.gone, *(card_of(card) for _seat, card in self.facts["trick"])]
        is_avoided = (is_in_trick or self.kept == "CL") and self.likelier(THIS_TRICK, -1)
        is_shed = self.gone == "CL" and self.now.value < SELDOM
        if (is_avoided or is_shed) and (blanks := self.likelier(BID_CHANGED, -1)):
            words = _(
                "Whoever gets the cloud's trick must change their bid. That is you {b} "
                "after {worse}, and {a} after {better}.",
                **blanks,
            )
            yield Reason(words, theme=SHEDDING if is_shed else DUCKING)
        is_corrected = self.gain(BID_CHANGED) > LIKELY and self.likelier(MADE)
        if self.needed > 0 and is_in_trick and is_corrected:
            words = _(
                "The cloud's trick lets you correct your bid by one, which helps here: {first}.",
                **self.blanks,
            )
            yield self.say(IN_TIME, words)
        if self.needed == 0 and is_in_trick and self.likelier(THIS_TRICK):
            words = _(
                "The cloud's trick is not one too many, since you can raise your bid with it: "
                "{first}.",
                **self.blanks,
            )
            yield self.say(IN_TIME, words)

    def fewer_tricks(self) -> Iterator[Reason]:
        blanks, later, now = self.blanks, self.blanks["later"], self.now.value
        gone = {"card": held(self.gone), "often": self.gone_later}
        if self.needed > 0 and self.worse.move in WINNING_PLAYS and SELDOM <= now < 0.95:
            words = _(
                "Try the doubtful card first: {first}. Once you know, you can better choose "
                "when to play {card}.",
                card=held(self.kept),
                **blanks,
            )
            if not self.is_one_card and self.better.move not in WINNING_PLAYS:
                yield self.say(CHEAPLY, words)
        if self.gain(THIS_TRICK) < -0.15:
            yield from self.letting_go()
        if (now < SELDOM or self.needed > 0) and self.spends_way_out():
            yield self.way_out()
        is_stubborn = self.gone_later.value > LIKELY and self.gone in ("Z", "DR")
        if (
            self.needed > 0
            and now >= SELDOM
            and (is_stubborn or (later and self.other_now.value <= LIKELY))
        ):
            words = _(
                "Go for a trick that you need with the card that is hard to lose with. "
                "Kept, {card} still wins {often}, and that may be one too many.",
                **gone,
            )
            yield self.say(IN_TIME, words)
        if later and min(now, self.other_now.value) > LIKELY:
            words = _(
                "If you are likely to get this trick anyway, spend the dangerous card: {later}.",
                **blanks,
            )
            yield self.say(SHEDDING, words)
        risk = not self.is_one_card and above(self.gone_later, self.now)
        if risk and self.likelier(THIS_TRICK):
            words = _(
                "Play a dangerous card while others can still beat it: {card} wins now {b}, "
                "but kept, {a}.",
                **gone | risk,
            )
            yield self.say(SHEDDING, words)
        own = self.of_colour(colour_letter(self.gone))
        if not self.leads and now < 0.05 and self.kept in own and self.is_higher():
            words = _(
                "Duck with the highest card that still loses: {first}, and you keep {card} "
                "to duck again.",
                card=held(self.kept),
                **blanks,
            )
            yield self.say(DUCKING, words)
        # Where the two cards' own tricks are little of the difference, a third card is the cause.
        explains = self.gone_later.value - self.kept_later.value > -self.gain(TRICKS) / 2
        if (danger := self.later(True)) and now < LIKELY and explains:
            yield self.danger(danger)
        yield from self.letting_go()

    def is_higher(self) -> bool:
        return int(self.gone[1:]) > int(self.kept[1:])

    def how_to_duck(self) -> Iterator[Reason]:
        blanks = self.blanks | {"card": held(self.kept), "low": held(self.gone)}
        if self.leads and colour_letter(self.gone) and colour_letter(self.kept):
            a, b = (unseen_above(self.state, card) for card in (self.gone, self.kept))
            if self.kept in self.trumps and self.gone not in self.trumps:
                words = _(
                    "To lose the lead, avoid trumps: no other colour beats {card}, while {low} "
                    "can also be trumped. So {first}, but {second}.",
                    **blanks,
                )
                if unseen_above(self.state, f"{self.trump}0"):
                    yield self.say(DUCKING, words)
            elif a > b:
                words = _(
                    "To lose the lead, count the unseen higher cards of each colour: {a} above "
                    "{low}, and {b} above {card}. So {first}, but {second}.",
                    a=Fact("unseen above", a, (self.gone,)),
                    b=Fact("unseen above", b, (self.kept,)),
                    **blanks,
                )
                yield self.say(DUCKING, words)
        if not self.is_one_card and above(self.other_now, self.kept_later):
            words = _(
                "Do not pay a trick to get rid of a dangerous card: {second}. Wait for a trick "
                "in which it can be beaten: kept, it wins {often}.",
                often=self.kept_later,
                **blanks,
            )
            yield self.say(DUCKING, words)

    def letting_go(self) -> Iterator[Reason]:
        if not self.likelier(THIS_TRICK, -1):
            return
        rest = list(self.hand)
        rest.remove(self.gone)
        chances = [held(card) for card in rest if self.better.outcomes.get(card, 0) > SELDOM]
        if self.needed <= 0:
            yield from self.how_to_duck()
        if self.needed <= 0 and self.leads:
            words = _(
                "You want no more tricks, so lead what the others are likeliest to beat: "
                "{first}, but {second}.",
                **self.blanks,
            )
        elif self.needed <= 0:
            words = _(
                "Any further trick is one too many, so duck while you can: {first}, but {second}.",
                **self.blanks,
            )
        elif len(chances) >= self.needed and self.now.value < LIKELY:
            words = _(
                "Let this trick go, or you risk one too many: you need just {needed} more, "
                "and can still win with {cards}.",
                needed=self.need,
                cards=chances,
            )
        else:
            return
        yield self.say(DUCKING, words)

    def in_time(self) -> Iterator[Reason]:
        """The better card loses by waiting."""
        blanks = self.blanks | {"often": self.gone_later}
        loss = self.now.value - self.gone_later.value
        other_loss = self.other_now.value - self.kept_later.value
        if self.gone == "Z" and loss > -other_loss and WIZARD in unseen_in(self.state):
            words = _(
                "Use a wizard in time, since a later trick may hold another wizard before "
                "yours: {first}, but kept, it wins {often}.",
                **blanks,
            )
        elif loss <= CLEARLY or loss - other_loss < 0.05:
            return
        elif min(self.other_now.value, self.kept_later.value) < SELDOM:
            words = _(
                "Take a trick that you need while you can: {first}, but kept, it wins {often}.",
                **blanks,
            )
        else:
            words = _(
                "Play first the card that loses most by waiting: {first}, but kept, it wins "
                "{often}. {card} can wait better: kept, it wins {other}.",
                card=held(self.kept),
                other=self.kept_later,
                **blanks,
            )
        yield self.say(IN_TIME, words)

    def more_tricks(self) -> Iterator[Reason]:
        blanks, later, now = self.blanks, self.blanks["later"], self.now.value
        kept = blanks | {"card": held(self.kept), "often": self.kept_later}
        is_drawing = self.leads and self.gone in self.trumps and self.kept not in self.trumps
        if is_drawing and now > LIKELY and (risk := self.likelier(TRUMPED, -1)):
            words = _(
                "Draw the trumps first. A winner of yours is trumped {b} after {worse}, "
                "and {a} after {better}.",
                **risk,
            )
            yield self.say(KEEPING, words)
        is_winner = self.worse.move in WINNING_PLAYS
        is_saved = is_winner and not self.is_one_card and self.kept_later.value > LIKELY
        if is_saved and self.other_now.value < SELDOM:
            yield self.say(
                KEEPING, _("Do not waste a winner: {second}. Kept, it wins {often}.", **kept)
            )
        is_dearer = (is_winner or self.other_now.value > LIKELY) and self.gain(THIS_TRICK) < 0.1
        if is_dearer and later and now >= SELDOM and self.better.move not in WINNING_PLAYS:
            if now > 1 - CLEARLY:
                words = _(
                    "Win with the cheapest card that is enough: {first}, and you keep {card}, "
                    "which wins later {often}.",
                    **kept,
                )
            else:
                words = _(
                    "Let the weaker card try first: {first}, and you keep {card}, "
                    "which wins later {often}.",
                    **kept,
                )
            yield self.say(CHEAPLY, words)
        takes_more = self.likelier(THIS_TRICK) and now >= SELDOM
        if now >= SELDOM and not self.is_one_card and above(self.now, self.gone_later):
            yield from self.in_time()
        if later and max(now, self.other_now.value) < 0.05:
            words = _(
                "A trick that you give up should cost your weakest card, while you still need "
                "tricks: {later}.",
                **blanks,
            )
            yield self.say(KEEPING, words)
        gains = not self.is_one_card and self.kept_later.value - self.other_now.value > CLEARLY
        if gains and (chances := above(self.kept_later, self.other_now)):
            words = _(
                "Save {card} for a better moment: played now it wins {b}, but kept, {a}.",
                **kept | chances,
            )
            yield self.say(KEEPING, words)
        if takes_more and not self.is_one_card and self.gone_later.value <= now:
            words = _(
                "Saving {card} does not make it stronger: {first}, and kept, it wins {often}. "
                "So try now, while you are short of tricks.",
                card=held(self.gone),
                often=self.gone_later,
                **blanks,
            )
            yield self.say(IN_TIME, words)
        if takes_more:
            words = _(
                "You are still short of tricks, so go for this one: {first}, but {second}.",
                **blanks,
            )
            yield self.say(IN_TIME, words)
        if later and not is_winner and self.gain(THIS_TRICK) > -CLEARLY:
            words = _(
                "You are still short of tricks, so keep the stronger card: {later}.", **blanks
            )
            yield self.say(KEEPING, words)
        if is_saved:
            words = _(
                "There is no hurry with {card}: kept, it still wins {often}, "
                "and you can choose the trick.",
                **kept,
            )
            yield self.say(KEEPING, words)
