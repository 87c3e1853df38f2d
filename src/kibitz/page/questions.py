"""What the page asks the coach. `progress` and `view` stay JSON texts until a worker reads them."""

from hashlib import sha256
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from kibitz.base.spelling import LONGEST_MOVE
from kibitz.base.text import Voice
from kibitz.core.view import View
from kibitz.page.statistics_questions import Count, Visitor, Word

Move = Annotated[str, Meta(max_length=LONGEST_MOVE)]
Who = str | int | None
"""Whose review it is: a person's name, a seat, or nobody's."""


class Reader(NamedTuple):
    """Whom an answer is for. `room` is the most bytes of progress that they could send back."""

    language: str
    suits: str
    room: int

    def voice(self, names: list[str]) -> Voice:
        return Voice(self.language, names, self.suits)


class Advice(Struct):
    """Without a move it asks for a hint, and with one for the tutor's word on it."""

    table: Word
    n: int
    token: Word | None = None
    move: Move | None = None
    seat: int | None = None
    """Which of a shared device's."""


class Learner(Struct):
    game: Word
    rules: Annotated[dict[str, Any], Meta(max_length=100)] = {}
    name: Word = ""
    progress: str | None = None


class Learners(Struct):
    games: Annotated[list[Learner], Meta(max_length=32)]


class LessonStep(Learner, kw_only=True):
    lesson: Word
    done: Count = 0
    move: Move | None = None


class Drill(Learner, kw_only=True):
    drill: Word
    skipped: Count = 0
    """How many mistakes to pass over."""


class Source(Struct, frozen=True):
    """Where a drill's position is from: a `seed`, a table's `match`, or the scoreboard's `id`."""

    seed: Count | None = None
    table: Word = ""
    match: Count = 0
    id: Word | None = None
    move: Count = 0


class Answer(Drill, kw_only=True):
    view: str
    move: Move
    source: Source = Source()
    deal: Count = 0
    """For a mistake, `view` is as it was in the match, and this says how it was dealt afresh."""


class Turn(NamedTuple):
    """What anybody at a table can see of a seat's turn. To edit it changes the advice."""

    game: str
    players: int
    cards: int
    situation: tuple[object, ...]

    @classmethod
    def of(cls, view: View) -> "Turn":
        game, entry = view.game, view.game.position_entry()
        return cls(game.name, game.players, len(view.hand), entry.situation(view) if entry else ())


class Past(Visitor):
    """A match of a table, or with an `id` one on the scoreboard, to be seen from `seat`."""

    table: Word = ""
    token: Word | None = None
    match: Count = 0
    id: Word | None = None
    seat: Count | None = None


class Finished(Past):
    progress: str | None = None


class WholeReview(Past):
    first_round: Count = 0
    everybody: bool = False
    as_page: bool = False
    progress: str | None = None


class Position(Past, kw_only=True):
    move: Count


class PlayOn(Position, kw_only=True):
    name: Word = ""


def fingerprint(view: View, *more: object) -> bytes:
    """The coach always judges a view alike, so this is all that a cached answer depends on."""
    return sha256(msgspec.json.encode([view.to_dict(), more])).digest()
