"""What the games' reasons share: comparing two forecasts, and putting figures into words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from kibitz.base.text import Joined, Text, _, _n
from kibitz.core.claims import Chance, Forecast, MoveName, Reason, Sentence
from kibitz.core.view import View

MOST_REASONS = 3
LONGEST_LIST = 13
ERRORS_FOR_A_DIFFERENCE = 1.5
"""Of separate samples. The moves share their deals, so the real error is well below that."""
Blanks = dict[str, object]


def told(*facts: Text | None) -> list[Text]:
    """The first few facts that apply."""
    return [
        fact if isinstance(fact, Reason) else Sentence(fact)
        for fact in islice(filter(None, facts), MOST_REASONS)
    ]


def side_by_side(one: Chance, other: Chance) -> Blanks:
    """As `a` and `b`: in tenths where those tell them apart well, else in percent."""
    close = abs(one.value - other.value) < 0.15
    return {"a": replace(one, in_percent=close), "b": replace(other, in_percent=close)}


class Contrast:
    """Two moves side by side. In a sentence, `a` is the better one's figure and `b` the other's."""

    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        assert view.seat is not None
        self.view, self.seat, self.better, self.worse = view, view.seat, better, worse
        name = view.game.coaching().name
        self.names: Blanks = {
            "better": MoveName(name(view, better.move)),
            "worse": MoveName(name(view, worse.move)),
        }

    def figures(self, outcome: str) -> tuple[float, float]:
        return self.better.outcomes.get(outcome, 0.0), self.worse.outcomes.get(outcome, 0.0)

    def gain(self, outcome: str) -> float:
        one, other = self.figures(outcome)
        return one - other

    def likelier(self, outcome: str, sign: int = 1) -> Blanks | None:
        """A sentence's blanks if the better move makes this likelier, or with -1 rarer."""
        one, other = self.figures(outcome)
        variance = one * (1 - one) / self.better.deals + other * (1 - other) / self.worse.deals
        if sign * (one - other) < max(0.03, ERRORS_FOR_A_DIFFERENCE * variance**0.5):
            return None
        return self.names | side_by_side(self.better.chance(outcome), self.worse.chance(outcome))

    def higher(self, outcome: str, by: float) -> Blanks | None:
        """A sentence's blanks if the better move raises a mean by so much, or below 0 lowers it."""
        one, other = self.figures(outcome)
        if (one - other) / by < 1:
            return None
        return self.names | {"a": self.better.mean(outcome), "b": self.worse.mean(outcome)}


def gone_or_unseen(kind: Text, gone: Sequence[str], unseen: Sequence[str]) -> Text | None:
    """A line on one kind of cards: whichever list is shorter."""
    if not gone:
        return None
    if not unseen:
        return Sentence(_("{kind}: none unseen", kind=kind))
    if min(len(gone), len(unseen)) > LONGEST_LIST:
        return Sentence(
            _n("{kind}: {n} card unseen", "{kind}: {n} cards unseen", len(unseen), kind=kind)
        )
    if len(gone) < len(unseen):
        return Sentence(_("{kind}, gone: {cards}", kind=kind, cards=Joined(gone)))
    return Sentence(_("{kind}, still unseen: {cards}", kind=kind, cards=Joined(unseen)))
