"""Times workloads in short, interleaved slices, so that a busy machine slows them all alike."""

import argparse
import platform
from collections.abc import Callable, Iterable
from statistics import median
from time import process_time

Workload = Callable[[], float]
"""Does a small batch of work, and says how many units that was."""


def median_rates(
    workloads: Iterable[Workload], slices: int, seconds: float
) -> dict[Workload, float]:
    """Each workload's units per second of CPU time, as the median of its slices."""
    rates: dict[Workload, list[float]] = {workload: [] for workload in workloads}
    for workload in rates:
        workload()  # The first call pays for imports and caches.
    for _slice in range(slices):
        for workload, measured in rates.items():
            measured.append(_rate(workload, seconds))
    return {workload: median(measured) for workload, measured in rates.items()}


def slicing(
    parser: argparse.ArgumentParser, slices: int, seconds: float | None = None
) -> argparse.Namespace:
    """The command line, with `--slices` and, if it has a default, `--seconds`."""
    parser.add_argument("--slices", type=int, default=slices, help="slices of each workload")
    if seconds:
        parser.add_argument("--seconds", type=float, default=seconds, help="CPU time of a slice")
    asked = parser.parse_args()
    if asked.slices < 1:
        parser.error("--slices must be at least 1")
    if seconds and not 0 < asked.seconds <= 60:
        parser.error("--seconds must be above 0 and at most 60")
    return asked


def machine() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{python} on {platform.system()} {platform.machine()}"


def _rate(workload: Workload, seconds: float) -> float:
    units, start = 0.0, process_time()
    while True:
        units += workload()
        if (spent := process_time() - start) > seconds:
            return units / spent
