"""What a game's folder tells the statistics: what to count, and how strong its bots are."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from kibitz.base.text import Text
from kibitz.core.match import Match, tally_of

if TYPE_CHECKING:
    from kibitz.core.game import Game

Share = tuple[int, int]
"""So many out of so many."""

MARKED = (
    *("random", "poor", "average", "baseline", "smart", "search", "net"),
    *(f"level{number}" for number in range(1, 9)),
)
"""`master` is level 8."""
GUESSED_MARKS = (
    *(1200, 1350, 1430, 1400, 1500, 1560, 1560),
    *(1260, 1320, 1370, 1410, 1450, 1480, 1500, 1560),
)
"""For a game that nobody has measured."""


class Scorekeeping:
    """This serves any game as it is. A game's own says more."""

    marks: ClassVar[Mapping[str, Sequence[int]]] = {}
    """By preset, the ratings of the `MARKED` bots: 400 points ahead is odds of ten to one."""
    first_networks: ClassVar[Mapping[str, range]] = {}
    """The presets and table sizes that had a network in 0.1.0, whose matches are still rated."""
    breakdowns: ClassVar[Mapping[str, Text]] = {}
    """The label of each key of `break_down`."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    def bot_marks(self) -> dict[str, int]:
        """House rules have their preset's, and a mod's own preset has the first one's."""
        first = next(iter(self.marks.values()), GUESSED_MARKS)
        marks = dict(zip(MARKED, self.marks.get(self.game.rules["preset"], first), strict=True))
        return marks | {"master": marks["level8"]}

    def had_first_network(self) -> bool:
        game, rules = self.game, self.game.rules
        return any(
            game.players in sizes
            and all(rules[name] == learned[name] for name in game.learned_options)
            for preset, sizes in self.first_networks.items()
            for learned in [type(game)({"preset": preset}).rules]
        )

    def measure(self, match: Match, seat: int) -> dict[str, tuple[int, int | None]]:
        """For each of the game's measures its count, and what that is a share of, if anything."""
        return {
            key: (tally_of(match, seat, counts), per if per is None else tally_of(match, seat, per))
            for key, _label, counts, per in self.game.measures
        }

    def break_down(self, match: Match, seat: int) -> dict[str, dict[int, Share]]:
        """Shares that are drawn as bars, each by a number such as the size of the hand."""
        return {}
