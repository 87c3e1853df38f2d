"""Many short matches through one server: its memory must level off.

Two people and a bot make a table, chat, play five matches of one trick and leave. After each
twentieth of the matches the statistics are read.

The process's size also holds what the allocator keeps, which creeps by chance. So what counts is
the memory in use, once all tables have gone and the garbage is collected, and its slope over the
second half. In the first half the server must collect its garbage by itself.
"""

import argparse
import asyncio
import sys
import time
from math import sqrt
from random import Random
from statistics import linear_regression, pvariance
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
MOST_A_MATCH = {"blocks": 0.2, "heap": 300}
"""One object left by each table is too much, and so are 3% of the process in 10,000 matches."""
MOST_GARBAGE = 0.25
"""As a share of the blocks in use."""
# A run makes more tables than an address may in an hour. And idle tables stay for two minutes,
# which is much of a run, so with the usual limits the cache would be what is measured.
LIMITS = {"new_tables_per_hour": 1_000_000, "cache_seconds": 1, "heartbeat_seconds": 1}


class Outcome(NamedTuple):
    matches: int
    counted: int
    memory: list[dict[str, int]]
    """After each stage of the second half: the probe's answer, `matches` and `size`."""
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
    """The server needs its probes, and `--open-scoreboard`."""
    chance, readings, counted, left = Random(1), [], 0, 0.0
    for stage in range(1, stages + 1):
        await side_by_side(AT_ONCE, lambda _n: play_series(server, chance), range(tables_a_stage))
        counted = server.post("/api/scoreboard/overview")["matches"]
        if 2 * stage >= stages:
            left = left or await left_behind(server, patience)
            played = stage * tables_a_stage * MATCHES_A_TABLE
            readings.append(
                server.get("/probe/memory") | {"matches": played, "size": memory(server)}
            )
    return Outcome(stages * tables_a_stage * MATCHES_A_TABLE, counted, readings, left)


async def left_behind(server: Server, patience: float) -> float:
    deadline = time.monotonic() + patience
    while (kept := metric(server, "kibitz_tables_in_memory")) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    return kept + metric(server, "kibitz_sockets")


def growth(outcome: Outcome, kind: str) -> tuple[float, float]:
    """For each match, and the standard error of that."""
    xs, ys = ([reading[key] for reading in outcome.memory] for key in ("matches", kind))
    slope = linear_regression(xs, ys).slope
    misses = [y - slope * x for x, y in zip(xs, ys, strict=True)]
    return slope, sqrt(pvariance(misses) / pvariance(xs) / (len(xs) - 2))


def faults_of(outcome: Outcome) -> list[str]:
    faults, first = [], outcome.memory[0]
    for kind, most in MOST_A_MATCH.items():
        slope, error = growth(outcome, kind)
        if slope - 2 * error > most:
            faults.append(f"Memory leaks: {kind} {slope:+.2f} a match, and {most} is allowed.")
        elif slope + 2 * error > most:
            faults.append(f"Too few matches to rule out a leak: {kind} {slope:+.2f} ± {error:.2f}.")
    if first["garbage"] > MOST_GARBAGE * first["blocks"]:
        faults.append(f"The server left {first['garbage']} blocks of garbage uncollected.")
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
    with hosting(asked.db, 1, ["--open-scoreboard"], True, **LIMITS) as ((server,), _db):
        outcome = asyncio.run(measure(server, STAGES, tables, PATIENCE))
        cpu = cpu_seconds(server)
    print(f"{outcome.matches} matches, {cpu:.0f} s of the server's CPU, {asked.db}, {machine()}")
    print("\n| Matches | Python's blocks | Garbage | Bytes of the heap | Bytes in all |")
    print("|--:|--:|--:|--:|--:|")
    for reading in outcome.memory:
        print("| {matches} | {blocks} | {garbage} | {heap} | {size} |".format_map(reading))
    blocks, heap = ("{:+.2f} ± {:.2f}".format(*growth(outcome, kind)) for kind in MOST_A_MATCH)
    print(f"| Each more | {blocks} | | {heap} | |")
    sys.exit("\n".join(faults_of(outcome)) or 0)


if __name__ == "__main__":
    main()
