"""Janosch in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class JanoschScorekeeping(Scorekeeping):
    marks = {
        "random": 20,
        "poor": 940,
        "average": 1230,
        "smart": 1500,
        "baseline": 930,
        "search": 1590,
        "net": 1610,
        "master": 1660,
    }
