"""The calls for hints, the tutor and reviews."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from itertools import islice

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.coach.judge import Verdict
from kibitz.coach.review import Choice, Graded, choices_in
from kibitz.core.match import Match, moves_of, notes_of
from kibitz.core.view import View
from kibitz.matches.names import HUMAN
from kibitz.matches.origin import is_imported, played_on
from kibitz.page import questions, reviewing
from kibitz.page.advice import advise
from kibitz.page.questions import fingerprint
from kibitz.page.reviewing import PastMatch
from kibitz.server import errors
from kibitz.server.coach.queue import CoachQueue, Urgency
from kibitz.server.routes.coach_calls import (
    PREFIX,
    past_match,
    reader_of,
    while_awaited,
)
from kibitz.server.routes.drill_sources import refuse_if_faced
from kibitz.server.routes.requests import (
    Look,
    address_of,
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

KEEP_ALIVE_SECONDS = 10

router = Router(PREFIX)


@router.post("/advice")
async def advice(request: Request, body: questions.Advice, query: Look) -> Response:
    def look(table: Table) -> tuple[str, View, list[str]]:
        person = _asker(table, by.keys, body.seat, served.presence)
        if body.n != table.n_of(person):
            raise Refusal("out_of_step", _("The table has moved on."))
        return person.token_hash, table.view(table.seat_with_help(person)), table.names

    services, reader = services_of(request), reader_of(request, query.suits)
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
        return await while_awaited(request, work)


@router.post("/position")
async def position(request: Request, body: questions.Position, query: Look) -> Response:
    queue, reader = services_of(request).coach, reader_of(request, query.suits)
    with queue.admitted(address_of(request)):
        past = await past_match(request, body)
        work = queue.ask(Urgency.PAGE, reviewing.position, past, body.move, reader)
        return await while_awaited(request, work)


@router.post("/play_on")
async def play_on(request: Request, body: questions.PlayOn) -> object:
    """A new table for a finished match against bots alone, which its own table cannot take up."""

    def copy(past: PastMatch) -> tuple[Match, list[str], list[Choice]]:
        whole = past.match()
        kinds = notes_of(whole).get("seats") or []
        if not whole.over or kinds.count(HUMAN) != 1:
            raise Refusal("not_coached", _("You can play on only against bots alone."))
        if body.move >= len(moves_of(whole)):
            raise refusals.no_position()
        made_up = choices_in(whole, [kinds.index(HUMAN)], 0) if is_imported(whole) else []
        return played_on(whole, body.move), kinds, made_up

    services, address, token = services_of(request), address_of(request), new_secret()
    with services.coach.admitted(address):
        match, kinds, made_up = await asyncio.to_thread(copy, await past_match(request, body))
        await refuse_if_faced(services, (one.view for one in made_up))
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
    """Lines of JSON: each move as it is graded, and then the review or an error."""
    services, reader = services_of(request), reader_of(request, query.suits)
    queue, past = services.coach, await past_match(request, body)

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
                planned = await queue.ask(Urgency.PAGE, reviewing.plan, past, body, reader, most)
                if planned.imported:
                    await refuse_if_faced(services, (one.view for one in planned.choices))
                yield reviewing.news(planned, 0, None, reader) + b"\n"
                verdicts: dict[int, Verdict] = {}
                at_once = services.limits.coach_processes
                async with aclosing(_graded(queue, planned, at_once)) as moves:
                    async for one in moves:
                        verdicts[one.choice.number] = one.verdict
                        yield reviewing.news(planned, len(verdicts), one, reader) + b"\n"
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


async def _graded(
    queue: CoachQueue, planned: reviewing.Plan, at_once: int
) -> AsyncGenerator[Graded, None]:
    """As they are finished. Each choice queues anew, so that hints get in between."""

    async def grade(choice: Choice, key: bytes) -> Graded:
        return Graded(choice, await queue.ask_cached(key, Urgency.REVIEW, reviewing.grade, choice))

    left = zip(planned.choices, planned.keys, strict=True)

    def start(count: int) -> set[asyncio.Task[Graded]]:
        return {asyncio.create_task(grade(*one)) for one in islice(left, count)}

    running = start(at_once)
    try:
        while running:
            done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for error in list(filter(None, (task.exception() for task in done))):
                raise error
            running |= start(len(done))
            for task in done:
                yield task.result()
    finally:
        for task in running:
            task.cancel()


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
