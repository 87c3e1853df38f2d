"""Knife Fight in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class KnifeFightScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "classic": (1285, 1345, 1405, 1245, 1500, 1505, 1510,
                    1295, 1335, 1360, 1395, 1425, 1460, 1485, 1510),
    }
    # fmt: on
    first_networks = {"classic": range(2, 3)}
