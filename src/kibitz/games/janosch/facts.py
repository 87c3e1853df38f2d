"""What a Janosch view holds besides the keys that every game has."""

from typing import TypedDict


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
