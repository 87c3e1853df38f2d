"""A table's updates as the protocol's messages, with the screen that the page draws."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import msgspec

from kibitz.base.text import Voice
from kibitz.core.game import Game
from kibitz.core.view import data_of, facts_of
from kibitz.page.screen import Json, Writer, describe_closing, describe_with
from kibitz.table.protocol import view_message
from kibitz.table.state import ChatLine
from kibitz.table.updates import TableInfo, ViewInfo

_written: WeakKeyDictionary[ViewInfo, dict[object, bytes]] = WeakKeyDictionary()
"""A crowd of spectators, or of one person's tabs, shares its messages."""
_COMMON = [("view", "events"), ("view", "sheet"), ("screen", "players"), ("screen", "zones")]


class MessageWriter:
    """For one device. It remembers which events each of its seats has been told."""

    def __init__(self, language: str, suits: str, with_screen: bool) -> None:
        self._look = (language, suits) if with_screen else None
        self._match = 0
        self._told: dict[int | None, int] = {}

    def write(self, update: TableInfo | ViewInfo | ChatLine) -> bytes:
        if isinstance(update, ViewInfo):
            return self._write_view(update)
        if isinstance(update, ChatLine):
            return msgspec.json.encode({"type": "chat", **msgspec.structs.asdict(update)})
        return msgspec.json.encode(update)

    def _write_view(self, info: ViewInfo) -> bytes:
        if self._match != info.match:
            self._match, self._told = info.match, {}
        data, told = facts_of(info.view), self._told.get(info.view.seat, -1)
        if self._look and data["events"]:
            self._told[info.view.seat] = max(told, data["events"][-1]["n"])
        written, reader = _written.setdefault(info, {}), (self._look, told)
        if reader not in written:
            message = view_message(info.view, info.n, info.match)
            if info.pass_to is not None:
                message["pass_to"] = info.pass_to
            if info.missed:
                message["missed"] = info.missed
            if self._look:
                table = info.view.game, tuple(info.names), *self._look
                writer, common = _tools(*table)
                message["screen"] = describe_with(writer, info.view, told)
                common.encode(message)
                if info.closing:
                    writer, common = _tools(*table, closing=True)
                    message["closing"] = describe_closing(writer, info.closing, told)
                    common.encode(message["closing"])
            elif info.closing:
                message["closing"] = {"view": data_of(info.closing)}
            written[reader] = msgspec.json.encode(message)
        return written[reader]


class _CommonParts:
    """Puts JSON in the place of the long parts that seats mostly have alike, made only once."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, msgspec.Raw]] = {}

    def encode(self, message: Json) -> None:
        for where, key in _COMMON:
            part, latest = message[where][key], self._latest.get(key)
            if latest is None or latest[0] != part:
                latest = self._latest[key] = part, msgspec.Raw(msgspec.json.encode(part))
            message[where][key] = latest[1]


@lru_cache(maxsize=16)
def _tools(
    game: Game, names: tuple[str, ...], language: str, suits: str, closing: bool = False
) -> tuple[Writer, _CommonParts]:
    """A table's devices are told one after the other, so a few are enough. Each remembers only
    what it wrote last, so the closing views have their own.
    """
    return Writer(game, Voice(language, names, suits)), _CommonParts()
