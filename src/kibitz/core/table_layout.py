"""A game's table as labelled zones, counters and moves, which any screen can draw.

Keys and event types are a game's own to choose. Screens give these ones a look or a meaning:

Events
    `round_over` ends a round. It has `scores`, has `points` if rounds are deals, and may show
    `hands`; each is a list by seat. After it and after `trick_won` the page pauses on the `past`
    zone. Cards fly on `dealt`, and to the event's `seat` on `drew` and `took`.
Zones
    `trick` and `last_trick` begin with the seat that led.
    `trick` is narrow enough for seats beside it, and `laid` is drawn small. The page leaves out
    `takeable`, as it raises the cards that an action takes.
A player's zones
    `shown` and `open_hand` hold cards of the hand, so a replay with open hands leaves them out.
A player's counters
    `cards`, `score`, `tricks` and `points_now` need no label. `tricks` is shown out of `bid`,
    and `bleed` as the end of a gauge.
The table's counters
    `owed`, `wish` and `ace_round` stand out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.text import Text, _

FACE_DOWN = "??"


class Counter(NamedTuple):
    """A labelled value. With `full` it is a gauge: `value` out of that many.

    `like` is a card whose suit the value names, for screens that show its sign and colour.
    """

    key: str
    label: Text
    value: object
    full: int = 0
    like: str = ""


class Zone(NamedTuple):
    """Cards on the table. `seats` says who played each, and `best` which one is winning.

    A `past` zone shows how the last trick or round ended, and `note` may say what came of it.
    `size` counts a face-down heap, of which `cards` holds only the top.
    """

    key: str
    label: Text
    cards: Sequence[str]
    seats: Sequence[int] = ()
    best: int | None = None
    past: bool = False
    note: Text | None = None
    size: int | None = None


def stock_zone(size: int) -> Zone:
    return Zone("stock", _("Stock"), [FACE_DOWN] if size else [], size=size)


class Player(NamedTuple):
    counters: Sequence[Counter]
    zones: Sequence[Zone] = ()
    note: Text | None = None


class Action(NamedTuple):
    """A move on offer, with the cards that it takes from the hand.

    `number` is the key that picks it, where a number is natural, as for a bid. A `standing`
    action is shown whether or not it is legal, so that showing it gives nothing away.
    `target` is the card on the table that it takes, and `like` is as for a counter. `detail`
    tells it from the other actions with the same cards, and `hint` says what it does.
    Actions with the same cards and the same label come to the same, so screens offer the first.
    """

    move: str
    label: Text
    cards: Sequence[str] = ()
    number: int | None = None
    standing: bool = False
    target: str = ""
    like: str = ""
    detail: Text | None = None
    hint: Text | None = None
    partners: Sequence[str] = ()
    """The move promises one of these cards next. Screens let one pick them together."""
    follows: bool = False
    """The move keeps such a promise."""


class TableLayout(NamedTuple):
    """With `combines`, a move may take several cards from the hand."""

    heading: Text
    counters: Sequence[Counter]
    zones: Sequence[Zone]
    players: Sequence[Player]
    prompt: Text
    actions: Sequence[Action]
    hand_note: Text | None = None
    combines: bool = False

    def offers(self) -> list[Action]:
        """The actions without those that come to the same as an earlier one."""
        firsts: dict[object, Action] = {}
        for action in self.actions:
            key = (*action.cards, str(action.label)) if action.cards else action.move
            firsts.setdefault(key, action)
        return list(firsts.values())

    def target_zone(self, action: Action) -> str | None:
        """The key of the first zone that holds the action's target and names no seats."""
        if action.target:
            for zone in self.zones:
                if action.target in zone.cards and not zone.seats:
                    return zone.key
        return None


class Face(NamedTuple):
    """How to draw a card. `ink` is a colour's plain English name.

    `emblem` names a picture for the suit and `figure` one for the rank, where screens have them.
    """

    rank: str
    symbol: str
    ink: str
    name: str
    emblem: str = ""
    figure: str = ""


class Section(NamedTuple):
    """A part of a game's rules. Its sentences that do not apply are None."""

    title: Text
    sentences: Sequence[Text | None]
