"""Janosch in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class JanoschScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "classic": (0, 900, 1220, 980, 1500, 1590, 1620,
                    730, 940, 1055, 1185, 1295, 1405, 1490, 1620),
        "yaniv": (0, 855, 1245, 955, 1500, 1590, 1620,
                  595, 840, 975, 1115, 1240, 1355, 1475, 1620),
    }
    # fmt: on
    first_networks = {"classic": range(2, 5)}
