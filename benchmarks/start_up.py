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

from _timing import machine

COMMANDS = (
    "kibitz --version",
    "kibitz rules wizard",
    "kibitz play wizard --plain --seed 1",
    "kibitz arena wizard --players random,random,random,random --games 2000 --seed 1 --jobs 1",
    "knife-fight --help",
)


def cpu_seconds(venv: Path, command: str) -> float:
    """Without input a game ends at its first prompt."""
    name, *arguments = command.split()
    program = venv / Path(sys.executable).parent.name / name
    with tempfile.TemporaryDirectory() as home:
        process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=home,
            env=os.environ | {"KIBITZ_HOME": home},
        )
        _pid, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{program} {' '.join(arguments)} exits with {process.returncode}")
    return used.ru_utime + used.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench start_up", description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    asked = parser.parse_args()
    venvs = Path(sys.prefix), asked.clone.absolute() / ".venv"
    if not venvs[1].exists():
        parser.error(f"{asked.clone} is not set up")
    print(f"CPU time here, there and their ratio: medians of {asked.runs} runs. {machine()}")
    for command in COMMANDS:
        pairs = [[cpu_seconds(venv, command) for venv in venvs] for _run in range(asked.runs)]
        here, there = (1000 * median(times) for times in zip(*pairs, strict=True))
        ratio = median(ours / theirs for ours, theirs in pairs)
        print(f"{here:5.0f} ms {there:5.0f} ms  {ratio:.2f}  {command}", flush=True)


if __name__ == "__main__":
    main()
