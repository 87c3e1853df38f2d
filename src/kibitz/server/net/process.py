"""Runs an application in this process, tuned for thousands of quiet sockets."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from kibitz.base.errors import KibitzError
from kibitz.base.event_loop import new_loop
from kibitz.base.text import _, printable, quoted
from kibitz.server.limits import Limits
from kibitz.server.net.connection import Connection
from kibitz.server.net.shares import ConnectionLimit

BACKLOG = 2048
ACCEPTED_AT_ONCE = 32
CONNECTIONS_BESIDE_SOCKETS = 1000
OTHER_FILES = 200
SWEEP_SECONDS = 0.1
SWEEPS_BETWEEN_CHECKS = 20
SPARE_BLOCKS = 20_000
BLOCKS_A_CONNECTION = 500
"""About what a player's socket and its part of a table keep."""

_CLIENTS_FAULTS = (
    "Invalid HTTP request",
    "Invalid UTF-8",
    "Unsupported upgrade",
    "No supported WebSocket library",  # uvicorn's guess at the cause of the one before.
)


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
        family, kind, protocol, _name, address = min(found, key=lambda entry: entry[0])
        # asyncio switches off Nagle's delay only where the socket names its protocol.
        listener = socket.socket(family, kind, protocol)
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(BACKLOG)
    except (OSError, UnicodeError) as error:
        raise KibitzError(
            _(
                "Kibitz cannot listen on {host}, port {port}: {reason}",
                host=quoted(host),
                port=port,
                reason=printable(getattr(error, "strerror", None) or str(error)),
            )
        ) from None
    return listener


def run(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    # Connections must never take the files that the database and the workers need.
    spare = OTHER_FILES + 3 * ACCEPTED_AT_ONCE
    files = allow_open_files(limits.sockets + CONNECTIONS_BESIDE_SOCKETS + spare)
    connections = ConnectionLimit(max(files // 2, files - spare))
    new_connection: Any = partial(Connection, AutoHTTPProtocol, connections, limits.silence_seconds)
    config = uvicorn.Config(
        app,
        http=new_connection,
        backlog=ACCEPTED_AT_ONCE,
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,  # It would nearly double a table's memory.
        ws_ping_interval=limits.heartbeat_seconds,
        ws_ping_timeout=limits.silence_seconds,
        log_config=None,
        access_log=False,  # A table's address is its invitation.
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    logging.getLogger("uvicorn.error").addFilter(_is_our_concern)
    # The store's thread needs the interpreter several times for each commit.
    sys.setswitchinterval(0.001)
    # uvicorn raises the signal again once it has stopped, which would skip Python's clean-up.
    for stop in signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM):
        signal.signal(stop, lambda _signal, _frame: sys.exit(0))
    # Not uvloop, even if it is installed: `Connection` is written for asyncio's own transports.
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_serve(_Server(config), listener, connections))


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio has one number for how many may wait, and how many it accepts at a go."""
        await super().startup(sockets)
        for listener in sockets or []:
            listener.listen(BACKLOG)


def _is_our_concern(record: logging.LogRecord) -> bool:
    """A client that breaks the protocol is told so. It must not be able to fill the log."""
    return not str(record.msg).startswith(_CLIENTS_FAULTS)


async def _serve(server: uvicorn.Server, listener: socket.socket, clients: ConnectionLimit) -> None:
    collector = asyncio.create_task(_collect_garbage(clients))
    try:
        await server.serve([listener])
    finally:
        collector.cancel()


async def _collect_garbage(clients: ConnectionLimit) -> None:
    """In many short pauses. Left to itself, Python makes few long ones, which stall every table."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    frozen, kept = sys.getallocatedblocks(), 0
    while True:
        for _sweep in range(SWEEPS_BETWEEN_CHECKS):
            await asyncio.sleep(SWEEP_SECONDS)
            gc.collect(1)
        # A full collection costs as much as there is to keep: half a second for 500 tables. So
        # it waits until most may be garbage, which what the connected people need is not.
        needed = max(kept, BLOCKS_A_CONNECTION * clients.size)
        if sys.getallocatedblocks() - frozen > 2 * needed + SPARE_BLOCKS:
            gc.collect()
            kept = max(0, sys.getallocatedblocks() - frozen)


def allow_open_files(wanted: int) -> int:
    """How many of them the system allows."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= allowed < wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            except (OSError, ValueError):
                return allowed
    return wanted
