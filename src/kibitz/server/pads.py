"""The score pads of a server: who may change one, how a change is stored, and when a pad goes."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from kibitz.base.text import _
from kibitz.pad import changes
from kibitz.pad.sheet import Sheet
from kibitz.pad.state import Pad
from kibitz.server import errors, pad_results
from kibitz.server.limits import Limits, RateLimits
from kibitz.server.tables.open_tables import DAY, HOUR
from kibitz.store.sql import pads
from kibitz.store.sql.expiry import Version
from kibitz.store.sql.pads import StoredPad
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.store import Store
from kibitz.table.refusals import Refusal

PAD_ID = re.compile(r"[A-Za-z0-9_-]{16}")
MOST_TRIES = 10

Found = TypeVar("Found")
Step = Callable[[StoredPad], tuple[Sheet, dict[int, str]]]
"""Gives a pad's next sheet and claims, or raises Refusal."""


class Pads:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._run = store.access.run
        self._limits = limits
        self._new_pads = RateLimits(limits.new_pads_per_hour, HOUR)

    async def create(self, pad: Pad, keeper: Profile, seat: int | None, address: str) -> str:
        """`seat` is the keeper's own. Gives the pad's id."""
        if self._new_pads.take(address):
            raise errors.too_fast()
        await self._make_room()
        claims = {} if seat is None else {seat: keeper.id}
        stored = StoredPad(secrets.token_urlsafe(12), 1, keeper.id, False, pad, claims)
        await self._run(lambda link: pads.add(link, stored))
        return stored.id

    async def version(self, pad_id: str) -> int:
        return await self._look_up(pads.version_of, pad_id)

    async def get(self, pad_id: str) -> StoredPad:
        return await self._look_up(pads.load, pad_id)

    async def of(self, profile: Profile, most: int) -> list[StoredPad]:
        return await self._run(lambda link: pads.of_profile(link, profile, most))

    async def claimants(self, pad_id: str) -> dict[int, str]:
        return await self._run(lambda link: pads.claimants(link, pad_id))

    async def change(self, pad_id: str, asker: Profile, sent: changes.Sent) -> None:
        def step(stored: StoredPad) -> tuple[Sheet, dict[int, str]]:
            _require_keeper(stored, asker)
            return changes.apply(stored.pad, sent, time.time()), stored.claims

        await self._advance(pad_id, step)

    async def claim(self, pad_id: str, asker: Profile, seat: int) -> None:
        def step(stored: StoredPad) -> tuple[Sheet, dict[int, str]]:
            if seat not in range(len(stored.pad.names)):
                raise Refusal("bad_request", _("The pad has no such column."))
            if stored.seat_of(asker) not in (None, seat):
                raise Refusal("not_allowed", _("You have a column on this pad already."))
            if stored.claims.get(seat, asker.id) not in asker.ids:
                raise Refusal("not_allowed", _("Somebody else has claimed this column."))
            return Sheet(stored.pad), stored.claims | {seat: asker.id}

        await self._advance(pad_id, step)

    async def release(self, pad_id: str, asker: Profile, seat: int) -> None:
        def step(stored: StoredPad) -> tuple[Sheet, dict[int, str]]:
            if stored.seat_of(asker) != seat:
                _require_keeper(stored, asker)
            return Sheet(stored.pad), {s: whose for s, whose in stored.claims.items() if s != seat}

        await self._advance(pad_id, step)

    async def discard(self, pad_id: str, asker: Profile) -> None:
        stored = await self.get(pad_id)
        _require_keeper(stored, asker)
        if stored.finished or not await self._delete([(stored.id, stored.version)]):
            raise Refusal("out_of_step", _("Only an unfinished pad can be thrown away."))

    def tidy(self) -> None:
        self._new_pads.tidy()

    async def _look_up(self, read: Callable[[sa.Connection, str], Found | None], key: str) -> Found:
        found = await self._run(lambda link: read(link, key)) if PAD_ID.fullmatch(key) else None
        if found is None:
            raise Refusal("not_found", _("This score pad does not exist, or not any more."))
        return found

    async def _make_room(self) -> None:
        touched = await self._run(pads.unfinished)
        if len(touched) >= self._limits.tables:
            oldest = min(touched, key=touched.__getitem__)
            is_left = time.time() - touched[oldest] > self._limits.keep_days * DAY
            if not (is_left and await self._delete([oldest])):
                raise errors.server_full()

    async def _delete(self, versions: list[Version]) -> list[str]:
        return await self._run(lambda link: pads.delete(link, versions)) if versions else []

    async def _advance(self, pad_id: str, step: Step) -> None:
        """Worked out while no lock is held, and again if somebody else came first."""
        for _try in range(MOST_TRIES):
            old = await self.get(pad_id)
            sheet, claims = await asyncio.to_thread(step, old)
            if (sheet.pad, claims) == (old.pad, old.claims) or await self._save(old, sheet, claims):
                return
        raise errors.too_fast()

    async def _save(self, old: StoredPad, sheet: Sheet, claims: dict[int, str]) -> bool:
        new = StoredPad(old.id, old.version + 1, old.keeper, sheet.finished, sheet.pad, claims)

        def save(link: sa.Connection) -> bool:
            saved = pads.save(link, new)
            if saved and (old.finished or new.finished):
                pad_results.count_again(link, new, pad_results.columns_of(sheet))
            return saved

        return await self._run(save)


def _require_keeper(stored: StoredPad, asker: Profile) -> None:
    if stored.keeper not in asker.ids:
        raise Refusal("not_allowed", _("Only the keeper of this pad can do that."))
