"""Ten times the open tables: the server's CPU time and memory may grow no faster than the work.

Each table has two connected people and a bot, and makes the same number of moves. Two servers run
side by side, one for either size. They are filled and played in slices, by turns, so whatever else
the machine does falls on both alike. A cost has grown if it has in most slices. The clients' cost
is not counted.
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable
from random import Random
from statistics import median
from typing import NamedTuple

from _tables import (
    Server,
    Table,
    add_database_flags,
    hosting,
    memory,
    metric,
    new_table,
    side_by_side,
)
from _timing import machine

from kibitz.server.limits import Limits
from kibitz.server.net.process import allow_open_files

SEATS = ["human", "human", "smart"]
MOVES_A_TABLE = 6
AT_ONCE = 25
SLICES = 10
FACTOR = 10
MOST_GROWTH = 1.5


class Cost(NamedTuple):
    """Seconds of CPU time, and bytes. Each has a figure for every slice."""

    opening: list[float]
    idling: list[float]
    moving: list[float]
    memory: list[float]


LABELS = ["ms to open a table", "µs a second for an idle table", "ms a move", "KB a table"]
SCALES = [1e3, 1e6, 1e3, 1e-3]


class Slice(NamedTuple):
    cpu: float
    table_seconds: float
    """How long it took, times the tables that were open."""

    def each(self, count: int, idling: float) -> float:
        """Pings go on meanwhile, and are not the slice's work."""
        return (self.cpu - idling * self.table_seconds) / count


class Crowd:
    """One server, and its tables."""

    def __init__(self, server: Server, count: int) -> None:
        self.server = server
        self.a_slice = count // SLICES
        self.tables: list[Table] = []
        self.opening: list[Slice] = []
        self.moving: list[Slice] = []
        self._chance = Random(1)
        self._memory_before = 0

    async def warm_up(self) -> None:
        """The first table pays for imports and caches."""
        await self._open_table(0)
        await self._play(self.tables[0])
        await self.tables.pop().close()
        self._memory_before = memory(self.server)

    async def timed(self, work: Awaitable[object]) -> Slice:
        tables, cpu, began = len(self.tables), self.server.get("/probe/cpu"), time.monotonic()
        await work
        cpu, took = self.server.get("/probe/cpu") - cpu, time.monotonic() - began
        return Slice(cpu, took * (tables + len(self.tables)) / 2)

    async def open_some(self, at_once: int) -> None:
        work = side_by_side(at_once, self._open_table, range(self.a_slice))
        self.opening.append(await self.timed(work))

    async def play_some(self, at_once: int) -> None:
        some = self.tables[len(self.moving) :: SLICES]
        self.moving.append(await self.timed(side_by_side(at_once, self._play, some)))

    async def finish(self, idle: Slice) -> Cost:
        count, idling = len(self.tables), idle.cpu / idle.table_seconds
        gained = memory(self.server) - self._memory_before
        if (sockets := metric(self.server, "kibitz_sockets")) < 2 * count:
            raise RuntimeError(f"Only {sockets:.0f} of {2 * count} sockets stayed open.")
        await side_by_side(AT_ONCE, Table.close, self.tables)
        opening = [one.each(self.a_slice, idling) for one in self.opening]
        moving = [one.each(self.a_slice * MOVES_A_TABLE, idling) for one in self.moving]
        return Cost(opening, [idling], moving, [gained / count])

    async def _open_table(self, _number: int) -> None:
        made, tokens = await asyncio.to_thread(new_table, self.server, "wizard", SEATS)
        url = self.server.socket_url(made["id"])
        self.tables.append(await Table.open((url, {"token": token}) for token in tokens))

    async def _play(self, table: Table) -> None:
        for _move in range(MOVES_A_TABLE):
            await table.move(self._chance)


async def measure(few: Crowd, many: Crowd, idle_seconds: float) -> tuple[Cost, Cost]:
    both, at_once = (few, many), min(AT_ONCE, few.a_slice)
    for crowd in both:
        await crowd.warm_up()
    for crowd in both * SLICES:
        await crowd.open_some(min(4, at_once))
    idle = await asyncio.gather(*(crowd.timed(asyncio.sleep(idle_seconds)) for crowd in both))
    for crowd in both * SLICES:
        await crowd.play_some(at_once)
    return await few.finish(idle[0]), await many.finish(idle[1])


def outgrown(few: Cost, many: Cost) -> list[str]:
    """The names of the costs that grew faster than the work."""
    return [
        name
        for name, before, after in zip(Cost._fields, few, many, strict=True)
        if median(b - MOST_GROWTH * a for a, b in zip(before, after, strict=True)) > 0
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5000)
    add_database_flags(parser)
    asked = parser.parse_args()
    if not FACTOR * SLICES <= asked.tables <= Limits.tables // 2:
        parser.error(f"it takes {FACTOR * SLICES} to {Limits.tables // 2} tables")
    allow_open_files(3 * asked.tables + 256)
    limits = {"sockets": 2 * asked.tables + 2, "new_tables_per_hour": asked.tables + 1}
    with (
        hosting(asked.db, 1, (), True, **limits) as ((small,), _db),
        hosting(asked.db, 1, (), True, **limits) as ((large,), _db),
    ):
        few, many = Crowd(small, asked.tables // FACTOR), Crowd(large, asked.tables)
        costs = asyncio.run(measure(few, many, Limits.heartbeat_seconds))
    print(f"{asked.db}, {machine()}\n")
    print(f"| The server's cost | {len(few.tables)} tables | {len(many.tables)} | Ratio | Range |")
    print("|---|--:|--:|--:|--:|")
    for label, scale, before, after in zip(LABELS, SCALES, *costs, strict=True):
        found = [b / a for a, b in zip(before, after, strict=True)]
        figures = " | ".join(f"{scale * median(cost):.2f}" for cost in (before, after))
        print(
            f"| {label} | {figures} | {median(found):.2f} | {min(found):.2f} to {max(found):.2f} |"
        )
    sys.exit("\n".join(f"Grew faster than the work: {name}" for name in outgrown(*costs)) or 0)


if __name__ == "__main__":
    main()
