"""The server's stack with no rules and no store: a message goes back to a table's sockets."""

import sys
from collections import defaultdict

import msgspec
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from kibitz.server.limits import Limits
from kibitz.server.net import process

tables: dict[str, list[WebSocket]] = defaultdict(list)
VIEW = msgspec.json.encode(
    {"type": "view", "n": 0, "view": {"legal": ["echo"], "padding": "x" * int(sys.argv[1])}}
).decode()


async def echo(socket: WebSocket) -> None:
    table_id = socket.path_params["table_id"]
    await socket.accept()
    await socket.receive_text()
    tables[table_id].append(socket)
    await socket.send_text(VIEW)
    async for _message in socket.iter_text():
        for listener in tables[table_id]:
            await listener.send_text(VIEW)


app = Starlette(routes=[WebSocketRoute("/{table_id}", echo)])
listener = process.listen("127.0.0.1", 0)
print(listener.getsockname()[1], flush=True)
# Only the real application tells a connection that its request has come.
process.run(app, listener, Limits(silence_seconds=3600))
