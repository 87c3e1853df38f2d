"""The calls of the score pad. Its id lets anybody read it, and claim a column that is free."""

import asyncio
import time
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from kibitz.base.text import Voice, _
from kibitz.core.registry import game_class, game_names
from kibitz.matches.stamps import iso_time
from kibitz.pad.changes import Correct, Sent
from kibitz.pad.sheet import Sheet
from kibitz.pad.spreadsheet import csv_of
from kibitz.pad.state import Pad, new_pad
from kibitz.page.score_pad import drawn_correction, drawn_sheet, voice_for
from kibitz.page.screen import Json
from kibitz.server.net.connection import Connection
from kibitz.server.routes.qr_codes import qr_response
from kibitz.server.routes.requests import (
    Look,
    address_of,
    language_asked,
    profile_of_asker,
    services_of,
)
from kibitz.server.routes.routing import Router, fresh_response
from kibitz.store.sql.pads import StoredPad
from kibitz.store.sql.profiles import Profile
from kibitz.table.refusals import Refusal

MOST_LISTED = 20
COST_OF_SHEET, COST_OF_ROUND = 16, 0.5

router = Router("/api/pads")


class NewPad(Struct):
    """`dealer` deals first, and `own` is the keeper. Both count in `names`."""

    game: str
    names: Annotated[list[str], Meta(max_length=100)]
    rules: Json = {}
    dealer: int = 0
    own: int | None = None


class Known(Look):
    version: int = 0


class Column(Struct):
    seat: int


@router.post("")
async def new(request: Request, body: NewPad) -> Json:
    keeper = await _person(request)
    pad, seats = new_pad(body.game, body.rules, body.names, body.dealer, time.time())
    if body.own is not None and body.own not in range(len(seats)):
        raise Refusal("bad_request", _("The pad has no such column."))
    seat = None if body.own is None else seats[body.own]
    return {"id": await services_of(request).pads.create(pad, keeper, seat, address_of(request))}


@router.get("")
async def own(request: Request, query: Look) -> Json:
    asker = await profile_of_asker(request)
    found = await services_of(request).pads.of(asker, MOST_LISTED) if asker else []
    return {
        "pads": [
            {
                "id": stored.id,
                "title": voice(game_class(stored.pad.game).title),
                "names": list(voice.names),
                "started": iso_time(stored.pad.started),
                "finished": stored.finished,
            }
            for stored in found
            if stored.pad.game in game_names() and (voice := _voice(request, query, stored.pad))
        ]
    }


@router.get("/{pad_id}")
async def follow(request: Request, pad_id: str, query: Known) -> Json | None:
    """Null if `version` is still the latest."""
    if await services_of(request).pads.version(pad_id) == query.version:
        return None
    return await _drawn(request, pad_id, query)


@router.post("/{pad_id}/changes")
async def change(request: Request, pad_id: str, body: Sent, query: Look) -> Json:
    before = (await _to_be_scored(request, pad_id)).pad
    try:
        await services_of(request).pads.change(pad_id, await _person(request), body)
    except Refusal as refusal:
        if refusal.code != "bad_entry":
            raise
        voice = _voice(request, query, before)
        raise Refusal(refusal.code, voice(refusal.reason)) from None  # It names players.
    return await _drawn(request, pad_id, query)


@router.post("/{pad_id}/draft")
async def draft(request: Request, pad_id: str, body: Correct, query: Look) -> Json:
    """Tries a correction out, and changes nothing."""
    pad = (await _to_be_scored(request, pad_id)).pad
    return await asyncio.to_thread(drawn_correction, pad, body, _voice(request, query, pad))


@router.post("/{pad_id}/claim")
async def claim(request: Request, pad_id: str, body: Column, query: Look) -> Json:
    await services_of(request).pads.claim(pad_id, await _person(request), body.seat)
    return await _drawn(request, pad_id, query)


@router.post("/{pad_id}/release")
async def release(request: Request, pad_id: str, body: Column, query: Look) -> Json:
    await services_of(request).pads.release(pad_id, await _person(request), body.seat)
    return await _drawn(request, pad_id, query)


@router.post("/{pad_id}/discard")
async def discard(request: Request, pad_id: str) -> Json:
    await services_of(request).pads.discard(pad_id, await _person(request))
    return {}


@router.get("/{pad_id}/csv")
async def spreadsheet(request: Request, pad_id: str) -> Response:
    pad = (await _to_be_scored(request, pad_id)).pad
    return fresh_response(await asyncio.to_thread(lambda: csv_of(Sheet(pad))), "text/csv")


@router.get("/{pad_id}/qr.svg")
async def link_code(request: Request, pad_id: str) -> Response:
    await services_of(request).pads.version(pad_id)
    return await qr_response(_link(request, pad_id))


async def _to_be_scored(request: Request, pad_id: str) -> StoredPad:
    """All rounds are scored afresh, so a long pad takes more of the asker's share."""
    stored = await services_of(request).pads.get(pad_id)
    cost = COST_OF_SHEET + COST_OF_ROUND * len(stored.pad.rounds)
    await Connection.of(request.scope).wait_turn(cost)
    return stored


async def _person(request: Request) -> Profile:
    if asker := await profile_of_asker(request):
        return asker
    raise Refusal("not_allowed", _("Only a device that belongs to a person can do that."))


def _link(request: Request, pad_id: str) -> str:
    return f"{services_of(request).address.url(request)}/#pad/{pad_id}"


def _voice(request: Request, look: Look, pad: Pad) -> Voice:
    return voice_for(pad, Voice(language_asked(request), suits=look.suits))


async def _drawn(request: Request, pad_id: str, look: Look) -> Json:
    pads, asker = services_of(request).pads, await profile_of_asker(request)
    stored = await _to_be_scored(request, pad_id)
    keeps = asker is not None and stored.keeper in asker.ids
    voice = _voice(request, look, stored.pad)
    return await asyncio.to_thread(lambda: drawn_sheet(Sheet(stored.pad), voice)) | {
        "version": stored.version,
        "url": _link(request, pad_id),
        "claimed": sorted(stored.claims),
        "claimants": await pads.claimants(pad_id) if keeps else {},
        "you": {"keeper": keeps, "seat": asker and stored.seat_of(asker)},
    }
