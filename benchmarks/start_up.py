"""How long short commands take beside another clone's, in alternating runs.

The other clone must be set up: run its scripts/run once.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from _timing import machine

COMMANDS = (
    "kibitz --version",
    "kibitz rules wizard",
    "kibitz play wizard --plain --seed 1",
    "kibitz arena wizard --players random,random,random,random --games 2000 --seed 1 --jobs 1",
    "knife-fight --help",
)


def seconds(venv: Path, command: str) -> float:
    """Without input a game ends at its first prompt."""
    name, *arguments = command.split()
    program = venv / Path(sys.executable).parent.name / name
    with tempfile.TemporaryDirectory() as home:
        began, own = perf_counter(), os.environ | {"KIBITZ_HOME": home}
        subprocess.run(
            [program, *arguments], input=b"", capture_output=True, cwd=home, env=own, check=True
        )
        return perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench start_up", description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    asked = parser.parse_args()
    venvs = Path(sys.prefix), asked.clone.absolute() / ".venv"
    if not venvs[1].exists():
        parser.error(f"{asked.clone} is not set up")
    print(f"The time here, there and their ratio: medians of {asked.runs} runs. {machine()}")
    for command in COMMANDS:
        pairs = [[seconds(venv, command) for venv in venvs] for _run in range(asked.runs)]
        here, there = (1000 * median(times) for times in zip(*pairs, strict=True))
        ratio = median(ours / theirs for ours, theirs in pairs)
        print(f"{here:5.0f} ms {there:5.0f} ms  {ratio:.2f}  {command}", flush=True)


if __name__ == "__main__":
    main()
