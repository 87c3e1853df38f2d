"""What the routes share: reading a request, and making an answer."""

import msgspec
from fastapi import Response
from starlette.requests import HTTPConnection

from kibitz.base.language import language_of
from kibitz.base.text import _
from kibitz.core.match import moves_of
from kibitz.core.record import from_record
from kibitz.page.screen import Json, describe_replay
from kibitz.server.tables.open_tables import TABLE_ID, Hall
from kibitz.table import refusals
from kibitz.table.refusals import Refusal

FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def hall_of(request: HTTPConnection) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def language_asked(request: HTTPConnection) -> str:
    return language_of(request.query_params.get("language", "")) or "en"


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def json_response(data: object, status: int = 200) -> Response:
    return fresh_response(msgspec.json.encode(data), "application/json", status)


async def finished_record(hall: Hall, table_id: str, number: int | None) -> str:
    text = await hall.store.record(table_id, number) if TABLE_ID.fullmatch(table_id) else None
    if text is None:
        await hall.room(table_id)
        raise refusals.no_record()
    return text


def fresh_response(body: str | bytes, kind: str, status: int = 200) -> Response:
    return Response(body, status, FRESH, kind)


def replay_step(text: str, move: int, seat: int | None, language: str, suits: str) -> Json:
    """Of a record in JSON. It blocks while the match is played again."""
    played = from_record(msgspec.json.decode(text))
    if seat is not None and not 0 <= seat < played.game.players:
        raise Refusal("bad_request", _("This game has {count} seats.", count=played.game.players))
    return describe_replay(played, min(move, len(moves_of(played))), seat, language, suits)
