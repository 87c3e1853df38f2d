"""Real servers on loopback and their tables, for the load benchmark and the trials."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import msgspec
import psutil
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import ClientConnection, connect

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from clients import Party, Socket  # type: ignore[import-not-found]
from postgres import Postgres  # type: ignore[import-not-found]
from serving import Server

SEATS = 4
PATIENCE = 120

Item = TypeVar("Item")

__all__ = ["Party", "Postgres", "Server", "Socket"]


class ProbedServer(Server):  # type: ignore[misc]
    script = Path(__file__).with_name("_probed.py")

    def program(self) -> list[str]:
        return [str(self.script)]


def add_database_flags(parser: argparse.ArgumentParser, several: bool = False) -> None:
    parser.add_argument("--db", choices=["sqlite", "postgresql"], default="sqlite")
    if several:
        parser.add_argument("--servers", type=int, choices=[1, 2], default=1)


@contextmanager
def hosting(
    kind: str, count: int = 1, flags: Sequence[str] = (), probed: bool = False, **limits: Any
) -> Iterator[tuple[list[Server], Postgres | None]]:
    """Running servers on one new database, and that database if it is a PostgreSQL."""
    if count > 1 and kind == "sqlite":
        sys.exit("Several servers need --db postgresql.")
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres = running.enter_context(Postgres()) if kind == "postgresql" else None
        db = postgres.new_database() if postgres else None
        make = ProbedServer if probed else Server
        servers = [make(folder / str(at), *flags, db=db, **limits) for at in range(count)]
        yield [running.enter_context(server) for server in servers], postgres


def cpu_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


def memory(server: Server) -> int:
    return int(psutil.Process(server.process.pid).memory_info().rss)


def metric(server: Server, name: str) -> float:
    families = text_string_to_metric_families(server.get("/metrics"))
    return sum(one.value for family in families for one in family.samples if one.name == name)


def new_table(
    server: Server,
    game: str,
    seats: Sequence[str] = ("human",) * SEATS,
    clock: float = 0,
    names: Iterable[str] = (),
    **rules: object,
) -> tuple[dict[str, str], list[str]]:
    """The server's answer about the table, and the tokens of its people."""
    settings, unused = {"clock": clock}, iter(names)
    table = server.post("/api/tables", game=game, rules=rules, seats=seats, settings=settings)
    path = f"/api/tables/{table['id']}/seats"
    people = [server.post(path, name=next(unused, "")) for seat in seats if seat == "human"]
    return table, [person["token"] for person in people]


async def open_socket(url: str, **hello: object) -> ClientConnection:
    socket = await connect(url, proxy=None, ping_interval=None, compression=None, open_timeout=60)
    await send(socket, type="hello", **hello)
    return socket


async def send(socket: ClientConnection, **message: object) -> None:
    await socket.send(msgspec.json.encode(message), text=True)


def choose(legal: list[str], chance: Random) -> str:
    # Matches of purely random moves go on for very long.
    eager = [move for move in legal if move in ("call", "mau")]
    return chance.choice(eager or [move for move in legal if move != "draw"] or legal)


async def side_by_side(
    width: int, work: Callable[[Item], Awaitable[object]], items: Iterable[Item]
) -> None:
    """So many items are in hand at any time."""
    waiting = iter(items)

    async def keep_working() -> None:
        for item in waiting:
            await asyncio.wait_for(work(item), PATIENCE)

    await asyncio.gather(*(keep_working() for _each in range(width)))


class Table:
    """The sockets of all of a table's people, which move in step."""

    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.sends_ids = False
        """Whether each move asks for an answer of its own, as the page's do."""
        self.views: list[Any] = []
        self.sizes: list[int] = []

    @classmethod
    async def open(cls, greetings: Iterable[tuple[str, dict[str, Any]]]) -> "Table":
        """From each socket's address and hello."""
        table = cls([await open_socket(url, **hello) for url, hello in greetings])
        await table.read_views()
        return table

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def read_views(self) -> None:
        self.views = [await self._next_view(socket) for socket in self.sockets]

    async def move(self, chance: Random) -> None:
        """Returns when all have seen the next move, which may be a bot's."""
        for socket, told in zip(self.sockets, self.views, strict=True):
            if legal := told["view"]["legal"]:
                extra = {"id": f"move {told['n']}"} if self.sends_ids else {}
                await send(socket, type="move", n=told["n"], move=chance.choice(legal), **extra)
                break
        await self.read_views()

    async def _next_view(self, socket: ClientConnection) -> Any:
        while True:
            data = await socket.recv(decode=False)
            message = msgspec.json.decode(data)
            if message["type"] == "view":
                self.sizes.append(len(data))
                return message
            if message["type"] == "ping":
                await send(socket, type="pong")
            elif message["type"] == "error":
                raise RuntimeError(message)
