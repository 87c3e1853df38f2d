"""One TCP connection. It stands between asyncio and uvicorn, which trusts its clients too far.

Left to itself, uvicorn parses 256 KB at a go, answers ping frames for a client that does not read,
buffers pipelined requests without end, and never drops a client that sends or reads nothing.
Middleware sees none of that, as it happens before and between requests.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from starlette.types import Scope

from kibitz.server.net.shares import ConnectionLimit, Share

READ_BYTES = 2048
MOST_PIPELINED_READS = 100
# In socket messages, as a share counts.
COST_OF_WRITE, COST_OF_BYTE_OUT, COST_OF_BYTE_IN = 0.25, 1 / 8192, 1 / 64

_BUFFER = memoryview(bytearray(READ_BYTES))


class HungUpError(Exception):
    """The client went away while its work waited."""


class Connection(asyncio.BufferedProtocol):
    """A protocol to asyncio, and a transport to uvicorn."""

    def __init__(
        self,
        protocol: Callable[..., asyncio.Protocol],
        limit: ConnectionLimit,
        stall_seconds: float,
        **for_uvicorn: Any,
    ) -> None:
        self._share: Share | None = None
        self._limit = limit
        self._stall_seconds = stall_seconds
        for_uvicorn["app_state"] = {**for_uvicorn["app_state"], "connection": self}
        self._protocol: asyncio.Protocol | None = protocol(**for_uvicorn)
        self._is_socket = False
        self._paused_for: set[str] = set()
        self._turns: set[asyncio.Future[None]] = set()
        self._drop_timers: dict[str, asyncio.TimerHandle] = {}
        self._requests = 0
        self._pipelined_reads = 0

    @staticmethod
    def of(scope: Scope) -> "Connection":
        connection: Connection = scope["state"]["connection"]
        return connection

    @contextmanager
    def serving(self, share: Share) -> Iterator[None]:
        """One request. `share` is its client's, who is not the peer if that is a proxy."""
        self._share = share
        self._requests += 1
        self._cancel_drop("no request")
        try:
            yield
        finally:
            self._requests -= 1
            if self._protocol and not self._requests:
                self._drop_later("no request")

    async def wait_turn(self, cost: float) -> None:
        """Raises HungUpError."""
        if turn := self._turn(cost):
            await asyncio.wait([turn])
            if turn.cancelled():
                raise HungUpError

    def drop(self) -> None:
        self._transport.abort()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer = (transport.get_extra_info("peername") or [""])[0]
        if self._protocol and self._limit.admit(self._peer, self.drop):
            self._drop_later("no request")
            self._protocol.connection_made(cast(asyncio.Transport, self))
        else:
            self._protocol = None
            self.drop()

    def connection_lost(self, error: Exception | None) -> None:
        self._limit.release(self._peer, self.drop)
        protocol, self._protocol = self._protocol, None
        if protocol:
            protocol.connection_lost(error)
        for turn in self._turns:
            turn.cancel()
        for reason in list(self._drop_timers):
            self._cancel_drop(reason)

    def get_buffer(self, _wanted: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, count: int) -> None:
        data, was_reading = bytes(_BUFFER[:count]), not self._paused_for
        if self._protocol:
            self._protocol.data_received(data)
        if self._is_socket:
            if not was_reading and self._paused_for:
                self._transport.pause_reading()
            if turn := self._turn(count * COST_OF_BYTE_IN):
                self._pause("over its share")
                turn.add_done_callback(lambda _turn: self._resume("over its share"))
        elif was_reading and self._paused_for:  # More came before the last request was answered.
            self._pipelined_reads += 1
            if self._pipelined_reads > MOST_PIPELINED_READS:
                self.drop()

    def eof_received(self) -> None:
        self.close()

    def pause_writing(self) -> None:
        self._pause("not reading")
        self._drop_later("not reading")
        if self._protocol:
            self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._resume("not reading")
        self._cancel_drop("not reading")
        if self._protocol:
            self._protocol.resume_writing()

    # What uvicorn calls.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        self._protocol, self._is_socket = protocol, True

    def write(self, data: bytes) -> None:
        if self._share:
            self._share.charge(COST_OF_WRITE + len(data) * COST_OF_BYTE_OUT)
        if not self._transport.is_closing():
            self._transport.write(data)

    def pause_reading(self) -> None:
        # uvicorn pauses a socket for each message. That is put off until more really comes.
        if self._is_socket:
            self._paused_for.add("busy")
        else:
            self._pause("busy")

    def resume_reading(self) -> None:
        self._resume("busy")

    def close(self) -> None:
        self._transport.close()
        if self._protocol and self._transport.get_write_buffer_size():
            self._drop_later("closing")

    def _turn(self, cost: float) -> "asyncio.Future[None] | None":
        turn = self._share.turn(cost) if self._share else None
        if turn and not self._protocol:
            turn.cancel()
        elif turn:
            self._turns.add(turn)
            turn.add_done_callback(self._turns.discard)
        return turn

    def _pause(self, reason: str) -> None:
        self._paused_for.add(reason)
        self._transport.pause_reading()

    def _resume(self, reason: str) -> None:
        self._paused_for.discard(reason)
        if not self._paused_for:
            self._transport.resume_reading()

    def _drop_later(self, reason: str) -> None:
        if reason not in self._drop_timers:
            loop = asyncio.get_running_loop()
            self._drop_timers[reason] = loop.call_later(self._stall_seconds, self.drop)

    def _cancel_drop(self, reason: str) -> None:
        if timer := self._drop_timers.pop(reason, None):
            timer.cancel()
