"""Keeps a position of a match in play from passing as a mistake, an analysis or an import."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.match import notes_of, rounds_finished
from kibitz.core.record import to_record
from kibitz.core.rewinding import after_rounds
from kibitz.core.view import View
from kibitz.matches.names import HUMAN
from kibitz.page.questions import Source, Turn
from kibitz.server.services import Services
from kibitz.server.tables.open_tables import HOUR, split_invitation
from kibitz.stats.scope import EVERYTHING
from kibitz.store.sql.schema import matches, tables
from kibitz.table.refusals import Refusal
from kibitz.table.table import Table

MOST_TABLES_LOOKED_AT = 100


async def record_of(services: Services, source: Source) -> str | bytes | None:
    """As much of the source's match as could have been reviewed. It never reaches the asker."""

    def finished_rounds(table: Table) -> bytes | None:
        if table.state.phase != "playing" or notes_of(table.match)["seats"].count(HUMAN) != 1:
            return None
        rounds = rounds_finished(table.match) if table.game.rounds_are_deals else 0
        return msgspec.json.encode(to_record(after_rounds(table.match, rounds)))

    with suppress(KibitzError):  # The match or its table is gone.
        if source.id is not None:
            return await asyncio.to_thread(
                services.scoreboard.statistics.record, EVERYTHING, source.id
            )
        if table_id := split_invitation(source.table)[0]:
            finished = await services.store.record(table_id, source.match)
            return finished or await (await services.tables.get(table_id)).read(finished_rounds)
    return None


async def refuse_if_in_play(services: Services, turn: Turn) -> None:
    if await _is_in_play(services, {turn}, against_bots=True):
        reason = _("This could be a position of a match in play here. It is kept for later.")
        raise Refusal("in_play", reason)


async def refuse_if_faced(services: Services, views: Iterable[View]) -> None:
    """For made-up positions of one game, while somebody in company could be facing one."""
    turns = set(map(Turn.of, views))
    if turns and await _is_in_play(services, turns, against_bots=False):
        reason = _(
            "Somebody in a match here could be facing this very choice, so the "
            "coach says nothing. Try again when they have moved."
        )
        raise Refusal("in_play", reason)


async def _is_in_play(services: Services, turns: set[Turn], against_bots: bool) -> bool:
    """No hidden card is compared, or guessing at a rival's hand would tell what it holds."""

    def has_such_a_turn(table: Table) -> bool:
        state = table.state
        return state.phase == "playing" and any(
            state.seats[seat].kind == HUMAN
            and (against_bots or not table.is_alone(state.person_at(seat)))
            and not (seat in state.assisted and table.is_coached(seat))
            and Turn.of(table.match.view(seat)) in turns
            for seat in table.match.to_move
        )

    lately = tables.c.touched > time.time() - HOUR
    query = tables_playing(next(iter(turns)).game).where(lately).limit(MOST_TABLES_LOOKED_AT + 1)
    in_play = await services.store.access.run(lambda connection: list(connection.scalars(query)))
    if len(in_play) > MOST_TABLES_LOOKED_AT:
        return True
    for table_id in in_play:
        if await (await services.tables.get(table_id)).read(has_such_a_turn):
            return True
    return False


def tables_playing(game: str) -> sa.Select[Any]:
    return (
        sa.select(tables.c.id)
        .distinct()
        .join_from(tables, matches, matches.c.table_id == tables.c.id)
        .where(tables.c.finished == sa.false(), matches.c.game == game, matches.c.ended.is_(None))
    )
