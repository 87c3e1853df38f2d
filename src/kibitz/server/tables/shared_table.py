"""A table that other servers on the same PostgreSQL may change, and have people at."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from kibitz.base.errors import KibitzError
from kibitz.server.tables.served_table import ServedTable
from kibitz.server.tables.table_rows import follow
from kibitz.table.change import Change
from kibitz.table.commands import Actor, Command, Move, Open
from kibitz.table.presence import NOBODY, Presence, Turn
from kibitz.table.refusals import Refusal, as_refusal
from kibitz.table.runner import Result
from kibitz.table.table import Table

READ_SPACING_SECONDS = 0.01


class Visit(NamedTuple):
    """What a server stores for the others: who is at a table through it, and its turn clocks."""

    token_hashes: list[str]
    host: bool
    spectators: int
    clocks: list[tuple[int, int, int, str, float, float]]
    """A turn's match, seat, moves made, bot and clock, and its deadline."""
    uncovered: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def _elsewhere(visits: str) -> tuple[Presence, dict[Turn, float]]:
    presence, deadlines = NOBODY, dict[Turn, float]()
    for visit in msgspec.json.decode(f"[{visits}]", type=list[Visit]):
        hashes, host, spectators, clocks, uncovered = visit
        there = Presence(frozenset(hashes), host, spectators, frozenset(uncovered))
        presence = presence.joined(there)
        deadlines |= {Turn(*clock[:5]): clock[5] for clock in clocks}
    return presence, deadlines


class SharedTable(ServedTable):
    _read_at = float("-inf")
    _told_elsewhere = NOBODY

    @property
    def presence(self) -> Presence:
        return super().presence.joined(_elsewhere(self.rows.visits)[0])

    async def apply(self, by: Actor, command: Command) -> Change | None:
        """A move is tried with no look at the database: one that is stored missed nothing."""
        if isinstance(command, Move | Open):
            try:
                return await super().apply(by, command)
            except KibitzError as error:
                if isinstance(command, Open) or as_refusal(error).code == "unavailable":
                    raise
        await self._finish_anyway(self.catch_up())
        return await super().apply(by, command)

    async def read(self, look: Callable[[Table], Result]) -> Result:
        await self._finish_anyway(self.catch_up())
        return await super().read(look)

    async def catch_up(self) -> None:
        """Take in all that was stored before this call. Raises StoreError."""
        asked = time.monotonic()
        # Callers share a read, so that no flood at one table becomes a flood of the database.
        await asyncio.sleep(self._read_at + READ_SPACING_SECONDS - asked)
        async with self._lock:
            if self.stale or self._read_at <= asked:
                began = time.monotonic()
                await self._read_news()
                self._read_at = began

    async def reach(self, version: int) -> None:
        async with self._lock:
            if self.table.version < version:
                await self._read_news()

    def close(self, refusal: Refusal | None = None) -> None:
        super().close(refusal)
        if refusal:
            self._database.servers.note_visit(self.table.id, None)

    async def _read_news(self) -> None:
        if self.stale:
            return await self._reload()
        news = await self.rows.news(self.table)
        if not (news and news.version == self.table.version):
            self.rows.leads, self.stale = False, True
            # Clients get a view after each move, as they would from the server that took it.
            if news is None or not follow(self.table, news, self._publish):
                return await self._reload()
        self.rows.visits, self.stale = news.visits, False
        return self._publish()

    async def _load(self) -> Table:
        """On another server, the host may have gone on before this one heard of the last move."""
        before, fresh = self._told, await super()._load()
        has_passed = fresh.state.match > before.playing or fresh.state.phase == "lobby"
        if before.playing and has_passed and (ended := await self.rows.at_end_of(before)):
            self.table = ended
            self._publish()
        return fresh

    def _publish(self, about_table: bool = False, views: bool = False) -> None:
        elsewhere = _elsewhere(self.rows.visits)[0]._replace(uncovered=frozenset())
        before, self._told_elsewhere = self._told_elsewhere, elsewhere
        super()._publish(about_table or before != elsewhere, views)

    def _follow_turns(self) -> None:
        super()._follow_turns()
        visit = None
        if self.viewers or self._turns.busy:
            hashes, host, spectators, uncovered = super().presence
            clocks = [(*turn[:5], deadline) for turn, deadline in self._turns.deadlines.items()]
            here = Visit(sorted(hashes), host, spectators, clocks, tuple(sorted(uncovered)))
            visit = msgspec.json.encode(here).decode()
        self._database.servers.note_visit(self.table.id, visit)

    def _grace(self) -> float:
        return 0 if self.rows.leads or not self.rows.visits else self._limits.peer_seconds / 5

    def _clocks_elsewhere(self) -> dict[Turn, float]:
        return _elsewhere(self.rows.visits)[1]
