"""What the games' reasons share: comparing two forecasts, and putting figures into words."""

from collections.abc import Sequence
from itertools import islice

from kibitz.base.text import Joined, Text, Voice, _, _c, _n
from kibitz.core.coaching import Forecast, how_often, percent
from kibitz.core.view import View

MOST_REASONS = 3
LONGEST_LIST = 13
Blanks = dict[str, object]


class Sentence(Text):
    """Begins with a capital, as a move's name does not. A player's name stays as it is."""

    def __init__(self, text: object) -> None:
        self.text = text

    def say(self, voice: Voice) -> str:
        said = voice(self.text)
        named = said.startswith(tuple(name + end for name in voice.names for end in " ,"))
        return said if named else said[:1].upper() + said[1:]


def told(*facts: Text | None) -> list[Text]:
    """The first few facts that apply."""
    return [Sentence(fact) for fact in islice(filter(None, facts), MOST_REASONS)]


def decimal(value: float, sign: str = "", places: int = 1) -> Text:
    whole, tenths = f"{value:{sign}.{places}f}".split(".")
    return _c("decimal number", "{whole}.{tenths}", whole=whole, tenths=tenths)


def two_chances(one: float, other: float) -> Blanks:
    """As `a` and `b`: in tenths where those tell them apart well, else in percent."""
    if abs(one - other) >= 0.15:
        return {"a": how_often(one), "b": how_often(other)}
    a, b = (_("{percent} of the time", percent=percent(chance)) for chance in (one, other))
    return {"a": a, "b": b}


class Contrast:
    """Two moves side by side. In a sentence, `a` is the better one's figure and `b` the other's."""

    def __init__(self, view: View, better: Forecast, worse: Forecast) -> None:
        assert view.seat is not None
        self.view, self.seat, self.better, self.worse = view, view.seat, better, worse
        name = view.game.coaching().name
        self.names: Blanks = {"better": name(view, better.move), "worse": name(view, worse.move)}

    def figures(self, outcome: str) -> tuple[float, float]:
        return self.better.outcomes.get(outcome, 0.0), self.worse.outcomes.get(outcome, 0.0)

    def gain(self, outcome: str) -> float:
        one, other = self.figures(outcome)
        return one - other

    def likelier(self, outcome: str, sign: int = 1) -> Blanks | None:
        """A sentence's blanks if the better move makes this likelier, or with -1 rarer."""
        one, other = self.figures(outcome)
        # The moves share most deals, so this is well above the error of their difference.
        variance = one * (1 - one) / self.better.deals + other * (1 - other) / self.worse.deals
        if sign * (one - other) < max(0.03, variance**0.5):
            return None
        return self.names | two_chances(one, other)

    def higher(self, outcome: str, by: float) -> Blanks | None:
        """A sentence's blanks if the better move raises a mean by so much, or below 0 lowers it."""
        one, other = self.figures(outcome)
        if (one - other) / by < 1:
            return None
        return self.names | {"a": decimal(one), "b": decimal(other)}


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
