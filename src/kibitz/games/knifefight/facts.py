"""What a view of Knife Fight holds besides the keys that every game has."""

from typing import Any, Literal, TypedDict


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
    sheet: list[dict[str, Any]]
    """For each round, by seat: `points` (the deck's change), `scores`, `damage` and `cards`."""
