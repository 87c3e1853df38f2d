"""What a client sends besides commands, and how any of it is read. Unknown keys are ignored."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from kibitz.base.text import _, printable
from kibitz.table.commands import Sendable, SomeSettings, Suits
from kibitz.table.refusals import Refusal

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


class Ping(Struct, tag="ping"):
    pass


class Pong(Struct, tag="pong"):
    pass


class Transfer(Struct, tag="transfer"):
    pass


Message = Hello | Ping | Pong | Transfer | Sendable
_MESSAGES: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(data: str | bytes) -> Message:
    return checked("bad_message", lambda: _MESSAGES.decode(data))


def checked(code: str, read: Callable[[], Shape]) -> Shape:
    """Turns msgspec's complaint, which names the key, into a refusal."""
    try:
        return read()
    except msgspec.ValidationError as error:
        detail = str(error)
    except (ValueError, RecursionError) as error:
        detail = f"JSON: {error}"
    raise Refusal(code, _("The server cannot read this: {detail}", detail=printable(detail[:250])))
