"""Intervals and the sequential test. One deal, with all its games, is one sample."""

from collections.abc import Sequence
from math import log, sqrt
from operator import add, mul
from typing import NamedTuple

Z = 1.959964
ERROR_RATE = 0.05
"""How often the sequential test may err, either way."""
LLR_BOUND = log((1 - ERROR_RATE) / ERROR_RATE)

# So many made-up deals, half at each extreme, keep a sweep or a short run from looking certain.
_PADDING = Z * Z
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)


class Sums(NamedTuple):
    """All that is kept of the deals' counts x and sizes n. Whole numbers, so merging is exact."""

    deals: int = 0
    x: int = 0
    n: int = 0
    xx: int = 0
    xn: int = 0
    nn: int = 0

    @classmethod
    def of(cls, counts: Sequence[int], sizes: Sequence[int]) -> "Sums":
        pairs = (counts, counts), (counts, sizes), (sizes, sizes)
        products = [sum(map(mul, *pair)) for pair in pairs]
        return cls(len(sizes) - sizes.count(0), sum(counts), sum(sizes), *products)

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))

    @property
    def mean(self) -> float:
        return self.x / self.n

    def scatter(self) -> float:
        """The deals' squared distances from the mean, added up. A short deal weighs less."""
        x, n = self.x, self.n
        return (self.xx * n * n - 2 * self.xn * x * n + self.nn * x * x) * self.deals**2 / n**4


def _padded(sums: Sums, lowest: int) -> tuple[float, float]:
    """The mean of a value between `lowest` and 1, and that mean's variance, with the padding."""
    deals = sums.deals + _PADDING
    mean = (sums.mean * sums.deals + (lowest + 1) * _PADDING / 2) / deals
    real = sums.scatter() + sums.deals * (sums.mean - mean) ** 2
    made_up = ((lowest - mean) ** 2 + (1 - mean) ** 2) * _PADDING / 2
    return mean, (real + made_up) / deals**2


def rate_interval(sums: Sums, lowest: int = 0) -> list[float]:
    """95% for a win rate, or with `lowest` -1 for a difference of two."""
    mean, variance = _padded(sums, lowest)
    reach = Z * sqrt(variance)
    low, high = min(mean - reach, sums.mean), max(mean + reach, sums.mean)
    return [max(low, float(lowest)), min(high, 1.0)]


def mean_interval(sums: Sums) -> list[float]:
    """95% for a value that has no bounds, by Student's t."""
    freedom = max(1, sums.deals - 1)
    if scatter := sums.scatter():
        error = sqrt(scatter / freedom / sums.deals)
    else:
        # All deals agree, which proves little: the next may be off by the value's own size.
        error = max(1.0, abs(sums.mean)) / sums.deals
    reach = _student(freedom) * error
    return [sums.mean - reach, sums.mean + reach]


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def log_likelihood_ratio(lead: Sums, margin: float) -> float:
    """How much better "the lead is `margin`" explains the deals than "there is no lead"."""
    mean, variance = _padded(lead, -1)
    return margin * (mean - margin / 2) / variance


def verdict(lead: Sums, margin: float) -> str:
    ratio = log_likelihood_ratio(lead, margin) if lead.deals else 0.0
    if abs(ratio) < LLR_BOUND:
        return "undecided"
    return "stronger" if ratio > 0 else "not_stronger"
