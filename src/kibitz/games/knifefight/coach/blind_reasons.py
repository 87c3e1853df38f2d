"""Why one card is better to play face down than another, by counts of the rival's cards."""

from kibitz.base.text import Joined, Text, _
from kibitz.core.claims import Reason
from kibitz.core.reasons import told
from kibitz.games.knifefight.coach.ending_reasons import how_it_ends, last_round
from kibitz.games.knifefight.coach.reasons import HIGH_CARD, Choice, cards
from kibitz.games.knifefight.coach.themes import ATTACK, DEEP, GUARD, HEAL, KEEP, LOW
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT

LAST_ROUNDS = 3


class BlindChoice(Choice):
    def idea(self) -> list[Text]:
        if ending := last_round(self):
            return ending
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
        return found or self.gift() or self.kept() or self.safer()

    # The queen

    def queen(self) -> list[Text]:
        wound = self.duel.deepest_wound(self.seat)
        heals, (own_wounds, wounds) = self.counts("heals")[0], self.counts("loses to")
        if heals and (max(heals, wounds) >= own_wounds or self.is_few(wounds)):
            words = _(
                "Time for the queen: {better} swaps your wound of {wound} for a "
                "smaller one against {a} of your rival's {total} unseen cards.",
                **self.blanks("heals", wound=wound),
            )
            risk = _(
                "{better} loses to {a}, but a higher number adds only the difference. {worse} "
                "beats {hits} and loses to {b}, and then the whole wound comes on top.",
                **self.blanks("loses to", hits=self.duel.count("beats", self.bad)),
            )
            if not own_wounds:
                risk = _("{worse} heals nothing, and loses to {b}.", **self.blanks("loses to"))
            behind = self.race(-1) if self.other == PARRY else None
            if behind:
                behind = Reason(Joined([_("You are behind, and a parry changes nothing."), behind]))
            return told(Reason(words, theme=HEAL), Reason(risk) if wounds else behind)
        taken, other_taken = (self.duel.averages(move)[1].value for move in (self.good, self.bad))
        if not wound.value or self.is_few(wounds) or taken > other_taken - 0.5:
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
                "Keep the queen until you have a wound to swap. Now she would only take any number "
                "card as a wound: {worse} loses to {b} of your rival's {total} unseen cards.",
                **self.blanks("loses to"),
            )
            later = _(
                "{better} loses to {a}, but then you still hold the queen to swap that wound.",
                **self.blanks("loses to"),
            )
            can_swap = self.one != FEINT and duel.worst_wound(self.good).value > 1
            instead = Reason(later) if can_swap else self.healing()
            return told(Reason(words, wound, theme=HEAL), instead)
        if not wound.value or heals.value >= queens_wounds:
            return self.parry() if self.one == PARRY else self.attack()
        # So late, there is no deeper wound to wait for.
        is_late = heals.value and duel.rounds_left(self.seat).value <= LAST_ROUNDS and self.race(-1)
        if is_late and (strike := self.attack()):
            return strike
        words = _(
            "Keep the queen for a deeper wound than your {wound}: she heals against {heals} of "
            "your rival's {total} unseen cards, and adds to your damage against {b}.",
            **self.blanks("loses to", wound=wound, heals=heals),
        )
        instead = None
        if self.one == PARRY:
            instead = Reason(_("{better} stops every card.", **self.names), self.hand)
        elif self.one != FEINT and self.counts("beats")[0]:
            instead = Reason(_("{better} can strike, and beats {a}.", **self.blanks("beats")))
        return told(Reason(words, theme=HEAL), instead)

    def healing(self) -> Reason | None:
        deep, light = self.duel.bleed(self.seat, 8), self.duel.bleed(self.seat, 2)
        words = _(
            "Kept, she can undo a later hit: swap an eight for a two, and you bleed {a} a round "
            "instead of {b}.",
            a=cards(light),
            b=deep,
        )
        return Reason(words, light) if light.value < deep.value and self.goes_on() else None

    def gift(self) -> list[Text]:
        duel, queens = self.duel, self.duel.count("heals rival", self.bad)
        wound = duel.deepest_wound(self.rival)
        swapped = (v - wound.value if REFLECT < v < PARRY else 0 for v in (self.one, self.other))
        a, b = (duel.bleed(self.rival, more) for more in swapped)
        if not queens.value or a.value <= b.value or self.one == REFLECT:
            return []
        words = _(
            "A low card is a gift to a queen: she would swap your rival's wound of {wound} for "
            "{worse}, and the bleeding would then be {b} a round, against {a} after {better}. "
            "Queens that your rival has left: {queens}.",
            **self.names | {"wound": wound, "a": a, "b": cards(b), "queens": queens},
        )
        return told(Reason(words, b, theme=HEAL), self.later())

    # The jack

    def parry(self) -> list[Text]:
        hits, wounds = self.duel.count("beats", self.bad), self.counts("loses to")[1]
        if not self.counts("dangers")[1]:
            return []
        # What a queen would heal can outweigh all the wounds that the card risks.
        clashes = self.duel.clashes(self.bad)
        healed = sum(-min(0, clash.dealt) for clash in clashes)
        if healed > sum(max(0, clash.taken) for clash in clashes) and (gift := self.gift()):
            return gift
        race = self.race(1)
        if race:
            why = _("When you are ahead, every round in which nobody is hurt is a gain for you.")
        else:
            why = _(
                "A good rival tends to play a low card or a king when holding one, so the risk is "
                "greater than it looks. Let the jack waste that card, and keep {worse} for later.",
                **self.names,
            )
        if wounds >= hits.value and wounds and self.other != DRESSING:
            words = _(
                "Parry instead of gambling: {worse} loses to {b} of your rival's {total} unseen "
                "cards, and beats {hits}. {better} stops them all.",
                **self.blanks("loses to", hits=hits),
            )
            if not race and self.other >= HIGH_CARD:
                why = _(
                    "A good rival picks the best of three cards, so low ones come more often than "
                    "this count says. The jack wastes that card, and you draw a new one."
                )
        else:
            words = _(
                "{better} stops every card, while {b} of your rival's {total} unseen cards would "
                "beat {worse} or feint against it.",
                **self.blanks("dangers"),
            )
        return told(Reason(Joined([words, why]), theme=GUARD), race)

    def attack(self) -> list[Text]:
        hits, wounds = self.counts("beats")[0], self.duel.count("loses to", self.good)
        blanks = self.blanks("beats", wounds=wounds)
        now, then = (self.duel.bleed(self.rival, more) for more in (0, self.one))
        # A hit that adds no bleeding does not turn the race.
        turns = self.one == REFLECT or now.value < then.value
        if hits and turns and DRESSING not in self.peers and (race := self.race(-1)):
            if any(self.duel.count("beats", card).value > hits for card in self.view.hand):
                words = _(
                    "{worse} does not hurt your rival. If {better} hits a number card, your rival "
                    "bleeds {a} a round.",
                    a=cards(then),
                    **self.names,
                )
                if REFLECT < self.one < PARRY - 1:
                    return told(Reason(words, then, theme=ATTACK), race)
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
        return told(Reason(words, theme=ATTACK), self.later() if self.other == DRESSING else None)

    # Number cards and the joker

    def lower(self) -> list[Text]:
        duel = self.duel
        (hits, other_hits), (wounds, other_wounds) = self.counts("beats"), self.counts("loses to")
        is_higher_good = any(self.other < value < PARRY for value in self.peers)
        if hits - wounds <= other_hits - other_wounds or is_higher_good:
            return []
        light, deep = (duel.bleed(self.rival, value) for value in (self.one, self.other))
        bleed = duel.bleed(self.rival)
        principle, more = None, self.shield()
        # If depth did not matter, a still lower card would be good too.
        is_lowest = {*range(1, self.one)} & {*map(duel.value, self.view.hand)} <= {*self.peers}
        if self.one == REFLECT:
            principle = _("The joker turns your rival's own number card into the wound.")
            more = self.trade()
        elif deep.value == bleed.value and wounds < other_wounds:
            principle = _(
                "A hit with either card would not yet make your rival bleed more. So play the "
                "card that is wounded less often."
            )
        elif (
            bleed.value < light.value == deep.value and hits > other_hits and self.other < PARRY - 1
        ):
            principle = _(
                "Bleeding goes up in steps: whether {better} or {worse} hits a number card, your "
                "rival then bleeds {a} a round. So play the card that hits more often.",
                a=cards(light),
                **self.names,
            )
        elif not bleed.value and hits > other_hits and self.one < HIGH_CARD and is_lowest:
            principle = _(
                "Your first hit matters more than its depth: even a scratch makes your rival "
                "bleed in every round."
            )
        elif hits > other_hits > 0 and self.other < PARRY - 1:
            principle = _(
                "{worse} would cut deeper, but only if it gets under the card.", **self.names
            )
            more = self.trade() or more
        return told(Reason(Joined([principle, self.tally()]), light, deep, bleed, theme=LOW), more)

    def tally(self) -> Text:
        c, d = (self.duel.count("loses to", move) for move in (self.good, self.bad))
        return _(
            "Of your rival's {total} unseen cards, {better} beats {a} and loses to {c}; {worse} "
            "beats {b} and loses to {d}.",
            **self.blanks("beats", c=c, d=d),
        )

    def safer(self) -> list[Text]:
        """Where no principle holds for the whole hand, the counts of these two cards still do."""
        (hits, other_hits), (wounds, other_wounds) = self.counts("beats"), self.counts("loses to")
        if hits - wounds <= other_hits - other_wounds or self.one >= PARRY:
            return []
        return told(Reason(self.tally(), theme=LOW), self.trade() or self.shield())

    def trade(self) -> Reason | None:
        (a, c), (b, d) = self.duel.averages(self.good), self.duel.averages(self.bad)
        words = _(
            "On average over those cards, {better} deals {a} damage and takes {c}, while {worse} "
            "deals {b} and takes {d}.",
            **self.names | {"a": a, "b": b, "c": c, "d": d},
        )
        return Reason(words) if a.value - c.value >= b.value - d.value + 0.5 else None

    def shield(self) -> Reason | None:
        wounds = [self.duel.worst_wound(move) for move in (self.good, self.bad)]
        a, b = (self.duel.bleed(self.seat, wound.value) for wound in wounds)
        words = _(
            "A low card also limits the wound that you can take: at worst you bleed {a} a round "
            "after {better}, but up to {b} after {worse}.",
            a=cards(a),
            b=b,
            **self.names,
        )
        return Reason(words, a, *wounds) if self.one != REFLECT and 0 < a.value < b.value else None

    def higher_card(self) -> list[Text]:
        wounds, other_wounds = self.counts("loses to")
        is_lower_good = any(REFLECT < value < self.other for value in self.peers)
        if self.other == REFLECT or is_lower_good or not self.counts("beats")[0]:
            return []
        deep, shallow = (self.duel.bleed(self.rival, value) for value in (self.one, self.other))
        if wounds == other_wounds:
            if self.duel.rounds_left(self.seat).value == 1:
                return told(how_it_ends(self), self.trade())
            words = _(
                "Count what your rival has left: {better} loses to no more cards than {worse}, "
                "and cuts deeper.",
                **self.names,
            )
            given = (self.duel.count("loses to", move) for move in (self.good, self.bad))
            return told(Reason(words, *given, theme=DEEP))
        race = self.race(-1)
        lasts = (self.duel.rounds_left(self.rival, one).value for one in (self.one, self.other))
        is_needless = self.race(1) and wounds > self.counts("beats")[0]
        if (len(set(lasts)) == 1 or is_needless) and (gift := self.gift()):
            return gift
        if deep.value == shallow.value:
            words = _(
                "When you are behind, a scratch is not enough: {better} cuts deeper than {worse}.",
                **self.names,
            )
            return told(Reason(words, self.hand, theme=DEEP), race) if race else []
        words = _(
            "Here the deeper cut is worth the risk: if it hits a number card, {better} makes your "
            "rival bleed {a} a round, and {worse} only {b}.",
            a=cards(deep),
            b=shallow,
            **self.names,
        )
        behind = [_("You are behind, so playing safe is not enough.")] if race else []
        return told(Reason(Joined([*behind, words]), deep, theme=DEEP), race)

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
