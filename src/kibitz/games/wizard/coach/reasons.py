"""What all of Wizard's reasons share: the themes, the spoiling of bids, and a move's result."""

from collections.abc import Iterator
from itertools import islice

from kibitz.base.text import Name, Text, _, _c
from kibitz.core.claims import Chance, Fact, Forecast, Reason
from kibitz.core.reasons import Blanks, Contrast
from kibitz.core.view import View
from kibitz.games.wizard.coach.counting import known_state
from kibitz.games.wizard.coach.outcomes import (
    JESTERS,
    MADE,
    OVER_BY,
    POINTS,
    RIVALS_POINTS,
    TRICKS,
    UNDER_BY,
    WIZARDS,
)
from kibitz.games.wizard.facts import facts_of
from kibitz.games.wizard.notation import colour_letter

COUNTING, READING, NAMING_TRUMP = "counting-tricks", "reading-bids", "naming-trump"
DUCKING, SHEDDING, WAY_OUT, SPOILING = "ducking", "shedding", "way-out", "spoiling"
IN_TIME, CHEAPLY, KEEPING = "taking-in-time", "winning-cheaply", "keeping-winners"
THEMES = {
    COUNTING: _c("lesson", "Counting your tricks"),
    READING: _c("lesson", "Reading the bids"),
    WAY_OUT: _c("lesson", "Keeping a way out"),
    DUCKING: _c("lesson", "Ducking"),
    SHEDDING: _c("lesson", "Shedding a dangerous card"),
    KEEPING: _c("lesson", "Keeping your winners"),
    IN_TIME: _c("lesson", "Taking a trick in time"),
    CHEAPLY: _c("lesson", "Winning cheaply"),
    SPOILING: _c("lesson", "Spoiling a bid"),
    NAMING_TRUMP: _c("lesson", "Naming trump"),
}
RANKED_BY_MADE = ("bid", "rebid", "pass")
"""In these phases the ranking gives the chance to make the bid in percent, so the reasons do."""


def held(card: str) -> Fact:
    return Fact("held", card, (card,))


def rivals_lose(points: Blanks) -> Text:
    return _(
        "What your rivals lose counts as much as what you score: on average each gets "
        "{a} points after {better}, and {b} after {worse}.",
        **points,
    )


