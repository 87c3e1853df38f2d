"""What a game's folder tells the score pad for real cards: what to ask, and what that scores."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from kibitz.base.text import Name, Text, _, _c
from kibitz.core.log import Log
from kibitz.core.scorekeeping import Share
from kibitz.core.state import State

if TYPE_CHECKING:
    from kibitz.core.game import Game

Answers = Mapping[str, int]
"""A round's answers so far, by their questions' keys. A hand is its sum."""

NOBODY = -1
"""The answer that names no seat."""
YES_OR_NO = {0: _("no"), 1: _("yes")}


class Question(NamedTuple):
    key: str
    """Such as "bid.2": the CSV's column, and if there are several, a seat or a count from 0."""
    label: Text
    prompt: Text
    choices: Mapping[int, Text | int] | None
    """Each answer with its label. None asks for a hand out of the pad's `pack`."""
    seat: int | None = None
    refusal: Callable[[int], Text | None] = lambda _answer: None
    """Why an answer cannot be, given the round's others."""
    hint: Text | None = None
    likely: int | None = None
    stands: bool = False
    """Whether an answer still counts once the correction of an earlier round has made it wrong."""

    @property
    def names_seat(self) -> bool:
        return self.choices is not None and NOBODY in self.choices


class Rank(NamedTuple):
    card: str
    """One of its cards, whose corner names it."""
    points: int
    copies: int


class Pack(NamedTuple):
    """What a hand that is left at the end of a round can hold. It has at least one card."""

    ranks: Mapping[str, Rank] = {}
    largest_hand: int | None = None


class Deal(NamedTuple):
    dealer: int
    starter: int
    hand_size: int


class Line(NamedTuple):
    """A scored round. A seat that sat it out has None for its points."""

    points: list[int | None]
    totals: list[int]
    notes: list[Text | str]
    """For each seat, what earned its points, in a few characters."""
    remark: Text | None = None


class ScorePad:
    """Takes one match round by round. Its state does the scoring, as it does at a table."""

    pack = Pack()
    rounds: int | None = None
    """How many there will be, if that is known."""
    unseen_measures: tuple[str, ...] = ()
    """The keys of the game's measures that nobody writes down."""

    def __init__(self, game: "Game", state: State) -> None:
        self.game = game
        self.state = state
        self.log = state.log = Log(game.players)
        state.pauses = True
        self.seat_or_nobody: dict[int, Text] = {seat: Name(seat) for seat in range(game.players)}
        self.seat_or_nobody[NOBODY] = _c("who called or went out", "Nobody")

    def deal(self) -> Deal:
        """Begin the next round."""
        raise NotImplementedError

    def questions(self, answers: Answers) -> Iterator[Question]:
        """The round's, in order, as far as is known. Any answer may be missing or wrong."""
        raise NotImplementedError

    def score(self, answers: Answers) -> Line:
        """End the round. Every question has an answer that counts."""
        raise NotImplementedError

    def note(self, answers: Answers, seat: int) -> Text | str:
        """What a seat's column shows of a round that is not scored."""
        raise NotImplementedError

    def measure(self, seat: int) -> dict[str, tuple[int, int | None]]:
        """As `Scorekeeping.measure`."""
        tally = self.state.tally
        return {
            key: (tally(seat, counts), per if per is None else tally(seat, per))
            for key, _label, counts, per in self.game.measures
            if key not in self.unseen_measures
        }

    def break_down(self, seat: int) -> dict[str, dict[int, Share]]:
        """As `Scorekeeping.break_down`."""
        return {}

    def seats_from(self, first: int) -> list[int]:
        players = self.game.players
        return [(first + step) % players for step in range(players)]
