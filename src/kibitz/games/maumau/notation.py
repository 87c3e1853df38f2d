"""Mau-Mau's numbering of moves, and the phases of a turn."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.cards import CARDS, RANKS, SUITS, of_rank
from kibitz.core.state import Rules

SUITED_CARDS: Final = CARDS[:52]

# A card played bare has its own number.
FIRST_WISH: Final = 52
FIRST_ROUND: Final = 260
DRAW: Final = 312
PASS: Final = 313
MAU: Final = 314
FIRST_MORE: Final = 315
MOVES: Final = [
    *SUITED_CARDS,
    *[f"{card}:{suit}" for card in SUITED_CARDS for suit in SUITS],
    *[f"{card}:round" for card in SUITED_CARDS],
    "draw",
    "pass",
    "mau",
    *[f"{card}:more" for card in SUITED_CARDS],
]

NORMAL: Final = 0
WISHING: Final = 1
JUST_DREW: Final = 2
FACING_PENALTY: Final = 3
TOOK_PENALTY: Final = 4
FACING_SKIP: Final = 5
PHASES: Final = ["normal", "wishing", "just_drew", "facing_penalty", "took_penalty", "facing_skip"]

POINTS: Final = [11, 1, 1, 1, 1, 1, 1, 2, 3, 4, 20, 5, 6]
"""What each rank counts under `card_points`, from the ace to the king."""
SHORT_RANKS: Final = ["7", "8", "9", "10", "J", "Q", "K", "A"]
LONG_RANKS: Final = ["2", "3", "4", "5", "6", *SHORT_RANKS]


def wish_move(card: i64, suit: i64) -> i64:
    return FIRST_WISH + 4 * card + suit


def plays_card(move: i64) -> bool:
    return move < DRAW or move >= FIRST_MORE


def card_of(move: i64) -> i64:
    """The card of a move that plays one."""
    if move < FIRST_WISH:
        return move
    if move >= FIRST_MORE:
        return move - FIRST_MORE
    return (move - FIRST_WISH) >> 2 if move < FIRST_ROUND else move - FIRST_ROUND


def ranks_in_pack(rules: Rules) -> list[str]:
    return SHORT_RANKS if rules["deck_size"] == 32 else LONG_RANKS


def packs_in_play(rules: Rules) -> int:
    packs: int = rules["decks"] or -(-rules["players"] // rules["players_per_deck"])
    return packs


def red_seven_in(rules: Rules) -> str | None:
    """The card that brings a seat back, if the rules have one."""
    rank: str = rules["draw_rank"]
    return rank + "H" if rules["red_seven_returns"] and rank != "none" else None


def cards_ranked(rank: str) -> i64:
    """The four cards of a rank, or no card for "none"."""
    return 0 if rank == "none" else of_rank(RANKS.index(rank))
