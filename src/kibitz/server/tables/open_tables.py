"""The tables of one server. Each is loaded when it is asked for, and forgotten when idle."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.server import errors, monitoring
from kibitz.server.limits import Limits, RateLimits
from kibitz.server.tables.bot_pool import BotPool
from kibitz.server.tables.peers import Peers
from kibitz.server.tables.served_table import ServedTable, actor_of
from kibitz.server.tables.shared_table import SharedTable
from kibitz.server.tables.table_rows import TableRows
from kibitz.store.sql import profiles
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.store import Store
from kibitz.table import refusals
from kibitz.table.change import StoreError
from kibitz.table.commands import ANYBODY, Actor, Adopt, ComeBack, Forget, Open
from kibitz.table.opening import new_table
from kibitz.table.options import TableOptions
from kibitz.table.protocol import NewTable, Ping
from kibitz.table.refusals import Refusal, as_refusal
from kibitz.table.state import hashed, new_secret
from kibitz.table.table import Table

TABLE_ID = re.compile(r"[A-Za-z0-9_-]{16}")
INVITATION = re.compile(rf"({TABLE_ID.pattern})([A-Za-z0-9_-]{{12}})?")
HOUR, DAY = 3600, 86_400
RESUME_SECONDS = 0.5


def split_invitation(invitation: str) -> tuple[str, str]:
    """The table's id, and the code that follows it once the host has replaced the invitation."""
    found = INVITATION.fullmatch(invitation)
    return (found[1], found[2] or "") if found else ("", "")


@contextmanager
def unless_gone() -> Iterator[None]:
    """Passes over a table that has expired, or needs another server's mod."""
    try:
        yield
    except KibitzError as error:
        if as_refusal(error).code == "unavailable":
            raise


