"""What the page asks the coach. `progress` and `view` stay JSON texts until a worker reads them."""

from hashlib import sha256
from typing import Annotated, Any, NamedTuple

import orjson
from pydantic import Field

from kibitz.core.spelling import LONGEST_MOVE
from kibitz.core.text import Voice
from kibitz.core.view import View
from kibitz.server.incoming import Shape

Word = Annotated[str, Field(max_length=100)]
Move = Annotated[str, Field(max_length=LONGEST_MOVE)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Reader(NamedTuple):
    """Whom an answer is for. `room` is the most bytes of progress that they could send back."""

    language: str
    suits: str
    room: int

    def voice(self, names: list[str]) -> Voice:
        return Voice(self.language, names, self.suits)


class Advice(Shape):
    """Without a move it asks for a hint, and with one for the tutor's word on it."""

    table: Word
    token: Word
    n: int
    move: Move | None = None


class Learner(Shape):
    game: Word
    rules: dict[str, Any] = Field({}, max_length=100)
    name: Word = ""
    progress: str | None = None


class LessonStep(Learner):
    lesson: Word
    done: Count = 0
    move: Move | None = None


class Drill(Learner):
    drill: Word


class Answer(Drill):
    view: str
    move: Move


class Past(Shape):
    table: Word
    token: Word | None = None
    match: Count


class WholeReview(Past):
    first_round: Count = 0
    everybody: bool = False
    as_page: bool = False
    progress: str | None = None


class Position(Past):
    move: Count


def fingerprint(view: View, *more: object) -> bytes:
    """The coach always judges a view alike, so this is all that a cached answer depends on."""
    return sha256(orjson.dumps([view.to_dict(), more], default=list)).digest()
