"""Wizard's cards and moves as numbers. A number card is 13 times its colour, plus 0 to 12."""

from typing import Final

from mypy_extensions import i64

COLOURS: Final = ["R", "Y", "G", "B"]
CARDS: Final = [f"{colour}{number}" for colour in COLOURS for number in range(1, 14)] + ["Z", "N"]
NUMBER_OF: Final = {name: number for number, name in enumerate(CARDS)}

WIZARD: Final = 52
JESTER: Final = 53
DECK_SIZE: Final = 60
MOST_TRICKS: Final = 20

NO_COLOUR: Final = 4
"""What `colour_of` gives for a wizard or jester; also the trump when there is none."""

WIZARDS: Final = 0b1010101 << WIZARD
JESTERS: Final = 0b1010101 << JESTER

FIRST_TRUMP: Final = 54
FIRST_BID: Final = 58
MOVES: Final = [
    *CARDS,
    *[f"trump:{colour}" for colour in COLOURS],
    *[f"bid:{tricks}" for tricks in range(MOST_TRICKS + 1)],
]

TRUMPING: Final = 0
BIDDING: Final = 1
PLAYING: Final = 2
PHASES: Final = ["trump", "bid", "play"]


def colour_of(card: i64) -> i64:
    return card // 13


def of_colour(colour: i64) -> i64:
    return 0 if colour == NO_COLOUR else ((1 << 13) - 1) << (13 * colour)
