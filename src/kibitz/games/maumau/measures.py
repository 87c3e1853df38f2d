"""Mau-Mau in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class MauMauScorekeeping(Scorekeeping):
    marks = {
        "random": 870,
        "poor": 1390,
        "average": 1450,
        "smart": 1500,
        "baseline": 1420,
        "search": 1540,
        "net": 1540,
        "master": 1550,
    }
