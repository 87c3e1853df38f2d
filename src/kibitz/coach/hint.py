"""Ranks a seat's moves, and says why the first is first."""

from typing import NamedTuple

from kibitz.base.text import Text, _
from kibitz.coach.judge import BEST, USUAL_SEED, advised_move, grade_of, measured_loss
from kibitz.coach.trials import Trials
from kibitz.coach.words import reasons_for
from kibitz.core.view import View

WORK_TO_RANK = 25_000
FEWEST_DEALS, MOST_DEALS = 24, 400


class Ranked(NamedTuple):
    move: str
    loss: float
    grade: str
    note: Text | None


class Hint(NamedTuple):
    ranking: list[Ranked]
    """Every legal move, the advised one first."""
    reasons: list[Text]


def hint(view: View, seed: int = USUAL_SEED) -> Hint:
    """Raises IllegalMove unless the view's seat is to move."""
    game, trials, legal = view.game, Trials(view, seed), view.legal
    if len(legal) == 1:
        return Hint([Ranked(legal[0], 0.0, BEST, None)], [_("This is your only move.")])
    best = advised_move(trials)
    first, limit, tried = len(trials.waves), trials.work + WORK_TO_RANK, 0
    while tried < FEWEST_DEALS or (trials.work < limit and tried < MOST_DEALS):
        trials.run(legal, max(8, trials.deals_within(limit - trials.work, len(legal))))
        tried = trials.loss(best, best, first).deals
    # The priors may have overlooked a move.
    best = max(legal, key=lambda move: _surely_ahead(trials, move, best))
    others = sorted(set(legal) - {best}, key=lambda move: (trials.worth(best, move).size, move))
    gaps = {move: trials.loss(best, move) for move in others}
    # The move to tell the best from is the nearest that makes a difference.
    rival = next((move for move in others if gaps[move].size > 2 * gaps[move].error), others[0])
    gaps[rival] = measured_loss(game, trials, best, rival, WORK_TO_RANK)
    coaching = game.coaching()
    ranking = [Ranked(best, 0.0, BEST, coaching.note(view, trials.forecast(best)))]
    for move in sorted(others, key=lambda move: gaps[move].size):
        note = coaching.note(view, trials.forecast(move))
        ranking.append(Ranked(move, max(0.0, gaps[move].size), grade_of(game, gaps[move]), note))
    return Hint(
        ranking, reasons_for(view, trials.forecast(best), trials.forecast(rival), gaps[rival])
    )


def _surely_ahead(trials: Trials, move: str, other: str) -> float:
    gap = trials.worth(move, other)
    return gap.size - 3 * gap.error - (0 if move == other else 1e-9)
