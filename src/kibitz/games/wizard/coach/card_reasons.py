"""Why one card is better to play than another."""

from collections.abc import Iterator

from kibitz.base.text import _
from kibitz.core.claims import Fact, Forecast, Reason
from kibitz.core.reasons import Blanks
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import takes_trick
from kibitz.games.wizard.coach.hand_reasons import above
from kibitz.games.wizard.coach.outcomes import OVER, THIS_TRICK
from kibitz.games.wizard.coach.reasons import (
    CHEAPLY,
    DUCKING,
    IN_TIME,
    KEEPING,
    SHEDDING,
    WAY_OUT,
    held,
)
from kibitz.games.wizard.coach.trick_reasons import CLEARLY, LIKELY, SELDOM, TrickChoice
from kibitz.games.wizard.notation import colour_letter

WINNING_PLAYS = ("Z", "DR", "SH:Z")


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


class CardChoice(TrickChoice):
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
        is_doubtful = SELDOM <= self.now.value <= 1 - CLEARLY and bool(self.decides(THIS_TRICK))
        is_doubtful = is_doubtful and not self.is_one_card
        if self.needed > 0 and self.wants_fewer and is_doubtful and self.has_later_choice:
            yield self.doubtful_first(IN_TIME)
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
        if self.kept in ("JU", "CL") and colour_letter(self.gone) and self.has_later_choice:
            words = _(
                "{gone} can go now, so keep {card}: it may be played on any colour, and you "
                "choose its colour to suit that trick.",
                gone=held(self.gone),
                card=held(self.kept),
            )
            yield Reason(words, theme=WAY_OUT)

    def doubtful_first(self, theme: str) -> Reason:
        words = _(
            "Try the doubtful card first: {first}. Once you know, you can better choose "
            "when to play {card}.",
            **self.blanks,
        )
        return self.say(theme, words)

    def too_early(self, waiting: Blanks) -> Reason:
        words = _("Played now, {card} wins {b}. Kept, it wins {a}.", **self.blanks | waiting)
        return self.say(KEEPING, words)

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
            yield self.doubtful_first(CHEAPLY)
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
        is_trial = self.leads and SELDOM <= now < LIKELY and self.other_now.value > 1 - CLEARLY
        if is_trial and self.needed > 0 and self.has_later_choice:
            yield self.doubtful_first(IN_TIME)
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
