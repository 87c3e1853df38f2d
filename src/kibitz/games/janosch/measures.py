"""Janosch in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class JanoschScorekeeping(Scorekeeping):
    marks = {
        "classic": (
            20,
            940,
            1230,
            930,
            1500,
            1590,
            1610,
            700,
            880,
            1010,
            1140,
            1270,
            1400,
            1530,
            1660,
        ),
    }
