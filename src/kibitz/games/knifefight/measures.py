"""Knife Fight in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class KnifeFightScorekeeping(Scorekeeping):
    marks = {
        "classic": (
            1260,
            1310,
            1400,
            1190,
            1500,
            1520,
            1510,
            1270,
            1320,
            1355,
            1390,
            1425,
            1460,
            1495,
            1530,
        ),
    }
