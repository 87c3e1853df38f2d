"""An event loop for servers, whose listeners outlast a client that leaves as it is accepted.

On Windows, asyncio's usual loop closes the listener then, and its other one holds only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

Accepted = tuple[socket.socket, Any]

RETRY_SECONDS = 1
# Windows' codes for: the network name is gone, it timed out, it was aborted, it is not connected.
_CLIENT_LEFT = (64, 121, 1236, 10057)


def client_left(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _CLIENT_LEFT


async def next_client(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Fails only once the listener is closed."""
    while True:
        try:
            connection, address = await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            # Any other cause, such as a lack of buffers, needs time to pass.
            await asyncio.sleep(0 if client_left(error) else RETRY_SECONDS)
        else:
            with suppress(OSError):  # On Windows, asyncio leaves Nagle's delay on.
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return connection, address


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
            return asyncio.ensure_future(next_client(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio would log a traceback for each phone that drops off the network."""
        if not client_left(context.get("exception")):
            loop.default_exception_handler(context)

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    new_loop = asyncio.new_event_loop
