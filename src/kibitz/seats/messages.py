"""What a server says, checked and made safe to show. Nothing else reads its bytes."""

import json
from typing import Any, TypeVar

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, printable
from kibitz.core.view import View
from kibitz.matches.names import LONGEST_NAME
from kibitz.seats.address import read_link
from kibitz.table.commands import LONGEST_CLOCK
from kibitz.table.refusals import Refusal
from kibitz.table.state import READING_SECONDS
from kibitz.table.updates import TableInfo, Update, ViewInfo

MOST_BYTES = 2**20
LONGEST_TEXT = 400

Shape = TypeVar("Shape")


class GarbledError(KibitzError):
    def __init__(self) -> None:
        super().__init__(_("The answer makes no sense. Is this a Kibitz server of this version?"))


class _Error(msgspec.Struct):
    code: str
    message: str
    fatal: bool = False


class _Closing(msgspec.Struct):
    view: dict[str, Any]


class _View(msgspec.Struct):
    n: int
    match: int
    view: dict[str, Any]
    closing: _Closing | None = None
    pass_to: int | None = None


def read_object(data: str | bytes) -> dict[str, Any]:
    try:
        return read_as(_made_plain(json.loads(data)), dict[str, Any])
    except (ValueError, RecursionError):
        raise GarbledError from None


def read_as(message: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(message, shape)
    except msgspec.ValidationError:
        raise GarbledError from None


def read_refusal(message: dict[str, Any]) -> Refusal:
    error = read_as(message, _Error)
    return Refusal(error.code, error.message, error.fatal)


def read_update(message: dict[str, Any]) -> Update | None:
    """None for a message that a terminal has no use for."""
    try:
        match message.get("type"):
            case "table":
                return _fit_to_show(read_as(message, TableInfo))
            case "view":
                told = read_as(message, _View)
                view = View.from_dict(told.view)
                closing = View.from_dict(told.closing.view) if told.closing else None
                if closing and (closing.game.name, closing.game.rules) != (
                    view.game.name,
                    view.game.rules,
                ):
                    raise GarbledError
                if told.pass_to not in (None, *range(view.game.players)):
                    raise GarbledError
                return ViewInfo(view, told.n, told.match, pass_to=told.pass_to, closing=closing)
            case "error":
                return read_refusal(message)
    except KibitzError:
        raise GarbledError from None
    return None


def _fit_to_show(table: TableInfo) -> TableInfo:
    if table.you.seat not in (None, *range(len(table.seats))):
        raise GarbledError
    if not 0 <= (table.seconds_left or 0) <= LONGEST_CLOCK + READING_SECONDS:
        raise GarbledError
    table.url, table.series = read_link(table.url).link, None
    for seat in table.seats:
        seat.name = seat.name and seat.name[:LONGEST_NAME]
        seat.replaces = seat.replaces and seat.replaces[:LONGEST_NAME]
    for person in table.waiting:
        person.name = person.name[:LONGEST_NAME]
    return table


def _made_plain(value: object) -> object:
    if isinstance(value, str):
        return printable(value[:LONGEST_TEXT].replace("\n", " ").replace("\xa0", " "))
    if isinstance(value, list):
        return [_made_plain(item) for item in value]
    if isinstance(value, dict):
        return {_made_plain(key): _made_plain(item) for key, item in value.items()}
    return value
