"""Times workloads in short, interleaved slices, so that a busy machine slows them all alike."""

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


def machine() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{python} on {platform.system()} {platform.machine()}"


def _rate(workload: Workload, seconds: float) -> float:
    units, start = 0.0, process_time()
    while True:
        units += workload()
        if (spent := process_time() - start) > seconds:
            return units / spent
