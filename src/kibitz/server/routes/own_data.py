"""The calls that export and import a person's file."""

import asyncio

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kibitz.base.text import _
from kibitz.server.net.connection import Connection, HungUpError
from kibitz.server.own_data import unfinished
from kibitz.server.own_data.exporting import export
from kibitz.server.own_data.file import MOST_KIB
from kibitz.server.own_data.importing import import_file
from kibitz.server.routes.requests import address_of, asking_person, services_of
from kibitz.server.routes.routing import Router, fresh_response
from kibitz.table.refusals import Refusal

IMPORT_PATH = "/api/people/import"
COST = 500
UPLOAD_SECONDS = 600

router = Router()


@router.get("/api/people/data")
async def data(request: Request) -> Response:
    services, profile = services_of(request), await asking_person(request)
    await Connection.of(request.scope).wait_turn(COST)
    in_play = await unfinished.in_play(services, profile) if services.on_device else []
    text = await services.people.upkeep(export, profile, services.on_device, in_play)
    return fresh_response(text, "application/json")


@router.post(IMPORT_PATH)
async def take_in(request: Request) -> object:
    """The body is the file."""
    services, profile = services_of(request), await asking_person(request)
    await Connection.of(request.scope).wait_turn(COST)
    with services.imports.of(address_of(request)):
        return await import_file(services, profile, await _sent_file(request))


async def _sent_file(request: Request) -> bytes:
    _require_within_limit(int(request.headers.get("content-length", 0)))
    sent, pieces = bytearray(), request.stream()
    silence = services_of(request).limits.silence_seconds
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while piece := await asyncio.wait_for(anext(pieces, b""), silence):
                sent += piece
                _require_within_limit(len(sent))
    except (TimeoutError, ClientDisconnect):
        connection = Connection.of(request.scope)
        connection.drop()
        await request.receive()  # Until it has closed, or uvicorn would miss an answer.
        raise HungUpError from None
    return bytes(sent)


def _require_within_limit(size: int) -> None:
    if size > MOST_KIB * 1024:
        reason = _("The file is larger than the limit of {size} KiB.", size=MOST_KIB)
        raise Refusal("too_large", reason)
