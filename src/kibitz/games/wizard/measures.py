"""Wizard in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.base.text import _
from kibitz.core.log import Event
from kibitz.core.match import Match, sheet_of
from kibitz.core.scorekeeping import Scorekeeping, Share


class WizardScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "official": (65, 820, 1255, 1230, 1500, 1670, 1650,
                     1000, 1130, 1260, 1365, 1455, 1540, 1640, 1695),
        "learning-wizard": (220, 725, 1340, 1305, 1500, 1685, 1665,
                            1080, 1190, 1310, 1395, 1500, 1565, 1640, 1710),
        "anniversary": (5, 925, 1340, 1295, 1500, 1720, 1705,
                        1060, 1190, 1340, 1440, 1530, 1605, 1680, 1745),
    }
    # fmt: on
    breakdowns = {"bids_made_by_hand_size": _("Bids made, by hand size")}

    def break_down(self, match: Match, seat: int) -> dict[str, dict[int, Share]]:
        return breakdowns_of(sheet_of(match), match.game.rules["rounds"], seat)


def breakdowns_of(sheet: list[Event], sizes: list[int], seat: int) -> dict[str, dict[int, Share]]:
    by_size: dict[int, Share] = {}
    for line, size in zip(sheet, sizes, strict=False):
        made, bids = by_size.get(size, (0, 0))
        by_size[size] = made + (line["bids"][seat] == line["tricks"][seat]), bids + 1
    return {"bids_made_by_hand_size": by_size}
