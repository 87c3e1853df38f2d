"""Mau-Mau in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class MauMauScorekeeping(Scorekeeping):
    marks = {
        "german": (
            870,
            1390,
            1450,
            1420,
            1500,
            1540,
            1540,
            1250,
            1330,
            1370,
            1405,
            1440,
            1480,
            1515,
            1550,
        ),
    }
