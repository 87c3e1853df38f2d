"""What a game's folder tells the coach: facts in a player's words, and lessons."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from kibitz.base.text import Joined, Text, _
from kibitz.core.state import State
from kibitz.core.table_layout import Section
from kibitz.core.view import View

if TYPE_CHECKING:
    from kibitz.core.claims import Forecast
    from kibitz.core.game import Game

PLAY = "play"
WINS = "wins"
"""An outcome of every playout: the seat's chance to win the match, once the round has ended."""


class Step(NamedTuple):
    """One move that a lesson asks for. Moves are parted by commas."""

    task: Text
    right: str
    """Every move that is accepted. Only a last step may have several."""
    why: Text
    """Said once the move is made."""
    wrong: Mapping[str, Text] = {}
    """Why the other legal moves fail: under some moves, and under "*" for all the rest."""
    then: str = ""
    """The moves that follow, each by the first seat to move."""
    by_rule: bool = False
    """True where the task names what to do, so that no move is claimed to be the strongest."""


def rule_step(task: Text, right: str, why: Text, otherwise: Text, then: str = "") -> Step:
    """A step whose task names the move. All other moves get the same answer."""
    return Step(task, right, why, {"*": otherwise}, then, by_rule=True)


class Lesson(NamedTuple):
    key: str
    """Progress is kept under it, so it never changes."""
    title: Text
    idea: Text
    rules: Mapping[str, object]
    """The learner's own, but for the table's shape: seats, hands, packs and the match's length."""
    shuffles: Sequence[str]
    """The top cards of each shuffle, parted by spaces."""
    steps: Sequence[Step]
    seat: int = 0
    before: str = ""
    """The moves that lead to the first step."""
    options: Sequence[str] = ()
    """The rules that it explains."""


class Coaching:
    """This serves any game as it is. A game's own says more.

    All but `outcomes` work from a view, and so cannot give a card away.
    """

    skills: ClassVar[Mapping[str, Text]] = {PLAY: _("Card play")}
    drills: ClassVar[Mapping[str, Text]] = {}
    """The skills that have a drill of their own, with its title."""
    themes: ClassVar[Mapping[str, Text]] = {}
    """The ideas that reasons name. Each has the key and the title of a lesson of tactics."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    def skill(self, view: View) -> str:
        """Which of `skills` the seat's choice belongs to."""
        return PLAY

    def mistake_points(self) -> float:
        """The loss from which a move is a mistake, where losses are counted in points."""
        return self.game.new_state().spread() / 15

    def outcomes(self, start: State, end: State, seat: int) -> dict[str, float]:
        """Figures of one playout, from the view's restored state to the end of its round."""
        return {}

    def alike(self, view: View, move: str, other: str) -> bool:
        """Whether the view proves that the two moves come to the same. They then share a grade."""
        return move == other

    def name(self, view: View, move: str) -> Text:
        """A legal move as it can stand anywhere in a sentence, and in a list."""
        return Joined([move])

    def note(self, view: View, forecast: "Forecast") -> Text | None:
        """A few words to show beside a move in a ranking."""
        return None

    def is_note_sampled(self, view: View, move: str) -> bool:
        """Whether `note` reads the forecast's figures. If not, it gets one without any."""
        return False

    def reasons(self, view: View, better: "Forecast", worse: "Forecast") -> Sequence[Text]:
        """The idea that tells the two moves apart, as `Reason`s. The first one has the theme.

        It is asked only where `worse` has proved worse.
        """
        return []

    def recall(self, view: View) -> list[Section]:
        """What the seat could have remembered."""
        return []

    def lessons(self) -> Sequence[Lesson]:
        """Those that hold under this game's rules, in the order in which to take them."""
        return ()
