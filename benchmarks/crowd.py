"""Ten times the open tables: the server's CPU time and memory may grow no faster than the work.

Each table has two connected people and a bot. Either size gets a new server, and the same number of
moves with the same number of tables moving at once. The clients' cost is not counted.
"""

import argparse
import asyncio
import sys
import time
from random import Random
from typing import NamedTuple

from _tables import (
    Server,
    Table,
    add_database_flags,
    cpu_seconds,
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
AT_ONCE = 25
FACTOR = 10
MOST_GROWTH = 1.5


class Cost(NamedTuple):
    """Seconds of CPU time, and bytes."""

    opening: float
    idling: float
    moving: float
    memory: float


LABELS = ["ms to open a table", "µs a second for an idle table", "ms a move", "KB a table"]
SCALES = [1e3, 1e6, 1e3, 1e-3]


async def measure(server: Server, count: int, moves: int, idle_seconds: float) -> Cost:
    tables, chance = [], Random(1)

    async def open_table(_number: int) -> None:
        made, tokens = await asyncio.to_thread(new_table, server, "wizard", SEATS)
        url = server.socket_url(made["id"])
        tables.append(await Table.open((url, {"token": token}) for token in tokens))

    async def play(table: Table) -> None:
        for _move in range(moves // count):
            await table.move(chance)

    await open_table(0)  # The first pays for imports and caches.
    await play(tables[0])
    await tables.pop().close()
    memory_before, cpu, clock = memory(server), [cpu_seconds(server)], [time.monotonic()]
    for stage in (
        side_by_side(4, open_table, range(count)),
        asyncio.sleep(idle_seconds),
        side_by_side(AT_ONCE, play, tables),
    ):
        await stage
        cpu.append(cpu_seconds(server))
        clock.append(time.monotonic())
    gained, sockets = memory(server) - memory_before, metric(server, "kibitz_sockets")
    await side_by_side(AT_ONCE, Table.close, tables)
    if sockets < 2 * count:
        raise RuntimeError(f"Only {sockets:.0f} of {2 * count} sockets stayed open.")
    idling = (cpu[2] - cpu[1]) / (clock[2] - clock[1])
    # Pings go on meanwhile, and are not the moves' work.
    moving = cpu[3] - cpu[2] - idling * (clock[3] - clock[2])
    made = moves // count * count
    return Cost((cpu[1] - cpu[0]) / count, idling / count, moving / made, gained / count)


def outgrown(few: Cost, many: Cost) -> list[str]:
    """The names of the costs that grew faster than the work."""
    costs = zip(Cost._fields, few, many, strict=True)
    return [name for name, before, after in costs if after > MOST_GROWTH * before]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5000)
    add_database_flags(parser)
    asked = parser.parse_args()
    if not FACTOR <= asked.tables <= Limits.tables // 2:
        parser.error(f"it takes {FACTOR} to {Limits.tables // 2} tables")
    allow_open_files(2 * asked.tables + 256)
    limits = {"sockets": 2 * asked.tables + 2, "new_tables_per_hour": asked.tables + 1}
    sizes, costs = [asked.tables // FACTOR, asked.tables], []
    for count in sizes:
        with hosting(asked.db, 1, **limits) as ((server,), _db):
            moves, idle = len(SEATS) * asked.tables, Limits.heartbeat_seconds
            costs.append(asyncio.run(measure(server, count, moves, idle)))
    print(f"{asked.db}, {machine()}\n\n| The server's cost | {sizes[0]} tables | {sizes[1]} |")
    print("|---|--:|--:|")
    for label, scale, few, many in zip(LABELS, SCALES, *costs, strict=True):
        print(f"| {label} | {few * scale:.2f} | {many * scale:.2f} |")
    sys.exit("\n".join(f"Grew faster than the work: {name}" for name in outgrown(*costs)) or 0)


if __name__ == "__main__":
    main()
