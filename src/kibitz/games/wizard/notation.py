"""Wizard's cards and moves as numbers. A number card is 13 times its colour, plus 0 to 12."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

COLOURS: Final = ["R", "Y", "G", "B"]
NUMBER_CARDS: Final = [f"{colour}{number}" for colour in COLOURS for number in range(1, 14)]
ORDINARY_CARDS: Final = [*NUMBER_CARDS, "Z", "N"]
CARDS: Final = [*ORDINARY_CARDS, "DR", "FA", "BO", "SH", "JU", "CL", "WE"]
NUMBER_OF: Final = {name: number for number, name in enumerate(CARDS)}

WIZARD: Final = 52
JESTER: Final = 53
DRAGON: Final = 54
FAIRY: Final = 55
BOMB: Final = 56
SHAPESHIFTER: Final = 57
JUGGLER: Final = 58
CLOUD: Final = 59
WEREWOLF: Final = 60
SPECIAL_CARDS: Final[dict[str, int]] = {
    "dragon": DRAGON,
    "fairy": FAIRY,
    "bomb": BOMB,
    "shapeshifter": SHAPESHIFTER,
    "juggler": JUGGLER,
    "cloud": CLOUD,
    "werewolf": WEREWOLF,
}
DECK_SIZE: Final = 60
"""Without special cards."""
MOST_TRICKS: Final = 20

NO_COLOUR: Final[i64] = 4
"""What `colour_of` gives for any but a number card; also the trump when there is none."""

WIZARDS: Final = 0b1010101 << WIZARD
JESTERS: Final = 0b1010101 << JESTER

FIRST_TRUMP: Final = 54
FIRST_BID: Final = 58
FIRST_SPECIAL_PLAY: Final = 79
NO_TRUMP: Final = 92
FIRST_GIFT: Final = 93
DECLARED_CARDS: Final = ["SH:Z", "SH:N"] + [
    f"{card}:{colour}" for card in ["JU", "CL"] for colour in COLOURS
]
MOVES: Final = [
    *ORDINARY_CARDS,
    *[f"trump:{colour}" for colour in COLOURS],
    *[f"bid:{tricks}" for tricks in range(MOST_TRICKS + 1)],
    "DR",
    "FA",
    "BO",
    *DECLARED_CARDS,
    "trump:none",
    *[f"give:{card}" for card in CARDS],
]
MOVE_NUMBER_OF: Final = {name: number for number, name in enumerate(MOVES)}
CARD_OF: Final = vec[i64]([NUMBER_OF.get(move.partition(":")[0], -1) for move in MOVES])
"""By move, the card that it plays, or -1."""

TRUMPING: Final = 0
BIDDING: Final = 1
PLAYING: Final = 2
PASSING: Final = 3
REBIDDING: Final = 4
PHASES: Final = ["trump", "bid", "play", "pass", "rebid"]


def card_of(play: str) -> str:
    """A played card without what it was declared as."""
    return play.partition(":")[0]


def colour_letter(card: str) -> str | None:
    """None for all but a number card."""
    return card[0] if card[1:].isdigit() else None


def special_cards_in(names: list[str]) -> list[str]:
    """The cards that the option `special_cards` adds."""
    return [CARDS[SPECIAL_CARDS[name]] for name in names]


def moves_with(names: list[str]) -> list[str]:
    """The moves that can occur with these special cards."""
    cards = special_cards_in(names)
    moves = MOVES[:FIRST_SPECIAL_PLAY]
    moves += [play for play in MOVES[FIRST_SPECIAL_PLAY:NO_TRUMP] if card_of(play) in cards]
    if "WE" in cards:
        moves.append(MOVES[NO_TRUMP])
    if "JU" in cards:
        moves += [f"give:{card}" for card in ORDINARY_CARDS + cards if card not in ("JU", "WE")]
    return moves


def colour_of(card: i64) -> i64:
    return card // 13


def of_colour(colour: i64) -> i64:
    return i64(0) if colour == NO_COLOUR else ((1 << 13) - 1) << (13 * colour)
