"""One client floods a server, never reads, or cheats. Only that client may suffer.

Other people play meanwhile, and their moves are timed beside a quiet run. Halfway through each
flood a newcomer makes a table, sits down and watches another. The flooder connects from 127.0.0.2
and up, which Linux has on its loopback.
"""

import argparse
import asyncio
import multiprocessing
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import Any, NamedTuple

from _cheat import GAMES, cheat
from _flooders import FLOODS, Target, flood
from _household import Phone
from _tables import (
    PATIENCE,
    SEATS,
    Party,
    Server,
    Table,
    add_database_flags,
    cpu_seconds,
    hosting,
    memory,
    new_table,
)
from _timing import machine
from load import MOST_SECONDS, timed_moves
from websockets.exceptions import WebSocketException

from kibitz.server.limits import Limits
from kibitz.server.net.process import allow_open_files

QUIET = "quiet"
MOVES_A_SECOND = 4
MOST_TABLES = 100
SPARE_SOCKETS = 40
"""The server's limit is lowered for the flooder to reach. All players have one address, and the
greediest address makes room, so the flooder can get so many more sockets than they have."""

MOST_CPU_SHARE = 0.4
MOST_MEMORY = 50_000_000
MOST_SLOWDOWN, NOISE_SECONDS = 2, 0.01

_FAILURES = (OSError, AssertionError, RuntimeError, WebSocketException)


class Outcome(NamedTuple):
    name: str
    delays: list[float]
    seconds: float
    cpu_share: float
    memory_gained: int
    connections: int
    answers: int
    failure: str | None

    def percentile(self, which: int) -> float:
        return quantiles(self.delays or [0, 0], n=100, method="inclusive")[which - 1]


async def seated(server: Server, **rules: Any) -> tuple[str, Table]:
    made, tokens = await asyncio.to_thread(new_table, server, "wizard", **rules)
    url = server.socket_url(made["id"])
    return made["id"], await Table.open((url, {"token": token}) for token in tokens)


def flooders_target(server: Server, watched: str, finished: str) -> Target:
    phone, board = Phone([server]), {"table": finished, "match": 1, "move": 0}
    own = phone.ask("tables", {"game": "wizard", "seats": ["human", "poor", "poor"]})["id"]
    phone.ask(f"tables/{own}/seats", {})
    pad = phone.ask("pads", {"game": "wizard", "names": ["Ann", "Ben", "Cy"]})["id"]
    link = phone.ask("coach/board_of_match", board)["link"]
    return Target(server.port, watched, finished, own, phone.secret, pad, link)


def join_as_newcomer(server: Server, watched: str) -> None:
    with closing(Party(server)) as party:
        party.seat("Newcomer")
        party.id = watched
        party.connect().expect("view")


async def measure_flood(
    server: Server, name: str, target: Target, tables: list[Table], seconds: float, pool: Executor
) -> Outcome:
    async def newcomer() -> list[float]:
        await asyncio.sleep(seconds / 2)
        await asyncio.to_thread(join_as_newcomer, server, target.watched)
        return []

    chance, began = Random(1), perf_counter()
    cpu_before, memory_before = cpu_seconds(server), memory(server)
    flooding = None if name == QUIET else pool.submit(flood, name, target, seconds)
    plays = []
    for table in tables:
        first, moves = chance.random(), range(round(seconds * MOVES_A_SECOND))
        dues = [began + (first + move) / MOVES_A_SECOND for move in moves]
        plays.append(timed_moves(table, dues, chance))
    delays, failure = [], None
    try:
        for some in await asyncio.wait_for(asyncio.gather(newcomer(), *plays), seconds + PATIENCE):
            delays += some
    except _FAILURES as error:
        failure = repr(error)[:200]
    gained = memory(server) - memory_before
    counts = await asyncio.wrap_future(flooding) if flooding else (0, 0)
    took = perf_counter() - began
    cpu_share = (cpu_seconds(server) - cpu_before) / took
    return Outcome(name, delays, took, cpu_share, gained, *counts, failure)


