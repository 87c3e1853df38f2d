"""Times a fresh clone's first run, up to the first prompt, beside that of another commit."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from _timing import machine

ROOT = Path(__file__).resolve().parents[1]
PLAY = ["scripts/run", "play", "knife-fight", "--plain"]


def seconds_for(commit: str) -> float:
    with TemporaryDirectory() as folder:
        clone = Path(folder, "kibitz")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        # Neither may profit from what an earlier run has downloaded or compiled.
        fresh = {name: str(Path(folder, name)) for name in ("KIBITZ_HOME", "XDG_CACHE_HOME")}
        python, began = getattr(sys, "_base_executable", sys.executable), time.monotonic()
        # With no input, the game ends at its first prompt.
        done = subprocess.run(
            [python, *PLAY],
            cwd=clone,
            env=os.environ | fresh | {"PIP_NO_CACHE_DIR": "1", "LANGUAGE": "en"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        seconds = time.monotonic() - began
        if "Your hand" not in done.stdout or not any(clone.glob("src/kibitz/*__mypyc*")):
            sys.exit(f"{commit} gave no prompt, or no compiled engine:\n{done.stdout}{done.stderr}")
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench first_run", description=__doc__)
    parser.add_argument("--against", default="3db29b7", help="a commit; the default is 0.1.0")
    against = parser.parse_args().against
    ours, theirs = seconds_for("HEAD"), seconds_for(against)
    print(f"{machine()}: {ours:.0f} s, against {theirs:.0f} s for {against}: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
