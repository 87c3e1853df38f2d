"""Why to play a king face down, or why not."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.ending_reasons import last_round
from kibitz.games.knifefight.coach.reasons import HIGH_CARD, Choice
from kibitz.games.knifefight.coach.themes import FEINT_FIRST, KEEP
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT


class FeintChoice(Choice):
    def idea(self) -> list[Text]:
        ending = last_round(self)
        if self.other == FEINT:
            return told(self.feint_cost(), *ending) if ending else self.no_feint()
        return ending or self.feint()

    def answers(self, king: str) -> list[str]:
        """The cards that could follow it."""
        rest = list(self.view.hand)
        rest.remove(king)
        return rest

    def are_weak(self, answers: list[str]) -> bool:
        return all(self.weakness(self.duel.value(card)) >= HIGH_CARD for card in answers)

    def feint(self) -> list[Text]:
        duel, answers = self.duel, self.answers(self.good)
        third = next((card for card in answers if duel.value(card) != self.other), self.bad)
        gains, gifts = duel.outdoes(self.good, self.bad), duel.count("heals rival", self.bad)
        spared = duel.spared(self.bad, third)
        is_expendable = (
            duel.value(third) != PARRY
            and self.other != DRESSING
            and (self.weakness(self.other) < self.weakness(duel.value(third)))
        )
        is_higher = REFLECT < self.other < duel.value(third) < PARRY
        blanks = self.names | {"card": third, "total": duel.total}
        found: list[Text] = []
        if gains.value:
            principle = _(
                "Look first: {better} shows you your rival's card, and you can still play {worse} "
                "then.",
                **blanks,
            )
            if duel.value(third) == PARRY:
                words = _(
                    "Against {gains} of the {total} unseen cards, parry with {card} instead.",
                    gains=gains,
                    **blanks,
                )
            elif is_higher and 2 * gifts.value >= gains.value:
                words = _(
                    "Played blind, it lets a queen swap your rival's wound of {wound} for a "
                    "smaller one. If you see a queen, give her {card} instead. Queens that your "
                    "rival has left: {gifts}.",
                    wound=duel.deepest_wound(self.rival),
                    gifts=gifts,
                    **blanks,
                )
            elif is_higher:
                words = _(
                    "Against {gains} of the {total} unseen cards, {card} cuts deeper.",
                    gains=gains,
                    **blanks,
                )
            else:
                words = _(
                    "Against {gains} of the {total} unseen cards, {card} is the better answer.",
                    gains=gains,
                    **blanks,
                )
            found.append(Joined([principle, words]))
        if duel.value(third) == FEINT and self.goes_on() and duel.deck(self.seat).value > 2:
            words = _(
                "A feint needs a choice of answers. {worse} now would leave you two kings and "
                "just one new card to follow them. Feint first: you can still play {worse}, and "
                "your other king gets two new cards to choose from.",
                **blanks,
            )
            found.append(words)
        elif self.are_weak(answers) and self.goes_on():
            found.append(_("A feint uses up two cards, so you are rid of this weak hand sooner."))
        elif is_expendable and spared.value and self.goes_on():
            words = _(
                "A feint can save your better card: if you see a number below {worse}, "
                "play {card} instead.",
                **blanks,
            )
            found.append(Reason(words, spared))
        elif not found and (kings := duel.count("feinted", self.bad)).value:
            words = _(
                "A rival's king gets to see {worse} before the answer. Against {better} it sees "
                "nothing, and you both choose again. Kings that your rival has left: {kings}.",
                **blanks | {"kings": kings},
            )
            found.append(words)
        return told(*(Reason(words, self.hand, theme=FEINT_FIRST) for words in found))

    def no_feint(self) -> list[Text]:
        duel = self.duel
        wounds, gains = duel.count("loses to", self.bad), duel.outdoes(self.bad, self.good)
        wounds_matter = duel.bleed(self.seat, HIGH_CARD).value > duel.bleed(self.seat).value
        is_weak = self.are_weak(self.answers(self.bad)) and not self.is_few(wounds.value)
        if is_weak and wounds_matter and self.keeps_the_stronger():
            words = _(
                "A feint is only as good as the card that follows it, and yours all lose to {b} "
                "of your rival's {total} unseen cards. Keep {worse} until you hold a low card.",
                **self.blanks("loses to"),
            )
            return told(Reason(words, self.hand, theme=KEEP))
        words = _(
            "The look finds a better answer than {better} against {gains} of the {total} unseen "
            "cards.",
            **self.blanks("beats", gains=gains),
        )
        return told(self.feint_cost(), Reason(words) if self.is_few(gains.value) else None)
