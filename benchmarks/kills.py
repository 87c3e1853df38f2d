"""Kills busy servers at random moments, and checks that no confirmed move is lost or doubled.

Every seat plays flat out, connects again to any server after a kill, and sends again what was not
confirmed. In the end each match's record must hold exactly the moves that its clients saw
confirmed, replay to every view that they were sent, and be in the statistics once. Meanwhile
people add devices, keep score pads, import files and share phones, and all that must be kept too.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from _household import CHORES, LIMITS, Check
from _tables import (
    PATIENCE,
    Postgres,
    Server,
    add_database_flags,
    choose,
    hosting,
    new_table,
    open_socket,
    send,
)
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from kibitz.core.match import rewound
from kibitz.core.record import from_record
from kibitz.server.net.process import allow_open_files
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.store.sql import schema


class Kind(NamedTuple):
    """People come first. Where a `clock` runs, the last of them leaves all moves to it."""

    game: str
    seats: list[str]
    rules: dict[str, Any]
    clock: float = 0


KINDS = [
    Kind("wizard", ["human"] * 4, {"rounds": [1, 2, 3, 4]}),
    Kind("mau-mau", ["human"] * 4, {}),
    Kind("janosch", ["human"] * 4, {"max_rounds": 1}),
    Kind("knife-fight", ["human"] * 2, {}),
    Kind("wizard", ["human", "human", "smart", "poor"], {"rounds": [1, 2, 3]}),
    Kind("wizard", ["human"] * 3, {"rounds": [1, 2]}, clock=0.3),
]
# Only servers that share a database take over a table to which nobody connects.
UNWATCHED = Kind("wizard", ["smart"] * 4, {"rounds": [1, 2, 3, 4, 5, 6]})
DEAL = -1


@dataclass
class Trial:
    servers: list[Server]
    postgres: Postgres | None
    chance: random.Random
    patience: float = 300
    longest_pause: float = 1
    """Before a kill, and before a client connects again."""
    tables: list[list["Player"]] = field(default_factory=list)
    unwatched: list[str] = field(default_factory=list)
    chores: list[tuple[str, Check]] = field(default_factory=list)
    down: Server | None = None
    killing: bool = True
    faults: list[str] = field(default_factory=list)
    sent_again: int = 0
    refused: int = 0

    @property
    def confirmed(self) -> int:
        return sum(len(player.confirmed) for players in self.tables for player in players)


class Player:
    def __init__(
        self, trial: Trial, kind: Kind, table: dict[str, str], seat: int, token: str, name: str
    ) -> None:
        self.trial = trial
        self.kind = kind
        self.name = name
        self.table_id = table["id"]
        self.hello = {"token": token, "host": None if seat else table["host_token"]}
        self.sleeps = bool(kind.clock) and seat == len(kind.seats) - 1
        self.confirmed: list[str | None] = []
        """None is a move that the clock made."""
        self.pending: str | None = None
        self.seen: set[int] = set()
        self.matches = 0
        self.resting = False

    async def play(self) -> None:
        trial = self.trial
        while True:
            if up := [server for server in trial.servers if server is not trial.down]:
                with suppress(OSError, EOFError, WebSocketException):
                    url = trial.chance.choice(up).socket_url(self.table_id)
                    async with await open_socket(url, **self.hello) as socket:
                        await self._follow(socket)
            await asyncio.sleep(trial.chance.uniform(0, trial.longest_pause))

    async def _follow(self, socket: ClientConnection) -> None:
        await self._send_again(socket)
        started, in_play, refused = 0, 0, False
        async for data in socket:
            told = msgspec.json.decode(data)
            if told.get("code") == "unavailable" and self.trial.postgres:
                # Only a view prompts another try, so the server must send one by itself.
                self.trial.refused += 1
                started, refused = 0, True
                continue
            if told.get("code") == "in_play" and self.trial.postgres:
                continue  # The start that seemed to fail was stored.
            if not self._take_in(told):
                self._complain(f"after {len(self.confirmed)} moves came {str(told)[:200]}")
                continue
            if in_play not in (0, told["match"]):
                self._complain(f"an open socket was not shown the end of match {in_play}.")
            in_play = 0 if told["over"] else told["match"]
            if told["view"]["legal"] and not self.pending and not self.sleeps:
                self.pending = choose(told["view"]["legal"], self.trial.chance)
                await send(socket, type="move", n=told["n"], move=self.pending)
            elif told["over"] and self.hello["host"] and self.trial.killing:
                if started < told["match"]:
                    await send(socket, type="start")
                started = told["match"]
            elif refused:
                await self._send_again(socket)
            self.resting, refused = told["over"] and started < told["match"], False

    async def _send_again(self, socket: ClientConnection) -> None:
        if self.pending:
            self.trial.sent_again += 1
            await send(socket, type="move", n=len(self.confirmed), move=self.pending)

    def _take_in(self, told: dict[str, Any]) -> bool:
        """False unless it is a view whose count of moves can be right."""
        made = told["n"] - len(self.confirmed) if told["type"] == "view" else -1
        if made < 0 or (made > bool(self.pending) and not self.kind.clock):
            return False
        if made:
            self.confirmed += [self.pending, *[None] * (made - 1)]
            self.pending = None
        self.matches = told["match"]
        self.seen.add(fingerprint(told["match"], told["n"], told["view"]))
        return True

    def _complain(self, fault: str) -> None:
        self.trial.faults.append(f"{self.name}, {self.kind.game}: {fault}")


def fingerprint(match: int, n: int, view: dict[str, Any]) -> int:
    return hash((match, n, msgspec.json.encode(view, order="sorted")))


def open_tables(trial: Trial, kinds: list[Kind]) -> None:
    for number, kind in enumerate(kinds):
        server = trial.chance.choice(trial.servers)
        names = [f"Table {number} seat {seat}" for seat in range(kind.seats.count("human"))]
        table, tokens = new_table(server, kind.game, kind.seats, kind.clock, names, **kind.rules)
        people = enumerate(zip(tokens, names, strict=True))
        if players := [Player(trial, kind, table, seat, *person) for seat, person in people]:
            trial.tables.append(players)
        else:
            trial.unwatched.append(table["id"])


async def play_through(trial: Trial, kills: int, restarts: int) -> None:
    everybody = [player for players in trial.tables for player in players]
    playing = [asyncio.create_task(player.play()) for player in everybody]
    victims: list[Any] = trial.chance.choices(trial.servers, k=kills)
    victims += [trial.postgres] * restarts
    trial.chance.shuffle(victims)
    for number, victim in enumerate(victims, 1):
        # The moment is counted from when moves flow again, so that every kill meets load.
        before, deadline = trial.confirmed, time.monotonic() + min(PATIENCE, trial.patience)
        while trial.confirmed < before + len(everybody) and not trial.faults:
            if time.monotonic() > deadline:
                trial.faults.append(f"Play did not go on before kill {number}.")
            await asyncio.sleep(0.02)
        if trial.faults:
            break
        await asyncio.sleep(trial.chance.uniform(0, trial.longest_pause))
        trial.down = victim
        await asyncio.to_thread(victim.restart)
        trial.down = None
        which = "the database" if victim is trial.postgres else "a server"
        print(f"{number} of {len(victims)}, {which}: {trial.confirmed} moves", file=sys.stderr)
        while victim is trial.postgres and not await asyncio.to_thread(all_are_ready, trial):
            await asyncio.sleep(0.05)
    trial.killing, deadline = False, time.monotonic() + trial.patience
    while not trial.faults and (going := await still_going(trial)):
        if time.monotonic() > deadline:
            trial.faults.append(f"Matches did not end: {dict(Counter(going))}")
        await asyncio.sleep(0.1)
    for task in playing:
        task.cancel()


def all_are_ready(trial: Trial) -> bool:
    return all(server.request("GET", "/api/health")[0] == 200 for server in trial.servers)


async def still_going(trial: Trial) -> list[str]:
    going = [players[0].kind.game for players in trial.tables if not at_rest(players)]
    return going or ["unwatched"] * await asyncio.to_thread(unfinished, trial.servers[0])


def at_rest(players: list[Player]) -> bool:
    return all(player.resting and player.matches == players[0].matches for player in players)


def unfinished(server: Server) -> int:
    """From the database, since asking a server would wake the tables."""
    query = sa.select(sa.func.count()).where(schema.tables.c.finished == sa.false())
    with (
        closing(Statistics.open(server.db)) as statistics,
        statistics.engine.connect() as connection,
    ):
        return connection.scalar(query) or 0


def check_table(server: Server, players: list[Player]) -> list[str]:
    faults = []
    recorded: list[list[str | None]] = [[] for _player in players]
    views: list[set[int]] = [set() for _player in players]
    for number in range(1, players[0].matches + 1):
        record = server.get(f"/api/tables/{players[0].table_id}/record?match={number}")
        match = rewound(from_record(record), 0)
        seats = [record["names"].index(player.name) for player in players]  # They move up.
        for mover, move in [(DEAL, ""), *record["moves"]]:
            if mover != DEAL:
                match.play(mover, move)
            if mover in seats:
                timed_out = players[0].kind.clock and mover in record.get("stand_ins", ())
                recorded[seats.index(mover)].append(None if timed_out else move)
            for seat, moves, known in zip(seats, recorded, views, strict=True):
                known.add(fingerprint(number, len(moves), match.view(seat).to_dict()))
        if not match.over:
            faults.append(f"{players[0].name}: the record of match {number} does not end.")
    for player, moves, known in zip(players, recorded, views, strict=True):
        pairs = zip(moves, player.confirmed, strict=False)
        if len(moves) != len(player.confirmed) or any(a not in (None, b) for a, b in pairs):
            faults.append(f"{player.name}: the records differ from the confirmed moves.")
        if not player.seen <= known:
            faults.append(f"{player.name}: a view is not one of the recorded matches'.")
    return faults


def check_statistics(trial: Trial) -> list[str]:
    with closing(Statistics.open(trial.servers[0].db)) as statistics:
        overview = statistics.overview(EVERYTHING)
    rows = [one for game in overview["games"] for one in game["players"]]
    counted = {one["name"]: one["matches"] for one in rows if one["name"].startswith("Table ")}
    played = {player.name: player.matches for players in trial.tables for player in players}
    matches = sum(players[0].matches for players in trial.tables)
    matches += sum(name in ("score_pad", "shared_phone") for name, _is_kept in trial.chores)
    if (counted, overview["matches"]) == (played, matches):
        return []
    wrong = sum(counted.get(name) != count for name, count in played.items())
    return [
        f"The statistics have {overview['matches']} of {matches} matches; {wrong} people differ."
    ]


def check(trial: Trial) -> list[str]:
    server = trial.servers[0]
    faults = [fault for players in trial.tables for fault in check_table(server, players)]
    for table_id in trial.unwatched:
        if not from_record(server.get(f"/api/tables/{table_id}/record")).over:
            faults.append("The record of a match of bots does not end.")
    return faults + check_chores(trial) + check_statistics(trial)


def check_chores(trial: Trial) -> list[str]:
    return [f"{name}: it is lost or doubled." for name, is_kept in trial.chores if not is_kept()]


def keep_doing(trial: Trial, chore: Callable[[list[Server]], Check]) -> None:
    try:
        while trial.killing:
            trial.chores.append((chore.__name__, chore(trial.servers)))
            time.sleep(0.5)
    except (RuntimeError, OSError) as error:
        trial.faults.append(f"{chore.__name__}: {error!r}")


def run(trial: Trial, tables: list[Kind], kills: int, restarts: int) -> list[str]:
    """Returns the faults."""
    open_tables(trial, tables)
    with ThreadPoolExecutor(len(CHORES)) as household:
        doing = [household.submit(keep_doing, trial, chore) for chore in CHORES]
        try:
            asyncio.run(play_through(trial, kills, restarts))
        finally:
            trial.killing = False
    for one in doing:
        one.result()
    return trial.faults or check(trial)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--restarts", type=int, default=0, help="of PostgreSQL, as in a crash")
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    add_database_flags(parser, several=True)
    asked = parser.parse_args()
    if asked.restarts and asked.db == "sqlite":
        parser.error("--restarts needs --db postgresql")
    allow_open_files(4 * asked.tables + 256)
    with hosting(asked.db, asked.servers, **LIMITS) as (servers, postgres):
        trial = Trial(servers, postgres, random.Random(asked.seed))
        kinds = [*KINDS, UNWATCHED] if postgres else KINDS
        # Bots begin at once, so their own tables come last.
        tables = sorted(islice(cycle(kinds), asked.tables), key=kinds.index)
        faults = run(trial, tables, asked.kills, asked.restarts)
    print(
        f"{asked.kills} kills, {asked.restarts} restarts of the database, {asked.tables} tables, "
        f"{sum(players[0].matches for players in trial.tables) + len(trial.unwatched)} matches, "
        f"{trial.confirmed} moves confirmed, {trial.sent_again} sent again, "
        f"{trial.refused} refusals, {len(faults)} faults; "
        f"besides {dict(Counter(name for name, _is_kept in trial.chores))}"
    )
    sys.exit("\n".join(faults[:20]) or 0)


if __name__ == "__main__":
    main()
