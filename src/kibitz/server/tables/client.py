"""One socket at a table: it turns updates into messages, and holds those that wait to be sent."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.base.language import language_of
from kibitz.base.text import Voice
from kibitz.core.game import Game
from kibitz.page.messages import MessageWriter
from kibitz.page.refusals import DrawnRefusal
from kibitz.server.errors import error_message
from kibitz.table.protocol import Hello
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed
from kibitz.table.updates import Update, ViewInfo
from kibitz.table.viewer import Viewer


class Client(Viewer):
    covers_between_rounds = True

    def __init__(
        self, hello: Hello, language: str, address: str, url: str, most_unsent: int
    ) -> None:
        super().__init__(
            self._write,
            [hashed(hello.token)] if hello.token else [],
            hashed(hello.host) if hello.host else None,
            language_of(hello.language or "") or language,
            url,
            hello.extras or hello.screen,
            hello.closing or hello.screen,
        )
        self.address = address
        self.device = hello.device
        self.heard_at = time.monotonic()
        self.ending = False
        self.dropped: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._writer = MessageWriter(self.language, hello.suits, hello.screen)
        self._hello = hello
        self._game: Game | None = None
        self._most_unsent = most_unsent
        self._unsent: deque[bytes] = deque()
        self._news: asyncio.Future[None] | None = None

    def send(self, message: object) -> None:
        self._queue(msgspec.json.encode(message))

    def refuse(
        self, error: KibitzError, names: Sequence[str] = (), command_id: int | str | None = None
    ) -> None:
        if self._hello.screen:
            error = DrawnRefusal(error, Voice(self.language, names, self._hello.suits), self._game)
        message = error_message(error, Voice(self.language, names))
        self.send(message if command_id is None else {**message, "id": command_id})
        if "fatal" in message:
            self.end()

    def end(self) -> None:
        """Close once all that waits has been sent."""
        self.ending = True
        self._wake()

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
                self._news = self.dropped.get_loop().create_future()
                await self._news

    def _wake(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)

    def _write(self, update: Update) -> None:
        if isinstance(update, ViewInfo):
            self._game = update.view.game
        if isinstance(update, Refusal):
            self.refuse(update)
        else:
            self._queue(self._writer.write(update))

    def _queue(self, message: bytes) -> None:
        """Never waits. A client that falls far behind is dropped; one view will restore it."""
        if len(self._unsent) >= self._most_unsent:
            self.drop()
        if not self.ending:
            self._unsent.append(message)
            self._wake()
