"""Ranks a seat's moves, and says what tells the first from the one that tempts."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.text import Text, _
from kibitz.bots.analysis import seat_to_move
from kibitz.bots.ladder import bot
from kibitz.coach.grades import BEST, FAULTS, GRADE_NAMES, UNCLEAR
from kibitz.coach.judge import USUAL_SEED, Judgement, theme_of
from kibitz.core.chance import Rng
from kibitz.core.claims import Forecast
from kibitz.core.view import View, dealer_of

SAMPLED_NOTES_TIMES_MOVES = 56
"""A note has the very figure that a reason would give. In a large hand only the first get one."""


class Ranked(NamedTuple):
    move: str
    loss: float
    grade: str
    note: Text | None


class Hint(NamedTuple):
    ranking: list[Ranked]
    """Every legal move, the advised one first."""
    reasons: Sequence[Text]
    against: str | None = None
    """The move that the reasons set the first against."""

    @property
    def theme(self) -> str | None:
        return theme_of(self.reasons)


def hint(view: View, seed: int = USUAL_SEED) -> Hint:
    """Raises IllegalMove unless the view's seat is to move."""
    if len(view.legal) == 1:
        return Hint([Ranked(view.legal[0], 0.0, BEST, None)], [_("This is your only move.")])
    return hint_from(Judgement(view, seed))


def hint_from(judgement: Judgement, chosen: str | None = None) -> Hint:
    """If `chosen` is a fault, the reasons are about that move."""
    view, best, order = judgement.view, judgement.best, list(GRADE_NAMES)
    grades = {move: judgement.grade(move) for move in judgement.trials.priors}
    moves = sorted(grades, key=lambda m: (m != best, order.index(grades[m].name), grades[m].loss))
    faults = [move for move in moves if grades[move].name in FAULTS]
    doubts = [move for move in moves if grades[move].name == UNCLEAR]
    # What a simple rule of thumb would play tempts most, and else the nearest miss.
    tempting = [move for move in (chosen, bot("average", 0).choose(view)) if move in faults]
    against = next(iter([*tempting, *_thinkable(view, faults, best), *doubts]), None)
    if against:
        reasons = judgement.reasons(against, grades[against])
    else:
        reasons = [] if faults else [_("No move here is a mistake.")]
    ranking, coaching = [], view.game.coaching()
    sampled = [move for move in moves if coaching.is_note_sampled(view, move)]
    shown = (*sampled[: max(1, SAMPLED_NOTES_TIMES_MOVES // len(moves))], against)
    for move in moves:
        grade, loss, note = grades[move]
        if not note and move not in sampled:
            note = coaching.note(view, Forecast(move, 0.0, 0.0, {}, 0))
        elif not note and move in shown:
            note = coaching.note(view, judgement.forecast(move))
        ranking.append(Ranked(move, loss, grade, note))
    return Hint(ranking, reasons, against)


def _thinkable(view: View, moves: list[str], best: str) -> list[str]:
    """Against a move that nobody would make there is nothing to teach."""
    state, slips, numbers = dealer_of(view).deal(Rng(0)), view.game.slips(), view.game.move_numbers
    seat = seat_to_move(view)
    return [one for one in moves if not slips.is_absurd(state, seat, numbers[one], numbers[best])]
