"""Why one card is better to play than another."""

from collections.abc import Iterator

from kibitz.base.text import Name, Text, _
from kibitz.core.claims import Certain, Fact, Forecast, Reason
from kibitz.core.reasons import Blanks
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import takes_trick
from kibitz.games.wizard.coach.hand_reasons import HandChoice, above
from kibitz.games.wizard.coach.outcomes import BID_CHANGED, MADE, OVER, THIS_TRICK, THIS_TRICK_BY
from kibitz.games.wizard.coach.reasons import CHEAPLY, DUCKING, IN_TIME, KEEPING, SHEDDING, held
from kibitz.games.wizard.notation import card_of, colour_letter

WINNING_PLAYS = ("Z", "DR", "SH:Z")
SELDOM, LIKELY, CLEARLY = 0.25, 0.55, 0.12


def card_choice(view: View, better: Forecast, worse: Forecast) -> "CardChoice":
    """A good move that plays the same card, or treats this trick alike, shows the fault best."""
    choice = CardChoice(view, better, worse)
    for peer in sorted(
        better.peers, key=lambda peer: [peer.move[:n] != worse.move[:n] for n in (2, 1)]
    ):
        near = CardChoice(view, peer, worse)
        if 4 * peer.lead <= 3 * better.lead + worse.lead:
            continue
        is_nearer = abs(near.gain(THIS_TRICK)) < abs(choice.gain(THIS_TRICK)) / 2 - 0.05
        if (near.is_one_card and not choice.is_one_card) or (is_nearer and any(near.ideas())):
            return near
    return choice


