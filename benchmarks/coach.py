"""Whether the coach can be trusted: scripts/bench coach [speed] [grades] [--game NAME]"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, stdev
from time import perf_counter

from _arena import SEED

import kibitz
from kibitz.arena.stats import Sums, rate_interval
from kibitz.coach.hint import hint
from kibitz.coach.judge import Judgement, Verdict, assess
from kibitz.coach.review import choices_in
from kibitz.coach.trials import Trials, loss_unit

GAMES = ("wizard", "mau-mau", "janosch", "knife-fight")
BOTS = ("random", "poor", "smart", "master")
WIZARD_BOTS = ("random", "poor", "smart", "search@200", "net", "master")
JUDGED_AGAIN = 20
"""Times the playouts."""

Choice = tuple[kibitz.View, str]


def played(game: kibitz.Game, bot: str, seed: int) -> kibitz.Match:
    """The bot sits in seat 0, among `smart` bots."""
    match, bots = game.start(seed), [kibitz.bot(bot, seed), kibitz.bot("smart", seed)]
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, bots[seat > 0].choose(match.view(seat)))
    return match


def positions(name: str, count: int) -> list[kibitz.View]:
    """Every third choice of `smart`, so that all bots face the same questions."""
    views: list[kibitz.View] = []
    for seed in range(SEED, SEED + count):
        choices = choices_in(played(kibitz.game(name), "smart", seed), [0])
        views += [choice.view for choice in choices[seed % 3 :: 3]]
        if len(views) >= count:
            break
    return views[:count]


def verdicts(view: kibitz.View, bots: tuple[str, ...], seed: int) -> list[Verdict]:
    moves = [kibitz.bot(bot, seed).choose(view) for bot in bots]
    found = {move: assess(view, move) for move in set(moves)}
    return [found[move] for move in moves]


def still_worse(view: kibitz.View, verdict: Verdict) -> bool:
    deals = JUDGED_AGAIN * Judgement(view).gap(verdict.move).deals
    return Trials(view, SEED).loss(verdict.best, verdict.move, deals).size > 0


def judge(name: str, count: int, mistakes: int, pool: ProcessPoolExecutor) -> None:
    bots, views = WIZARD_BOTS if name == "wizard" else BOTS, positions(name, count)
    seeds = range(SEED, SEED + len(views))
    found = list(pool.map(verdicts, views, [bots] * len(views), seeds))
    print(f"{name}: mean loss a move in {loss_unit(views[0].game)}, {len(views)} positions")
    for place, bot in enumerate(bots):
        losses = [row[place].loss for row in found]
        reach = 1.96 * stdev(losses) / len(losses) ** 0.5
        print(f"  {bot:11}{mean(losses):8.4f} ± {reach:.4f}", flush=True)
    flagged = [
        (view, verdict)
        for view, row in zip(views, found, strict=True)
        for verdict in {one.move: one for one in row if one.is_clear_mistake}.values()
    ][:mistakes]
    if flagged:
        held = list(map(int, pool.map(still_worse, *zip(*flagged, strict=True))))
        low, high = rate_interval(Sums.of(held, [1] * len(held)))
        print(f"  still worse: {sum(held)} of {len(held)} ({low:.0%} to {high:.0%})", flush=True)


def time_hints(name: str) -> None:
    views, seconds = positions(name, 30), []
    for view in views:
        began = perf_counter()
        hint(view)
        seconds.append(perf_counter() - began)
    print(f"{name}: a hint takes {mean(seconds):.2f} s, at most {max(seconds):.2f} s", flush=True)


def time_review() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "match.json")
        played(kibitz.game("wizard"), "average", SEED).save(path)
        command = [sys.executable, "-m", "kibitz", "review", path, "--seat", "1", "--json"]
        began = perf_counter()
        subprocess.run(
            command, check=True, capture_output=True, env={**os.environ, "KIBITZ_HOME": folder}
        )
        print(f"wizard: the review of an `average` seat takes {perf_counter() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "grades"])
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--positions", type=int, default=150)
    parser.add_argument("--mistakes", type=int, default=30)
    asked = parser.parse_args()
    names = [asked.game] if asked.game else GAMES
    if "speed" in asked.parts:
        for name in names:
            time_hints(name)
        if "wizard" in names:
            time_review()
    with ProcessPoolExecutor() as pool:
        for name in names if "grades" in asked.parts else []:
            judge(name, asked.positions, asked.mistakes, pool)


if __name__ == "__main__":
    main()
