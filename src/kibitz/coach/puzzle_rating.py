"""How hard a puzzle is, and how well a learner solves them, on the scale of the levels' marks."""

import math
from collections.abc import Collection, Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta

from kibitz.bots.ladder import LEVELS, TOP_LEVEL, bot
from kibitz.coach.own_mistakes import Count
from kibitz.core.game import Game
from kibitz.core.view import View
from kibitz.matches.levels import level_marks

SOLVERS = [level for level in LEVELS if level != TOP_LEVEL]
"""The top level thinks much as the coach does, and for too long."""
TRIES = 24
STEPS_ACROSS_LEVELS = 2.0
"""By how much the log odds of solving a puzzle rise from the first solver to the last."""
STEPS_BEYOND_LEVELS = 1.5
"""Where the scale ends, either way."""
FIRST_LEVEL = "level2"
FIRST_PULL, LEAST_PULL = 0.8, 0.15
"""How many steps a wholly unexpected answer moves the rating, at first and in the end."""
WANTED_CHANCE = 0.7


class Attempt(NamedTuple):
    time: Count
    theme: str
    difficulty: Annotated[int, Meta(ge=-10_000, le=10_000)]
    solved: bool


class Scale:
    """One for each game, by the marks of its usual rules, so that house rules share a rating."""

    def __init__(self, game: Game) -> None:
        self.marks = level_marks(type(game)())
        self.step = (self.marks[SOLVERS[-1]] - self.marks[SOLVERS[0]]) / STEPS_ACROSS_LEVELS
        self.lowest = self.marks[SOLVERS[0]] - STEPS_BEYOND_LEVELS * self.step
        self.highest = self.marks[SOLVERS[-1]] + STEPS_BEYOND_LEVELS * self.step

    def chance(self, rating: float, difficulty: float) -> float:
        return (1 + math.tanh((rating - difficulty) / self.step / 2)) / 2

    def difficulty(self, view: View, right: Collection[str], tries: int = TRIES) -> int:
        """The rating that has an even chance, going by how often the levels find a right move."""
        solvers = [bot(level, seed) for seed, level in enumerate(SOLVERS)]
        solved = sum(one.choose(view) in right for one in solvers for _try in range(tries))
        share = solved / (tries * len(SOLVERS))
        marks = [self.marks[level] for level in SOLVERS]
        low, high = self.lowest, self.highest
        while high - low > 1:
            middle = (low + high) / 2
            expected = sum(self.chance(mark, middle) for mark in marks) / len(marks)
            low, high = (middle, high) if expected > share else (low, middle)
        return round(low)

    def rating(self, attempts: Iterable[Attempt]) -> int:
        """As in Elo's system, with larger steps at first."""
        rating = float(self.marks[FIRST_LEVEL])
        for count, attempt in enumerate(attempts):
            pull = max(LEAST_PULL, FIRST_PULL / (1 + count / 8)) * self.step
            rating += pull * (attempt.solved - self.chance(rating, attempt.difficulty))
            rating = min(max(rating, self.lowest), self.highest)
        return round(rating)

    def difficulty_for(self, rating: float) -> float:
        return rating - self.step * math.log(WANTED_CHANCE / (1 - WANTED_CHANCE))