class OpenTables:
    def __init__(self, store: Store, bots: BotPool, limits: Limits, bot_delay: float) -> None:
        self.open: dict[str, ServedTable] = {}
        self._store = store
        self._bots = bots
        self._limits = limits
        self._options = TableOptions(limits=limits)
        self._bot_delay = bot_delay
        self._new_tables = RateLimits(limits.new_tables_per_hour, HOUR)
        self._devices_changed = asyncio.Event()
        monitoring.TABLES.set_function(lambda: len(self.open))

    async def get(self, table_id: str) -> ServedTable:
        if table_id not in self.open:
            rows = TableRows(self._store, table_id, self._options)
            table = await rows.load() if TABLE_ID.fullmatch(table_id) else None
            if table is None:
                raise refusals.no_table()
            if table_id not in self.open:  # Another request may have been quicker.
                self._add(table, rows)
        served = self.open[table_id]
        served.used_at = time.monotonic()
        return served

    async def invited(self, invitation: str, by: Actor = ANYBODY) -> ServedTable:
        """The people at a table need not know its latest invitation."""

        def check(table: Table) -> None:
            if code != table.state.invitation and not table.state.has_place_for(by.keys):
                raise refusals.old_invitation()

        table_id, code = split_invitation(invitation)
        served = await self.get(table_id)
        await served.read(check)
        return served

    async def create(
        self, wanted: NewTable, address: str, profile: Profile | None = None
    ) -> tuple[str, str | None]:
        """The table's id and its host's token. A lasting person needs none."""
        host_token = new_secret()
        host_hash = profile.key if profile else hashed(host_token)
        table = new_table(secrets.token_urlsafe(12), wanted, host_hash, self._options)
        if self._new_tables.take(address):
            raise errors.too_fast()
        if await self._store.unfinished_tables() >= self._limits.tables:
            gone = await self._store.make_room(self._limits.keep_days * DAY, self._in_use())
            if not gone:
                raise errors.server_full()
            self._forget_deleted(gone)
        served = self._add(table, TableRows(self._store, table.id, self._options))
        await served.apply(ANYBODY, Open())
        await self.note(profile, table.id)
        return table.id, None if profile else host_token

    async def note(self, profile: Profile | None, table_id: str) -> None:
        """So that the table is found among this person's."""
        if profile:
            await self._store.access.run(
                lambda link: profiles.note_table(link, profile.id, table_id)
            )

    async def adopt(
        self, profile: Profile, table_id: str, token: str | None, host_token: str | None
    ) -> None:
        """Make these tokens' seat and role the person's."""
        seat, host = (hashed(one) if one else None for one in (token, host_token))
        with unless_gone():
            served = await self.get(split_invitation(table_id)[0])
            await served.apply(actor_of(profile), Adopt(profile.key, seat, host))
            if served.table.state.has_place_for(profile.keys):
                await self.note(profile, served.table.id)

    async def forget(self, profile: Profile, table_ids: Iterable[str]) -> None:
        """The person leaves these tables, and their name goes too."""
        for table_id in table_ids:
            with unless_gone():
                await (await self.get(table_id)).apply(actor_of(profile), Forget())

    def check_devices_soon(self) -> None:
        self._devices_changed.set()

    def loops(self) -> list[Callable[[], Coroutine[object, object, None]]]:
        """What must run in the background for as long as the server does."""
        loops = [
            self._check_sockets_regularly,
            self._resume_regularly,
            self._check_devices_regularly,
        ]
        if self._store.servers.shared:
            shared: Any = self  # All its tables are shared ones then.
            return [*loops, Peers(self._store, self._limits, shared.open, shared.get).run]
        return [*loops]

    async def tidy(self) -> None:
        self._new_tables.tidy()
        with suppress(StoreError):
            idle = self._limits.keep_days * DAY
            self._forget_deleted(await self._store.expire(idle, self._in_use()))

    def close(self) -> None:
        for served in self.open.values():
            served.close()

    def _add(self, table: Table, rows: TableRows) -> ServedTable:
        kind = SharedTable if self._store.servers.shared else ServedTable
        self.open[table.id] = kind(
            table, rows, self._store, self._bots, self._limits, self._bot_delay
        )
        return self.open[table.id]

    async def _check_sockets_regularly(self) -> None:
        while True:
            await asyncio.sleep(self._limits.heartbeat_seconds)
            for served in list(self.open.values()):
                self._check(served)
                await asyncio.sleep(0)  # Moves need not wait for thousands of pings.

    def _check(self, served: ServedTable) -> None:
        now = time.monotonic()
        for client in served.viewers:
            if client.extras and now - client.heard_at > self._limits.silence_seconds:
                client.drop()
            elif client.extras:
                client.send(Ping())
        if not served.in_use and now - served.used_at > self._limits.cache_seconds:
            self._forget(served)

    async def _check_devices_regularly(self) -> None:
        """Regularly, since another process may end a device or rename its person."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._limits.heartbeat_seconds):
                    await self._devices_changed.wait()
            self._devices_changed.clear()
            with suppress(StoreError):
                await self._check_devices()

    async def _check_devices(self) -> None:
        proving = [
            (served, client, client.device)
            for served in self.open.values()
            for client in served.viewers
            if client.device
        ]
        if not proving:
            return
        devices = list({device for _served, _client, device in proving})
        found = await self._store.access.run(lambda link: profiles.all_proved_by(link, devices))
        for served, client, device in proving:
            if (profile := found.get(device)) is None:
                client.refuse(
                    await self._store.access.run(partial(profiles.refusal_of, secret=device))
                )
            elif profile.keys != client.profile_keys:
                client.drop()  # It comes back as the merged person.
            elif profile.name != client.name:
                client.name = profile.name
                with suppress(KibitzError):  # Then the next connection brings the name.
                    await served.apply(client.actor, ComeBack(profile.name))

    async def _resume_regularly(self) -> None:
        """After the database has failed, play goes on by itself."""
        while True:
            await asyncio.sleep(RESUME_SECONDS)
            if self._store.access.failing and not await self._store.servers.can_write():
                continue
            await asyncio.gather(*(one.resume() for one in self.open.values() if one.interrupted))

    def _in_use(self) -> set[str]:
        return {table_id for table_id, served in self.open.items() if served.in_use}

    def _forget(self, served: ServedTable, refusal: Refusal | None = None) -> None:
        if self.open.get(served.table.id) is served:
            del self.open[served.table.id]
            served.close(refusal)
            self._store.servers.note_visit(served.table.id, None)

    def _forget_deleted(self, ids: list[str]) -> None:
        for table_id in ids:
            if served := self.open.get(table_id):
                self._forget(served, refusals.no_table())
