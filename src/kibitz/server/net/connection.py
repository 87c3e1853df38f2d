"""One TCP connection. It stands between asyncio and uvicorn, which trusts its clients too far.

Left to itself, uvicorn parses 256 KB at a go, answers ping frames for a client that does not read,
buffers pipelined requests without end, and keeps a mute or deaf connection for ever.
"""

import asyncio
from typing import Any, cast

from starlette.types import Scope
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from kibitz.server.net.shares import ConnectionLimit, Share

READ_BYTES = 2048
MOST_OVERRUNS = 100
# In socket messages, as a share counts.
COST_OF_WRITE, COST_OF_BYTE_OUT, COST_OF_BYTE_IN = 0.25, 1 / 8192, 1 / 64

_BUFFER = memoryview(bytearray(READ_BYTES))


class HungUpError(Exception):
    """The client went away while its work waited."""


class Connection(asyncio.BufferedProtocol):
    """A protocol to asyncio, and a transport to uvicorn."""

    def __init__(self, crowd: ConnectionLimit, patience: float, **for_uvicorn: Any) -> None:
        self._share: Share | None = None
        self._crowd = crowd
        self._patience = patience
        for_uvicorn["app_state"] = {**for_uvicorn["app_state"], "line": self}
        self._protocol: asyncio.Protocol | None = AutoHTTPProtocol(**for_uvicorn)
        self._is_socket = False
        self._holds: set[str] = set()
        self._turns: set[asyncio.Future[None]] = set()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._requests = 0
        self._overruns = 0

    @staticmethod
    def of(scope: Scope) -> "Connection":
        line: Connection = scope["state"]["line"]
        return line

    def begin_request(self, share: Share) -> None:
        """Its client, whose share this is, need not be the peer: that may be a proxy."""
        self._share = share
        self._requests += 1
        self._forgive("mute")

    def end_request(self) -> None:
        self._requests -= 1
        if self._protocol and not self._requests:
            self._drop_if_it_stays("mute")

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
        if self._protocol and self._crowd.admit(self._peer, self.drop):
            self._drop_if_it_stays("mute")
            self._protocol.connection_made(cast(asyncio.Transport, self))
        else:
            self._protocol = None
            self.drop()

    def connection_lost(self, error: Exception | None) -> None:
        self._crowd.release(self._peer, self.drop)
        protocol, self._protocol = self._protocol, None
        if protocol:
            protocol.connection_lost(error)
        for turn in self._turns:
            turn.cancel()
        for state in list(self._timers):
            self._forgive(state)

    def get_buffer(self, _wanted: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, count: int) -> None:
        data, was_reading = bytes(_BUFFER[:count]), not self._holds
        if self._protocol:
            self._protocol.data_received(data)
        if self._is_socket:
            if turn := self._turn(count * COST_OF_BYTE_IN):
                self._hold("over its share")
                turn.add_done_callback(lambda _turn: self._let_go("over its share"))
        elif was_reading and self._holds:  # More came before the last request was answered.
            self._overruns += 1
            if self._overruns > MOST_OVERRUNS:
                self.drop()

    def eof_received(self) -> None:
        self.close()

    def pause_writing(self) -> None:
        self._hold("deaf")
        self._drop_if_it_stays("deaf")
        if self._protocol:
            self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._let_go("deaf")
        self._forgive("deaf")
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
        self._hold("busy")

    def resume_reading(self) -> None:
        self._let_go("busy")

    def close(self) -> None:
        self._transport.close()
        if self._protocol and self._transport.get_write_buffer_size():
            self._drop_if_it_stays("closing")

    def _turn(self, cost: float) -> "asyncio.Future[None] | None":
        turn = self._share.turn(cost) if self._share else None
        if turn and not self._protocol:
            turn.cancel()
        elif turn:
            self._turns.add(turn)
            turn.add_done_callback(self._turns.discard)
        return turn

    def _hold(self, reason: str) -> None:
        self._holds.add(reason)
        self._transport.pause_reading()

    def _let_go(self, reason: str) -> None:
        self._holds.discard(reason)
        if not self._holds:
            self._transport.resume_reading()

    def _drop_if_it_stays(self, state: str) -> None:
        if state not in self._timers:
            self._timers[state] = asyncio.get_running_loop().call_later(self._patience, self.drop)

    def _forgive(self, state: str) -> None:
        if timer := self._timers.pop(state, None):
            timer.cancel()
