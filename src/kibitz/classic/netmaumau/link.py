"""One client's connection, and how much patience it gets."""

import asyncio
import socket
from contextlib import suppress
from typing import NamedTuple

from kibitz.classic.netmaumau.wire import LARGEST_PICTURE, ClientError

LARGEST_READ = 1 << 16
MOST_UNSENT = 4 * LARGEST_PICTURE
MOST_IGNORED = 16 * LARGEST_PICTURE


class Limits(NamedTuple):
    """Times are in seconds."""

    handshake: float = 10
    picture: float = 60
    """For a picture to come, or a list with pictures to go."""
    waiting: float = 900
    """For the next player to join."""
    move: float = 180
    """For all the answers that one move takes."""
    parting: float = 5
    """For the last words to be read."""
    leaving: float = 3600
    """The same for a player, whose client reads nothing until its open question is answered."""
    store: float = 5
    """For the database to give the scores."""
    refused_answers: int = 50
    connections: int = 128


class Link:
    """Sending never waits, so a client that does not read holds up nobody."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, limits: Limits
    ) -> None:
        self.address: str = (writer.get_extra_info("peername") or "?")[0]
        self.is_seated = False
        self.is_finished = False
        self._reader = reader
        self._writer = writer
        self._limits = limits
        self._why_ended = "The connection has ended."
        self._deadline: asyncio.TimerHandle
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    async def read(self) -> bytes:
        """One read is one message: clients frame nothing."""
        with suppress(OSError):
            if data := await self._reader.read(LARGEST_READ):
                return data
        raise ClientError(self._why_ended)

    def send(self, data: bytes) -> None:
        if self.is_finished or self._writer.is_closing():
            return
        self._writer.write(data)
        if self._writer.transport.get_write_buffer_size() > MOST_UNSENT:
            self._why_ended = "Too much was left unread."
            self.cut()

    async def drain(self) -> None:
        with suppress(OSError):
            await self._writer.drain()

    def finish(self, last_words: bytes = b"") -> None:
        if self.is_finished:
            return
        self.send(last_words)
        patience = self._limits.leaving if self.is_seated else self._limits.parting
        self.is_finished, self.is_seated = True, False
        with suppress(OSError):
            self._writer.write_eof()
        self._deadline = asyncio.get_running_loop().call_later(patience, self.cut)

    async def close(self) -> None:
        """Let the client hang up first: a close with bytes unread would lose it the last words."""
        self.finish()
        with suppress(ClientError, OSError):
            ignored = 0
            while ignored <= MOST_IGNORED:
                ignored += len(await self.read())
            self.cut()
        self._writer.close()
        with suppress(OSError):
            await self._writer.wait_closed()
        self._deadline.cancel()

    def cut(self) -> None:
        self._writer.transport.abort()
