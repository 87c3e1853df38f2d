"""How strong the bots are: scripts/bench strength [search] [ladder] [--game NAME] [--jobs N]

Each figure is a run of the arena, and can be repeated with the command that is printed beside it.
"""

import argparse
import os
from itertools import pairwise
from typing import NamedTuple

import kibitz

# No bot was tuned on the deals of this seed.
SEED = 20261225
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


def measure(table: Table, bot: str, rival: str, games: int, jobs: int) -> None:
    game = kibitz.game(table.game, table.players, table.preset)
    bots = [bot] + [rival] * (table.players - 1)
    first = kibitz.compare(game, bots, games=games, seed=SEED, jobs=jobs)["players"][0]
    low, high = first["win_rate_ci"]
    print(
        f"{first['win_rate']:6.1%} ({low:.1%} to {high:.1%}; par {1 / table.players:.0%})  "
        f"kibitz arena {table.game} --preset {table.preset} --players {','.join(bots)} "
        f"--games {games} --seed {SEED}",
        flush=True,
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
        if "search" in asked.parts:
            measure(table, "search@1000", "baseline", table.against_baseline, asked.jobs)
        if "ladder" in asked.parts:
            measure(table, "smart", "baseline", table.quick_step, asked.jobs)
            for weaker, stronger in pairwise(LADDER):
                games = table.search_step if stronger == "search" else table.quick_step
                measure(table, stronger, weaker, games, asked.jobs)


if __name__ == "__main__":
    main()
