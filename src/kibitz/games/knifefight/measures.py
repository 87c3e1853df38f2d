"""Knife Fight in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class KnifeFightScorekeeping(Scorekeeping):
    marks = {
        "random": 1260,
        "poor": 1310,
        "average": 1400,
        "smart": 1500,
        "baseline": 1190,
        "search": 1520,
        "net": 1510,
        "master": 1530,
    }
