"""Why one Knife Fight move is better than another, by exact counts of the rival's cards."""

from collections.abc import Callable

from kibitz.base.text import Text, _, _n
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS
from kibitz.core.claims import decimal
from kibitz.core.coaching import Forecast
from kibitz.core.reasons import Blanks, Contrast, told
from kibitz.core.view import View
from kibitz.games.knifefight.coach.counting import Clash, Duel
from kibitz.games.knifefight.notation import DRESSING, FEINT, PARRY, REFLECT, SWAP, value_of
from kibitz.games.knifefight.position import PLAYING

# A playout's outcomes.
DAMAGE, RIVALS_DAMAGE = "damage", "rival's damage"


def effect(clash: Clash) -> Text:
    """What a move does against a known card, to follow the move's name."""
    if clash.won or clash.lost:
        return _("wins the fight") if clash.won else _("loses the fight")
    if clash.drawn:
        return _("ends the fight in a draw")
    if clash.dealt > 0:
        return _("deals {damage} damage", damage=clash.dealt)
    if clash.dealt < 0:
        return _("lets your rival heal {damage} damage", damage=-clash.dealt)
    if clash.taken > 0:
        return _("costs you {damage} damage", damage=clash.taken)
    if clash.taken < 0:
        return _("heals {damage} damage", damage=-clash.taken)
    return _("changes nobody's damage")


