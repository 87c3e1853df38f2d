"""Many tables of Wizard on one or two servers, each making a move a second, beside a bare echo.

A move is timed from when it was due until the last of the table's four sockets has its view, so a
server that falls behind cannot hide that by slowing its clients. With two servers each table has
two seats on either. CPU and memory are those of all servers together, without PostgreSQL's.

With `--screen` each socket does what the page does. It belongs to a lasting person with a name,
gets the table drawn and narrated, gives its moves an id and answers pings. The page's own pings
follow only silence, so none is due. The tables take turns with the languages. All end their rounds
in the same second, which is the hardest case. With `--staggered` each table first makes up to 60
moves that are not timed, so that their rounds end apart, as on a real server.
"""

import argparse
import asyncio
import gc
import random
import subprocess
import sys
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from statistics import mean, quantiles
from time import perf_counter
from typing import Any, NamedTuple

import psutil
from _tables import SEATS, Server, Table, add_database_flags, hosting, new_table, side_by_side
from _timing import machine

from kibitz.base.text import LANGUAGES
from kibitz.server.net.process import allow_open_files
from kibitz.server.routes.requests import DEVICE_HEADER

HEAD_START, MOST_SECONDS = 60, 480
"""Together they are the 540 moves of a full match of Wizard for four."""


class Result(NamedTuple):
    delays: list[float]
    cpu_share: float
    bytes_a_table: float
    view_bytes: int


Greetings = list[tuple[str, dict[str, Any]]]
"""The address of each of a table's sockets, and what it says first."""


async def timed_moves(table: Table, dues: Iterable[float], chance: random.Random) -> list[float]:
    delays = []
    for due in dues:
        await asyncio.sleep(due - perf_counter())
        await table.move(chance)
        delays.append(perf_counter() - due)
    return delays


async def measure(
    servers: list[psutil.Process],
    memory_before: int,
    greetings: list[Greetings],
    seconds: int,
    head_start: int = 0,
) -> Result:
    tables, chance = [await Table.open(of_table) for of_table in greetings], random.Random(1)
    for table, of_table in zip(tables, greetings, strict=True):
        table.sends_ids = "screen" in of_table[0][1]

    async def get_ahead(table: Table) -> None:
        for _move in range(chance.randint(0, head_start)):
            await table.move(chance)

    if head_start:
        await side_by_side(50, get_ahead, tables)
    gc.collect()
    gc.disable()  # The clients' own pauses would count against the server.
    began, cpu_before = perf_counter(), cpu_of(servers)
    firsts = [began + 0.2 + chance.random() for _table in tables]
    plays = [
        timed_moves(table, [first + second for second in range(seconds)], chance)
        for table, first in zip(tables, firsts, strict=True)
    ]
    delays = await asyncio.wait_for(asyncio.gather(*plays), 3 * seconds + 30)
    cpu_share = (cpu_of(servers) - cpu_before) / (perf_counter() - began)
    memory = memory_of(servers) - memory_before
    gc.enable()
    await asyncio.gather(*(table.close() for table in tables))
    view_bytes = round(mean(size for table in tables for size in table.sizes))
    every_delay = [delay for some in delays for delay in some]
    return Result(every_delay, cpu_share, memory / len(tables), view_bytes)


def cpu_of(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


def memory_of(processes: list[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)


def table_of_pages(server: Server, number: int) -> tuple[str, list[dict[str, Any]]]:
    """A new table's id, and each seat's hello."""

    def post(path: str, device: str, **body: object) -> Any:
        status, answer = server.request("POST", path, body, {DEVICE_HEADER: device})
        assert status == 200, answer
        return answer

    names = [f"Table {number} seat {seat}" for seat in range(SEATS)]
    devices = [server.post("/api/people/new", name=name)["device"] for name in names]
    table_id = post("/api/tables", devices[0], game="wizard", seats=["human"] * SEATS)["id"]
    for device in devices:
        post(f"/api/tables/{table_id}/seats", device)
    language = list(LANGUAGES)[number % len(LANGUAGES)]
    return table_id, [{"device": one, "language": language, "screen": True} for one in devices]


def table_of_programs(server: Server, _number: int) -> tuple[str, list[dict[str, Any]]]:
    table, tokens = new_table(server, "wizard")
    return table["id"], [{"token": token} for token in tokens]


def load_kibitz(
    servers: list[Server], tables: int, seconds: int, screen: bool, head_start: int
) -> Result:
    processes = [psutil.Process(server.process.pid) for server in servers]
    memory_before, greetings = memory_of(processes), []
    seat_people = table_of_pages if screen else table_of_programs
    for number in range(tables):
        table_id, hellos = seat_people(servers[number % len(servers)], number)
        urls = cycle([server.socket_url(table_id) for server in servers])
        greetings.append([(next(urls), hello) for hello in hellos])
    return asyncio.run(measure(processes, memory_before, greetings, seconds, head_start))


def load_echo(tables: int, seconds: int, view_bytes: int) -> Result:
    command = [sys.executable, str(Path(__file__).with_name("_echo.py")), str(view_bytes)]
    with psutil.Popen(command, stdout=subprocess.PIPE) as echo:
        try:
            port = int(echo.stdout.readline())
            urls = [f"ws://127.0.0.1:{port}/{table}" for table in range(tables)]
            greetings: list[Greetings] = [[(url, {})] * SEATS for url in urls]
            return asyncio.run(measure([echo], memory_of([echo]), greetings, seconds))
        finally:
            echo.kill()


def report(name: str, result: Result) -> None:
    cuts = quantiles(result.delays, n=100, method="inclusive")
    times = " | ".join(f"{1000 * delay:.1f}" for delay in (cuts[49], cuts[98], max(result.delays)))
    memory = f"{result.bytes_a_table / 1000:.0f}"
    print(f"| {name} | {len(result.delays)} | {times} | {result.cpu_share:.0%} | {memory} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--screen", action="store_true", help="ask for all that the page asks for")
    parser.add_argument("--staggered", action="store_true", help="let the rounds end apart")
    add_database_flags(parser, several=True)
    asked = parser.parse_args()
    if asked.tables < 1 or not 2 <= asked.seconds <= MOST_SECONDS:
        parser.error(f"it takes a table at least, and 2 to {MOST_SECONDS} seconds")
    allow_open_files(SEATS * asked.tables + 256)
    limits = dict.fromkeys(["tables", "new_tables_per_hour"], asked.tables)
    limits |= dict.fromkeys(["sockets", "new_people_per_hour"], SEATS * asked.tables)
    with hosting(asked.db, asked.servers, (), False, **limits) as (servers, _db):
        result = load_kibitz(
            servers, asked.tables, asked.seconds, asked.screen, HEAD_START * asked.staggered
        )
    print(f"{asked.tables} tables, {asked.seconds} s, {result.view_bytes} B a view, {machine()}\n")
    print("| Server | Moves | p50 ms | p99 ms | Longest ms | CPU | KB a table |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    report("Kibitz" if asked.db == "sqlite" else f"Kibitz × {asked.servers}, PostgreSQL", result)
    report("Bare echo", load_echo(asked.tables, asked.seconds, result.view_bytes))


if __name__ == "__main__":
    main()
