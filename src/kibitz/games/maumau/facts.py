"""The types in a view of Mau-Mau: its rules, score sheet, events and own facts."""

from typing import Literal, NotRequired, Required, TypedDict, cast

from kibitz.core.data_types import ViewFacts
from kibitz.core.view import View
from kibitz.core.view import facts_of as common_facts_of

Suit = Literal["C", "S", "H", "D"]
Phase = Literal["normal", "wishing", "just_drew", "facing_penalty", "took_penalty", "facing_skip"]


class MauMauRules(TypedDict):
    preset: str
    players: int
    deck_size: Literal[32, 52]
    hand_size: int
    players_per_deck: int
    decks: int
    draw_rank: str
    stack_penalty: bool
    play_after_penalty: bool
    final_penalty: bool
    skip_rank: str
    answer_skip: bool
    wild_rank: str
    wild_on_wild: bool
    first_wish: bool
    direction_change: bool
    ace_round: Literal["none", "A", "K", "Q"]
    free_draw: bool
    play_drawn: bool
    early_reshuffle: bool
    mau_penalty: int
    play_to_end: bool
    card_points: bool
    wild_doubles: bool
    points_limit: int
    move_limit: int
    penalty_cards: NotRequired[int]
    king_penalty: NotRequired[int]
    red_seven_returns: NotRequired[bool]
    several_cards: NotRequired[bool]
    again_rank: NotRequired[str]
    last_card_ban: NotRequired[str]
    draw_until_fit: NotRequired[bool]
    reverse_rank: NotRequired[str]
    reverse_skips: NotRequired[bool]
    plain_upcard: NotRequired[bool]


class MauMauLine(TypedDict):
    """A finished round on the score sheet."""

    points: list[int]
    scores: list[int]
    out: list[int]
    doubled: bool


class MauMauEvent(TypedDict, total=False):
    """Which keys an event has depends on its type."""

    n: Required[int]
    type: Required[
        Literal[
            "dealt",
            "played",
            "wished",
            "drew",
            "reshuffled",
            "passed",
            "skipped",
            "reversed",
            "called_mau",
            "forgot_mau",
            "ace_round_opened",
            "ace_round_closed",
            "moves_again",
            "waits",
            "returned",
            "went_out",
            "round_over",
        ]
    ]
    seat: int
    round: int
    card: str
    cards: list[str]
    count: int
    wish: Suit | None
    ends_round: bool
    hands: list[list[str]]
    points: list[int]
    scores: list[int]
    out: list[int]
    doubled: bool


class MauMauFacts(TypedDict):
    turn: int
    """The seat that is to move, or that moved last once the match is over."""
    phase: Phase
    """What that seat faces. `wishing` is the choice of a suit for a turned-up wild card."""
    direction: Literal[1, -1]
    """1 while play goes up the seats."""
    pile: list[str]
    """The cards played since the last shuffle. The top one is last."""
    wish: Suit | None
    """The suit that was wished with the top card."""
    owed: int
    """How many cards the seat to move draws unless it passes the penalty on."""
    drawn: str | None
    """The card that may still be played, shown only to the seat that just drew it."""
    called_mau: bool
    """Whether the seat to move has called mau, and so must play a card."""
    ace_round_opener: int | None
    """The seat whose ace round is open."""
    hand_sizes: list[int]
    """By seat, the cards held."""
    stock_size: int
    """How many cards lie face down to be drawn."""
    out: list[int]
    """The seats that have no cards left, in the order in which they went out."""
    moves_made: int
    """The moves of this round, which `move_limit` bounds."""
    suit_room: list[list[int]]
    """By seat and suit (C, S, H, D), how many such cards it can have got since it last failed
    to follow that suit. A hint only: under `free_draw` a seat may draw though it could play."""
    promised: NotRequired[bool]
    """With `several_cards`: whether the seat to move must play another card of the top rank."""
    waiting: NotRequired[list[int]]
    """With the red seven: the seats in `out` that it can still bring back."""
    waiting_on_wild: NotRequired[list[int]]
    """With the red seven: the waiting seats whose last card was wild, for `wild_doubles`."""
    red_seven_played: NotRequired[bool]
    """With the red seven: whether it is among the cards played so far in this turn."""


class ViewData(ViewFacts, MauMauFacts):
    pass


def facts_of(view: View) -> ViewData:
    return cast(ViewData, common_facts_of(view))
