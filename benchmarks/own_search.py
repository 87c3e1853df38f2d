"""The speed of examples/own_search.py against `search`, on the same positions in the same run."""

import argparse
import random
import runpy
from pathlib import Path

from _timing import Workload, machine, median_rates, slicing

import kibitz
from kibitz._native import COMPILED
from kibitz.bots.analysis import appraise
from kibitz.bots.ladder import SEARCHERS
from kibitz.core.chance import Rng
from kibitz.core.registry import game_names

EXAMPLE = Path(__file__).parents[1] / "examples" / "own_search.py"
BUDGET = SEARCHERS["search"]
POSITIONS = 12


def positions(name: str) -> list[kibitz.View]:
    """One choice from each of some matches of `smart`."""
    chosen, bot, rng = [], kibitz.bot("smart", seed=1), random.Random(1)
    for seed in range(POSITIONS):
        match, views = kibitz.game(name).start(seed), []
        while not match.over:
            views.append(match.view(seat := match.to_move[0]))
            match.play(seat, bot.choose(views[-1]))
        chosen.append(rng.choice([view for view in views if len(view.legal) > 1]))
    return chosen


def built_in(views: list[kibitz.View]) -> Workload:
    def batch() -> float:
        rng = Rng(1)
        return sum(move.playouts for view in views for move in appraise(view, BUDGET, rng))

    return batch


def own(views: list[kibitz.View]) -> Workload:
    bot = runpy.run_path(str(EXAMPLE))["OwnSearch"](BUDGET.playouts, seed=1)

    def batch() -> float:
        for view in views:
            bot.choose(view)
        return sum(bot.playouts // len(view.legal) * len(view.legal) for view in views)

    return batch


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench own_search", description=__doc__)
    slices = slicing(parser, 11).slices

    print(f"Kibitz {kibitz.__version__} ({'compiled' if COMPILED else 'pure Python'}), {machine()}")
    print(f"A second of CPU time, medians of {slices} interleaved slices")
    print(f"Both may use {BUDGET.playouts} playouts a move, but search stops once it is sure.\n")
    print("| Game | Playouts of `search` | Of the example | Ratio | Ratio of moves |")
    print("|---|--:|--:|--:|--:|")
    for name in game_names():
        views = positions(name)
        theirs, ours = built_in(views), own(views)
        rates = median_rates([theirs, ours], slices, 0.05)
        ratio = rates[ours] / rates[theirs]
        speeds = f"{rates[theirs]:,.0f} | {rates[ours]:,.0f}"
        print(f"| {name} | {speeds} | {ratio:.2f} | {ratio * theirs() / ours():.2f} |")


if __name__ == "__main__":
    main()
