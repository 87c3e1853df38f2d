"""One socket at a table: who it speaks for, and what waits to be sent to it."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.language import language_of
from kibitz.base.text import Voice
from kibitz.server.incoming import Hello
from kibitz.table.refusals import error_message
from kibitz.table.state import hashed


class Client:
    def __init__(
        self, hello: Hello, language: str, address: str, outside: str, most_unsent: int
    ) -> None:
        self.token_hash = hashed(hello.token) if hello.token else None
        self.host_hash = hashed(hello.host) if hello.host else None
        self.language = language_of(hello.language or "") or language
        self.suits = hello.suits
        self.screen = hello.screen
        self.extras = hello.extras or hello.screen
        self.address = address
        self.outside = outside
        """The server's address, as this client's friends must write it."""
        self.heard_at = time.monotonic()
        self.told_match = 0
        self.told_event = -1
        self.told_remark = 0
        self.ending = False
        self.dropped: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._most_unsent = most_unsent
        self._unsent: deque[bytes] = deque()
        self._news = asyncio.Event()

    def send(self, message: object) -> None:
        self.send_json(msgspec.json.encode(message))

    def send_json(self, message: bytes) -> None:
        """Never waits. A client that falls far behind is dropped; one view will restore it."""
        if len(self._unsent) >= self._most_unsent:
            self.drop()
        if not self.ending:
            self._unsent.append(message)
            self._news.set()

    def refuse(self, error: KibitzError, names: list[str]) -> None:
        message = error_message(error, Voice(self.language, names))
        self.send(message)
        if "fatal" in message:
            self.end()

    def end(self) -> None:
        """Close once all that waits has been sent."""
        self.ending = True
        self._news.set()

    def drop(self) -> None:
        self._unsent.clear()
        self.end()
        if not self.dropped.done():
            self.dropped.set_result(None)

    async def deliver(self, send: Callable[[str], Awaitable[None]]) -> None:
        while self._unsent or not self.ending:
            if self._unsent:
                await send(self._unsent.popleft().decode())
            else:
                self._news.clear()
                await self._news.wait()