async def run(
    server: Server, names: list[str], count: int, seconds: float, pool: Executor
) -> list[Outcome]:
    finished, short = await seated(server, rounds=[1])
    while not short.views[0]["over"]:
        await short.move(Random(1))
    await short.close()
    ids, tables = zip(*[await seated(server) for _table in range(count)], strict=True)
    target, outcomes = flooders_target(server, ids[0], finished), []
    for name in names:
        outcomes.append(await measure_flood(server, name, target, list(tables), seconds, pool))
        if outcomes[-1].failure:
            break
    await asyncio.gather(*(table.close() for table in tables))
    return outcomes


def faults_in_counts(outcome: Outcome, share: int) -> list[str]:
    """`share` is the server's `address_per_second`, of which an answer takes at least one."""
    faults = [f"others met {outcome.failure}"] if outcome.failure else []
    if outcome.name != QUIET and not outcome.connections:
        faults.append("the flood never began")
    if outcome.answers > share * (outcome.seconds + 1):
        faults.append(f"the flooder got {outcome.answers} answers, which is more than its share")
    if outcome.memory_gained > MOST_MEMORY:
        faults.append(f"the server grew by {outcome.memory_gained / 1e6:.0f} MB")
    return [f"{outcome.name}: {fault}" for fault in faults]


def faults_in_times(outcome: Outcome, quiet: Outcome) -> list[str]:
    faults = []
    if outcome.cpu_share - quiet.cpu_share > MOST_CPU_SHARE:
        faults.append(f"{outcome.name}: the flooder took over {MOST_CPU_SHARE:.0%} of a core")
    if outcome.percentile(50) > MOST_SLOWDOWN * quiet.percentile(50) + NOISE_SECONDS:
        faults.append(f"{outcome.name}: the others' moves slowed down")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=10, help="of each flood")
    parser.add_argument("--only", choices=list(FLOODS), help="one flood")
    parser.add_argument("--cheats", type=int, default=2, help="matches of each game")
    parser.add_argument("--seed", type=int, default=1)
    add_database_flags(parser)
    asked = parser.parse_args()
    names = [QUIET, *([asked.only] if asked.only else FLOODS)]
    longest, sockets = MOST_SECONDS // MOVES_A_SECOND // len(names), SEATS * asked.tables
    if not (1 <= asked.tables <= MOST_TABLES and 1 <= asked.seconds <= longest):
        parser.error(f"it takes 1 to {MOST_TABLES} tables, and 1 to {longest} seconds")
    allow_open_files(2 * sockets + 1024)
    chance, spawning = Random(asked.seed), multiprocessing.get_context("spawn")
    with (
        hosting(asked.db, sockets=2 * sockets + SPARE_SOCKETS) as ((server,), _db),
        ProcessPoolExecutor(1, spawning) as pool,
    ):
        pool.submit(int).result()
        cheats = [cheat(server, game, chance, 100) for game in [*GAMES] * asked.cheats]
        outcomes = asyncio.run(run(server, names, asked.tables, asked.seconds, pool))
    faults = [fault for one in cheats for fault in one.faults]
    checked = sum(one.checked for one in cheats)
    print(f"A cheat in {len(cheats)} matches: {checked} messages checked, {len(faults)} faults")
    print(f"{asked.tables} tables, {asked.seconds} s a flood, {asked.db}, {machine()}\n")
    print("| Flood | Connections | Answers | Others' p50 ms | p99 ms | Server's CPU | MB gained |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for one in outcomes:
        times = " | ".join(f"{1000 * one.percentile(which):.1f}" for which in (50, 99))
        cost = f"{one.cpu_share:.0%} | {one.memory_gained / 1e6:.0f}"
        print(f"| {one.name} | {one.connections} | {one.answers} | {times} | {cost} |")
        faults += faults_in_counts(one, Limits.address_per_second)
        faults += faults_in_times(one, outcomes[0])
    sys.exit("\n".join(faults[:20]) or 0)


if __name__ == "__main__":
    main()