class CardChoice(HandChoice):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.now, self.other_now = better.chance(THIS_TRICK), worse.chance(THIS_TRICK)
        self.blanks = self.names | {
            "first": self.fate(better, self.names["better"]),
            "second": self.fate(worse, self.names["worse"]),
            "card": held(self.kept),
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
        if not self.is_one_card:
            yield from self.keeps_winner()
            yield from self.fewer_tricks() if self.wants_fewer else self.more_tricks()
        yield from self.letting_go()
        if self.spends_way_out() and self.now.value < SELDOM:
            yield self.way_out()
        is_wanted = not self.wants_fewer and self.decides(THIS_TRICK)
        if is_wanted and self.now.value >= SELDOM:
            yield self.say(IN_TIME, self.going_for_it())
        yield from self.guards()
        if is_wanted and self.explains(self.gain(THIS_TRICK)):
            yield self.say(IN_TIME, self.small_chance())
        yield from self.other_cards()
        if self.spends_way_out():
            yield self.way_out()
        if self.needed > 0 and self.likelier(OVER, -1) and self.decides(THIS_TRICK, -1):
            words = _(
                "You need just {needed} more, and risk too many, so hold {card} back: "
                "{first}, but {second}.",
                needed=self.need,
                **self.blanks,
            )
            yield self.say(DUCKING, words)
        is_spent = not self.wants_fewer and self.explains(self.gain(self.kept))
        if is_spent and (waiting := above(self.kept_later, self.other_now)):
            yield self.too_early(waiting)

    def too_early(self, waiting: Blanks) -> Reason:
        words = _("Played now, {card} wins {b}. Kept, it wins {a}.", **self.blanks | waiting)
        return self.say(KEEPING, words)

    def going_for_it(self) -> Text:
        if self.needed == len(self.hand):
            return _("You need every trick that is left: {first}, but {second}.", **self.blanks)
        helped = max(self.hand, key=lambda card: (card != self.gone, self.gain(card)))
        is_sure = min(self.now.value, self.gone_later.value) > 1 - CLEARLY
        if self.needed > 1 and is_sure and (blanks := self.likelier(helped)):
            return _(
                "{better} takes one trick whenever you play it, but you need {needed}. Play it "
                "now, and you have the lead and all your other cards: {card} then wins {a}, "
                "instead of {b}.",
                needed=self.need,
                card=held(helped),
                **blanks,
            )
        return _(
            "You are still short of tricks, so go for this one: {first}, but {second}.",
            **self.blanks,
        )

    def small_chance(self) -> Text:
        if self.leads:
            return _(
                "You are short of tricks, and may not get to choose the colour again. So lead "
                "the card that is harder to beat: {first}, but {second}.",
                **self.blanks,
            )
        return _(
            "You are short of tricks, so even a small chance is worth a try: {first}, "
            "but {second}.",
            **self.blanks,
        )

    def spoils_at_once(self, rival: int, is_over: bool) -> Text | None:
        sign, blanks = 1 if is_over else -1, self.blanks | {"name": Name(rival)}
        is_direct = min(sign * self.gain(THIS_TRICK_BY[rival]), -sign * self.gain(THIS_TRICK)) > 0.3
        if not is_direct or not self.decides(THIS_TRICK_BY[rival], sign):
            return None
        if is_over:
            return _(
                "Leave {name} a trick that may be one too many: {first}, but {second}.", **blanks
            )
        if self.needed > 0:
            return _(
                "This trick counts twice, towards your bid and against {name}: "
                "{first}, but {second}.",
                **blanks,
            )
        return _("Take a trick that {name} may need: {first}, but {second}.", **blanks)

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

    def keeps_winner(self) -> Iterator[Reason]:
        if self.needed <= 0 or self.kept_later.value <= LIKELY:
            return
        is_saved = self.worse.move in WINNING_PLAYS and self.better.move not in WINNING_PLAYS
        blanks = self.blanks | {"often": self.kept_later, "low": held(self.gone)}
        is_wasted = is_saved or (not self.wants_fewer and self.better.move in WINNING_PLAYS)
        if is_wasted and self.other_now.value < SELDOM:
            yield self.say(
                KEEPING, _("Do not waste a winner: {second}. Kept, it wins {often}.", **blanks)
            )
        elif not is_saved or not self.has_later_choice:
            return
        elif self.now.value > 1 - CLEARLY and self.needed > 1:
            words = _(
                "Win with {low} while it is enough: {first}. Keep {card}, which can be played "
                "on any colour, for a trick of your choice.",
                **blanks,
            )
            yield self.say(CHEAPLY, words)
        elif self.wants_fewer and SELDOM <= self.now.value <= 1 - CLEARLY:
            words = _(
                "Try the doubtful card first: {first}. Once you know, you can better choose "
                "when to play {card}.",
                **blanks,
            )
            yield self.say(CHEAPLY, words)
        elif self.now.value < SELDOM and self.needed == 1 and self.wants_fewer:
            words = _(
                "{card} would complete your bid now, and any later trick would be one too many. "
                "See first whether another card wins: kept, {card} still wins {often}.",
                **blanks,
            )
            yield self.say(DUCKING, words)
        elif self.now.value < SELDOM:
            words = _(
                "There is no hurry with {card}: kept, it still wins {often}, "
                "and you can choose the trick.",
                **blanks,
            )
            yield self.say(DUCKING if self.wants_fewer else KEEPING, words)

    def fewer_tricks(self) -> Iterator[Reason]:
        blanks, later, now = self.blanks, self.later(True), self.now.value
        gone = {"card": held(self.gone), "often": self.gone_later}
        if self.gain(THIS_TRICK) < -0.15:
            yield from self.letting_go()
        if (now < SELDOM or self.needed > 0) and self.spends_way_out():
            yield self.way_out()
        is_stubborn = self.gone_later.value > LIKELY and self.gone in ("Z", "DR")
        is_harder = is_stubborn or (later and self.other_now.value <= LIKELY)
        if self.needed > 0 and now >= SELDOM and is_harder:
            words = _(
                "Try {card} while you still need a trick: {first}. "
                "Kept, it wins {often}, and by then that may be one too many.",
                first=blanks["first"],
                **gone,
            )
            yield self.say(IN_TIME, words)
        if later and min(now, self.other_now.value) > LIKELY:
            words = _(
                "If you are likely to get this trick anyway, spend the dangerous card: {later}.",
                later=later,
            )
            yield self.say(SHEDDING, words)
        is_spare = self.needed > 0 and min(self.kept_later.value, self.other_now.value) > LIKELY
        if (risk := above(self.gone_later, self.now)) and (is_spare or self.decides(THIS_TRICK)):
            words = _(
                "Play a dangerous card while others can still beat it: {card} wins now {b}, "
                "but kept, {a}.",
                **gone | risk,
            )
            if takes_trick(self.state, self.seat, self.better.move) is False:
                words = _(
                    "Shed a dangerous card while it is safe: {first}, but kept, it wins {often}.",
                    first=blanks["first"],
                    often=self.gone_later,
                )
            yield self.say(SHEDDING, words)
        own = self.of_colour(colour_letter(self.gone))
        if (
            not self.leads
            and now < 0.05
            and self.kept in own
            and self.outranks(self.gone, self.kept)
        ):
            words = _(
                "Of two cards that lose, play the higher: {first}, and you keep {card} "
                "to duck again.",
                **blanks,
            )
            yield Reason(words, Fact("colour", own, (self.gone[0],)), theme=DUCKING)
        yield from self.guards()
        if later and now < LIKELY and self.explains(self.gone_later.value - self.kept_later.value):
            yield self.danger(later)

    def letting_go(self) -> Iterator[Reason]:
        is_ducked = self.likelier(THIS_TRICK, -1) and self.explains(self.gain(THIS_TRICK))
        if not self.wants_fewer or not is_ducked:
            return
        blanks, rest = self.blanks, [c for c in self.hand if c not in (self.gone, self.kept)]
        winners = [held(card) for card in rest if self.better.outcomes.get(card, 0) > SELDOM]
        can_wait = self.has_later_choice and not self.is_one_card
        is_trump_lead = self.leads and self.kept in self.trumps and self.gone not in self.trumps
        if self.needed > 0:
            if len(winners) < self.needed or self.now.value >= LIKELY:
                return
            words = _(
                "Let this trick go, or you risk one too many: you need just {needed} more, "
                "and can still win with {cards}.",
                needed=self.need,
                cards=winners,
            )
        elif self.leads and not is_trump_lead and (counts := self.counts_above()):
            words = _(
                "To lose the lead, count the unseen higher cards of each colour: {a} above "
                "{low}, and {b} above {card}. So {first}, but {second}.",
                **blanks | counts,
            )
        elif can_wait and above(self.other_now, self.kept_later):
            words = _(
                "{card} is easier to lose later, when you may see that it is already beaten: "
                "{second}, but kept, it wins {often}.",
                often=self.kept_later,
                **blanks,
            )
        else:
            words = _(
                "Any further trick is one too many, so duck while you can: {first}, but {second}.",
                **blanks,
            )
        yield self.say(DUCKING, words)

    def more_tricks(self) -> Iterator[Reason]:
        blanks, later, now = self.blanks, self.later(False), self.now.value
        gained = self.kept_later.value - self.other_now.value
        is_dearer = self.other_now.value > LIKELY and self.outranks(self.kept, self.gone)
        is_dearer = is_dearer and len(self.wizards) < self.needed  # Or a win is one too many.
        if is_dearer and later and now >= SELDOM and self.gain(THIS_TRICK) < 0.1:
            words = _(
                "Let the weaker card try first: {first}, and you keep {card}, "
                "which wins later {often}.",
                often=self.kept_later,
                **blanks,
            )
            yield self.say(CHEAPLY, words)
        lost = now - self.gone_later.value
        is_urgent = now >= SELDOM and lost > CLEARLY and lost + gained > 0.05
        is_urgent = is_urgent and bool(above(self.now, self.gone_later)) and self.explains(lost)
        if is_urgent and min(self.other_now.value, self.kept_later.value) >= SELDOM:
            words = _(
                "Play first the card that loses most by waiting: {first}, but kept, it wins "
                "{often}. {card} can wait better: kept, it wins {other}.",
                often=self.gone_later,
                other=self.kept_later,
                **blanks,
            )
            yield self.say(IN_TIME, words)
        elif is_urgent and self.decides(THIS_TRICK):
            words = _(
                "Take a trick that you need while you can: {first}, but kept, it wins {often}.",
                often=self.gone_later,
                **blanks,
            )
            yield self.say(IN_TIME, words)
        is_thrown = takes_trick(self.state, self.seat, self.worse.move) is False and now < SELDOM
        is_thrown = is_thrown and self.explains(self.kept_later.value - self.gone_later.value)
        waiting = self.explains(gained) and above(self.kept_later, self.other_now)
        if later and (is_thrown or waiting):
            yield self.hope(later)
        elif waiting and not self.outranks(self.gone, self.kept):
            yield self.too_early(waiting)
        if now < SELDOM:
            yield from self.empties_colour()
            yield from self.guards()
