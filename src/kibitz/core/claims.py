"""What the coach asserts, as data that a test can check. Words come last, and hold the claims.

A claim stands in a sentence as a blank, where it says its own figure. An *outcome* is one of the
figures that `Coaching.outcomes` takes from a playout.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.base.text import Joined, Message, Text, Voice, _, _c, _n
from kibitz.core.prose import ByScreen


def decimal(value: float, sign: str = "", places: int = 1) -> Text:
    whole, tenths = f"{value:{sign}.{places}f}".split(".")
    return _c("decimal number", "{whole}.{tenths}", whole=whole, tenths=tenths)


def percent(chance: float) -> str:
    return f"{100 * chance:.0f}%"


class Claim(Text):
    pass


@dataclass(frozen=True)
class Fact(Claim):
    """What the view proves: a count, some cards, or a yes or no. It holds in every deal that fits.

    `about` says of which move, card or seat. The tests reckon each `kind` in their own way.
    """

    kind: str
    value: object
    about: tuple[object, ...] = ()

    def say(self, voice: Voice) -> str:
        return voice(self.value)


@dataclass(frozen=True)
class Certain(Claim):
    """After the move the outcome has this value, however the cards lie and whatever is played."""

    move: str
    outcome: str
    value: float = 1

    def say(self, voice: Voice) -> str:
        return voice(_("for certain"))


@dataclass(frozen=True)
class Mean(Claim):
    """An outcome's mean over so many playouts of the move."""

    move: str
    outcome: str
    value: float
    deals: int

    def say(self, voice: Voice) -> str:
        return voice(decimal(self.value))


@dataclass(frozen=True)
class Chance(Mean):
    """Of an outcome that is 0 or 1. No sample shows always or never, so it says neither."""

    in_percent: bool = False

    def say(self, voice: Voice) -> str:
        least = 0.005 if self.in_percent else 0.05
        if not least <= self.value < 1 - least:
            return voice(_("hardly ever") if self.value < least else _("nearly always"))
        if self.in_percent:
            return voice(_("{number}% of the time", number=round(100 * self.value)))
        tenths = max(1, min(9, round(10 * self.value)))
        return voice(_n("{n} time in 10", "{n} times in 10", tenths))


class Forecast(NamedTuple):
    """The means of a move's playouts. They are estimates: only the view can prove a thing."""

    move: str
    win_chance: float
    lead: float
    """What the round adds to own points less the rivals' mean. Higher is better in every game."""
    outcomes: Mapping[str, float]
    deals: int
    peers: Sequence["Forecast"] = ()
    """Of the best move: others that proved good. An idea that they lack is not what matters."""

    def chance(self, outcome: str, in_percent: bool = False) -> Chance:
        return Chance(self.move, outcome, self.outcomes.get(outcome, 0.0), self.deals, in_percent)

    def mean(self, outcome: str) -> Mean:
        return Mean(self.move, outcome, self.outcomes.get(outcome, 0.0), self.deals)


class Sentence(Text):
    """Begins with a capital, as a move's name does not. A player's name stays as it is."""

    def __init__(self, text: object) -> None:
        self.text = text

    def say(self, voice: Voice) -> str:
        said = voice(self.text)
        named = said.startswith(tuple(name + end for name in voice.names for end in " ,"))
        return said if named else said[:1].upper() + said[1:]


class Reason(Sentence):
    """`given` are the claims that the words imply without showing them.

    `theme` is the key of the lesson that teaches the idea.
    """

    def __init__(self, words: Text, *given: Claim, theme: str | None = None) -> None:
        super().__init__(words)
        self.given = given
        self.theme = theme


@dataclass(frozen=True)
class MoveName(Text):
    words: Text

    def say(self, voice: Voice) -> str:
        return voice(self.words)


def blanks_in(text: object) -> Iterator[object]:
    """The claims, the moves' names and the plain values from which a text is put together."""
    parts: object
    match text:
        case Reason():
            parts = (text.text, *text.given)
        case Sentence():
            parts = (text.text,)
        case Message():
            parts = tuple(text.values.values())
        case Joined():
            parts = text.parts
        case ByScreen():
            parts = (text.typed, text.drawn)
        case _:
            parts = text
    if isinstance(parts, list | tuple):
        for part in parts:
            yield from blanks_in(part)
    else:
        yield text
