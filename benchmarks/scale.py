"""Ten times the usual: a match of 100 rounds, and a million arena games.

Time and memory must grow no faster than the work. "Growth" is the cost of a move or a game at ten
times the size, divided by its cost at the usual size.
"""

import argparse
import faulthandler
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import psutil
from _timing import Workload, machine, median_rates

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

import growth  # type: ignore[import-not-found]


def compare(name: str, usual: Any, larger: Any) -> list[str]:
    def workload(job: Any) -> Workload:
        def run() -> float:
            job.run()
            return float(job.work)

        return run

    quick, slow = median_rates(map(workload, [usual, larger]), 9, 0.2).values()
    little, much = growth.peak_bytes(usual.run), growth.peak_bytes(larger.run)
    grown = {"time": quick / slow, "memory": much / little * usual.work / larger.work}
    print(
        f"{name:<16}{usual.work:>10,}{larger.work:>12,}"
        f"{usual.work / quick * 1e3:>9.1f}{larger.work / slow * 1e3:>10.1f}{grown['time']:>8.2f}"
        f"{little / 1024:>9,.0f}{much / 1024:>9,.0f}{grown['memory']:>8.2f}",
        flush=True,
    )
    return [
        f"{name}: {what} outgrows the work." for what in grown if grown[what] > growth.MOST_GROWTH
    ]


def arena(games: int) -> list[str]:
    """An arena keeps only sums, so its memory must not grow at all."""
    growth.arena_job(1000).run()
    (short, little), (long, much) = (resident(growth.arena_job(n)) for n in (games // 10, games))
    print(
        f"arena: {games // 10:,} games in {short:.1f} s and {little / 2**20:.1f} MiB, "
        f"{games:,} in {long:.1f} s and {much / 2**20:.1f} MiB; growth {long / short / 10:.2f}"
    )
    faults = ["arena: time outgrows the work."] if long > 10 * short * growth.MOST_GROWTH else []
    return faults + (["arena: memory grows."] if much > 1.1 * little else [])


def resident(job: Any) -> tuple[float, int]:
    """CPU seconds, and the process's most memory. Tracing would make the games ten times slower."""
    own, began, most = psutil.Process(), time.process_time(), 0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(job.run)
        while wait([running], 0.05).not_done:
            most = max(most, own.memory_info().rss)
        running.result()
    return time.process_time() - began, max(most, own.memory_info().rss)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--minutes", type=float, default=20, help="fail if it takes longer")
    asked = parser.parse_args()
    faulthandler.dump_traceback_later(60 * asked.minutes, exit=True)
    print(machine())
    faults = arena(asked.games)
    print(f"{'':<16}{'work':>22}{'CPU ms':>19}{'growth':>8}{'peak KiB':>18}{'growth':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for name in growth.LONG_GAMES:
            usual, larger = (growth.match_jobs(name, rounds, Path(folder)) for rounds in (10, 100))
            for step in usual:
                faults += compare(f"{name} {step}", usual[step], larger[step])
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
