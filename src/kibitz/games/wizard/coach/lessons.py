"""Wizard's lessons, in the order in which to take them."""

from kibitz.games.wizard.coach.rule_lessons import RULE_LESSONS
from kibitz.games.wizard.coach.tactic_lessons import TACTIC_LESSONS

LESSONS = [*RULE_LESSONS, *TACTIC_LESSONS]
