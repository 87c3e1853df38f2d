"""The engine's speed beside that of another clone of Kibitz, in interleaved slices of CPU time.

The other clone must be set up: run its scripts/run once.
"""

import argparse
import subprocess
import sys
from itertools import count
from pathlib import Path
from statistics import median

from _timing import Workload, machine, median_rates, slicing

import kibitz
from kibitz._native import COMPILED
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy, play_matches

GAMES = {"wizard": 4, "mau-mau": 4, "janosch": 4, "knife-fight": 2}
WAYS = ("random play", "search")
SLICE_SECONDS = 0.05


def workload(name: str, way: str) -> Workload:
    game = kibitz.game(name, players=GAMES[name])
    if way == "random play":
        state, policy, rng = game.new_state(), Policy(), Rng(1)
        return lambda: int(play_matches(state, policy, 5, rng))
    if name == "wizard":
        game = kibitz.game(name, players=4, rounds=[10])
    matches = (game.start(seed) for seed in count())
    views = (match.view(match.to_move[0]) for match in matches)
    view = next(view for view in views if len(view.legal) > 2)
    return lambda: bool(kibitz.bot("search@300", seed=1).choose(view))


def work() -> None:
    """Answers each line, a game and a way, with the rate of one slice."""
    assert COMPILED, "The engine is not compiled."
    for line in sys.stdin:
        (rate,) = median_rates([workload(*line.strip().split(",", 1))], 1, SLICE_SECONDS).values()
        print(rate, flush=True)


def rate_of(worker: "subprocess.Popen[str]", name: str, way: str) -> float:
    assert worker.stdout
    print(f"{name},{way}", file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench versus", description=__doc__)
    parser.add_argument("clone", type=Path)
    asked = slicing(parser, 21)
    other = asked.clone / ".venv" / Path(sys.executable).relative_to(sys.prefix)
    if not other.exists():
        parser.error(f"{asked.clone} is not set up")

    def start(python: Path | str) -> "subprocess.Popen[str]":
        command = [python, __file__, "--work"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    print(f"This clone's speed over the other's, the median of {asked.slices} slices. {machine()}")
    with start(sys.executable) as ours, start(other) as theirs:
        for name in GAMES:
            for way in WAYS:
                pairs = range(asked.slices)
                ratio = median(rate_of(ours, name, way) / rate_of(theirs, name, way) for _ in pairs)
                print(f"{name:<14}{way:<14}{ratio:.2f}")


if __name__ == "__main__":
    work() if sys.argv[1:] == ["--work"] else main()
