"""A server's lasting people: who a secret proves its holder to be, and what they may change."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from kibitz.page import own_items
from kibitz.server import errors, people_upkeep
from kibitz.server.limits import Limits, RateLimits
from kibitz.stats.statistics import Unavailable, database_errors
from kibitz.store.sql import profile_items, profile_links, profiles
from kibitz.store.sql.profile_items import Item
from kibitz.store.sql.profiles import Device, Profile
from kibitz.store.sql.store import Store
from kibitz.table import refusals
from kibitz.table.refusals import Refusal

Given = ParamSpec("Given")
Result = TypeVar("Result")


class People:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._run = store.access.run
        self._engine = store.engine
        self._limits = limits
        self._newcomers = RateLimits(limits.new_people_per_hour, 3600)
        # Its own, as counting a person's matches again can take long, and no table may wait.
        self._thread = ThreadPoolExecutor(1, "people")
        self.on_change: list[Callable[[], object]] = []
        """Each is called once a device has ended here, or a person was renamed or removed."""

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def tidy(self) -> None:
        self._newcomers.tidy()
        await self._run(profiles.drop_expired_tables)

    def admit(self, address: str) -> None:
        """Raises Refusal if this address has added too many people and devices."""
        if self._newcomers.take(address):
            raise errors.too_fast()

    async def create(self, name: str, label: str, secret: str | None = None) -> tuple[Profile, str]:
        """A new person, and the secret of their first device."""
        return await self._run(lambda link: profiles.create_with_device(link, name, label, secret))

    async def proved_by(self, device: str | None) -> Profile | None:
        """None if no secret is given. Raises Refusal for one that is unknown or has ended."""
        return await self._run(lambda link: profiles.asker(link, device)) if device else None

    async def find(self, profile_id: str) -> Profile:
        return profiles.existing(await self._run(lambda link: profiles.find(link, profile_id)))

    async def linked_by(self, code: str) -> Profile:
        return await self._run(lambda link: profile_links.whose(link, code))

    async def is_owner(self, code: str) -> bool:
        return await self._run(lambda link: profile_links.is_owners(link, code))

    async def add_device(self, code: str, label: str, secret: str, instead_of: str) -> Profile:
        """To the person of this link. The device stops being whoever `instead_of` proved."""
        if known := await self._run(lambda link: profiles.proved_by(link, secret)):
            return known  # The first answer was lost on its way.
        profile = await self.linked_by(code)

        def add(link: sa.Connection) -> None:
            profiles.lock(link, profile)
            profile_links.use(link, profile, code)
            profiles.sign_out(link, instead_of)
            if not profiles.add_device(link, profile.id, label, secret):
                raise profile_links.spent()

        await self._run(add)
        self._changed()
        return profile

    async def devices(self, profile: Profile) -> tuple[list[Device], float | None]:
        """And since when there is a lasting link."""
        return await self._run(
            lambda link: (
                profiles.devices_of(link, profile),
                profile_links.lasting_since(link, profile),
            )
        )

    async def end_device(self, profile: Profile, device_id: str) -> None:
        """Their links end too, as whoever has that device may have made or seen them."""

        def end(link: sa.Connection) -> None:
            profiles.lock(link, profile)
            profiles.end_device(link, profile, device_id)
            profile_links.end_all(link, profile)

        await self._run(end)
        self._changed()

    async def sign_out(self, secret: str) -> None:
        await self._run(lambda link: profiles.sign_out(link, secret))
        self._changed()

    async def rename(self, profile: Profile, name: str) -> Profile:
        renamed = await self.upkeep(people_upkeep.rename, profile, name)
        self._changed()
        return renamed

    async def merge(self, kept: Profile, gone: Profile, code: str | None = None) -> Profile:
        both = await self.upkeep(people_upkeep.merge, kept, gone, self._limits, code)
        self._changed()
        return both

    async def remove(self, profile: Profile) -> None:
        await self.upkeep(people_upkeep.remove, profile)
        self._changed()

    async def items(self, profile: Profile, known: Mapping[str, int]) -> dict[str, Item]:
        return await self._run(lambda link: profile_items.other_than(link, profile, known))

    async def keep_item(
        self, profile: Profile, key: str, sent: Item, drills: Mapping[str, Sequence[int]]
    ) -> Item | None:
        """What is stored now, or None if this cannot be kept.

        `sent` has the version from which the device went on, and `drills` the counts of that.
        """
        room = self._limits.progress_bytes
        value = await asyncio.to_thread(own_items.checked, key, sent.value, room)
        if value is None:
            return None

        def keep(link: sa.Connection) -> Item | None:
            profiles.lock(link, profile)
            held, new = profile_items.of(link, profile).get(key, Item()), value
            if held.version != sent.version:
                # Rules that a new device brings yield to the person's. Else the latest choice wins.
                is_choice = sent.version != 0 and key.startswith("rules.")
                try:
                    if not is_choice:
                        new = own_items.joined(key, held.value, value, room, drills)
                except Refusal:  # The device keeps its own, and offers them again.
                    return None
            if new != held.value:
                profile_items.put(link, profile, key, held := Item(held.version + 1, new))
            return held

        return await self._run(keep)

    async def table_ids(self, profile: Profile, most: int | None = None) -> list[str]:
        return await self._run(lambda link: profiles.table_ids(link, profile, most))

    async def removed_with_tables(self) -> list[Profile]:
        return await self._run(profiles.removed_with_tables)

    async def drop_tables(self, profile: Profile) -> None:
        await self._run(lambda link: profiles.drop_tables(link, profile))

    async def upkeep(
        self,
        work: Callable[Concatenate[sa.Engine, Given], Result],
        *given: Given.args,
        **named: Given.kwargs,
    ) -> Result:
        """Runs blocking work on the database. Raises Refusal."""
        try:
            with database_errors():
                job = partial(work, self._engine, *given, **named)
                return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except Unavailable:
            raise refusals.unavailable() from None

    def _changed(self) -> None:
        for call in self.on_change:
            call()
