"""What the coach's calls share. They decide who may know what, and leave the work to a queue."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from kibitz.core.record import to_record
from kibitz.matches.helping import NOT_YET
from kibitz.page import questions
from kibitz.page.questions import Reader
from kibitz.page.reviewing import PastMatch
from kibitz.server.coach.queue import Urgency
from kibitz.server.routes.requests import (
    address_of,
    finished_record,
    language_asked,
    profile_of_asker,
    services_of,
)
from kibitz.server.routes.routing import FRESH
from kibitz.server.tables.served_table import actor_of
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table

PREFIX = "/api/coach"

Asked = TypeVar("Asked")


async def past_match(request: Request, asked: questions.Past) -> PastMatch:
    def look(table: Table) -> tuple[bytes | None, str | None]:
        state = table.state
        person = state.holder_among(by.keys)
        name = person.name if person else None
        if state.phase != "playing" or state.match != asked.match:
            return None, name
        if not (table.is_alone(person) and table.game.rounds_are_deals):
            raise Refusal("in_play", NOT_YET)
        return msgspec.json.encode(to_record(table.match)), name

    services, profile = services_of(request), await profile_of_asker(request)
    if (stored := asked.id) is not None:
        text = await services.scoreboard.look_up(
            address_of(request), asked, lambda stats, scope: stats.record(scope, stored), profile
        )
        return PastMatch(text, asked.seat)
    by = actor_of(profile, asked.token)
    served = await services.tables.invited(asked.table, by)
    invitation = served.table.id + served.table.state.invitation
    record, name = await served.read(look)
    return PastMatch(record or await finished_record(request, invitation, asked.match), name)


def reader_of(request: Request, suits: str) -> Reader:
    # The rest of a question needs room too, and quotes within a JSON text are escaped.
    return Reader(language_asked(request), suits, services_of(request).limits.coach_bytes // 2)


async def answered_by(
    request: Request, job: Callable[[Asked, Reader], bytes], asked: Asked, suits: str
) -> Response:
    queue, reader = services_of(request).coach, reader_of(request, suits)
    with queue.admitted(address_of(request)):
        return await while_awaited(request, queue.ask(Urgency.PAGE, job, asked, reader))


async def while_awaited(request: Request, work: Awaitable[bytes]) -> Response:
    """The work's JSON. It is dropped if the asker hangs up, the only thing left to receive."""
    answered, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answered, hung_up], return_when=asyncio.FIRST_COMPLETED)
        body = answered.result() if answered.done() else b"null"
        return Response(body, headers=FRESH, media_type="application/json")
    finally:
        answered.cancel()
        hung_up.cancel()
