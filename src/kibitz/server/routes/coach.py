"""The coach's HTTP calls. They decide who may know what, and leave all work to the desk."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

import msgspec
from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.record import to_record
from kibitz.core.view import View
from kibitz.matches.helping import NOT_YET
from kibitz.page import questions
from kibitz.page.questions import Reader, fingerprint
from kibitz.server.coach import sources
from kibitz.server.coach.queue import CoachQueue, Urgency
from kibitz.server.incoming import Suits
from kibitz.server.routes.requests import (
    FRESH,
    address_of,
    finished_record,
    hall_of,
    language_asked,
)
from kibitz.stats.statistics import Unavailable
from kibitz.table import refusals
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed
from kibitz.table.table import Table

PREFIX = "/api/coach"
SIGN_OF_LIFE_SECONDS = 10

router = APIRouter(prefix=PREFIX, include_in_schema=False)


@router.post("/advice")
async def advice(request: Request, asked: questions.Advice, suits: Suits = "") -> Response:
    def look(table: Table) -> tuple[View, list[str]]:
        person = table.state.holder(hashed(asked.token))
        if person and asked.n != table.n_of(person):
            raise Refusal("out_of_step", _("The table has moved on."))
        return table.match.view(table.note_help(person)), table.names

    hall, reader = hall_of(request), _reader(request, suits)
    room = await hall.room(asked.table)
    # Strangers who know the link must not use up the table's share.
    table = [asked.table] if room.table.state.holder(hashed(asked.token)) else []
    with hall.desk.admitted(address_of(request), *table):
        view, names = await room.change(look)
        question = asked.move, names, reader
        key = fingerprint(view, *question)
        work = hall.desk.recall_or_ask(key, Urgency.HINT, "advice.advise", view, *question)
        return await _while_awaited(request, work)


@router.post("/overview")
async def overview(request: Request, asked: questions.Learner, suits: Suits = "") -> Response:
    return await _answer(request, "learning.overview", asked, suits)


@router.post("/lesson")
async def lesson(request: Request, asked: questions.LessonStep, suits: Suits = "") -> Response:
    return await _answer(request, "learning.lesson", asked, suits)


@router.post("/drill")
async def drill(request: Request, asked: questions.Drill, suits: Suits = "") -> Response:
    async def work(let_in: asyncio.Event) -> Any:
        await let_in.wait()
        return await desk.ask(Urgency.PUZZLE, "learning.drill", asked, _reader(request, suits))

    desk = hall_of(request).desk
    with desk.in_line(Urgency.PUZZLE, address_of(request)) as let_in:
        return await _while_awaited(request, work(let_in))


@router.post("/answer")
async def answer(request: Request, asked: questions.Answer, suits: Suits = "") -> Response:
    async def work() -> Any:
        record = await sources.record_of(hall, asked.source)
        if turn := await hall.desk.ask(Urgency.PAGE, "learning.unproven", asked, record):
            await sources.refuse_if_in_play(hall, turn)
        return await hall.desk.ask(Urgency.PAGE, "learning.answer", asked, _reader(request, suits))

    hall = hall_of(request)
    with hall.desk.admitted(address_of(request)):
        return await _while_awaited(request, work())


@router.post("/position")
async def position(request: Request, asked: questions.Position, suits: Suits = "") -> Response:
    desk, reader = hall_of(request).desk, _reader(request, suits)
    with desk.admitted(address_of(request)):
        past = await _past(request, asked)
        work = desk.ask(Urgency.PAGE, "reviewing.position", *past, asked.move, reader)
        return await _while_awaited(request, work)


@router.post("/review")
async def review(request: Request, asked: questions.WholeReview, suits: Suits = "") -> Response:
    """Lines of JSON: how far the work is, and then the review or an error."""
    hall, reader = hall_of(request), _reader(request, suits)
    desk, past = hall.desk, await _past(request, asked)

    async def lines() -> AsyncIterator[bytes]:
        try:
            with desk.in_line(
                Urgency.REVIEW, address_of(request), asked.id or asked.table
            ) as let_in:
                while not let_in.is_set():
                    yield b'{"waiting":true}\n'  # Again and again, or a proxy would hang up.
                    with suppress(TimeoutError):
                        await asyncio.wait_for(let_in.wait(), SIGN_OF_LIFE_SECONDS)
                most = hall.limits.review_choices
                choices = await desk.ask(Urgency.PAGE, "reviewing.choices", *past, asked, most)
                verdicts: dict[int, bytes] = {}
                lanes = hall.limits.coach_processes
                async with aclosing(_grade(desk, choices, verdicts, lanes)) as counts:
                    async for done in counts:
                        yield msgspec.json.encode({"done": done, "of": len(choices)}) + b"\n"
                in_order = [verdicts[number] for number in range(len(choices))]
                report, losses = await desk.ask(
                    Urgency.PAGE, "reviewing.report", *past, asked, in_order, reader
                )
                with suppress(Unavailable):  # The review is of use all the same.
                    await asyncio.to_thread(hall.scoreboard.book.add_losses, losses)
                yield report
        except KibitzError as error:
            yield msgspec.json.encode(refusals.error_message(error, reader.voice([])))

    headers = FRESH | {"X-Accel-Buffering": "no"}  # Else nginx holds the lines back.
    return StreamingResponse(lines(), headers=headers, media_type="application/x-ndjson")


async def _grade(
    desk: CoachQueue, choices: list[tuple[bytes, bytes]], verdicts: dict[int, bytes], lanes: int
) -> AsyncGenerator[int, None]:
    """Fills `verdicts`, and counts them. Each choice queues anew, so that hints get in between."""

    async def grade(number: int) -> None:
        key, choice = choices[number]
        verdicts[number] = await desk.recall_or_ask(key, Urgency.REVIEW, "reviewing.grade", choice)

    left, running = list(reversed(range(len(choices)))), set[asyncio.Task[None]]()
    try:
        while left or running:
            yield len(verdicts)
            while left and len(running) < lanes:
                running.add(asyncio.create_task(grade(left.pop())))
            done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for error in list(filter(None, (task.exception() for task in done))):
                raise error
    finally:
        for task in running:
            task.cancel()


class _Past(NamedTuple):
    """A match's record as JSON, and who asks. An unfinished one shows only their seat."""

    record: str | bytes
    who: questions.Who


