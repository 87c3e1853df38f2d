"""What the page asks the scoreboard."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_TOKENS = 2_000
MOST_PAGES = 10_000

Word = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]


class Visitor(Struct, kw_only=True):
    """`tokens` are those of all the seats that the asker's device has had."""

    tokens: Annotated[list[Word], Meta(max_length=MOST_TOKENS)] = []


class Games(Visitor):
    game: Word | None = None


class Player(Visitor):
    player: Word


class Matches(Games):
    player: Word | None = None
    page: Annotated[int, Meta(ge=0, lt=MOST_PAGES)] = 0


class Match(Visitor):
    id: Word


class Step(Match):
    move: Count = 0
    seat: Count | None = None
