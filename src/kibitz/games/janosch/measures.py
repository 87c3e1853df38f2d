"""Janosch in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class JanoschScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "classic": (0, 915, 1215, 990, 1500, 1585, 1600,
                    755, 965, 1070, 1185, 1325, 1430, 1545, 1610),
        "yaniv": (0, 830, 1205, 920, 1500, 1595, 1610,
                  535, 805, 945, 1105, 1265, 1395, 1525, 1620),
    }
    # fmt: on
