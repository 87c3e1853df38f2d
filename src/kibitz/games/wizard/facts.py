"""The types in a view of Wizard: its rules, score sheet, events and own facts."""

from typing import Any, Literal, NotRequired, Required, TypedDict, cast

from kibitz.core.data_types import ViewFacts
from kibitz.core.view import View
from kibitz.core.view import facts_of as common_facts_of

Colour = Literal["R", "Y", "G", "B"]


class WizardRules(TypedDict):
    preset: str
    players: int
    rounds: list[int]
    dealer_leads: bool
    tricks_always_score: bool
    jester_lead: Literal["next", "free"]
    even_bids: Literal["allowed", "forbidden", "canadian"]
    bidding: Literal["open", "hidden", "secret"]
    blind_one_card: bool
    even_bids_from: NotRequired[int]
    special_cards: NotRequired[list[str]]


class WizardLine(TypedDict):
    """A finished round on the score sheet."""

    points: list[int]
    scores: list[int]
    bids: list[int]
    tricks: list[int]


class WizardEvent(TypedDict, total=False):
    """Which keys an event has depends on its type."""

    n: Required[int]
    type: Required[
        Literal[
            "dealt",
            "trump_named",
            "bid",
            "bids_shown",
            "played",
            "trick_won",
            "round_over",
            "swapped",
            "passed",
            "received",
            "bid_changed",
        ]
    ]
    seat: int
    round: int
    hand_size: int
    dealer: int
    turned_up: str | None
    werewolf: int
    trump: Colour | None
    bid: int | None
    card: str | None
    bombed: bool
    giver: int
    points: list[int]
    scores: list[int]
    bids: list[int]
    tricks: list[int]


class WizardFacts(TypedDict):
    round: int
    """The round being played, from 0."""
    hand_size: int
    """How many cards each seat was dealt."""
    phase: Literal["trump", "bid", "play", "pass", "rebid"]
    """What the next move is."""
    dealer: int
    """The seat that dealt, and that names trump on a turned-up wizard."""
    leader: int
    """The seat that bids first and leads the first trick."""
    turned_up: str | None
    """None when all cards were dealt."""
    trump: Colour | None
    """None without trump, or until the dealer names it."""
    have_bid: list[int]
    """The seats that have bid."""
    bids: list[int | None]
    """By seat. None where no bid is made or shown yet."""
    tricks: list[int]
    """By seat, taken in this round."""
    hand_sizes: list[int]
    """By seat, the cards left."""
    open_hands: list[list[str]]
    """By seat, the rivals' cards that this seat sees in a blind round."""
    played: list[list[Any]]
    """`[seat, card]` for each card of this round's finished tricks, in order."""
    trick: list[list[Any]]
    """`[seat, card]` for each card of the open trick."""
    must_follow: Colour | None
    """The colour to follow in the open trick."""
    winning: int | None
    """The seat that is winning the open trick."""
    voids: list[list[Colour]]
    """By seat, the colours that it was seen not to follow, and cannot have been passed since."""
    points_now: list[int | None]
    """By seat, the points if the round ended now. None where the bid is not shown."""
    werewolf: NotRequired[int | None]
    """Only with the werewolf: the seat that was dealt it."""
    have_passed: NotRequired[list[int]]
    """Only with the juggler: the seats that have chosen their card to pass in this round."""
    passed: NotRequired[str | None]
    """Only with the juggler: the card that this seat chose."""


class ViewData(ViewFacts, WizardFacts):
    pass


def facts_of(view: View) -> ViewData:
    return cast(ViewData, common_facts_of(view))
