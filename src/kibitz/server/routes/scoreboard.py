"""The scoreboard's HTTP calls. All are POSTs, since a token must not stand in an address."""

import io
from collections.abc import Callable

import msgspec
from fastapi import APIRouter, Request, Response

from kibitz.base.text import Voice
from kibitz.page import statistics_questions
from kibitz.page.screen import Json
from kibitz.server.incoming import Suits
from kibitz.server.routes.requests import FRESH, address_of, hall_of, language_asked, replay_step
from kibitz.stats.labels import labels
from kibitz.stats.scope import Scope
from kibitz.stats.sheets import write_standings
from kibitz.stats.statistics import Statistics

PREFIX = "/api/scoreboard"
PLAYERS_LISTED = 200
RIVALS_LISTED = 20
MATCHES_LISTED = 10

router = APIRouter(prefix=PREFIX, include_in_schema=False)


@router.post("/overview")
async def overview(request: Request, asked: statistics_questions.Visitor) -> Response:
    def query(book: Statistics, scope: Scope) -> Json:
        found = book.overview(scope)
        games = [_shortened(ranking) for ranking in found["games"]]
        return found | {"games": games, "open": hall_of(request).scoreboard.open_to_all}

    return await _labelled(request, asked, query)


@router.post("/player")
async def player(request: Request, asked: statistics_questions.Player) -> Response:
    def query(book: Statistics, scope: Scope) -> Json:
        found = book.player(scope, asked.player)
        games = [one | {"rivals": one["rivals"][:RIVALS_LISTED]} for one in found["games"]]
        return found | {"games": games}

    return await _labelled(request, asked, query)


@router.post("/matches")
async def matches(request: Request, asked: statistics_questions.Matches) -> Response:
    def query(book: Statistics, scope: Scope) -> Json:
        offset = asked.page * MATCHES_LISTED
        return book.matches(scope, asked.player, asked.game, limit=MATCHES_LISTED, offset=offset)

    return await _labelled(request, asked, query)


@router.post("/record")
async def record(request: Request, asked: statistics_questions.Match) -> Response:
    return await _answer(request, asked, lambda book, scope: book.record(scope, asked.id))


@router.post("/replay")
async def replay(request: Request, asked: statistics_questions.Step, suits: Suits = "") -> Response:
    def query(book: Statistics, scope: Scope) -> bytes:
        text, language = book.record(scope, asked.id), language_asked(request)
        return msgspec.json.encode(replay_step(text, asked.move, asked.seat, language, suits))

    return await _answer(request, asked, query)


@router.post("/csv")
async def spreadsheet(request: Request, asked: statistics_questions.Games) -> Response:
    def query(book: Statistics, scope: Scope) -> bytes:
        sheet = io.StringIO()
        write_standings(book.overview(scope, asked.game), sheet)
        return sheet.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.

    return await _answer(request, asked, query, "text/csv")


def _shortened(ranking: Json) -> Json:
    players = ranking["players"]
    more = max(0, len(players) - PLAYERS_LISTED)
    return ranking | {"players": players[:PLAYERS_LISTED], "more": more}


async def _labelled(
    request: Request,
    asked: statistics_questions.Visitor,
    query: Callable[[Statistics, Scope], Json],
) -> Response:
    def with_labels(book: Statistics, scope: Scope) -> bytes:
        found = query(book, scope)
        return msgspec.json.encode(
            found | {"labels": labels(found, Voice(language_asked(request)))}
        )

    return await _answer(request, asked, with_labels)


async def _answer(
    request: Request,
    asked: statistics_questions.Visitor,
    query: Callable[[Statistics, Scope], str | bytes],
    kind: str = "application/json",
) -> Response:
    body = await hall_of(request).scoreboard.look_up(address_of(request), asked, query)
    return Response(body, headers=FRESH, media_type=kind)
