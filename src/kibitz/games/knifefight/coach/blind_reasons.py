"""Why one card is better to play face down than another, by counts of the rival's cards."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.reasons import HIGH_CARD, Choice, cards
from kibitz.games.knifefight.coach.themes import (
    ATTACK,
    DEEP,
    FEINT_FIRST,
    GUARD,
    HEAL,
    KEEP,
    LAST_ROUND,
    LOW,
)
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT


class BlindChoice(Choice):
    def idea(self) -> list[Text]:
        ending = self.ending()
        if self.other == FEINT:
            return told(self.feint_cost(), *ending) if ending else self.no_feint()
        if ending:
            return ending
        if self.one == FEINT:
            return self.feint()
        if self.one == DRESSING:
            found = self.queen()
        elif self.other == DRESSING:
            found = self.no_queen()
        elif self.one == PARRY:
            found = self.parry()
        elif self.other == PARRY:
            found = self.attack()
        else:
            found = self.lower() if self.one < self.other else self.higher_card()
        return found or self.gift() or self.kept()

    def ending(self) -> list[Text]:
        (wins, other_wins), (dies, other_dies) = self.counts("wins"), self.counts("dies")
        more_wins, fewer_deaths = wins - other_wins, other_dies - dies
        if self.is_few(2 * (more_wins + fewer_deaths)):
            return []
        if more_wins >= fewer_deaths:
            words = _(
                "This round can end the fight. {better} wins it at once against {a} of your "
                "rival's {total} unseen cards, and {worse} against {b}.",
                **self.blanks("wins"),
            )
        else:
            words = _(
                "This round can end the fight. {worse} loses it at once against {b} of your "
                "rival's {total} unseen cards, and {better} against {a}.",
                **self.blanks("dies"),
            )
        feints = self.duel.count("feinted", self.good if self.other == PARRY else self.bad)
        caveat = Reason(_("What follows your rival's feint is not counted."), feints)
        return told(Reason(words, theme=LAST_ROUND), caveat if feints.value else None)

    # The king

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
        gains, kings = duel.outdoes(self.good, self.bad), duel.count("feinted", self.bad)
        spared = duel.spared(self.bad, third)
        blanks = self.names | {"card": third, "total": duel.total}
        found = []
        if gains.value:
            words = _(
                "Look first: {better} shows you your rival's card, and you can still play {worse} "
                "then. Against {gains} of the {total} unseen cards, {card} is the better answer.",
                gains=gains,
                **blanks,
            )
            found.append(words)
        if duel.value(third) == FEINT:
            words = _(
                "Two kings leave you little choice, so feint now: you can still play {worse}, "
                "and you draw new cards sooner.",
                **blanks,
            )
            found.append(words)
        elif self.are_weak(answers):
            found.append(_("A feint uses up two cards, so you are rid of this weak hand sooner."))
        elif self.weakness(self.other) < self.weakness(duel.value(third)) and spared.value:
            words = _(
                "Against {spared} of the {total} unseen cards, {worse} loses and {card} does no "
                "worse. A feint shows you that in time, so you can keep {worse}.",
                spared=spared,
                **blanks,
            )
            found.append(words)
        if kings.value and not gains.value:
            words = _(
                "If your rival feints too, you both choose again, while {worse} would lie open. "
                "Kings that your rival has left: {kings}.",
                kings=kings,
                **blanks,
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
            "It finds a better answer than {better} against {gains} of the {total} unseen cards.",
            **self.blanks("beats", gains=gains),
        )
        return told(self.feint_cost(), Reason(words) if self.is_few(gains.value) else None)

    # The queen

    def queen(self) -> list[Text]:
        wound = self.duel.deepest_wound(self.seat)
        heals, (own_wounds, wounds) = self.counts("heals")[0], self.counts("loses to")
        if heals and (heals >= own_wounds or self.is_few(wounds)):
            words = _(
                "Time for the queen: {better} swaps your wound of {wound} for a "
                "smaller one against {a} of your rival's {total} unseen cards.",
                **self.blanks("heals", wound=wound),
            )
            risk = _("{worse} heals nothing, and loses to {b}.", **self.blanks("loses to"))
            return told(Reason(words, theme=HEAL), Reason(risk) if wounds else None)
        if not wound.value or self.is_few(wounds):
            return []
        words = _(
            "A queen softens a blow: with {better} a number card replaces your wound of {wound}. "
            "{worse} loses to {b} of your rival's {total} unseen cards, and then the new wound "
            "comes on top.",
            **self.blanks("loses to", wound=wound),
        )
        return told(Reason(words, theme=HEAL))

    def no_queen(self) -> list[Text]:
        duel = self.duel
        wound, heals = duel.deepest_wound(self.seat), duel.count("heals", self.bad)
        wounds, queens_wounds = self.counts("loses to")
        if not wound.value and wounds < queens_wounds:
            words = _(
                "With no wound to swap, a queen takes any number card as a wound: {worse} loses "
                "to {b} of your rival's {total} unseen cards, and {better} to {a}.",
                **self.blanks("loses to"),
            )
            return told(Reason(words, wound, theme=HEAL))
        if not wound.value or heals.value >= queens_wounds:
            return self.parry() if self.one == PARRY else self.attack()
        words = _(
            "Keep the queen for a deeper wound than your {wound}: she heals against {heals} of "
            "your rival's {total} unseen cards, and adds to your damage against {b}.",
            **self.blanks("loses to", wound=wound, heals=heals),
        )
        instead = None
        if self.one == PARRY:
            instead = Reason(_("{better} stops every card.", **self.names), self.hand)
        elif self.counts("beats")[0]:
            instead = Reason(_("{better} can strike, and beats {a}.", **self.blanks("beats")))
        return told(Reason(words, theme=HEAL), instead)

    def gift(self) -> list[Text]:
        gifts, other_gifts = self.counts("heals rival")
        words = _(
            "A low card is a gift to a hurt rival's queen: {worse} lets your rival heal against "
            "{b} of the {total} unseen cards.",
            **self.blanks("heals rival"),
        )
        return told(Reason(words, theme=HEAL)) if gifts < other_gifts else []

    # The jack

    def parry(self) -> list[Text]:
        hits, wounds = self.duel.count("beats", self.bad), self.counts("loses to")[1]
        if not self.counts("dangers")[1]:
            return []
        race = self.race(1)
        if wounds >= hits.value and wounds and self.other != DRESSING:
            words = _(
                "Parry instead of gambling: {worse} loses to {b} of your rival's {total} unseen "
                "cards, and beats {hits}. {better} stops them all.",
                **self.blanks("loses to", hits=hits),
            )
            return told(Reason(words, theme=GUARD), race)
        if race:
            principle = _("When you are ahead, take no risk.")
        else:
            principle = _(
                "Good players lead with their low cards and kings, so parry first, and keep "
                "{worse} for later.",
                **self.names,
            )
        words = _(
            "{better} stops every card, while {b} of your rival's {total} unseen cards would "
            "beat {worse} or feint against it.",
            **self.blanks("dangers"),
        )
        return told(Reason(Joined([principle, words]), theme=GUARD), race)

    def attack(self) -> list[Text]:
        hits, wounds = self.counts("beats")[0], self.duel.count("loses to", self.good)
        blanks = self.blanks("beats", wounds=wounds)
        if hits and (race := self.race(-1)):
            words = _(
                "When you are behind, you must strike: {worse} does not hurt your rival, while "
                "{better} beats {a} of the {total} unseen cards.",
                **blanks,
            )
            return told(Reason(words, theme=ATTACK), race)
        if hits <= wounds.value:
            return []
        words = _(
            "Strike while the odds are good: {better} beats {a} of your rival's {total} unseen "
            "cards, and loses to {wounds}. {worse} does not hurt your rival.",
            **blanks,
        )
        return told(Reason(words, theme=ATTACK))

    # Number cards and the joker

    def lower(self) -> list[Text]:
        duel = self.duel
        (hits, other_hits), (wounds, other_wounds) = self.counts("beats"), self.counts("loses to")
        if hits - wounds <= other_hits - other_wounds:
            return []
        bleed, scratch = duel.bleed(self.rival), None
        if self.one == REFLECT:
            principle = _("Do not hoard the joker: the earlier a wound, the longer it bleeds.")
        else:
            principle = _("Here getting under the card matters more than cutting deep.")
            if not bleed.value and hits > other_hits:
                scratch = Reason(_("Even a scratch makes your rival bleed in every round."), bleed)
        words = _(
            "Of your rival's {total} unseen cards, {better} beats {a} and loses to {c}; {worse} "
            "beats {b} and loses to {d}.",
            c=duel.count("loses to", self.good),
            d=duel.count("loses to", self.bad),
            **self.blanks("beats"),
        )
        return told(Reason(Joined([principle, words]), theme=LOW), scratch)

    def higher_card(self) -> list[Text]:
        wounds, other_wounds = self.counts("loses to")
        if self.other == REFLECT or not self.counts("beats")[0]:
            return []
        deep, shallow = (self.duel.bleed(self.rival, value) for value in (self.one, self.other))
        if wounds == other_wounds:
            words = _(
                "Count what your rival has left: {better} loses to no more cards than {worse}, "
                "and cuts deeper.",
                **self.names,
            )
            given = (self.duel.count("loses to", move) for move in (self.good, self.bad))
            return told(Reason(words, *given, theme=DEEP))
        race = self.race(-1)
        if deep.value == shallow.value:
            words = _(
                "When you are behind, a scratch is not enough: {better} cuts deeper than {worse}.",
                **self.names,
            )
            return told(Reason(words, self.hand, theme=DEEP), race) if race else []
        words = _(
            "Here the deeper cut is worth the risk: under a number card, {better} makes your "
            "rival bleed {a} a round, and {worse} only {b}.",
            a=cards(deep),
            b=shallow,
            **self.names,
        )
        return told(Reason(words, deep, theme=DEEP), race)

    def kept(self) -> list[Text]:
        wounds, other_wounds = self.counts("loses to")
        if not self.keeps_the_stronger() or not self.is_few(wounds - other_wounds):
            return []
        words = _(
            "Spend the weaker card while that risks little more, and keep {worse} for later: "
            "{better} loses to {a} of your rival's {total} unseen cards, and {worse} to {b}.",
            **self.blanks("loses to"),
        )
        return told(Reason(words, theme=KEEP))
