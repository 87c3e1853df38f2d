"""Why one answer to a card that lies open is better than another."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.cards import CARDS
from kibitz.core.claims import Fact, Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.counting import DRAWN, GOES_ON, LOST, WON
from kibitz.games.knifefight.coach.notes import effect
from kibitz.games.knifefight.coach.reasons import Choice, cards
from kibitz.games.knifefight.coach.themes import (
    ATTACK,
    DEEP,
    FEINT_COST,
    GUARD,
    HEAL,
    KEEP,
    LAST_ROUND,
    LOW,
)
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT, value_of
from kibitz.games.knifefight.position import SWAPPING


class OpenChoice(Choice):
    def idea(self) -> list[Text]:
        duel = self.duel
        good, bad = duel.clashes(self.good)[0], duel.clashes(self.bad)[0]
        if self.other == FEINT and good.merit() >= bad.merit():
            words = _("You already see the card, so a second feint only costs your deck a card.")
            return told(Reason(words, self.shown(), theme=FEINT_COST))
        if good.merit()[0] > bad.merit()[0]:
            return told(self.compared(LAST_ROUND, _("Count this round to its end.")), self.ending())
        if duel.state.phase == SWAPPING:
            principle = HEAL, _("Swap the deepest wound that you have.")
            return told(self.compared(*principle), self.bleeding()) if self.one > self.other else []
        if good.dealt > bad.dealt:
            later = None if self.other == DRESSING else self.later()
            return told(self.compared(*self.attack(bad.dealt > 0)), self.bleeding(), later)
        if good.taken < bad.taken:
            theme = {DRESSING: HEAL, PARRY: GUARD}.get(self.one, LOW)
            principle = theme, _("Keep your own damage down, as it bleeds in every round.")
            return told(self.compared(*principle), self.bleeding())
        if self.other == DRESSING and good.taken > 0 and self.goes_on():
            words = _(
                "You are wounded either way, so keep the queen: she can swap this wound later, "
                "or a deeper one."
            )
            return told(self.compared(HEAL, words))
        if not self.keeps_the_stronger() or self.one == FEINT:
            return []
        if good == bad:
            words = _(
                "When two cards do the same, spend the weaker, and keep {worse}.", **self.names
            )
        else:
            words = _("{worse} is worth more in a later round than it gains now.", **self.names)
        return told(self.compared(KEEP, words), self.later())

    def ending(self) -> Reason | None:
        """The count for the deck that only one of the moves empties."""
        duel = self.duel
        good, bad = duel.clashes(self.good)[0], duel.clashes(self.bad)[0]
        is_own = good.end in (WON, GOES_ON) and bad.end in (LOST, DRAWN)
        seat = self.seat if is_own else self.rival
        deck = duel.after_draw(seat)
        a, b = (duel.bleed(seat, one.taken if is_own else one.dealt) for one in (good, bad))
        blanks = self.names | {"deck": cards(deck), "a": a, "b": b}
        if is_own:
            words = _(
                "The draw leaves {deck} in your deck. You then bleed {a} after {better}, "
                "but {b} after {worse}.",
                **blanks,
            )
        else:
            words = _(
                "The draw leaves {deck} in your rival's deck. Your rival then bleeds {a} after "
                "{better}, but {b} after {worse}.",
                **blanks,
            )
        return Reason(words, deck) if b.value != a.value else None

    def attack(self, both_hit: bool) -> tuple[str, Text]:
        if value_of(self.duel.shown) == DRESSING and REFLECT < self.other < self.one < PARRY:
            return DEEP, _("The queen must take your card, so give her a high one.")
        if both_hit:
            return DEEP, _("When you can see the card, cut as deep as you can.")
        if not self.duel.count("beats", self.good).value:
            return GUARD, _("Do not let your rival's queen heal a wound.")
        theme = ATTACK if self.other in (PARRY, DRESSING) else LOW
        return theme, _("When you can see the card, take the sure hit.")

    def shown(self) -> Fact:
        return Fact("shown", CARDS[self.duel.shown])

    def compared(self, theme: str, principle: Text) -> Reason:
        a, b = effect(self.duel, self.good), effect(self.duel, self.bad)
        blanks = self.names | {"a": a, "card": self.shown()}
        if str(a) == str(b):
            words = _("Against {card}, either move {a}.", **blanks)
        else:
            words = _("Against {card}, {better} {a}, and {worse} {b}.", b=b, **blanks)
        ends = [Fact("end", self.duel.clashes(one)[0].end, (one,)) for one in (self.good, self.bad)]
        return Reason(Joined([principle, words]), *ends, theme=theme)

    def bleeding(self) -> Reason | None:
        duel = self.duel
        both = duel.clashes(self.good)[0], duel.clashes(self.bad)[0]
        a, b = (duel.bleed(self.rival, clash.dealt) for clash in both)
        if a.value > b.value:
            words = _("Then your rival bleeds {a} a round instead of {b}.", a=cards(a), b=b)
            return Reason(words, a)
        a, b = (duel.bleed(self.seat, clash.taken) for clash in both)
        if a.value < b.value:
            return Reason(_("Then you bleed {a} a round instead of {b}.", a=cards(a), b=b), a)
        return None
