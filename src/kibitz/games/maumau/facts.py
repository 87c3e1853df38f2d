"""What a Mau-Mau view holds besides the keys that every game has."""

from typing import Literal, TypedDict

Suit = Literal["C", "S", "H", "D"]
Phase = Literal["normal", "wishing", "just_drew", "facing_penalty", "took_penalty", "facing_skip"]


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
