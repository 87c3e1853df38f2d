"""The types in a view of Janosch: its rules, score sheet, events and own facts."""

from typing import Literal, NotRequired, Required, TypedDict, cast

from kibitz.core.data_types import ViewFacts
from kibitz.core.view import View
from kibitz.core.view import facts_of as common_facts_of


class JanoschRules(TypedDict):
    preset: str
    players: int
    call_limit: int
    final_turns: bool
    asaf_on_tie: bool
    penalty: int
    take_from_set: Literal["ends", "any"]
    reshuffle: Literal["all", "keep_last"]
    starter: Literal["after_caller", "winner"]
    score_limit: int
    elimination: bool
    halving: bool
    max_turns: int
    max_rounds: int
    hand_size: NotRequired[int]
    decks: NotRequired[int]
    face_values: NotRequired[Literal["ten", "rising"]]
    rebate: NotRequired[Literal["half", "fifty"]]
    rebate_every: NotRequired[Literal[100, 50]]
    slap_down: NotRequired[bool]


class JanoschLine(TypedDict):
    """A finished round on the score sheet."""

    points: list[int | None]
    scores: list[int]
    caller: int | None
    asaf: bool
    winner: int | None
    halved: list[int]
    out: list[int]


class JanoschEvent(TypedDict, total=False):
    """Which keys an event has depends on its type."""

    n: Required[int]
    type: Required[
        Literal[
            "dealt", "discarded", "drew", "slapped", "took", "called", "reshuffled", "round_over"
        ]
    ]
    seat: int
    round: int
    card: str | None
    cards: list[str]
    hands: list[list[str]]
    points: list[int | None]
    scores: list[int]
    caller: int | None
    asaf: bool
    winner: int | None
    halved: list[int]
    out: list[int]


class JanoschFacts(TypedDict):
    hand_sizes: list[int]
    """By seat. 0 for a seat that the match goes on without."""
    shown: list[list[str]]
    """By seat, the cards taken in the open and still held. Whole hands once the match is over."""
    stock_size: int
    """How many cards are left to draw before a reshuffle."""
    offer: list[str]
    """The previous discard as spelled, or the turned-up card."""
    takeable: list[str]
    """The cards of `offer` that may be taken."""
    laid: list[str]
    """The discard just made, while its seat has yet to pick up. Otherwise empty."""
    buried: list[str]
    """The earlier discards since the last shuffle, sorted."""
    caller: int | None
    """The seat that has called in this round."""
    turns: int
    """The finished turns of this round, all seats together."""
    starter: int
    """The seat that began this round."""
    out_after: list[int]
    """By seat, after how many rounds the match went on without it. 0 for a seat in this round."""


class ViewData(ViewFacts, JanoschFacts):
    pass


def facts_of(view: View) -> ViewData:
    return cast(ViewData, common_facts_of(view))
