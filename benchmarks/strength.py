"""How strong the bots are: scripts/bench strength [search] [ladder] [--game NAME] [--jobs N]

Each figure is a run of the arena, and can be repeated with the command that is printed beside it.
"""

import argparse
import os
from itertools import pairwise
from typing import NamedTuple

from _arena import measure

import kibitz

LADDER = ("random", "poor", "average", "smart", "search")


class Table(NamedTuple):
    """The counts are games: against `baseline`, between rules of thumb, and search's step."""

    game: str
    preset: str
    players: int
    against_baseline: int
    quick_step: int
    search_step: int


TABLES = (
    Table("mau-mau", "czech", 2, 10_000, 100_000, 4_000),
    Table("mau-mau", "german", 2, 10_000, 100_000, 4_000),
    Table("knife-fight", "classic", 2, 4_000, 20_000, 3_000),
    Table("wizard", "official", 4, 500, 4_000, 60),
    Table("janosch", "classic", 2, 300, 2_000, 400),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["search", "ladder"])
    parser.add_argument("--game", choices=sorted({table.game for table in TABLES}))
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    asked = parser.parse_args()
    for table in TABLES:
        if asked.game not in (None, table.game):
            continue
        game = kibitz.game(table.game, table.players, table.preset)
        if "search" in asked.parts:
            measure(game, "search@1000", "baseline", table.against_baseline, asked.jobs)
        if "ladder" in asked.parts:
            measure(game, "smart", "baseline", table.quick_step, asked.jobs)
            for weaker, stronger in pairwise(LADDER):
                games = table.search_step if stronger == "search" else table.quick_step
                measure(game, stronger, weaker, games, asked.jobs)


if __name__ == "__main__":
    main()
