"""The running sums of an arena run. They take the same room after any number of games."""

from operator import add
from typing import NamedTuple

from kibitz.arena.stats import Sums

WINS, SCORE = "wins", "score"
LEAD = "lead"
"""Stands for the first bot's figures less its rival's."""


def key(who: object, what: str) -> str:
    """`who` is LEAD or a player's number. A second table's players count on from the first's."""
    return f"{who}/{what}"


class Totals(NamedTuple):
    games: int
    decisions: int
    sums: dict[str, Sums]
    moves: list[float]
    seconds: list[float]
    """By player, like `moves`: the time spent choosing those moves that were timed."""

    def plus(self, other: "Totals") -> "Totals":
        if not self.games:
            return other
        return Totals(
            self.games + other.games,
            self.decisions + other.decisions,
            {name: sums.plus(other.sums[name]) for name, sums in self.sums.items()},
            [*map(add, self.moves, other.moves)],
            [*map(add, self.seconds, other.seconds)],
        )


NOTHING = Totals(0, 0, {}, [], [])
