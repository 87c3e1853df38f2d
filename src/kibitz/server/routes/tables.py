"""The protocol's HTTP calls."""

import asyncio
import re
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from kibitz.base.text import Voice, _
from kibitz.core.rules_file import LINK_MARK
from kibitz.page.replay import replay_step
from kibitz.server import errors
from kibitz.server.net.connection import Connection
from kibitz.server.net.public_address import asked_url, invitation
from kibitz.server.routes.qr_codes import qr_response
from kibitz.server.routes.requests import (
    address_of,
    finished_record,
    language_asked,
    profile_of_asker,
    services_of,
)
from kibitz.server.routes.routing import Router, fresh_response, json_response
from kibitz.server.tables.open_tables import INVITATION, unless_gone
from kibitz.server.tables.served_table import ServedTable, actor_of
from kibitz.table import refusals
from kibitz.table.commands import ANYBODY, Actor, Suits
from kibitz.table.protocol import NewTable
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table
from kibitz.table.updates import TableInfo

PUBLIC_TABLES_LISTED = 50
COST_OF_LISTED_TABLE = 4


class NewPerson(Struct):
    name: str | None = None
    wait: bool = False
    returning: bool | None = None


class TransferCode(Struct):
    code: str


class Link(Struct):
    text: Annotated[str, Meta(max_length=500)]


class WhichMatch(Struct):
    match: Annotated[int, Meta(ge=0, lt=2**31)] | None = None


class WhichStep(WhichMatch):
    move: Annotated[int, Meta(ge=0)] = 0
    seat: int | None = None
    suits: Suits = ""


router = Router("/api")


@router.get("/health")
async def health(request: Request) -> Response:
    if await services_of(request).store.servers.can_write():
        return json_response({"ready": True})
    error = errors.error_message(refusals.unavailable(), Voice(language_asked(request)))
    return json_response({"ready": False, **error}, 503)


@router.post("/tables")
async def create_table(request: Request, body: NewTable) -> Response:
    services = services_of(request)
    profile = await profile_of_asker(request)
    table_id, token = await services.tables.create(body, address_of(request), profile)
    url = invitation(services.address.url(request), table_id)
    return json_response({"id": table_id, "url": url} | ({"host_token": token} if token else {}))


@router.get("/tables")
async def public_tables(request: Request) -> Response:
    services, tables = services_of(request), []
    for table_id in await services.store.public_tables(PUBLIC_TABLES_LISTED):
        await Connection.of(request.scope).wait_turn(COST_OF_LISTED_TABLE)
        with unless_gone():
            tables.append(await _described(request, await services.tables.get(table_id), ANYBODY))
    return json_response({"tables": [table for table in tables if table.settings.public]})


@router.get("/tables/{table_id}")
async def one_table(request: Request, table_id: str) -> TableInfo:
    by = actor_of(await profile_of_asker(request))
    return await _described(request, await services_of(request).tables.invited(table_id, by), by)


@router.post("/tables/{table_id}/seats")
async def take_seat(request: Request, table_id: str, body: NewPerson) -> object:
    tables, profile = services_of(request).tables, await profile_of_asker(request)
    served = await tables.invited(table_id, actor_of(profile))
    await tables.note(profile, served.table.id)
    return await served.join(body.name or "", body.wait, profile, body.returning)


@router.post("/tables/{table_id}/transfers")
async def move_seat(request: Request, table_id: str, body: TransferCode) -> object:
    tables, profile = services_of(request).tables, await profile_of_asker(request)
    served = await tables.invited(table_id, actor_of(profile))
    await tables.note(profile, served.table.id)
    return await served.accept_transfer(body.code, profile)


@router.get("/tables/{table_id}/record")
async def record(request: Request, table_id: str, query: WhichMatch) -> Response:
    text = await finished_record(request, table_id, query.match)
    return fresh_response(text, "application/json")


@router.get("/tables/{table_id}/replay")
async def replay(request: Request, table_id: str, query: WhichStep) -> object:
    text = await finished_record(request, table_id, query.match)
    language = language_asked(request)
    return await asyncio.to_thread(replay_step, text, query.move, query.seat, language, query.suits)


@router.get("/tables/{table_id}/qr.svg")
async def invitation_code(request: Request, table_id: str) -> Response:
    services = services_of(request)
    await services.tables.invited(table_id)
    return await qr_response(invitation(services.address.url(request), table_id))


@router.post("/qr")
async def link_code(request: Request, body: Link) -> Response:
    services = services_of(request)
    ours = "|".join(re.escape(url) for url in (services.address.url(request), asked_url(request)))
    to_table = rf"t/({INVITATION.pattern})(?:[?#][!-~]*)?"
    found = re.fullmatch(rf"(?:{ours})/(?:{to_table}|{re.escape(LINK_MARK)}[!-~]+)", body.text)
    if found is None:
        raise Refusal("bad_link", _("This is not a link to a table on this server."))
    if found[1]:
        await services.tables.invited(found[1])
    return await qr_response(body.text)


async def _described(request: Request, served: ServedTable, by: Actor) -> TableInfo:
    def describe(table: Table) -> TableInfo:
        state = table.state
        person = state.holder_among(by.keys)
        is_host = by.shows(state.host_hash) or by.shows(state.away_host)
        return served.snapshot().table_for(person, is_host, language_asked(request), url)

    url = invitation(services_of(request).address.url(request), served.table.id)
    return await served.read(describe)
