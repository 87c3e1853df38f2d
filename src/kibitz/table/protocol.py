"""What a client sends besides commands, how any of it is read, and the view that it is sent."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from kibitz.base.text import _, printable
from kibitz.core.view import View, data_of
from kibitz.table.commands import Sendable, SomeSettings, Suits, Uncover
from kibitz.table.refusals import Refusal

LONGEST_ID = 64

Shape = TypeVar("Shape")


class NewTable(Struct):
    game: str
    rules: dict[str, Any] | None = None
    seats: list[str] | None = None
    settings: SomeSettings | None = None


class Hello(Struct, tag="hello"):
    token: str | None = None
    host: str | None = None
    language: str | None = None
    suits: Suits = ""
    screen: bool = False
    extras: bool = False
    closing: bool = False
    device: str | None = None


class Ping(Struct, tag="ping"):
    pass


class Pong(Struct, tag="pong"):
    pass


class Transfer(Struct, tag="transfer"):
    pass


class Done(Struct, tag="done"):
    id: int | str


class _Identified(Struct):
    id: int | Annotated[str, Meta(max_length=LONGEST_ID)] | None = None


Message = Hello | Ping | Pong | Transfer | Uncover | Sendable
_MESSAGES: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)
_IDS = msgspec.json.Decoder(_Identified)


def view_message(view: View, n: int, match: int) -> dict[str, Any]:
    """For sending at once, as it shares the view's data."""
    data = data_of(view)
    return {"type": "view", "n": n, "over": data["over"], "match": match, "view": data}


def read_message(data: str | bytes) -> Message:
    """Unknown keys are ignored."""
    return checked("bad_message", lambda: _MESSAGES.decode(data))


def read_id(data: str | bytes) -> int | str | None:
    """Apart from the message, so that one which cannot be read is answered by its id too."""
    try:
        return _IDS.decode(data).id
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None


def checked(code: str, read: Callable[[], Shape]) -> Shape:
    """Turns msgspec's complaint, which names the key, into a refusal."""
    try:
        return read()
    except msgspec.ValidationError as error:
        detail = str(error)
    except (ValueError, RecursionError) as error:
        detail = f"JSON: {error}"
    raise Refusal(code, _("Kibitz cannot read this: {detail}", detail=printable(detail[:250])))
