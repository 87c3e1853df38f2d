"""Reasons with special cards in the pack, which make false what counting the others would show."""

from kibitz.base.text import Text, _
from kibitz.core.reasons import told, two_chances
from kibitz.games.wizard.coach.reasons import BidChoice, CardChoice, Choice, TrumpChoice
from kibitz.games.wizard.notation import card_of, colour_letter


class _BidChoice(BidChoice):
    """It may be the first bid or the cloud's, and the cloud may still change it."""

    def reasons(self) -> list[Text]:
        is_first = self.facts["phase"] == "bid"
        hand = self.hand() if is_first and not self.state.own_cards_hidden() else None
        return told(hand, self.chances(), self.spoiling(), self.table() if is_first else None)

    def likely_tricks(self) -> list[str]:
        hand, outcomes = self.view.hand, self.worse.outcomes
        return [card for card in hand if outcomes.get(card, 0.0) > 0.5 * hand.count(card)]


class _CardChoice(CardChoice):
    def need(self) -> Text:
        finished = [card_of(card) for _seat, card in self.facts["played"]]
        is_settled = "CL" not in self.view.game.cards_in_use or "CL" in finished
        if is_settled or self.facts["turned_up"] == "CL":
            return super().need()
        # The cloud may yet change the bid, so only the present standing is certain.
        return _(
            "Your bid is {bid}, and you have {tricks} so far.", bid=self.bid, tricks=self.tricks
        )

    def kept(self) -> Text | None:
        better, worse = card_of(self.better.move), card_of(self.worse.move)
        if better == worse:
            return None
        if colour_letter(better) and colour_letter(worse):
            return super().kept()
        one, other = self.worse.outcomes.get(better, 0.0), self.better.outcomes.get(worse, 0.0)
        if abs(one - other) < 0.07:
            return None
        blanks = {"better": better, "worse": worse} | two_chances(one, other)
        return _("Kept, {better} takes a later trick {a}, and {worse} {b}.", **blanks)

    def strength(self) -> None:
        return None


CHOICES: dict[str, type[Choice]] = {
    "trump": TrumpChoice,
    "bid": _BidChoice,
    "play": _CardChoice,
    "pass": Choice,
    "rebid": _BidChoice,
}
