"""Wizard's lessons, in the order in which to take them."""

from kibitz.core.coaching import Lesson
from kibitz.core.game import Game
from kibitz.games.wizard.coach.bid_lessons import bid_lessons
from kibitz.games.wizard.coach.house_lessons import house_lessons, special_card_lessons
from kibitz.games.wizard.coach.lesson_table import Table
from kibitz.games.wizard.coach.rule_lessons import round_lessons, trick_lessons
from kibitz.games.wizard.coach.tactic_lessons import losing_lessons, winning_lessons

RULES = (trick_lessons, round_lessons, house_lessons, special_card_lessons)
TACTICS = (losing_lessons, bid_lessons, winning_lessons)


def lessons(game: Game) -> list[Lesson]:
    table = Table(game)
    return [lesson for part in (*RULES, *TACTICS) for lesson in part(table)]
