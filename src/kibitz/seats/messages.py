"""What a server says, checked and made safe to show. Nothing else reads its bytes."""

import json
from typing import Any, NamedTuple, TypeVar

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _, printable
from kibitz.core.view import View
from kibitz.matches.names import HUMAN, LONGEST_NAME
from kibitz.seats.address import read_link

MOST_BYTES = 2**20
LONGEST_TEXT = 400

_DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    KibitzError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)

Value = TypeVar("Value")


class Garbled(KibitzError):  # noqa: N818
    def __init__(self) -> None:
        super().__init__(_("The answer makes no sense. Is this a Kibitz server of this version?"))


class Refused(KibitzError):  # noqa: N818
    """The server said no. After a fatal one the link has stopped."""

    def __init__(self, code: str, reason: Text | str, fatal: bool = False) -> None:
        super().__init__(reason)
        self.code = code
        self.fatal = fatal


class Seat(NamedTuple):
    name: str
    """Empty while the seat is open."""
    is_bot: bool
    present: bool
    stand_in: bool
    coached: bool


class TableNews(NamedTuple):
    link: str
    title: str
    phase: str
    match: int
    paused: bool
    seconds_left: float | None
    seats: list[Seat]
    waiting: list[str]
    tally: list[tuple[str, int]]
    seat: int | None
    is_host: bool


class ViewNews(NamedTuple):
    view: View
    n: int
    match: int


class Connection(NamedTuple):
    online: bool


News = TableNews | ViewNews | Connection | Refused


def read_object(data: str | bytes) -> dict[str, Any]:
    try:
        return _checked(_made_plain(json.loads(data)), dict)
    except _DAMAGE:
        raise Garbled from None


def text_in(message: dict[str, Any], key: str) -> str:
    if not isinstance(text := message.get(key), str):
        raise Garbled
    return text


def read_refusal(message: dict[str, Any]) -> Refused:
    code, reason = text_in(message, "code"), text_in(message, "message")
    return Refused(code, reason, message.get("fatal") is True)


def read_news(message: dict[str, Any]) -> News | None:
    """None for a message that a terminal has no use for."""
    try:
        match message["type"]:
            case "table":
                return _read_table(message)
            case "view":
                view = View.from_dict(message["view"])
                return ViewNews(view, _checked(message["n"], int), _checked(message["match"], int))
            case "error":
                return read_refusal(message)
    except _DAMAGE:
        raise Garbled from None
    return None


def _read_table(message: dict[str, Any]) -> TableNews:
    seats = [
        Seat(
            _name(seat),
            seat["kind"] != HUMAN,
            bool(seat["present"]),
            bool(seat["stand_in"]),
            seat.get("coached") is True,
        )
        for seat in message["seats"]
    ]
    own, seconds = message["you"]["seat"], message["seconds_left"]
    return TableNews(
        link=read_link(message["url"]).link,
        title=text_in(message, "title"),
        phase=text_in(message, "phase"),
        match=_checked(message["match"], int),
        paused=bool(message["paused"]),
        seconds_left=None if seconds is None else round(seconds * 10) / 10,
        seats=seats,
        waiting=[_name(person) for person in message["waiting"]],
        tally=[(_name(line), _checked(line["wins"], int)) for line in message["tally"]],
        seat=None if own is None else range(len(seats)).index(own),
        is_host=bool(message["you"]["host"]),
    )


def _name(holder: dict[str, Any]) -> str:
    return _checked(holder["name"] or "", str)[:LONGEST_NAME]


def _checked(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(kind)
    return value


def _made_plain(value: object) -> object:
    if isinstance(value, str):
        return printable(value[:LONGEST_TEXT].replace("\n", " ").replace("\xa0", " "))
    if isinstance(value, list):
        return [_made_plain(item) for item in value]
    if isinstance(value, dict):
        return {_made_plain(key): _made_plain(item) for key, item in value.items()}
    return value
