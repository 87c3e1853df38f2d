"""The coach's HTTP calls. They decide who may know what, and leave the work to a queue."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.coach.judge import Verdict
from kibitz.core.match import Match, moves_of, notes_of
from kibitz.core.record import to_record
from kibitz.core.view import View
from kibitz.matches.helping import NOT_YET
from kibitz.matches.names import HUMAN
from kibitz.matches.origin import played_on
from kibitz.page import learning, levels, questions, reviewing
from kibitz.page.advice import advise
from kibitz.page.questions import Reader, fingerprint
from kibitz.page.reviewing import PastMatch
from kibitz.server import errors
from kibitz.server.coach.queue import CoachQueue, Urgency
from kibitz.server.routes import drill_sources
from kibitz.server.routes.requests import (
    Look,
    address_of,
    finished_record,
    language_asked,
    profile_of_asker,
    services_of,
)
from kibitz.server.routes.routing import FRESH, Router
from kibitz.server.tables.served_table import actor_of
from kibitz.stats.statistics import Unavailable
from kibitz.table import refusals
from kibitz.table.commands import ANYBODY, Assisted, JoinCopy
from kibitz.table.presence import Presence
from kibitz.table.protocol import NewTable
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, hashed, new_secret
from kibitz.table.table import Table

PREFIX = "/api/coach"
KEEP_ALIVE_SECONDS = 10

Asked = TypeVar("Asked")

router = Router(PREFIX)


@router.post("/advice")
async def advice(request: Request, body: questions.Advice, query: Look) -> Response:
    def look(table: Table) -> tuple[str, View, list[str]]:
        person = _asker(table, by.keys, body.seat, served.presence)
        if body.n != table.n_of(person):
            raise Refusal("out_of_step", _("The table has moved on."))
        return person.token_hash, table.view(table.seat_with_help(person)), table.names

    services, reader = services_of(request), _reader(request, query.suits)
    by = actor_of(await profile_of_asker(request), body.token)
    served = await services.tables.invited(body.table, by)
    # Strangers who know the link must not use up the table's share.
    table = [served.table.id] if served.table.state.holder_among(by.keys) else []
    with services.coach.admitted(address_of(request), *table):
        asker, view, names = await served.read(look)
        await served.apply(by._replace(token_hash=asker), Assisted())
        asker, view, names = await served.read(look)
        question = body.move, names, reader
        key = fingerprint(view, *question)
        work = services.coach.ask_cached(key, Urgency.HINT, advise, view, *question)
        return await _while_awaited(request, work)


@router.post("/overview")
async def overview(request: Request, body: questions.Learner, query: Look) -> Response:
    return await _answer(request, learning.overview, body, query.suits)


@router.post("/levels")
async def suitable_levels(request: Request, body: questions.Learners) -> object:
    """This and a result are too little work to start one of the coach's processes for."""
    with services_of(request).coach.admitted(address_of(request)):
        return await asyncio.to_thread(levels.suitable, body, _reader(request, ""))


@router.post("/result")
async def result(request: Request, body: questions.Finished) -> object:
    with services_of(request).coach.admitted(address_of(request)):
        past, reader = await _past(request, body), _reader(request, "")
        return await asyncio.to_thread(levels.after_match, past, body.progress, reader)


@router.post("/lesson")
async def lesson(request: Request, body: questions.LessonStep, query: Look) -> Response:
    return await _answer(request, learning.lesson, body, query.suits)


@router.post("/drill")
async def drill(request: Request, body: questions.Drill, query: Look) -> Response:
    async def work(let_in: asyncio.Event) -> bytes:
        await let_in.wait()
        return await queue.ask(Urgency.PUZZLE, learning.drill, body, _reader(request, query.suits))

    queue = services_of(request).coach
    with queue.in_line(Urgency.PUZZLE, address_of(request)) as let_in:
        return await _while_awaited(request, work(let_in))


@router.post("/answer")
async def answer(request: Request, body: questions.Answer, query: Look) -> Response:
    async def work() -> bytes:
        record = await drill_sources.record_of(services, body.source)
        if turn := await services.coach.ask(Urgency.PAGE, learning.unproven, body, record):
            await drill_sources.refuse_if_in_play(services, turn)
        return await services.coach.ask(
            Urgency.PAGE, learning.answer, body, _reader(request, query.suits)
        )

    services = services_of(request)
    with services.coach.admitted(address_of(request)):
        return await _while_awaited(request, work())


@router.post("/position")
async def position(request: Request, body: questions.Position, query: Look) -> Response:
    queue, reader = services_of(request).coach, _reader(request, query.suits)
    with queue.admitted(address_of(request)):
        past = await _past(request, body)
        work = queue.ask(Urgency.PAGE, reviewing.position, past, body.move, reader)
        return await _while_awaited(request, work)


