"""The socket to a table, in a thread of its own. It notices silence, and connects again."""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from kibitz.base.hosts import NO_UPGRADE
from kibitz.seats.address import is_loopback
from kibitz.seats.calls import unreachable
from kibitz.seats.messages import (
    MOST_BYTES,
    Connection,
    Garbled,
    News,
    Refused,
    TableNews,
    read_news,
    read_object,
)
from kibitz.seats.tokens import SeatTokens

QUIET_SECONDS = 4.0
"""After so much silence a ping goes out, and after as much again the socket counts as dead."""
RETRY_SECONDS = (0.2, 0.5, 1.0, 2.0)
TRIES_AT_FIRST = 3
TRIES_LATER = 300

# The library would print a traceback for some ways of losing a socket.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Link:
    """`hear` is called in the link's thread. A fatal `Refused` is the last that it gets."""

    def __init__(self, ticket: SeatTokens, language: str, hear: Callable[[News], object]) -> None:
        self._address = ticket.address
        self._hello = {"type": "hello", "token": ticket.token, "language": language, "extras": True}
        if ticket.host_token:
            self._hello["host"] = ticket.host_token
        self._hear = hear
        self._socket: ClientConnection | None = None
        """Set from when the server has accepted our hello."""
        self._closed = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def send(self, message: dict[str, object]) -> None:
        """With no connection the message is lost."""
        if socket := self._socket:
            with suppress(OSError, WebSocketException):
                socket.send(json.dumps(message))

    def close(self) -> None:
        self._closed.set()
        if socket := self._socket:
            socket.close()

    def _run(self) -> None:
        failures, most = 0, TRIES_AT_FIRST
        while not self._closed.is_set():
            try:
                self._attend()
            except Garbled as error:
                self._stop(Refused("garbled", error.reason, fatal=True))
            except Refused as refusal:
                self._stop(refusal)
            except (OSError, ValueError, ImportError, WebSocketException) as error:
                if self._socket and not self._closed.is_set():
                    self._socket, failures, most = None, 0, TRIES_LATER
                    self._hear(Connection(online=False))
                failures += 1
                if failures == most:
                    reason = unreachable(self._address.server, error)
                    if isinstance(error, InvalidStatus) and error.response.status_code == 426:
                        reason = NO_UPGRADE
                    self._stop(Refused("unreachable", reason, fatal=True))
                self._closed.wait(RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1])

    def _stop(self, refusal: Refused) -> None:
        self._closed.set()
        self._hear(refusal)

    def _attend(self) -> None:
        with connect(
            self._address.socket,
            proxy=None if is_loopback(self._address.server) else True,
            open_timeout=2 * QUIET_SECONDS,
            ping_interval=None,
            close_timeout=0.5,
            max_size=MOST_BYTES,
            logger=_SILENT,
        ) as socket:
            socket.send(json.dumps(self._hello))
            while not self._closed.is_set():
                message = read_object(_receive(socket))
                if message.get("type") == "ping":
                    socket.send(json.dumps({"type": "pong"}))
                elif news := read_news(message):
                    self._pass_on(news, socket)

    def _pass_on(self, news: News, socket: ClientConnection) -> None:
        if isinstance(news, Refused) and news.fatal:
            raise news
        if isinstance(news, TableNews) and self._socket is None:
            self._socket = socket
            self._hear(Connection(online=True))
        self._hear(news)
        if isinstance(news, Refused) and news.code == "out_of_step":
            socket.close()  # A new socket begins with the view that holds.


def _receive(socket: ClientConnection) -> str | bytes:
    try:
        return socket.recv(QUIET_SECONDS)
    except TimeoutError:
        socket.send(json.dumps({"type": "ping"}))
        return socket.recv(QUIET_SECONDS)
