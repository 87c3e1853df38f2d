"""A table's updates as the protocol's messages, with the screen that the page draws."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import msgspec

from kibitz.base.text import Voice
from kibitz.core.game import Game
from kibitz.core.view import data_of, facts_of
from kibitz.page.screen import Writer, describe_closing, describe_with
from kibitz.table.protocol import view_message
from kibitz.table.state import ChatLine
from kibitz.table.updates import TableInfo, ViewInfo

_written: WeakKeyDictionary[ViewInfo, dict[object, bytes]] = WeakKeyDictionary()
"""A crowd of spectators, or of one person's tabs, shares its messages."""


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
        if self._look:
            self._told[info.view.seat] = max([told, *(event["n"] for event in data["events"])])
        written, reader = _written.setdefault(info, {}), (self._look, told)
        if reader not in written:
            message = view_message(info.view, info.n, info.match)
            if info.pass_to is not None:
                message["pass_to"] = info.pass_to
            if info.missed:
                message["missed"] = info.missed
            if self._look:
                writer = _writer(info.view.game, tuple(info.names), *self._look)
                message["screen"] = describe_with(writer, info.view, told)
                if info.closing:
                    message["closing"] = describe_closing(writer, info.closing, told)
            elif info.closing:
                message["closing"] = {"view": data_of(info.closing)}
            written[reader] = msgspec.json.encode(message)
        return written[reader]


@lru_cache(maxsize=16)
def _writer(game: Game, names: tuple[str, ...], language: str, suits: str) -> Writer:
    """A table's devices are told one after the other, so a few writers are enough."""
    return Writer(game, Voice(language, names, suits))
