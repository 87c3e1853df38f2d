"""The types of the plain data in every game's views and records."""

from typing import Any, NotRequired, TypedDict

from kibitz.core.log import Event


class ViewFacts(TypedDict):
    """A game's `facts.py` adds its own keys."""

    seat: int | None
    hand: list[str]
    legal: list[str]
    to_move: list[int]
    over: bool
    scores: list[int]
    winners: list[int]
    sheet: list[Any]
    events: list[Event]
    stop_after: NotRequired[int]
    extras: NotRequired[dict[str, Any]]


class Notes(TypedDict, total=False):
    """A record's keys that the rules do not need. docs/formats.md explains them.

    Loading does not check those of type `object`: a record may hold any JSON there.
    """

    names: list[str]
    seats: list[str]
    assisted: list[int]
    stop_after: int
    id: object
    started: object
    ended: object
    mods: object
    series: object
    random_names: object
    all_rules_network: object
    stand_ins: object
    coached: object
    origin: object
    copied_moves: object
    fault: object