async def _past(request: Request, asked: questions.Past) -> _Past:
    def look(table: Table) -> tuple[bytes | None, str | None]:
        state = table.state
        person = state.holder(hashed(asked.token) if asked.token else None)
        name = person.name if person else None
        if state.phase != "playing" or state.match != asked.match:
            return None, name
        if not (table.is_alone(person) and table.game.rounds_are_deals):
            raise Refusal("in_play", NOT_YET)
        return msgspec.json.encode(to_record(table.match)), name

    hall = hall_of(request)
    if (stored := asked.id) is not None:
        text = await hall.scoreboard.look_up(
            address_of(request), asked, lambda book, scope: book.record(scope, stored)
        )
        return _Past(text, asked.seat)
    record, name = await (await hall.room(asked.table)).change(look)
    return _Past(record or await finished_record(hall, asked.table, asked.match), name)


def _reader(request: Request, suits: str) -> Reader:
    # The rest of a question needs room too, and quotes within a JSON text are escaped.
    return Reader(language_asked(request), suits, hall_of(request).limits.coach_bytes // 2)


async def _answer(request: Request, job: str, asked: questions.Learner, suits: str) -> Response:
    desk, reader = hall_of(request).desk, _reader(request, suits)
    with desk.admitted(address_of(request)):
        return await _while_awaited(request, desk.ask(Urgency.PAGE, job, asked, reader))


async def _while_awaited(request: Request, work: Awaitable[Any]) -> Response:
    """The work's JSON. It is dropped if the asker hangs up, the only thing left to receive."""
    answered, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answered, hung_up], return_when=asyncio.FIRST_COMPLETED)
        body = answered.result() if answered.done() else b"null"
        return Response(body, headers=FRESH, media_type="application/json")
    finally:
        answered.cancel()
        hung_up.cancel()
