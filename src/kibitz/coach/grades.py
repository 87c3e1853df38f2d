"""The grades, and which one a measured loss gets."""

from kibitz.base.text import _c
from kibitz.coach.trials import POINTS, Gap, loss_unit
from kibitz.core.game import Game

BEST, GOOD, UNCLEAR = "best", "good", "unclear"
INACCURACY, MISTAKE, BLUNDER = "inaccuracy", "mistake", "blunder"
GRADE_NAMES = {
    BEST: _c("grade", "best"),
    GOOD: _c("grade", "good"),
    UNCLEAR: _c("grade", "unclear"),
    INACCURACY: _c("grade", "inaccuracy"),
    MISTAKE: _c("grade", "mistake"),
    BLUNDER: _c("grade", "blunder"),
}
FAULTS = {BLUNDER: 2.4, MISTAKE: 1.0, INACCURACY: 0.4}
"""From which loss on, as a multiple of a mistake's."""
MISTAKE_IN_WIN_CHANCE = 0.05
ERRORS_FOR_A_FAULT, ERRORS_FOR_GOOD = 2.5, 1.7


def mistake_size(game: Game) -> float:
    return game.coaching().mistake_points() if loss_unit(game) == POINTS else MISTAKE_IN_WIN_CHANCE


def grade_of(game: Game, gap: Gap) -> str:
    """By the loss alone. Doubt never makes a grade milder: it withholds the grade."""
    size = mistake_size(game)
    digits = 1 if loss_unit(game) == POINTS else 3  # As shown, or one figure could have two grades.
    for grade, multiple in FAULTS.items():
        if round(gap.size, digits) >= round(multiple * size, digits):
            return grade if gap.size > ERRORS_FOR_A_FAULT * gap.error else UNCLEAR
    return GOOD if gap.size + ERRORS_FOR_GOOD * gap.error < size else UNCLEAR
