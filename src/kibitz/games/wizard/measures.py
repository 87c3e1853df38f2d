"""Wizard in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.base.text import _
from kibitz.core.log import Event
from kibitz.core.match import Match, sheet_of
from kibitz.core.scorekeeping import Scorekeeping, Share


class WizardScorekeeping(Scorekeeping):
    # fmt: off
    marks = {
        "official": (55, 815, 1240, 1215, 1500, 1650, 1640,
                     1005, 1125, 1220, 1305, 1410, 1505, 1600, 1680),
        "learning-wizard": (225, 775, 1360, 1320, 1500, 1650, 1665,
                            1050, 1190, 1290, 1360, 1455, 1535, 1625, 1710),
        "anniversary": (0, 945, 1350, 1300, 1500, 1650, 1695,
                        1065, 1190, 1315, 1390, 1485, 1565, 1650, 1740),
    }
    # fmt: on
    first_networks = {"official": range(3, 7)}
    breakdowns = {"bids_made_by_hand_size": _("Bids made, by hand size")}

    def break_down(self, match: Match, seat: int) -> dict[str, dict[int, Share]]:
        return breakdowns_of(sheet_of(match), match.game.rules["rounds"], seat)


def breakdowns_of(sheet: list[Event], sizes: list[int], seat: int) -> dict[str, dict[int, Share]]:
    by_size: dict[int, Share] = {}
    for line, size in zip(sheet, sizes, strict=False):
        made, bids = by_size.get(size, (0, 0))
        by_size[size] = made + (line["bids"][seat] == line["tricks"][seat]), bids + 1
    return {"bids_made_by_hand_size": by_size}
