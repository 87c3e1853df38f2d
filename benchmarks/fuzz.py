"""Feeds damaged inputs to all that Kibitz parses. Each must work, or get a clear error.

What is taken must then be of use: it is shown, played on and saved. Servers run on loopback.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path

from _timing import machine

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

import fuzz_files  # type: ignore[import-not-found]
import fuzz_servers  # type: ignore[import-not-found]
import fuzz_shared  # type: ignore[import-not-found]
from fuzzing import fuzz  # type: ignore[import-not-found]

TARGETS = fuzz_files.TARGETS | fuzz_shared.TARGETS | fuzz_servers.TARGETS


def run(name: str, seeds: range, seconds: float) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        deals = Path(folder, "deals")
        deals.write_text(name)
        os.environ.update(KIBITZ_HOME=folder, KIBITZ_TEST_DEALS=str(deals))
        with TARGETS[name](Path(folder)) as target:
            deadline = time.monotonic() + seconds
            in_time = takewhile(lambda _seed: time.monotonic() < deadline, seeds)
            tally = fuzz(target, in_time, watched=True)
    print(
        f"{name:<11}{tally.taken:>8,}{tally.refused:>9,}{len(tally.faults):>8}"
        f"{tally.most.seconds:>9.2f}{tally.most.mib:>10.1f}",
        flush=True,
    )
    return [f"{name}: {place}: {what}" for place, what in tally.faults.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; the default is all")
    parser.add_argument("--inputs", type=int, default=1000, help="for each target")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first input")
    parser.add_argument("--seconds", type=float, default=300, help="for each target, at most")
    asked = parser.parse_args()
    for name in set(asked.targets) - set(TARGETS):
        parser.error(f"there is no target {name}")
    print(machine())
    print(f"{'':<11}{'taken':>8}{'refused':>9}{'faults':>8}{'most s':>9}{'most MiB':>10}")
    seeds = range(asked.first, asked.first + asked.inputs)
    faults = [one for name in asked.targets or TARGETS for one in run(name, seeds, asked.seconds)]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
