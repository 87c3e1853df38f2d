"""How quickly `mau-mau` starts and ends, and how quickly `janosch` plays beside OpenSpiel."""

import argparse
import io
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import version
from pathlib import Path
from statistics import median
from time import perf_counter

import pyspiel
from _timing import machine, median_rates, slicing
from engine import decisions_per_match, peer_whole_matches

import kibitz
from kibitz._native import COMPILED
from kibitz.base.text import Voice
from kibitz.classic.janosch import play_series, series_for

MAU_MAU_FLAGS = ["--silent", "--players=smart,poor", "--continue-to-end=no"]
JANOSCH_MATCHES = 1000


def seconds_for(command: list[str], codes: tuple[int, ...]) -> float:
    start = perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    spent = perf_counter() - start
    if done.returncode not in codes or done.stdout or done.stderr:
        sys.exit(f"{' '.join(command)} ended with {done.returncode}: {done.stdout}{done.stderr}")
    return spent


def compare_mau_mau(runs: int) -> None:
    program = shutil.which("mau-mau", path=Path(sys.executable).parent)
    if program is None:
        sys.exit("mau-mau is not installed beside this Python. Use scripts/bench classic.")
    commands = [([program, *MAU_MAU_FLAGS], (1, 2)), ([sys.executable, "-c", "pass"], (0,))]
    times = [[seconds_for(*command) for command in commands] for _run in range(runs + 1)]
    ours, bare = (1000 * median(column) for column in zip(*times[1:], strict=True))
    print(f"\nMilliseconds for the whole process, medians of {runs} interleaved runs")
    report(" ".join(["mau-mau", *MAU_MAU_FLAGS]), ours, "python -c pass", bare, decimals=1)


def janosch_run() -> float:
    """All that the command does once it has read its flags, the progress bar included."""
    series = series_for(players=None, names=None, seed=None)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        play_series(series, JANOSCH_MATCHES, silent=True, voice=Voice())
    return series.decisions


def compare_janosch(slices: int) -> None:
    oh_hell = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
    peer = peer_whole_matches(oh_hell, decisions_per_match(oh_hell, 10))
    rates = median_rates([janosch_run, peer], slices, seconds=0.1)
    print(f"\nDecisions a second of CPU time, medians of {slices} interleaved slices")
    name = f"janosch -r {JANOSCH_MATCHES} -s yes, start-up aside"
    report(name, rates[janosch_run], "oh_hell, C++", rates[peer], decimals=0)


def report(name: str, ours: float, peer: str, theirs: float, decimals: int) -> None:
    print(f"{name:<60}{ours:>12,.{decimals}f}")
    print(f"{peer:<60}{theirs:>12,.{decimals}f}")
    print(f"{'Ratio':<60}{ours / theirs:>12.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench classic", description=__doc__)
    slices = slicing(parser, 21).slices

    engine = "compiled" if COMPILED else "pure Python"
    print(f"Kibitz {kibitz.__version__} ({engine}), OpenSpiel {version('open-spiel')}, {machine()}")
    compare_mau_mau(slices)
    compare_janosch(slices)


if __name__ == "__main__":
    main()
