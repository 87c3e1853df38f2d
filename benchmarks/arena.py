"""Decisions a second of `kibitz arena wizard` with random bots, with one job and with two.

The whole process is timed by the wall clock, from Python's start to its exit, so this needs two
idle cores. OpenSpiel's C++ loop is timed between the runs, by CPU time and without its start.
"""

import argparse
import json
import subprocess
import sys
from importlib.metadata import version
from statistics import median
from time import perf_counter

from _timing import machine, median_rates
from engine import decisions_per_match, load_oh_hell, peer_whole_matches

import kibitz
from kibitz._native import COMPILED


def arena_rate(games: int, jobs: int, seed: int) -> float:
    command = [sys.executable, "-m", "kibitz", "arena", "wizard", "--json"]
    command += ["--players", "random,random,random,random"]
    command += ["--games", str(games), "--jobs", str(jobs), "--seed", str(seed)]
    began = perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    seconds = perf_counter() - began
    return float(json.loads(output)["decisions"] / seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench arena", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="games in a run")
    parser.add_argument("--runs", type=int, default=3, help="runs with each number of jobs")
    arguments = parser.parse_args()
    if arguments.games < 1 or arguments.runs < 1:
        parser.error("--games and --runs must be at least 1")

    oh_hell = load_oh_hell()
    peer_loop = peer_whole_matches(oh_hell, decisions_per_match(oh_hell, 10))
    runs = [
        (
            median_rates([peer_loop], slices=7, seconds=0.05)[peer_loop],
            arena_rate(arguments.games, 1, seed),
            arena_rate(arguments.games, 2, seed),
        )
        for seed in range(arguments.runs)
    ]
    peer, one_job, two_jobs = map(median, zip(*runs, strict=True))
    engine = "compiled" if COMPILED else "pure Python"
    print(f"Kibitz {kibitz.__version__} ({engine}), OpenSpiel {version('open-spiel')}, {machine()}")
    print(f"Decisions a second, medians of {arguments.runs} runs of {arguments.games:,} games\n")
    print(f"{'Kibitz':<33}   {'Against':<29}{'Ratio':>8}")
    for name, ours, rival, theirs in [
        ("Arena, --jobs 1", one_job, "oh_hell, C++", peer),
        ("Arena, --jobs 2", two_jobs, "Arena, --jobs 1", one_job),
    ]:
        print(f"{name:<22}{ours:>11,.0f}   {rival:<18}{theirs:>11,.0f}{ours / theirs:>8.2f}")


if __name__ == "__main__":
    main()
