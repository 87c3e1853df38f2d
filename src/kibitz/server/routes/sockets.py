"""A table's WebSocket, from hello to goodbye."""

import asyncio
import time
from contextlib import suppress

from starlette.requests import Request
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _
from kibitz.server import errors
from kibitz.server.limits import RateLimit
from kibitz.server.net import proxy_faults
from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.net.public_address import invitation
from kibitz.server.routes.requests import address_of, language_asked, services_of
from kibitz.server.routes.routing import Router
from kibitz.server.services import Services
from kibitz.server.tables.client import Client
from kibitz.server.tables.open_tables import split_invitation
from kibitz.server.tables.served_table import ServedTable
from kibitz.table import refusals
from kibitz.table.change import StoreError
from kibitz.table.protocol import Done, Hello, Message, Ping, Pong, Transfer, read_id, read_message
from kibitz.table.refusals import Refusal

PATH = "/api/tables/{table_id}/socket"
CLOSING_SECONDS = 1

# Sending on a socket that has just closed raises either.
_HUNG_UP = (WebSocketDisconnect, RuntimeError, HungUpError)

router = Router()


@router.get(PATH)
async def socket_in_plain_http(request: Request, table_id: str) -> None:
    raise proxy_faults.no_upgrade()


@router.post("/api/probe")
async def probe(request: Request) -> object:
    """The page asks before it opens a socket again. A POST has its origin checked as that will."""
    return {}


async def table_socket(socket: WebSocket) -> None:
    services, table_id = services_of(socket), socket.path_params["table_id"]
    if not services.address.welcomes(socket):
        proxy_faults.wrong_origin(socket)  # A browser shows no page why a socket was refused.
        await socket.close()
        return
    sockets, address, drop = (
        services.shares.sockets,
        address_of(socket),
        Connection.of(socket.scope).drop,
    )
    admitted = sockets.admit(address, drop)
    try:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            await _attend(socket, services, table_id, admitted)
        with suppress(*_HUNG_UP, TimeoutError):
            await asyncio.wait_for(socket.close(), CLOSING_SECONDS)
    finally:
        sockets.release(address, drop)


async def _attend(socket: WebSocket, services: Services, invited_by: str, admitted: bool) -> None:
    language, limits = language_asked(socket), services.limits
    try:
        hello = read_message(await asyncio.wait_for(_receive(socket), limits.silence_seconds))
        if not isinstance(hello, Hello):
            raise _hello_comes_first()
        table_id, code = split_invitation(invited_by)
        url = invitation(services.address.url(socket), table_id)
        client = Client(hello, language, address_of(socket), url, limits.unsent_messages)
        language = client.language
        if not admitted:
            raise errors.server_full()
        client.invitation = code
        if profile := await services.people.proved_by(hello.device):
            client.profile_keys, client.name = profile.keys, profile.name
        served = await services.tables.get(table_id)
        await served.attach(client)
    except (KibitzError, StoreError) as error:
        refusal = error if isinstance(error, KibitzError) else refusals.unavailable()
        await socket.send_json(errors.error_message(refusal, Voice(language)))
        return
    tasks = [
        asyncio.create_task(client.deliver(socket.send_text)),
        asyncio.create_task(_listen(socket, served, client, limits.messages_per_second)),
    ]
    try:
        await asyncio.wait([*tasks, client.dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await served.detach(client)
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception) and not isinstance(outcome, _HUNG_UP):
            raise outcome


async def _listen(socket: WebSocket, served: ServedTable, client: Client, rate: int) -> None:
    rate_limit, connection = RateLimit(rate, 1), Connection.of(socket.scope)
    while True:
        data = await _receive(socket)
        client.heard_at = time.monotonic()
        # A flood is slowed, not refused: no move is lost, and only its sender waits.
        while delay := rate_limit.take():
            await asyncio.sleep(delay)
        command_id = read_id(data)
        try:
            await connection.wait_turn(1)
            await _obey(served, client, read_message(data))
        except KibitzError as error:
            client.refuse(error, served.table.names, command_id)
        else:
            if command_id is not None:
                client.send(Done(command_id))
        await asyncio.sleep(0)  # Messages that came in one burst must not hold up other tables.


async def _obey(served: ServedTable, client: Client, message: Message) -> None:
    match message:
        case Ping():
            client.send(Pong())
        case Pong():
            pass
        case Hello():
            raise _hello_comes_first()
        case Transfer():
            client.send({"type": "transfer", "code": await served.offer_transfer(client)})
        case _:
            await served.submit(client, message)


def _hello_comes_first() -> Refusal:
    return Refusal("bad_message", _("A socket says hello first, and only once."))


async def _receive(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text") or event.get("bytes") or ""


route = WebSocketRoute(PATH, table_socket)
