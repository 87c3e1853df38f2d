"""Many tables of Wizard on one server, each making a move a second, beside a bare echo.

A move is timed from when it was due until the last of the table's four sockets has its view, so a
server that falls behind cannot hide that by slowing its clients.
"""

import argparse
import asyncio
import gc
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, quantiles
from time import perf_counter
from typing import Any, NamedTuple

import orjson
import psutil
from _tables import SEATS, Server, new_table, open_socket, send
from _timing import machine
from websockets.asyncio.client import ClientConnection

from kibitz.server.process import allow_open_files

MOST_SECONDS = 900
"""A full match of Wizard for four has at least so many moves."""


class Result(NamedTuple):
    delays: list[float]
    cpu_share: float
    bytes_a_table: float
    view_bytes: int


class Table:
    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.views: list[Any] = []
        self.sizes: list[int] = []

    async def read_views(self) -> None:
        self.views = [await self._next_view(socket) for socket in self.sockets]

    async def play(self, first_due: float, moves: int, chance: random.Random) -> list[float]:
        delays = []
        for due in (first_due + second for second in range(moves)):
            await asyncio.sleep(due - perf_counter())
            seat = next(seat for seat, told in enumerate(self.views) if told["view"]["legal"])
            move = chance.choice(self.views[seat]["view"]["legal"])
            await send(self.sockets[seat], type="move", n=self.views[seat]["n"], move=move)
            await self.read_views()
            delays.append(perf_counter() - due)
        return delays

    async def _next_view(self, socket: ClientConnection) -> Any:
        while True:
            data = await socket.recv(decode=False)
            message = orjson.loads(data)
            if message["type"] == "view":
                self.sizes.append(len(data))
                return message
            if message["type"] == "ping":
                await send(socket, type="pong")
            elif message["type"] == "error":
                raise RuntimeError(message)


async def measure(
    server: psutil.Process, memory_before: int, hellos: dict[str, list[Any]], seconds: int
) -> Result:
    """`hellos` has what each table's sockets say first, by the table's address."""
    tables, chance = [], random.Random(1)
    for url, greetings in hellos.items():
        tables.append(Table([await open_socket(url, **hello) for hello in greetings]))
        await tables[-1].read_views()
    gc.collect()
    gc.disable()  # The clients' own pauses would count against the server.
    began, cpu_before = perf_counter(), sum(server.cpu_times()[:2])
    plays = [table.play(began + 0.2 + chance.random(), seconds, chance) for table in tables]
    delays = await asyncio.wait_for(asyncio.gather(*plays), 3 * seconds + 30)
    cpu_share = (sum(server.cpu_times()[:2]) - cpu_before) / (perf_counter() - began)
    memory = server.memory_info().rss - memory_before
    gc.enable()
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))
    view_bytes = round(mean(size for table in tables for size in table.sizes))
    every_delay = [delay for some in delays for delay in some]
    return Result(every_delay, cpu_share, memory / len(tables), view_bytes)


def load_kibitz(count: int, seconds: int, screen: bool) -> Result:
    limits = {"sockets": SEATS * count, "tables": count, "new_tables_per_hour": count}
    with tempfile.TemporaryDirectory() as folder, Server(folder, **limits) as server:
        process = psutil.Process(server.process.pid)
        memory_before = process.memory_info().rss
        hellos: dict[str, list[Any]] = {}
        for _table in range(count):
            table, tokens = new_table(server, "wizard")
            hellos[server.socket_url(table["id"])] = [
                {"token": token, "screen": screen} for token in tokens
            ]
        return asyncio.run(measure(process, memory_before, hellos, seconds))


def load_echo(count: int, seconds: int, view_bytes: int) -> Result:
    command = [sys.executable, str(Path(__file__).with_name("_echo.py")), str(view_bytes)]
    with psutil.Popen(command, stdout=subprocess.PIPE) as echo:
        try:
            port = int(echo.stdout.readline())
            urls = [f"ws://127.0.0.1:{port}/{table}" for table in range(count)]
            hellos: dict[str, list[Any]] = {url: [{}] * SEATS for url in urls}
            return asyncio.run(measure(echo, echo.memory_info().rss, hellos, seconds))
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
    asked = parser.parse_args()
    if asked.tables < 1 or not 2 <= asked.seconds <= MOST_SECONDS:
        parser.error(f"it takes a table at least, and 2 to {MOST_SECONDS} seconds")
    allow_open_files(SEATS * asked.tables + 256)
    result = load_kibitz(asked.tables, asked.seconds, asked.screen)
    print(f"{asked.tables} tables, {asked.seconds} s, {result.view_bytes} B a view, {machine()}\n")
    print("| Server | Moves | p50 ms | p99 ms | Longest ms | CPU | KB a table |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    report("Kibitz", result)
    report("Bare echo", load_echo(asked.tables, asked.seconds, result.view_bytes))


if __name__ == "__main__":
    main()
