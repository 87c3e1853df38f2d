"""Short finished matches for the statistics' tests."""

from helpers import play, stacked

from kibitz.core.match import notes_of
from kibitz.matches.stamps import stamp_end, stamp_start
from kibitz.stats import intake
from kibitz.stats.scope import EVERYTHING

NOON = 1_750_000_000


def finished(names, minute=0, seats="human human human", bids=(1, 1, 1), **notes):
    """One trick, which seat 0 takes. With the usual bids it wins, and the others are level."""
    match = stamp_start(stacked("wizard", "Z R2 R3 G7", players=3, rounds=[1]))
    play(match, " ".join(f"bid:{bid}" for bid in bids) + " Z R2 R3")
    names = names.split(",") if isinstance(names, str) else names
    notes_of(match).update(names=names, seats=seats.split(), **{"random_names": [], **notes})
    stamp_end(match, NOON + 60 * minute)
    return match


def enter(statistics, match, source="terminal"):
    """Whether the match was new, and of people."""
    row = intake.result_of(match, source)
    return bool(row and intake.add(statistics.engine, [row]))


def rows(statistics, scope=EVERYTHING):
    """By name, the rows of the only game."""
    (board,) = statistics.overview(scope)["games"]
    return {row["name"]: row for row in board["players"]}


def everything(statistics, scope=EVERYTHING):
    players = [statistics.player(scope, name) for name in rows(statistics, scope)]
    return statistics.overview(scope), players, statistics.matches(scope, limit=None)
