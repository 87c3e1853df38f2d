"""Mau-Mau in the statistics. The marks follow from the ladder in docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class MauMauScorekeeping(Scorekeeping):
    marks = {
        "random": 890,
        "poor": 1410,
        "average": 1470,
        "smart": 1500,
        "baseline": 1440,
        "search": 1560,
        "net": 1560,
        "master": 1570,
    }
