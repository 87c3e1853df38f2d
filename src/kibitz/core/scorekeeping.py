"""What a game's folder tells the statistics: what to count, and how strong its bots are."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from kibitz.base.text import Text
from kibitz.core.match import Match, tally_of

if TYPE_CHECKING:
    from kibitz.core.game import Game

Share = tuple[int, int]
"""So many out of so many."""


class Scorekeeping:
    """This serves any game as it is. A game's own says more."""

    marks: ClassVar[Mapping[str, int]] = {
        "random": 1200,
        "poor": 1350,
        "average": 1430,
        "smart": 1500,
        "baseline": 1400,
        "search": 1560,
        "net": 1560,
        "master": 1600,
    }
    """The bots' ratings: 400 points ahead is odds of ten to one. These are a guess for any game."""
    breakdowns: ClassVar[Mapping[str, Text]] = {}
    """The label of each key of `break_down`."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    def measure(self, match: Match, seat: int) -> dict[str, tuple[int, int | None]]:
        """For each of the game's measures its count, and what that is a share of, if anything."""
        return {
            key: (tally_of(match, seat, counts), per if per is None else tally_of(match, seat, per))
            for key, _label, counts, per in self.game.measures
        }

    def break_down(self, match: Match, seat: int) -> dict[str, dict[int, Share]]:
        """Shares that are drawn as bars, each by a number such as the size of the hand."""
        return {}
