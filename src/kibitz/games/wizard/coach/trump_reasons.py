"""Why one trump is better to name than another."""

from collections.abc import Iterator

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Fact, Reason
from kibitz.games.wizard.coach.outcomes import (
    MADE,
    TRICKS,
)
from kibitz.games.wizard.coach.reasons import (
    NAMING_TRUMP,
    Choice,
)
from kibitz.games.wizard.notation import NUMBER_OF, colour_letter
from kibitz.games.wizard.words.texts import COLOUR_NAMES


class TrumpChoice(Choice):
    own_share = 0.1

    def ideas(self) -> Iterator[Reason]:
        if not self.hand:
            words = _(
                "You cannot see your card, so name a trump that makes the trick easy to foresee "
                "against {cards}.",
                cards=self.shown,
            )
            if self.likelier(MADE):
                yield Reason(words, theme=NAMING_TRUMP)
            return
        moves = [self.better.move, self.worse.move]
        ours, theirs = map(self.trumps_with, moves)
        # A trump counts for being one, and for its number.
        one, other = (sum(6 + int(card[1:]) for card in cards) for cards in (ours, theirs))
        idea: Text | None
        if one > other and self.gain(TRICKS) > 0:
            idea = _("Name the colour in which you hold many and high cards.")
        elif len(ours) < len(theirs) and self.likelier(MADE):
            idea = _("Doubtful trumps make a hand hard to bid, so here you do better with fewer.")
        elif moves[0] == "trump:none" and self.gain(TRICKS) > 0.1:
            idea = _("Without trump, nobody can trump your high cards.")
        elif moves[1] == "trump:none" and self.gain(TRICKS) < -0.1:
            idea = _("A trump in the others' hands helps you to lose tricks.")
        else:
            idea = None
        holdings = [self.holding(move) for move in moves if move != "trump:none"]
        yield Reason(Joined([idea, *holdings]), theme=NAMING_TRUMP)

    def trumps_with(self, move: str) -> list[str]:
        """The werewolf is swapped for the turned-up card."""
        cards = [self.facts["turned_up"] or "" if card == "WE" else card for card in self.hand]
        trumps = [card for card in cards if f"trump:{colour_letter(card)}" == move]
        return sorted(trumps, key=NUMBER_OF.__getitem__)

    def holding(self, move: str) -> Text:
        cards = Fact("trumps after", self.trumps_with(move), (move,))
        blanks = {"colour": COLOUR_NAMES[move[-1]], "cards": cards}
        if cards.value:
            return _("In {colour} you would have {cards}.", **blanks)
        return _("In {colour} you would have nothing.", **blanks)