class Choice(Contrast):
    own_share = 0.4
    """Where the seat's own points are less of a move's gain, the rivals' are the cause."""
    wants_fewer = False
    """Whether the worse move fails by too many tricks rather than too few."""

    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        super().__init__(view, better, worse)
        self.facts, self.state, self.hand = facts_of(view), known_state(view), view.hand
        self.trump = self.facts["trump"]
        self.trumps = self.of_colour(self.trump)
        self.wizards = [card for card in self.hand if card in WIZARDS]
        self.jesters = [card for card in self.hand if card in JESTERS]
        self.shown = Fact("shown", [card for hand in self.facts["open_hands"] for card in hand])

    def of_colour(self, colour: str | None) -> list[str]:
        return [card for card in self.hand if colour and colour_letter(card) == colour]

    def likelier(self, outcome: str, sign: int = 1) -> Blanks | None:
        blanks = super().likelier(outcome, sign)
        if blanks and outcome == MADE and self.facts["phase"] in RANKED_BY_MADE:
            return blanks | {"a": self.made(self.better), "b": self.made(self.worse)}
        return blanks

    def made(self, forecast: Forecast) -> Chance:
        return forecast.chance(MADE, in_percent=self.facts["phase"] in RANKED_BY_MADE)

    def ideas(self) -> Iterator[Reason]:
        """Those that fit, the most telling first."""
        raise NotImplementedError

    def decides(self, outcome: str, sign: int = 1) -> Blanks | None:
        """As `likelier`, unless another good move does without it too."""
        middle = sum(self.figures(outcome)) / 2
        if any(sign * (peer.chance(outcome).value - middle) < 0 for peer in self.better.peers):
            return None
        return self.likelier(outcome, sign)

    def keeps_a_choice(self) -> bool:
        """Whether the better move keeps a card that can steer a later trick."""
        return False

    def spoils_at_once(self, _rival: int, _is_over: bool) -> Text | None:
        return None

    def spoils_later(self, _is_over: bool) -> Text | None:
        """How the move bears on the rivals where the seat's number of tricks stays the same."""
        return None

    def reasons(self) -> list[Reason]:
        """An idea, and what comes of it."""
        own, rivals = self.gain(POINTS), -self.gain(RIVALS_POINTS)
        ideas = list(islice(self.ideas(), 1))
        is_own = ideas and own > self.own_share * rivals
        if own < self.own_share * (own + rivals):
            spoiling = self.spoiling(ideas, bool(is_own))
            if spoiling:
                return spoiling
        return [*ideas, *self.results()] or self.spoiling([], False)

    def results(self) -> list[Reason]:
        if blanks := self.likelier(MADE):
            words = _("You make your bid {a} with {better}, and {b} with {worse}.", **blanks)
        elif self.wants_fewer and (blanks := self.higher(TRICKS, -0.15)):
            words = _(
                "Here fewer tricks are better: you average {a} with {better}, "
                "and {b} with {worse}.",
                **blanks,
            )
        elif not self.wants_fewer and (blanks := self.higher(TRICKS, 0.15)):
            # An average beyond the bid would speak against the move.
            if 0 <= int(self.state.bids[self.seat]) < sum(self.figures(TRICKS)) / 2:
                return [Reason(rivals_lose(p))] if (p := self.higher(RIVALS_POINTS, -1)) else []
            words = _(
                "On average you take {a} tricks with {better}, and {b} with {worse}.", **blanks
            )
        else:
            return []
        return [Reason(words)]

    def moves_tricks(self, is_over: bool) -> Text | None:
        """How the move gives the rivals more tricks, or else fewer."""
        if not (blanks := self.higher(TRICKS, -0.2 if is_over else 0.2)):
            return None
        if is_over:
            return _(
                "The tricks that you avoid land with your rivals: you average {a} "
                "after {better}, and {b} after {worse}.",
                **blanks,
            )
        return _(
            "Each trick that you take is one that a rival lacks: you average {a} "
            "after {better}, and {b} after {worse}.",
            **blanks,
        )

    def spoiling(self, ideas: list[Reason], is_own: bool) -> list[Reason]:
        """The most direct way that the playouts show, and the rival whose bid suffers."""
        if not (points := self.higher(RIVALS_POINTS, -1)):
            return []
        rivals = [seat for seat in range(self.state.players) if seat != self.seat]
        rival = max(rivals, key=lambda seat: self.gain(OVER_BY[seat]) + self.gain(UNDER_BY[seat]))
        is_over = self.gain(OVER_BY[rival]) > self.gain(UNDER_BY[rival])
        blanks = self.likelier(miss := (OVER_BY if is_over else UNDER_BY)[rival])
        # A miss costs its player about 30 points and 10 for each trick bid.
        cost = (30 + 10 * max(0, self.state.bids[rival])) / len(rivals)
        if self.gain(miss) * cost < -self.gain(RIVALS_POINTS) / 4:
            blanks = None
        if not blanks:
            words = rivals_lose(points)
        elif is_over:
            words = _(
                "A rival's missed bid is your gain: {name} ends with too many tricks {a} "
                "after {better}, and {b} after {worse}.",
                name=Name(rival),
                **blanks,
            )
        else:
            words = _(
                "A rival's missed bid is your gain: {name} falls short {a} after {better}, "
                "and {b} after {worse}.",
                name=Name(rival),
                **blanks,
            )
        result = Reason(words, theme=SPOILING)
        way = blanks and self.spoils_at_once(rival, is_over)
        if way:
            return [Reason(way, theme=SPOILING), result]
        if ideas and self.keeps_a_choice():
            return [*ideas, result]
        if not (way := self.moves_tricks(is_over)):
            if is_own:
                return []
            way = self.spoils_later(is_over)
            return [Reason(way, theme=SPOILING), result] if way else [result]
        # An idea says how the tricks move only if it aims the same way.
        cause = ideas if self.wants_fewer == is_over else []
        return [*cause, Reason(way, theme=SPOILING), *([] if cause else [result])]
