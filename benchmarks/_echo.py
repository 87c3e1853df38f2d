"""The server's stack with no rules and no store: a message goes back to a table's sockets."""

import sys
from collections import defaultdict

import msgspec
from fastapi import FastAPI, WebSocket

from kibitz.server.limits import Limits
from kibitz.server.net import process

app = FastAPI()
tables: dict[str, list[WebSocket]] = defaultdict(list)
VIEW = msgspec.json.encode(
    {"type": "view", "n": 0, "view": {"legal": ["echo"], "padding": "x" * int(sys.argv[1])}}
).decode()


@app.websocket("/{table_id}")
async def echo(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    await socket.receive_text()
    tables[table_id].append(socket)
    await socket.send_text(VIEW)
    async for _message in socket.iter_text():
        for listener in tables[table_id]:
            await listener.send_text(VIEW)


listener = process.listen("127.0.0.1", 0)
print(listener.getsockname()[1], flush=True)
# Only the real application tells a connection that its request has come.
process.run(app, listener, Limits(silence_seconds=3600))
