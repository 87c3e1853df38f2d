"""The scoreboard's HTTP calls. All are POSTs, since a token must not stand in an address."""

import io
from collections.abc import Callable

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from kibitz.base.text import Voice
from kibitz.page import statistics_questions
from kibitz.page.replay import replay_step
from kibitz.page.screen import Json
from kibitz.ratings.csv_files import write_standings
from kibitz.ratings.labels import labels
from kibitz.server.routes.requests import (
    Look,
    address_of,
    language_asked,
    profile_of_asker,
    services_of,
)
from kibitz.server.routes.routing import FRESH, Router
from kibitz.stats.scope import Scope
from kibitz.stats.statistics import Statistics

PREFIX = "/api/scoreboard"
PLAYERS_LISTED = 200
RIVALS_LISTED = 20
MATCHES_LISTED = 10

router = Router(PREFIX)


@router.post("/overview")
async def overview(request: Request, body: statistics_questions.Visitor) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> Json:
        found = statistics.overview(scope)
        games = [_shortened(ranking) for ranking in found["games"]]
        return found | {"games": games, "open": services_of(request).scoreboard.open_to_all}

    return await _labelled(request, body, look_up)


@router.post("/player")
async def player(request: Request, body: statistics_questions.Player) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> Json:
        found = statistics.player(scope, body.player)
        games = [one | {"rivals": one["rivals"][:RIVALS_LISTED]} for one in found["games"]]
        return found | {"games": games}

    return await _labelled(request, body, look_up)


@router.post("/matches")
async def matches(request: Request, body: statistics_questions.Matches) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> Json:
        offset = body.page * MATCHES_LISTED
        return statistics.matches(
            scope, body.player, body.game, limit=MATCHES_LISTED, offset=offset
        )

    return await _labelled(request, body, look_up)


@router.post("/match")
async def match(request: Request, body: statistics_questions.Match) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> bytes:
        return msgspec.json.encode(statistics.match(scope, body.id))

    return await _answer(request, body, look_up)


@router.post("/record")
async def record(request: Request, body: statistics_questions.Match) -> Response:
    return await _answer(request, body, lambda statistics, scope: statistics.record(scope, body.id))


@router.post("/replay")
async def replay(request: Request, body: statistics_questions.Step, query: Look) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> bytes:
        text, language = statistics.record(scope, body.id), language_asked(request)
        return msgspec.json.encode(replay_step(text, body.move, body.seat, language, query.suits))

    return await _answer(request, body, look_up)


@router.post("/csv")
async def spreadsheet(request: Request, body: statistics_questions.Games) -> Response:
    def look_up(statistics: Statistics, scope: Scope) -> bytes:
        sheet = io.StringIO()
        write_standings(statistics.overview(scope, body.game), sheet)
        return sheet.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.

    return await _answer(request, body, look_up, "text/csv")


def _shortened(ranking: Json) -> Json:
    players = ranking["players"]
    more = max(0, len(players) - PLAYERS_LISTED)
    return ranking | {"players": players[:PLAYERS_LISTED], "more": more}


async def _labelled(
    request: Request,
    asked: statistics_questions.Visitor,
    query: Callable[[Statistics, Scope], Json],
) -> Response:
    def with_labels(statistics: Statistics, scope: Scope) -> bytes:
        found = query(statistics, scope)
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
    scoreboard, profile = services_of(request).scoreboard, await profile_of_asker(request)
    body = await scoreboard.look_up(address_of(request), asked, query, profile)
    return Response(body, headers=FRESH, media_type=kind)
