"""What `kibitz.compare` does."""

import os
import sys
from collections.abc import Iterable

from kibitz.arena.entrant import Entrant
from kibitz.arena.plan import Plan, check_count, new_seed
from kibitz.arena.pool_options import PoolOptions
from kibitz.arena.report import Report, report
from kibitz.arena.run import Run, optional_entrant
from kibitz.base.errors import KibitzError
from kibitz.base.files import FilePath
from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.core.registry import make_game
from kibitz.core.seeds import seed_or_secret


def compare(
    game: Game | str,
    bots: Iterable[object],
    games: int,
    seed: int | None,
    jobs: int,
    versus: object,
    margin: float | None,
    move_time: float | None,
    save: FilePath | None,
) -> Report:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise KibitzError(_("bots must be a list, with one bot for each seat."))
    entrants = [Entrant.of(bot) for bot in bots]
    if not isinstance(game, Game):
        game = make_game(game, {"players": len(entrants)})
    check_count("jobs", jobs)
    seed = new_seed() if seed is None else seed_or_secret(seed)
    folder = None if save is None else os.path.abspath(save)
    run = Run(
        Plan(game, entrants, games, seed, optional_entrant(versus), margin, move_time, folder)
    )
    # Not a warning: a filter could hide that, or make it an error in a program that is right.
    run.move_other_records(False, lambda note: print(note, file=sys.stderr))
    for _chunk in run.play_at(PoolOptions(jobs)):
        pass
    return report(run)
