"""A game's table as labelled zones, counters and moves, which any screen can draw."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.core.text import Text

FACE_DOWN = "??"


class Counter(NamedTuple):
    """A labelled value. With `full` it is a gauge: `value` out of that many."""

    key: str
    label: Text
    value: object
    full: int = 0


class Zone(NamedTuple):
    """Cards on the table. `seats` says who played each, and `best` which one is winning."""

    key: str
    label: Text
    cards: Sequence[str]
    seats: Sequence[int] = ()
    best: int | None = None


class Player(NamedTuple):
    counters: Sequence[Counter]
    zones: Sequence[Zone] = ()
    note: Text | None = None


class Action(NamedTuple):
    """A move on offer, with the cards that it takes from the hand.

    `number` is the key that picks it, where a number is natural, as for a bid. A `standing`
    action is shown whether or not it is legal, so that showing it gives nothing away.
    """

    move: str
    label: Text
    cards: Sequence[str] = ()
    number: int | None = None
    standing: bool = False


class Table(NamedTuple):
    heading: Text
    counters: Sequence[Counter]
    zones: Sequence[Zone]
    players: Sequence[Player]
    prompt: Text
    actions: Sequence[Action]
    hand_note: Text | None = None


class Face(NamedTuple):
    """How to draw a card. `ink` is a colour's plain English name."""

    rank: str
    symbol: str
    ink: str
    name: str


class Section(NamedTuple):
    """A part of a game's rules. Its sentences that do not apply are None."""

    title: Text
    sentences: Sequence[Text | None]
