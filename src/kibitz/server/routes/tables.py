"""The protocol's HTTP calls."""

import asyncio
import io
import re
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _
from kibitz.server import incoming
from kibitz.server.net.connection import Connection
from kibitz.server.net.public_address import asked_url
from kibitz.server.outgoing import invitation
from kibitz.server.routes.requests import (
    address_of,
    finished_record,
    fresh_response,
    hall_of,
    json_response,
    language_asked,
    replay_step,
)
from kibitz.server.tables.open_tables import TABLE_ID
from kibitz.table import refusals, seating
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table

PUBLIC_TABLES_LISTED = 50
COST_OF_LISTED_TABLE = 4

MatchNumber = Annotated[int | None, Query(ge=0, lt=2**31)]

router = APIRouter(prefix="/api")


@router.get("/health")
async def health(request: Request) -> Response:
    if await hall_of(request).store.fleet.can_write():
        return json_response({"ready": True})
    error = refusals.error_message(refusals.unavailable(), Voice(language_asked(request)))
    return json_response({"ready": False, **error}, 503)


@router.post("/tables")
async def create_table(request: Request, wanted: incoming.NewTable) -> Response:
    hall = hall_of(request)
    table_id, token = await hall.new_table(wanted, address_of(request))
    url = invitation(hall.outside.url(request), table_id)
    return json_response({"id": table_id, "url": url, "host_token": token})


@router.get("/tables")
async def public_tables(request: Request) -> Response:
    hall = hall_of(request)
    language, outside, tables = language_asked(request), hall.outside.url(request), []
    for table_id in await hall.store.public_tables(PUBLIC_TABLES_LISTED):
        await Connection.of(request.scope).wait_turn(COST_OF_LISTED_TABLE)
        try:
            tables.append(await (await hall.room(table_id)).as_spectator(language, outside))
        except KibitzError as error:
            # One that has just expired, or needs another server's mod, must not spoil the list.
            if refusals.code_of(error) == "unavailable":
                raise
    return json_response({"tables": tables})


@router.get("/tables/{table_id}")
async def one_table(request: Request, table_id: str) -> Response:
    hall = hall_of(request)
    room = await hall.room(table_id)
    outside = hall.outside.url(request)
    return json_response(await room.as_spectator(language_asked(request), outside))


@router.post("/tables/{table_id}/seats")
async def take_seat(request: Request, table_id: str, wanted: incoming.NewPerson) -> Response:
    room = await hall_of(request).room(table_id)

    def admit(table: Table) -> dict[str, object]:
        seat, token = seating.admit(table.state, wanted.name or "", wanted.wait, room.limits)
        table.start_if_full()
        return {"seat": seat, "token": token}

    return json_response(await room.change(admit))


@router.post("/tables/{table_id}/transfers")
async def move_seat(request: Request, table_id: str, given: incoming.TransferCode) -> Response:
    room = await hall_of(request).room(table_id)
    tokens = await room.change(lambda table: seating.accept_transfer(table.state, given.code))
    return json_response(tokens)


@router.get("/tables/{table_id}/record")
async def record(request: Request, table_id: str, match: MatchNumber = None) -> Response:
    return fresh_response(
        await finished_record(hall_of(request), table_id, match), "application/json"
    )


@router.get("/tables/{table_id}/replay")
async def replay(
    request: Request,
    table_id: str,
    match: MatchNumber = None,
    move: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
    suits: incoming.Suits = "",
) -> Response:
    text = await finished_record(hall_of(request), table_id, match)
    step = await asyncio.to_thread(replay_step, text, move, seat, language_asked(request), suits)
    return json_response(step)


@router.get("/tables/{table_id}/qr.svg")
async def invitation_code(request: Request, table_id: str) -> Response:
    hall = hall_of(request)
    await hall.room(table_id)
    return await asyncio.to_thread(_qr_code, invitation(hall.outside.url(request), table_id))


@router.post("/qr")
async def link_code(request: Request, link: incoming.Link) -> Response:
    hall = hall_of(request)
    ours = "|".join(re.escape(url) for url in (hall.outside.url(request), asked_url(request)))
    found = re.fullmatch(rf"(?:{ours})/t/({TABLE_ID.pattern})(?:[?#][!-~]*)?", link.text)
    if found is None:
        raise Refusal("bad_link", _("This is not a link to a table on this server."))
    await hall.room(found[1])
    return await asyncio.to_thread(_qr_code, link.text)


def _qr_code(text: str) -> Response:
    picture = io.BytesIO()
    segno.make_qr(text).save(picture, kind="svg", light="#fff", xmldecl=False, omitsize=True)
    return fresh_response(picture.getvalue(), "image/svg+xml")