class Choice(Contrast):
    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.duel = Duel(view)
        self.moves = [view.game.move_numbers[one.move] for one in (better, worse)]
        self.good, self.bad = (self.duel.clashes(move) for move in self.moves)

    def reasons(self) -> list[Text]:
        if len({value_of(move % SWAP) for move in self.moves}) == 1:
            return told(_("Suits never matter, so {better} and {worse} do the same.", **self.names))
        if self.duel.shown != NONE:
            return self.against_known_card()
        safer, sharper = self.safer(), self.sharper()
        # The one that does more for the damage comes first.
        now = [safer, sharper]
        if self.lead(lambda clash: clash.dealt) > self.lead(lambda clash: -clash.taken):
            now.reverse()
        facts = [self.ending(), self.feint(), self.healing(), *now]
        if any(facts):
            return told(
                *facts, self.race(safer, sharper), self.kept(), None if any(now) else self.spared()
            )
        return told(self.kept(), self.feint_cost(), self.shedding(), self.result())

    def against_known_card(self) -> list[Text]:
        good, bad = self.good[0], self.bad[0]
        blanks = self.names | {"a": effect(good), "b": effect(bad), "card": CARDS[self.duel.shown]}
        if str(blanks["a"]) == str(blanks["b"]):
            clash = _("Against {card}, either move {a}.", **blanks)
        else:
            clash = _("Against {card}, {better} {a}, and {worse} {b}.", **blanks)
        if good.won or bad.lost:
            return told(clash)
        bleeding = None
        if good.bleed < bad.bleed:
            bleeding = _(
                "Then you bleed {a} a round instead of {b}.", a=_cards(good.bleed), b=bad.bleed
            )
        elif good.rivals_bleed > bad.rivals_bleed:
            bleeding = _(
                "Then your rival bleeds {a} a round instead of {b}.",
                a=_cards(good.rivals_bleed),
                b=bad.rivals_bleed,
            )
        if bleeding or self.moves[0] >= SWAP:
            return told(clash, bleeding)
        return told(clash, self.feint_cost() or self.kept() or self.shedding() or self.result())

    def lead(self, figure: Callable[[Clash], int]) -> int:
        return sum(map(figure, self.good)) - sum(map(figure, self.bad))

    def counts(self, holds: Callable[[Clash], bool]) -> Blanks:
        a, b = (sum(map(holds, clashes)) for clashes in (self.good, self.bad))
        return self.names | {"a": a, "b": b, "total": len(self.good)}

    def ending(self) -> Text | None:
        if self.lead(lambda clash: clash.won) > 0:
            return _(
                "{better} wins at once against {a} of your rival's {total} cards, "
                "and {worse} against {b}.",
                **self.counts(lambda clash: clash.won),
            )
        if self.lead(lambda clash: clash.lost) < 0:
            return _(
                "{worse} loses at once against {b} of your rival's {total} cards, "
                "and {better} against {a}.",
                **self.counts(lambda clash: clash.lost),
            )
        if self.lead(lambda clash: clash.drawn) > 0 and not self.lead(lambda clash: clash.won):
            return _(
                "{better} forces a draw against {a} of your rival's {total} cards, "
                "and {worse} against {b}.",
                **self.counts(lambda clash: clash.drawn),
            )
        return None

    def feint(self) -> Text | None:
        if _feints(self.good) and not _feints(self.bad):
            return _(
                "{better} shows you your rival's card before you choose your answer.", **self.names
            )
        return None

    def feint_cost(self) -> Text | None:
        if _feints(self.bad) and not _feints(self.good):
            deck = self.duel.state.scores[self.seat]
            return _("The feint costs an extra card, and your deck has {deck} left.", deck=deck)
        return None

    def spared(self) -> Text | None:
        """How often a feint leaves the other card in hand."""
        count = sum(clash.answer not in (NONE, self.moves[1]) for clash in self.good)
        if not count or _feints(self.bad):
            return None
        return _(
            "Against {count} of the {total} cards you then answer with another card, "
            "and keep {worse}.",
            count=count,
            total=len(self.good),
            **self.names,
        )

    def healing(self) -> Text | None:
        if self.lead(lambda clash: clash.taken < 0) <= 0 or self.lead(lambda c: c.taken) >= 0:
            return None
        return _(
            "{better} heals up to {most} damage against {a} of your rival's {total} cards.",
            most=-min(clash.taken for clash in self.good),
            **self.counts(lambda clash: clash.taken < 0),
        )

    def safer(self) -> Text | None:
        saved = self.lead(lambda clash: -clash.taken) / len(self.good)
        if saved <= 0:
            return None
        if self.lead(lambda clash: clash.taken > 0) >= 0:
            milder = _(
                "Against your rival's {total} cards, {better} leaves you {saved} less damage "
                "on average than {worse}.",
                total=len(self.good),
                saved=decimal(saved),
                **self.names,
            )
            return milder if saved >= 0.3 else None
        return _(
            "Of your rival's {total} cards, {a} can wound you after {better}, "
            "and {b} after {worse}, for up to {most} damage.",
            most=max(clash.taken for clash in self.bad),
            **self.counts(lambda clash: clash.taken > 0),
        )

    def sharper(self) -> Text | None:
        blanks = self.counts(lambda clash: clash.dealt > 0)
        if self.lead(lambda clash: clash.dealt > 0) > 0:
            return _(
                "{better} wounds against {a} of your rival's {total} cards, "
                "and {worse} against {b}.",
                **blanks,
            )
        one, other = (_usual_bleed(clashes) for clashes in (self.good, self.bad))
        if one <= other or not other or self.lead(lambda clash: clash.rivals_bleed) <= 0:
            return None
        return _(
            "{better} wounds against {a} of your rival's {total} cards and {worse} against {b}, "
            "but a hit makes your rival bleed {deep} a round instead of {shallow}.",
            deep=_cards(one),
            shallow=other,
            **blanks,
        )

    def race(self, safer: Text | None, sharper: Text | None) -> Text | None:
        """Safety suits whoever lasts longer, and an attack the other."""
        duel = self.duel
        own, rivals = duel.rounds_left(duel.seat), duel.rounds_left(duel.rival)
        suits = (safer and not sharper and own > rivals) or (sharper and own < rivals)
        if duel.state.phase != PLAYING or not suits:
            return None
        return _n(
            "At this rate of bleeding your deck lasts {n} round, and your rival's {rivals}.",
            "At this rate of bleeding your deck lasts {n} rounds, and your rival's {rivals}.",
            own,
            rivals=rivals,
        )

    def kept(self) -> Text | None:
        other = value_of(self.moves[1])
        blanks = self.names | {"card": CARDS[self.moves[1]]}
        if _feints(self.good) or self.duel.rounds_left(self.seat) < 2:
            return None
        if other == REFLECT:
            return _("{better} keeps the joker, to turn a later card against your rival.", **blanks)
        if other == PARRY:
            return _("{better} keeps {card}, to parry in a later round.", **blanks)
        if other == DRESSING and self.lead(lambda clash: clash.taken < 0) >= 0:
            return _("{better} keeps {card}, to dress a later wound.", **blanks)
        if other == FEINT:
            return _("{better} keeps {card}, to feint in a later round.", **blanks)
        return None

    def shedding(self) -> Text | None:
        """Where the kept card is a number card, and the lower one."""
        one, other = map(value_of, self.moves)
        if (
            not REFLECT < other < one
            or other >= PARRY
            or one in (PARRY, FEINT)
            or self.duel.rounds_left(self.seat) < 2
        ):
            return None
        return _(
            "{better} keeps {worse}, which fewer cards can wound, for a later round.", **self.names
        )

    def result(self) -> Text | None:
        if blanks := self.higher(RIVALS_DAMAGE, 0.3):
            return _(
                "On average your rival ends with {a} damage after {better}, and {b} after {worse}.",
                **blanks,
            )
        if blanks := self.higher(DAMAGE, -0.3):
            return _(
                "On average you end with {a} damage after {better}, and {b} after {worse}.",
                **blanks,
            )
        return None


def _cards(number: int) -> Text:
    return _n("{n} card", "{n} cards", number)


def _feints(clashes: list[Clash]) -> bool:
    return any(clash.answer != NONE for clash in clashes)


def _usual_bleed(clashes: list[Clash]) -> int:
    """The rival's bleeding after a hit: the middle one, or 0 if the card never hits."""
    bleeds = sorted(clash.rivals_bleed for clash in clashes if clash.dealt > 0)
    return bleeds[len(bleeds) // 2] if bleeds else 0