@router.post("/play_on")
async def play_on(request: Request, body: questions.PlayOn) -> object:
    """A new table for a finished match against bots alone, which its own table cannot take up."""

    def copy(past: PastMatch) -> tuple[Match, list[str]]:
        whole = past.match()
        kinds = notes_of(whole).get("seats") or []
        if not whole.over or kinds.count(HUMAN) != 1:
            raise Refusal("not_coached", _("You can play on only against bots alone."))
        if body.move >= len(moves_of(whole)):
            raise refusals.no_position()
        return played_on(whole, body.move), kinds

    services, address, token = services_of(request), address_of(request), new_secret()
    with services.coach.admitted(address):
        match, kinds = await asyncio.to_thread(copy, await _past(request, body))
    wanted = NewTable(match.game.name, match.game.rules, kinds)
    profile = await profile_of_asker(request)
    table_id, host_token = await services.tables.create(wanted, address, profile)
    served = await services.tables.get(table_id)
    if profile:
        await served.apply(ANYBODY, JoinCopy(profile.name, profile.key, match))
        return {"id": table_id}
    await served.apply(ANYBODY, JoinCopy(body.name, hashed(token), match))
    return {"id": table_id, "token": token, "host_token": host_token}


@router.post("/review")
async def review(request: Request, body: questions.WholeReview, query: Look) -> Response:
    """Lines of JSON: how far the work is, and then the review or an error."""
    services, reader = services_of(request), _reader(request, query.suits)
    queue, past = services.coach, await _past(request, body)

    async def lines() -> AsyncIterator[bytes]:
        try:
            with queue.in_line(
                Urgency.REVIEW, address_of(request), body.id or body.table
            ) as let_in:
                while not let_in.is_set():
                    yield b'{"waiting":true}\n'  # Again and again, or a proxy would hang up.
                    with suppress(TimeoutError):
                        await asyncio.wait_for(let_in.wait(), KEEP_ALIVE_SECONDS)
                most = services.limits.review_choices
                choices = await queue.ask(Urgency.PAGE, reviewing.choices, past, body, most)
                verdicts: dict[int, Verdict] = {}
                at_once = services.limits.coach_processes
                async with aclosing(_grade(queue, past, choices, verdicts, at_once)) as counts:
                    async for done in counts:
                        yield msgspec.json.encode({"done": done, "of": len(choices)}) + b"\n"
                report, losses = await queue.ask(
                    Urgency.PAGE, reviewing.report, past, body, verdicts, reader
                )
                with suppress(Unavailable):  # The review is of use all the same.
                    await asyncio.to_thread(services.scoreboard.statistics.add_losses, losses)
                yield report
        except KibitzError as error:
            yield msgspec.json.encode(errors.error_message(error, reader.voice([])))

    headers = FRESH | {"X-Accel-Buffering": "no"}  # Else nginx holds the lines back.
    return StreamingResponse(lines(), headers=headers, media_type="application/x-ndjson")


async def _grade(
    queue: CoachQueue,
    past: PastMatch,
    choices: list[tuple[int, bytes]],
    verdicts: dict[int, Verdict],
    at_once: int,
) -> AsyncGenerator[int, None]:
    """Fills `verdicts`, and counts them. Each choice queues anew, so that hints get in between."""

    async def grade(number: int, key: bytes) -> None:
        verdicts[number] = await queue.ask_cached(
            key, Urgency.REVIEW, reviewing.grade, past, number
        )

    left, running = choices[::-1], set[asyncio.Task[None]]()
    try:
        while left or running:
            yield len(verdicts)
            while left and len(running) < at_once:
                running.add(asyncio.create_task(grade(*left.pop())))
            done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for error in list(filter(None, (task.exception() for task in done))):
                raise error
    finally:
        for task in running:
            task.cancel()


async def _past(request: Request, asked: questions.Past) -> PastMatch:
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


def _asker(table: Table, keys: frozenset[str], seat: int | None, presence: Presence) -> Person:
    """On a shared device, only somebody whose hand is uncovered."""
    state = table.state
    hands = [one for one in state.on_device(keys) if state.seat_of(one) is not None]
    if len(hands) > 1:
        shown = [one for one in hands if one.token_hash in presence.uncovered]
        hands = [one for one in shown if state.seat_of(one) == seat]
    if not hands:
        raise refusals.not_seated()
    return hands[0]


def _reader(request: Request, suits: str) -> Reader:
    # The rest of a question needs room too, and quotes within a JSON text are escaped.
    return Reader(language_asked(request), suits, services_of(request).limits.coach_bytes // 2)


async def _answer(
    request: Request, job: Callable[[Asked, Reader], bytes], asked: Asked, suits: str
) -> Response:
    queue, reader = services_of(request).coach, _reader(request, suits)
    with queue.admitted(address_of(request)):
        return await _while_awaited(request, queue.ask(Urgency.PAGE, job, asked, reader))


async def _while_awaited(request: Request, work: Awaitable[bytes]) -> Response:
    """The work's JSON. It is dropped if the asker hangs up, the only thing left to receive."""
    answered, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answered, hung_up], return_when=asyncio.FIRST_COMPLETED)
        body = answered.result() if answered.done() else b"null"
        return Response(body, headers=FRESH, media_type="application/json")
    finally:
        answered.cancel()
        hung_up.cancel()
