"""Mau-Mau in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.core.scorekeeping import Scorekeeping


class MauMauScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "german": (875, 1405, 1460, 1425, 1500, 1540, 1540,
                   1240, 1365, 1395, 1440, 1465, 1495, 1530, 1570),
        "czech": (930, 1420, 1480, 1480, 1500, 1530, 1530,
                  1285, 1410, 1440, 1460, 1480, 1500, 1525, 1555),
        "prsi": (970, 1430, 1475, 1480, 1500, 1540, 1530,
                 1290, 1400, 1435, 1455, 1480, 1500, 1520, 1560),
        "basic": (1470, 1480, 1475, 1475, 1500, 1540, 1525,
                  1470, 1485, 1485, 1490, 1495, 1505, 1515, 1550),
        "family": (815, 1420, 1460, 1435, 1500, 1540, 1545,
                   1235, 1385, 1420, 1445, 1475, 1500, 1530, 1575),
        "crazy-eights": (1365, 1460, 1485, 1460, 1500, 1540, 1595,
                         1430, 1465, 1480, 1500, 1515, 1540, 1560, 1620),
    }
    # fmt: on
    first_networks = {"german": range(2, 5), "czech": range(2, 5)}
