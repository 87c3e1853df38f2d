"""How long `kibitz stats` takes with 100,000 matches, as a whole process.

The results are those of 400 real matches, repeated under other names. They get no records, which
lie in a table that no query here reads.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import kibitz
from kibitz.core.match import notes_of
from kibitz.core.registry import game_names
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import outcome_of
from kibitz.matches.stamps import stamp_start
from kibitz.stats import intake
from kibitz.stats.scope import Scope
from kibitz.stats.statistics import Statistics
from kibitz.store.files import inbox
from kibitz.store.sql.results import ResultRow

REAL_MATCHES = 400
RUNS = 5
REGULAR = "North"
"""Sits in every match, which is the worst case for one player's page."""


def played(seed: int) -> kibitz.Match:
    names = game_names()
    game = kibitz.game(names[seed % len(names)])
    match, bot = stamp_start(game.start(seed)), kibitz.bot("average", seed)
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, bot.choose(match.view(seat)))
    seats = (["human", "human" if seed % 3 else "poor"] + ["smart"] * game.players)[: game.players]
    notes_of(match).update({"seats": seats, "names": [REGULAR, *map(str, range(1, game.players))]})
    return match


def results(count: int, rivals: int) -> Iterator[ResultRow]:
    """A tenth of them were played at public tables."""
    outcomes, chance = [outcome_of(played(seed)) for seed in range(REAL_MATCHES)], random.Random(1)
    for number in range(count):
        outcome = chance.choice(outcomes)
        outcome["id"] = chance.randbytes(10).hex()
        if "bot" not in outcome["seats"][1]:
            outcome["seats"][1]["name"] = f"Rival {chance.randrange(rivals)}"
        row = intake.row_of(outcome, time.time() - 60 * (count - number), intake.TABLE)
        yield row._replace(public=number % 10 == 0)


def command(arguments: str) -> None:
    words = [sys.executable, "-m", "kibitz", *arguments.split()]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def report(what: str, work: Callable[[], object], before: Callable[[], object] = tuple) -> None:
    seconds = []
    for _run in range(RUNS):
        before()
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    print(f"{what:50} {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s", flush=True)


def measure(book: Statistics, count: int, rivals: int) -> None:
    report("kibitz stats, with no match", partial(command, "stats"))
    for rows in intake.batches(results(count, rivals)):
        intake.add(book.engine, rows)
        book.add_losses([Loss(row.id, 0, "points", 50, 80.0) for row in rows[::100]])
    began = time.perf_counter()
    book.catch_up()
    print(f"Counting {count} matches from the start: {time.perf_counter() - began:.1f} s")
    player = f"--player {REGULAR}"
    for flags in ("", "--json", player, "matches", f"matches {player} --game wizard"):
        report(f"kibitz stats {flags}", partial(command, f"stats {flags}"))
    report(
        "kibitz stats, after one more match",
        partial(command, "stats"),
        lambda: inbox.post(played(1)),
    )
    report("The public overview, within a server", partial(book.overview, Scope(frozenset("0"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--rivals", type=int, default=1000)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["KIBITZ_HOME"] = home
        with closing(Statistics.open()) as book:
            measure(book, flags.matches, flags.rivals)


if __name__ == "__main__":
    main()
