"""The shapes of what clients send. Keys that are not listed here are ignored."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from kibitz.base.text import _, printable, quoted
from kibitz.table.refusals import Refusal

LONGEST_CLOCK = 3600

Suits = Literal["", "french", "german"]
Word = Annotated[str, Field(max_length=100)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True)


class SomeSettings(Shape):
    public: bool | None = None
    chat: bool | None = None
    clock: Annotated[float, Field(ge=0, le=LONGEST_CLOCK)] | None = None
    winner_rules: bool | None = None


class NewTable(Shape):
    game: str
    rules: dict[str, Any] | None = None
    seats: list[str] | None = None
    settings: SomeSettings | None = None


class NewPerson(Shape):
    name: str | None = None
    wait: bool = False


class TransferCode(Shape):
    code: str


class Link(Shape):
    text: Annotated[str, Field(max_length=500)]


class Hello(Shape):
    type: Literal["hello"]
    token: str | None = None
    host: str | None = None
    language: str | None = None
    suits: Suits = ""
    screen: bool = False
    extras: bool = False


class Move(Shape):
    type: Literal["move"]
    n: int
    move: str


class Signal(Shape):
    type: Literal["ping", "pong", "transfer", "leave", "start", "assisted"]


class Chat(Shape):
    type: Literal["chat"]
    text: str


class Configure(Shape):
    type: Literal["configure"]
    game: str | None = None
    rules: dict[str, Any] | None = None
    seats: list[int | str] | None = None


class ChangeSettings(SomeSettings):
    type: Literal["settings"]


class Pause(Shape):
    type: Literal["pause"]
    paused: bool = True


class Stop(Shape):
    type: Literal["stop"]
    stopping: bool = True


class StandIn(Shape):
    type: Literal["stand_in"]
    seat: int


class Remove(Shape):
    type: Literal["remove"]
    person: int


class Coach(Shape):
    type: Literal["coach"]
    seat: int
    allowed: bool = True


class PlayOn(Shape):
    type: Literal["play_on"]
    match: int
    move: Annotated[int, Field(ge=0)]


_ForHost = Configure | ChangeSettings | Pause | Stop | StandIn | Remove | Coach
Message = Hello | Move | Signal | Chat | PlayOn | _ForHost
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(data: str | bytes) -> Message:
    try:
        return _MESSAGE.validate_json(data)
    except ValidationError as error:
        raise malformed("bad_message", error.errors()) from None


def malformed(code: str, faults: Sequence[Mapping[str, Any]]) -> Refusal:
    """Names the first of pydantic's complaints."""
    fault = faults[0]
    place = ".".join(part for part in fault["loc"][1:] if isinstance(part, str))
    detail = printable(fault["msg"][:250])
    if not place:
        return Refusal(code, _("The server cannot read this: {detail}", detail=detail))
    reason = _("{key} is missing or wrong: {detail}", key=quoted(place), detail=detail)
    return Refusal(code, reason)
