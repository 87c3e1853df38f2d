"""Tables of four on a real server on loopback, for the load benchmark and the kill trial."""

import sys
from pathlib import Path

import orjson
from websockets.asyncio.client import ClientConnection, connect

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from serving import Server

SEATS = 4

__all__ = ["SEATS", "Server", "new_table", "open_socket", "send"]


def new_table(server: Server, game: str, **rules: object) -> tuple[dict[str, str], list[str]]:
    """The server's answer about the table, and the tokens of its seats."""
    table = server.post("/api/tables", game=game, rules=rules, seats=["human"] * SEATS)
    seats = f"/api/tables/{table['id']}/seats"
    return table, [server.post(seats)["token"] for _seat in range(SEATS)]


async def open_socket(url: str, **hello: object) -> ClientConnection:
    socket = await connect(url, proxy=None, ping_interval=None, compression=None, open_timeout=60)
    await send(socket, type="hello", **hello)
    return socket


async def send(socket: ClientConnection, **message: object) -> None:
    await socket.send(orjson.dumps(message), text=True)
