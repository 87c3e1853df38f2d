"""A table's WebSocket, from hello to goodbye."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.server import incoming
from kibitz.server.commands import Command, read_hello
from kibitz.server.limits import RateLimit
from kibitz.server.net import proxy_faults
from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.routes.requests import address_of, hall_of, language_asked
from kibitz.server.tables.client import Client
from kibitz.server.tables.open_tables import Hall
from kibitz.server.tables.served_table import Room
from kibitz.store.sql.changes import StoreError
from kibitz.table import refusals

CLOSING_SECONDS = 1

# Sending on a socket that has just closed raises either.
_HUNG_UP = (WebSocketDisconnect, RuntimeError, HungUpError)

router = APIRouter()


@router.get("/api/tables/{table_id}/socket", include_in_schema=False)
async def socket_in_plain_http(table_id: str) -> None:
    raise proxy_faults.no_upgrade()


@router.post("/api/probe", include_in_schema=False, status_code=204)
async def probe() -> None:
    """The page asks before it opens a socket again. A POST has its origin checked as that will."""


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    hall = hall_of(socket)
    if not hall.outside.welcomes(socket):
        proxy_faults.wrong_origin(socket)  # A browser shows no page why a socket was refused.
        await socket.close()
        return
    crowd, address, drop = hall.shares.sockets, address_of(socket), Connection.of(socket.scope).drop
    admitted = crowd.admit(address, drop)
    try:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            await _attend(socket, hall, table_id, admitted)
        with suppress(*_HUNG_UP, TimeoutError):
            await asyncio.wait_for(socket.close(), CLOSING_SECONDS)
    finally:
        crowd.release(address, drop)


async def _attend(socket: WebSocket, hall: Hall, table_id: str, admitted: bool) -> None:
    language, limits = language_asked(socket), hall.limits
    try:
        hello = read_hello(await asyncio.wait_for(_receive(socket), limits.silence_seconds))
        address, outside = address_of(socket), hall.outside.url(socket)
        client = Client(hello, language, address, outside, limits.unsent_messages)
        language = client.language
        if not admitted:
            raise refusals.server_full()
        room = await hall.room(table_id)
        await room.enter(client)
    except (KibitzError, StoreError) as error:
        refusal = error if isinstance(error, KibitzError) else refusals.unavailable()
        await socket.send_json(refusals.error_message(refusal, Voice(language)))
        return
    tasks = [
        asyncio.create_task(client.deliver(socket.send_text)),
        asyncio.create_task(_listen(socket, room, client)),
    ]
    try:
        await asyncio.wait([*tasks, client.dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await room.leave(client)
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception) and not isinstance(outcome, _HUNG_UP):
            raise outcome


async def _listen(socket: WebSocket, room: Room, client: Client) -> None:
    allowance, line = RateLimit(room.limits.messages_per_second, 1), Connection.of(socket.scope)
    while True:
        data = await _receive(socket)
        client.heard_at = time.monotonic()
        # A flood is slowed, not refused: no move is lost, and only its sender waits.
        while delay := allowance.take():
            await asyncio.sleep(delay)
        try:
            await line.wait_turn(1)
            await _obey(room, client, incoming.read_message(data))
        except KibitzError as error:
            client.refuse(error, room.table.names)
        await asyncio.sleep(0)  # Messages that came in one burst must not hold up other tables.


async def _obey(room: Room, client: Client, message: incoming.Message) -> None:
    if message.type == "ping":
        client.send({"type": "pong"})
    elif message.type != "pong":
        change = room.move if message.type == "move" else room.change
        answer = await change(lambda table: Command(room, table, client).run(message))
        if answer:
            client.send(answer)


async def _receive(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text") or event.get("bytes") or ""
