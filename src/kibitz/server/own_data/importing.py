"""An import from start to end. All is checked before anything is stored.

Both go in small steps, so that no hint waits long for a worker, and no table for the database.
"""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.server.coach.queue import Urgency
from kibitz.server.own_data import checking, file, storing, unfinished
from kibitz.server.own_data.checking import Importer
from kibitz.server.services import Services
from kibitz.store.sql import profiles
from kibitz.store.sql.profiles import Profile

STEP = 50

Entry = TypeVar("Entry")
Checked = TypeVar("Checked")
Result = TypeVar("Result")


async def import_file(services: Services, profile: Profile, sent: bytes) -> dict[str, object]:
    """How much was added, was here already, or had to be left out. Raises KibitzError."""
    importer, room = Importer(profile, services.on_device), services.limits.progress_bytes

    async def check(
        job: Callable[[Entry, Importer], Checked | None], part: str, entries: Sequence[Entry]
    ) -> list[Checked]:
        found: list[Checked | None] = []
        for step in _steps(list(enumerate(entries, 1))):
            texts = [(number, msgspec.json.encode(entry)) for number, entry in step]
            asked = job, part, texts, type(entries[0]), importer
            found += await services.coach.ask(Urgency.REVIEW, checking.each, *asked)
        return [one for one in found if one is not None]

    async def store(work: Callable[..., Result], *given: Any) -> Result:
        def in_transaction(engine: sa.Engine) -> Result:
            with engine.begin() as link:
                profiles.lock(link, profile)
                return work(link, profile, *given)

        return await services.people.upkeep(in_transaction)

    data = await asyncio.to_thread(file.read, sent)
    brought = data.items()
    items = await services.coach.ask(Urgency.REVIEW, checking.items, brought, room)
    matches = await check(checking.finished_match, "matches", data.matches)
    pads = await check(checking.score_pad, "pads", data.pads)
    tables = await check(unfinished.checked, "unfinished", data.unfinished)
    await store(storing.require_room, pads, services.limits.tables)

    if not profile.name and (name := tidy(data.name)[:LONGEST_NAME]):
        await services.people.rename(profile, name)
    usable = {key: text for key, text in items.items() if text is not None}
    changed_items = await store(storing.add_items, usable, room)
    left_out = await store(storing.mistakes_left_out, {key: brought[key] for key in usable})
    added = {"matches": 0, "pads": 0, "unfinished": 0}
    for some_matches in _steps(matches):
        added["matches"] += await store(storing.add_matches, some_matches)
    for some_pads in _steps(pads):
        added["pads"] += await store(storing.add_pads, some_pads)
    in_play = await unfinished.in_play(services, profile) if tables else []
    going_on = [json.loads(bytes(one.record)) for one in in_play]
    for table in tables:
        added["unfinished"] += await store(unfinished.add, table, going_on)

    taken = len(matches) + len(pads) + len(tables)
    in_file = len(data.matches) + len(data.pads) + len(data.unfinished)
    in_play_elsewhere = 0 if services.on_device else len(data.unfinished)
    return added | {
        "items": changed_items,
        "known": taken - sum(added.values()),
        "only_on_device": in_play_elsewhere,
        "need_mods": in_file - taken - in_play_elsewhere + len(items) - len(usable),
        "mistakes_left_out": left_out,
        "settings": data.settings,
    }


def _steps(entries: list[Entry]) -> Iterator[list[Entry]]:
    return (entries[at : at + STEP] for at in range(0, len(entries), STEP))
