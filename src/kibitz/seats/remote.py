"""A seat at a table on a server. Its socket has a thread, notices silence, and connects again."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from kibitz.base.hosts import NO_UPGRADE
from kibitz.core.match import Match
from kibitz.core.record import from_record
from kibitz.seats import tokens
from kibitz.seats.address import is_loopback, read_link
from kibitz.seats.calls import call, unreachable
from kibitz.seats.messages import MOST_BYTES, GarbledError, read_object, read_update
from kibitz.seats.seat import Connection, SeatUpdate
from kibitz.seats.tokens import SeatTokens
from kibitz.table.commands import ScreenCommand
from kibitz.table.protocol import Hello, Ping, Pong
from kibitz.table.refusals import FATAL, Refusal
from kibitz.table.updates import TableInfo, Update

QUIET_SECONDS = 4.0
"""After so much silence a ping goes out, and after as much again the socket counts as dead."""
RETRY_SECONDS = (0.2, 0.5, 1.0, 2.0)
TRIES_AT_FIRST = 3
TRIES_LATER = 300

# The library would print a traceback for some ways of losing a socket.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class RemoteSeat:
    def __init__(self, held: SeatTokens, language: str) -> None:
        self.tokens = held
        self.address = held.address
        self.way_back = ["join", held.address.link]
        self._language = language
        self._invitation = held.address.table
        """The host may replace it."""
        self._socket: ClientConnection | None = None
        """Set from when the server has accepted our hello."""
        self._closed = threading.Event()

    def listen(self, hear: Callable[[SeatUpdate], object]) -> None:
        self._hear = hear
        threading.Thread(target=self._run, name="socket", daemon=True).start()

    def send(self, command: ScreenCommand) -> None:
        if socket := self._socket:
            with suppress(OSError, WebSocketException):
                _send(socket, command)

    def shown(self, updates: int, pause: float) -> None:
        """The server sets the pace."""

    def record(self, match: int) -> Match:
        path = f"/tables/{self._invitation}/record?match={match}"
        return from_record(call(self.address.server, path, self._language))

    def close(self) -> None:
        self._closed.set()
        if socket := self._socket:
            socket.close()

    def _run(self) -> None:
        failures, most = 0, TRIES_AT_FIRST
        while not self._closed.is_set():
            try:
                self._converse()
            except GarbledError as error:
                self._stop(Refusal("garbled", error.reason, fatal=True))
            except Refusal as refusal:
                self._stop(refusal)
            except (OSError, ValueError, ImportError, WebSocketException) as error:
                if self._socket and not self._closed.is_set():
                    self._socket, failures, most = None, 0, TRIES_LATER
                    self._hear(Connection(online=False))
                failures += 1
                if failures == most:
                    reason = unreachable(self.address.server, error)
                    if isinstance(error, InvalidStatus) and error.response.status_code == 426:
                        reason = NO_UPGRADE
                    self._stop(Refusal("unreachable", reason, fatal=True))
                self._closed.wait(RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1])

    def _stop(self, refusal: Refusal) -> None:
        self._closed.set()
        if refusal.code in FATAL:
            tokens.forget(self.tokens)
        self._hear(refusal)

    def _converse(self) -> None:
        with connect(
            self.address.socket,
            proxy=None if is_loopback(self.address.server) else True,
            open_timeout=2 * QUIET_SECONDS,
            ping_interval=None,
            close_timeout=0.5,
            max_size=MOST_BYTES,
            logger=_SILENT,
        ) as socket:
            held = self.tokens
            host = held.host_token or None
            _send(socket, Hello(held.token, host, self._language, extras=True, closing=True))
            while not self._closed.is_set():
                message = read_object(_receive(socket))
                if message.get("type") == "ping":
                    _send(socket, Pong())
                elif update := read_update(message):
                    self._pass_on(update, socket)

    def _pass_on(self, update: Update, socket: ClientConnection) -> None:
        if isinstance(update, Refusal) and update.fatal:
            raise update
        if isinstance(update, TableInfo):
            self._invitation = read_link(update.url).table
        if isinstance(update, TableInfo) and self._socket is None:
            self._socket = socket
            self._hear(Connection(online=True))
        self._hear(update)
        if isinstance(update, Refusal) and update.code == "out_of_step":
            socket.close()  # A new socket begins with the view that holds.


def _send(socket: ClientConnection, message: msgspec.Struct) -> None:
    socket.send(msgspec.json.encode(message).decode())


def _receive(socket: ClientConnection) -> str | bytes:
    try:
        return socket.recv(QUIET_SECONDS)
    except TimeoutError:
        _send(socket, Ping())
        return socket.recv(QUIET_SECONDS)
