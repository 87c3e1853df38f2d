"""Many short matches through one server: its memory must level off.

Two people and a bot make a table, chat, play five matches of one trick and leave. After each
twentieth of the matches the statistics are read, and the memory is noted.
"""

import argparse
import asyncio
import sys
import time
from random import Random
from typing import NamedTuple

from _tables import (
    PATIENCE,
    Server,
    Table,
    add_database_flags,
    cpu_seconds,
    hosting,
    memory,
    metric,
    new_table,
    send,
    side_by_side,
)
from _timing import machine

SEATS = ["human", "human", "smart"]
PEOPLE = [f"Player {number}" for number in range(50)]
MATCHES_A_TABLE = 5
STAGES = 20
AT_ONCE = 25
MOST_GROWTH = 0.03
# A run makes more tables than an address may in an hour. And idle tables stay for two minutes,
# which is much of a run, so with the usual limits the cache would be what is measured.
LIMITS = {"new_tables_per_hour": 1_000_000, "cache_seconds": 1, "heartbeat_seconds": 1}


class Outcome(NamedTuple):
    matches: int
    counted: int
    memory: list[int]
    left_behind: float


async def play_series(server: Server, chance: Random) -> None:
    names = chance.sample(PEOPLE, 2)
    made, tokens = await asyncio.to_thread(
        new_table, server, "wizard", SEATS, 60, names, rounds=[1]
    )
    url, host = server.socket_url(made["id"]), {"host": made["host_token"], "screen": True}
    table = await Table.open([(url, {"token": tokens[0], **host}), (url, {"token": tokens[1]})])
    await send(table.sockets[0], type="chat", text="Good luck")
    for match in range(MATCHES_A_TABLE):
        if match:
            await send(table.sockets[0], type="start")
            await table.read_views()
        while not table.views[0]["over"]:
            await table.move(chance)
    await table.close()


async def measure(server: Server, stages: int, tables_a_stage: int, patience: float) -> Outcome:
    """The server needs `--open-scoreboard`."""
    chance, sizes, counted = Random(1), [], 0
    for _stage in range(stages):
        await side_by_side(AT_ONCE, lambda _n: play_series(server, chance), range(tables_a_stage))
        counted = server.post("/api/scoreboard/overview")["matches"]
        sizes.append(memory(server))
    deadline = time.monotonic() + patience
    while (kept := metric(server, "kibitz_tables_in_memory")) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    matches = stages * tables_a_stage * MATCHES_A_TABLE
    return Outcome(matches, counted, sizes, kept + metric(server, "kibitz_sockets"))


def faults_of(outcome: Outcome) -> list[str]:
    faults, half = [], len(outcome.memory) // 2
    if (growth := max(outcome.memory) / max(outcome.memory[:half]) - 1) > MOST_GROWTH:
        faults.append(f"The memory's peak rose by {growth:.1%} in the second half.")
    if outcome.counted != outcome.matches:
        faults.append(f"The statistics have {outcome.counted} of {outcome.matches} matches.")
    if outcome.left_behind:
        faults.append(f"{outcome.left_behind:.0f} tables and sockets stayed after all had left.")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000)
    add_database_flags(parser)
    asked = parser.parse_args()
    if (tables := asked.matches // STAGES // MATCHES_A_TABLE) < 1:
        parser.error(f"it takes at least {STAGES * MATCHES_A_TABLE} matches")
    with hosting(asked.db, 1, ["--open-scoreboard"], **LIMITS) as ((server,), _db):
        outcome = asyncio.run(measure(server, STAGES, tables, PATIENCE))
        cpu = cpu_seconds(server)
    print(f"{outcome.matches} matches, {cpu:.0f} s of the server's CPU, {asked.db}, {machine()}")
    sizes = " ".join(f"{size / 1e6:.1f}" for size in outcome.memory)
    print(f"MB after every {outcome.matches // STAGES} matches: {sizes}")
    sys.exit("\n".join(faults_of(outcome)) or 0)


if __name__ == "__main__":
    main()
