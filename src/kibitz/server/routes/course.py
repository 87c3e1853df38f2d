"""The calls for lessons, drills, progress and the level that suits a person."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from kibitz.page import learning, levels, questions
from kibitz.server.coach.queue import Urgency
from kibitz.server.routes import drill_sources
from kibitz.server.routes.coach_calls import (
    PREFIX,
    answered_by,
    past_match,
    reader_of,
    while_awaited,
)
from kibitz.server.routes.requests import (
    Look,
    address_of,
    services_of,
)
from kibitz.server.routes.routing import Router

router = Router(PREFIX)


@router.post("/overview")
async def overview(request: Request, body: questions.Learner, query: Look) -> Response:
    return await answered_by(request, learning.overview, body, query.suits)


@router.post("/levels")
async def suitable_levels(request: Request, body: questions.Learners) -> object:
    """This and a result are too little work to start one of the coach's processes for."""
    with services_of(request).coach.admitted(address_of(request)):
        return await asyncio.to_thread(levels.suitable, body, reader_of(request, ""))


@router.post("/result")
async def result(request: Request, body: questions.Finished) -> object:
    with services_of(request).coach.admitted(address_of(request)):
        past, reader = await past_match(request, body), reader_of(request, "")
        return await asyncio.to_thread(levels.after_match, past, body.progress, reader)


@router.post("/lesson")
async def lesson(request: Request, body: questions.LessonStep, query: Look) -> Response:
    return await answered_by(request, learning.lesson, body, query.suits)


@router.post("/drill")
async def drill(request: Request, body: questions.Drill, query: Look) -> Response:
    async def work(let_in: asyncio.Event) -> bytes:
        await let_in.wait()
        return await queue.ask(
            Urgency.PUZZLE, learning.drill, body, reader_of(request, query.suits)
        )

    queue = services_of(request).coach
    with queue.in_line(Urgency.PUZZLE, address_of(request)) as let_in:
        return await while_awaited(request, work(let_in))


@router.post("/answer")
async def answer(request: Request, body: questions.Answer, query: Look) -> Response:
    async def work() -> bytes:
        record = await drill_sources.record_of(services, body.source)
        if turn := await services.coach.ask(Urgency.PAGE, learning.unproven, body, record):
            await drill_sources.refuse_if_in_play(services, turn)
        return await services.coach.ask(
            Urgency.PAGE, learning.answer, body, reader_of(request, query.suits)
        )

    services = services_of(request)
    with services.coach.admitted(address_of(request)):
        return await while_awaited(request, work())
