"""What the page asks the scoreboard."""

from typing import Annotated

from pydantic import Field

from kibitz.server.incoming import Count, Shape, Word

MOST_TOKENS = 2_000
MOST_PAGES = 10_000


class Visitor(Shape):
    """`tokens` are those of all the seats that the asker's device has had."""

    tokens: list[Word] = Field([], max_length=MOST_TOKENS)


class Games(Visitor):
    game: Word | None = None


class Player(Visitor):
    player: Word


class Matches(Games):
    player: Word | None = None
    page: Annotated[int, Field(ge=0, lt=MOST_PAGES)] = 0


class Match(Visitor):
    id: Word


class Step(Match):
    move: Count = 0
    seat: Count | None = None
