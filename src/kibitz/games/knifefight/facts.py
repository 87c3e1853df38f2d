"""The types in a view of Knife Fight: its rules, score sheet, events and own facts."""

from typing import Literal, Required, TypedDict, cast

from kibitz.core.data_types import ViewFacts
from kibitz.core.view import View
from kibitz.core.view import facts_of as common_facts_of


class KnifeFightRules(TypedDict):
    preset: str
    players: int
    suits: int
    bleed_divisor: int


class KnifeFightLine(TypedDict):
    """A finished round on the score sheet."""

    points: list[int]
    scores: list[int]
    damage: list[int]
    cards: list[str]


class KnifeFightEvent(TypedDict, total=False):
    """Which keys an event has depends on its type."""

    n: Required[int]
    type: Required[
        Literal[
            "played",
            "revealed",
            "wounded",
            "reflected",
            "parried",
            "feinted",
            "tied",
            "swapped",
            "drew",
            "bled",
            "round_over",
        ]
    ]
    seat: int
    card: str
    count: int
    points: list[int]
    scores: list[int]
    damage: int | list[int]
    cards: list[str]


class KnifeFightFacts(TypedDict):
    """Every list but the last three has an entry for each seat."""

    phase: Literal["play", "feint", "swap"]
    """What the seats to move choose: a first card, a card after a king, or a wound to discard."""
    hand_sizes: list[int]
    face_down: list[bool]
    """Whether the seat has played a card that is not yet revealed."""
    own_face_down: str | None
    """That card, for the seat that played it."""
    face_up: list[str | None]
    """The revealed card that waits for a feint or a swap."""
    wounds: list[list[str]]
    """The damage pile, lowest first."""
    damage: list[int]
    """The damage pile's sum."""
    bleed: list[int]
    """How many cards that damage costs at the end of a round."""
    gone: list[list[str]]
    """The cards of the seat's own deck that were revealed or bled, those in damage piles too."""
    scores: list[int]
    """How many cards the deck holds."""
    to_move: list[int]
    winners: list[int]
    sheet: list[KnifeFightLine]
    """For each round, by seat: `points` (the deck's change), `scores`, `damage` and `cards`."""


class ViewData(ViewFacts, KnifeFightFacts):
    pass


def facts_of(view: View) -> ViewData:
    return cast(ViewData, common_facts_of(view))
