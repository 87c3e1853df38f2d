"""The analysis board's calls. For somebody in a match with other people, it counts as a hint."""

import msgspec
import sqlalchemy as sa
from starlette.requests import Request
from starlette.responses import Response

from kibitz.base.text import _
from kibitz.page import analysis, questions
from kibitz.page.questions import fingerprint
from kibitz.server.coach.queue import Urgency
from kibitz.server.routes.coach_calls import PREFIX, past_match, reader_of, while_awaited
from kibitz.server.routes.drill_sources import refuse_if_faced, tables_playing
from kibitz.server.routes.requests import Look, address_of, profile_of_asker, services_of
from kibitz.server.routes.routing import Router
from kibitz.server.tables.served_table import actor_of
from kibitz.store.sql.schema import tables
from kibitz.table.commands import Actor, Assisted
from kibitz.table.refusals import Refusal
from kibitz.table.state import hashed
from kibitz.table.table import Table

router = Router(PREFIX)


@router.post("/board_of_match")
async def board_of_match(request: Request, body: questions.Position) -> object:
    queue = services_of(request).coach
    with queue.admitted(address_of(request)):
        past = await past_match(request, body)
        return await queue.ask(Urgency.PAGE, analysis.link_to_match, past, body.move)


@router.post("/board_of_start")
async def board_of_start(request: Request, body: analysis.Start) -> object:
    queue = services_of(request).coach
    with queue.admitted(address_of(request)):
        return await queue.ask(Urgency.PAGE, analysis.link_to_start, body)


@router.post("/board")
async def board(request: Request, body: analysis.BoardStep, query: Look) -> object:
    queue, reader = services_of(request).coach, reader_of(request, query.suits)
    with queue.admitted(address_of(request)):
        game, shown = await queue.ask(Urgency.PAGE, analysis.shown, body, reader)
        return shown | {"is_hint": await _count_as_hint(request, body.tokens, game)}


@router.post("/board_advice")
async def board_advice(request: Request, body: analysis.OnBoard, query: Look) -> Response:
    async def work() -> bytes:
        view, last, names = await queue.ask(Urgency.PAGE, analysis.question, body, reader)
        await _count_as_hint(request, body.tokens, view.game.name)
        judged = [view] * bool(view.legal) + ([last[0]] if last else [])
        await refuse_if_faced(services, judged)
        answer, told = {}, (names, reader)
        if last:
            key = fingerprint(last[0], "board", last[1], *told)
            answer["last"] = await queue.ask_cached(
                key, Urgency.PAGE, analysis.verdict, *last, *told
            )
        if view.legal:
            key = fingerprint(view, "board", *told)
            answer["next"] = await queue.ask_cached(key, Urgency.PAGE, analysis.advice, view, *told)
        return msgspec.json.encode({part: msgspec.Raw(text) for part, text in answer.items()})

    services, reader = services_of(request), reader_of(request, query.suits)
    queue = services.coach
    with queue.admitted(address_of(request)):
        return await while_awaited(request, work())


async def _count_as_hint(request: Request, tokens: list[str], game: str) -> bool:
    """Notes the asker's seats as helped, and says whether there are any. Raises Refusal."""

    def helped(table: Table) -> list[Actor]:
        state, found = table.state, []
        for person in state.on_device(keys) if state.phase == "playing" else []:
            if (seat := state.seat_of(person)) is None or table.is_alone(person):
                continue
            if not table.is_coached(seat):
                raise _not_allowed(table)
            found.append(Actor(person.token_hash, keys=keys))
        return found

    services = services_of(request)
    keys = actor_of(await profile_of_asker(request)).keys | set(map(hashed, tokens))
    if not keys:
        return False
    mentions_asker = sa.or_(*(tables.c.state.contains(key, autoescape=True) for key in keys))
    query = tables_playing(game).where(mentions_asker)
    ids = await services.store.access.run(lambda connection: list(connection.scalars(query)))
    served = [await services.tables.get(table_id) for table_id in ids]
    # All are asked first, so that a refusal leaves no seat noted.
    seats = [(one, actor) for one in served for actor in await one.read(helped)]
    for one, actor in seats:
        await one.apply(actor, Assisted())
    return bool(seats)


def _not_allowed(table: Table) -> Refusal:
    reason = _(
        "The analysis board counts as a hint, and hints are off for you in your unfinished match "
        "of {game} ({names}). It opens once that match is over, you have left it, or its host "
        "allows you hints.",
        game=table.game.title,
        names=", ".join(table.names),
    )
    return Refusal("not_coached", reason)
