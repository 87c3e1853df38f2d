"""Knife Fight in the statistics. The marks follow from the ladder in docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class KnifeFightScorekeeping(Scorekeeping):
    marks = {
        "random": 1280,
        "poor": 1330,
        "average": 1420,
        "smart": 1500,
        "baseline": 1190,
        "search": 1530,
        "net": 1530,
        "master": 1540,
    }
