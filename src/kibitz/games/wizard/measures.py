"""Wizard in the statistics. The bots' ratings follow from docs/benchmarks.md."""

from kibitz.base.text import _
from kibitz.core.log import Event
from kibitz.core.match import Match, sheet_of
from kibitz.core.scorekeeping import Scorekeeping, Share


class WizardScorekeeping(Scorekeeping):
    marks = {
        "official": (
            200,
            1070,
            1170,
            1140,
            1500,
            1650,
            1700,
            850,
            1080,
            1200,
            1320,
            1440,
            1560,
            1680,
            1800,
        ),
    }
    breakdowns = {"bids_made_by_hand_size": _("Bids made, by hand size")}

    def break_down(self, match: Match, seat: int) -> dict[str, dict[int, Share]]:
        return breakdowns_of(sheet_of(match), match.game.rules["rounds"], seat)


def breakdowns_of(sheet: list[Event], sizes: list[int], seat: int) -> dict[str, dict[int, Share]]:
    by_size: dict[int, Share] = {}
    for line, size in zip(sheet, sizes, strict=False):
        made, bids = by_size.get(size, (0, 0))
        by_size[size] = made + (line["bids"][seat] == line["tricks"][seat]), bids + 1
    return {"bids_made_by_hand_size": by_size}
