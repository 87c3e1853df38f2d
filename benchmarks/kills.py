"""Kills a busy server at random moments, and checks that no confirmed move is lost or doubled.

Every seat plays flat out, connects again after a kill, and sends again what was not confirmed. In
the end each match's record must hold exactly the moves that its clients saw confirmed.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson
from _tables import Server, new_table, open_socket, send
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from kibitz.core.record import from_record

GAMES: list[tuple[str, dict[str, Any]]] = [
    ("wizard", {"rounds": [1, 2, 3, 4]}),
    ("mau-mau", {}),
    ("janosch", {"max_rounds": 1}),
]
FINISHING_SECONDS = 300


@dataclass
class Trial:
    server: Server
    chance: random.Random
    up: asyncio.Event = field(default_factory=asyncio.Event)
    killing: bool = True
    faults: list[str] = field(default_factory=list)
    sent_again: int = 0


class Player:
    def __init__(self, trial: Trial, table: dict[str, str], token: str, hosts: bool) -> None:
        self.trial = trial
        self.table_id = table["id"]
        self.hello = {"token": token, "host": table["host_token"] if hosts else None}
        self.confirmed: list[str] = []
        self.pending: str | None = None
        self.matches = 0
        self.resting = False

    async def play(self) -> None:
        while True:
            await self.trial.up.wait()
            with suppress(OSError, EOFError, WebSocketException):
                url = self.trial.server.socket_url(self.table_id)
                async with await open_socket(url, **self.hello) as socket:
                    await self._follow(socket)
            await asyncio.sleep(0.01)

    async def _follow(self, socket: ClientConnection) -> None:
        if self.pending:
            self.trial.sent_again += 1
            await send(socket, type="move", n=len(self.confirmed), move=self.pending)
        started = 0
        async for data in socket:
            told = orjson.loads(data)
            if not self._fits(told):
                self.trial.faults.append(f"After {len(self.confirmed)} moves: {str(told)[:200]}")
                continue
            if self.pending and told["n"] > len(self.confirmed):
                self.confirmed.append(self.pending)
                self.pending = None
            self.matches, self.resting = told["match"], told["over"]
            if told["view"]["legal"] and not self.pending:
                self.pending = self._choose(told["view"]["legal"])
                await send(socket, type="move", n=told["n"], move=self.pending)
            elif told["over"] and self.hello["host"] and self.trial.killing:
                if started < told["match"]:
                    await send(socket, type="start")
                started, self.resting = told["match"], False

    def _fits(self, told: dict[str, Any]) -> bool:
        if told["type"] != "view":
            return False
        return 0 <= int(told["n"]) - len(self.confirmed) <= bool(self.pending)

    def _choose(self, legal: list[str]) -> str:
        # Matches of purely random moves go on for very long.
        eager = [move for move in legal if move in ("call", "mau")]
        return self.trial.chance.choice(eager or [m for m in legal if m != "draw"] or legal)


def check_records(trial: Trial, players: list[Player]) -> None:
    recorded: list[list[str]] = [[] for _player in players]
    for number in range(1, players[0].matches + 1):
        record = trial.server.get(f"/api/tables/{players[0].table_id}/record?match={number}")
        if not from_record(record).over:
            trial.faults.append(f"The record of match {number} does not reach its end.")
        for seat, move in record["moves"]:
            recorded[seat].append(move)
    if recorded != [player.confirmed for player in players]:
        trial.faults.append("A table's records differ from what its clients saw confirmed.")


async def run(trial: Trial, table_count: int, kills: int) -> list[list[Player]]:
    tables = []
    for number in range(table_count):
        game, rules = GAMES[number % len(GAMES)]
        table, tokens = new_table(trial.server, game, **rules)
        tables.append([Player(trial, table, token, token == tokens[0]) for token in tokens])
    everybody = [player for players in tables for player in players]
    playing = [asyncio.create_task(player.play()) for player in everybody]
    trial.up.set()
    for kill in range(1, kills + 1):
        # The moment is counted from when moves flow again, so that every kill meets load.
        before, deadline = confirmed(tables), time.monotonic() + 60
        while confirmed(tables) < before + len(everybody) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        await asyncio.sleep(trial.chance.uniform(0, 1))
        trial.up.clear()
        await asyncio.to_thread(trial.server.restart)
        trial.up.set()
        print(f"Kill {kill} of {kills}: {confirmed(tables)} moves confirmed", file=sys.stderr)
    trial.killing = False
    async with asyncio.timeout(FINISHING_SECONDS):
        while not trial.faults and not all(map(at_rest, tables)):
            await asyncio.sleep(0.05)
    for task in playing:
        task.cancel()
    return tables


def at_rest(players: list[Player]) -> bool:
    return all(player.resting and player.matches == players[0].matches for player in players)


def confirmed(tables: list[list[Player]]) -> int:
    return sum(len(player.confirmed) for players in tables for player in players)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        trial = Trial(server, random.Random(asked.seed))
        tables = asyncio.run(run(trial, asked.tables, asked.kills))
        for players in [] if trial.faults else tables:
            check_records(trial, players)
    print(
        f"{asked.kills} kills, {asked.tables} tables, "
        f"{sum(players[0].matches for players in tables)} matches, "
        f"{confirmed(tables)} moves confirmed, {trial.sent_again} sent again, "
        f"{len(trial.faults)} faults"
    )
    sys.exit("\n".join(trial.faults[:20]) or 0)


if __name__ == "__main__":
    main()
