"""Grades a move by what its seat knew. Nothing but the view and the move gets in here."""

from typing import NamedTuple

from kibitz.base.errors import IllegalMove
from kibitz.base.text import Text, _, quoted
from kibitz.bots.chooser import best_move
from kibitz.coach.trials import POINTS, Gap, Trials, loss_unit
from kibitz.coach.words import reasons_for
from kibitz.core.game import Game
from kibitz.core.view import View

BEST, GOOD, INACCURACY, MISTAKE, BLUNDER = "best", "good", "inaccuracy", "mistake", "blunder"
MISTAKE_IN_WIN_CHANCE = 0.05
# Each as a multiple of a mistake's loss, with the standard errors by which it must be proved.
_GRADES = ((BLUNDER, 2.4, 3.0), (MISTAKE, 1.0, 3.0), (INACCURACY, 0.4, 2.0))

USUAL_SEED = 0
"""The same view always gets the same advice."""
WORK_TO_CHOOSE, WORK_TO_GRADE = 20_000, 45_000
LEAST_PRIOR = -7.0
MOST_CANDIDATES = 4
FEWEST_DEALS = 60


class Verdict(NamedTuple):
    move: str
    best: str
    loss: float
    """In the game's `loss_unit`. 0 if it is within the noise."""
    grade: str
    skill: str
    win_chance: float
    """The seat's chance to win the match after its move, as far as it could know."""
    reasons: list[Text]
    notes: tuple[tuple[str, Text | None], ...] = ()
    """On the moves that the reasons compare, and from the same deals."""

    @property
    def is_clear_mistake(self) -> bool:
        return self.grade in (MISTAKE, BLUNDER)

    @property
    def is_sound(self) -> bool:
        return self.grade in (BEST, GOOD)


def mistake_size(game: Game) -> float:
    return game.coaching().mistake_points() if loss_unit(game) == POINTS else MISTAKE_IN_WIN_CHANCE


def grade_of(game: Game, gap: Gap) -> str:
    for grade, multiple, errors in _GRADES:
        if gap.size >= multiple * mistake_size(game) and gap.size > errors * gap.error:
            return grade
    return GOOD


def advised_move(trials: Trials) -> str:
    """Chosen as `master` chooses, but among more moves and within a budget of work."""

    def play_wave(moves: list[str]) -> bool:
        if deals := _affordable(trials, WORK_TO_CHOOSE, len(moves)):
            trials.run(moves, deals)
        return deals > 0

    moves = [move for move, prior in trials.priors.items() if prior > LEAST_PRIOR]
    if trials.has_network:  # A rule of thumb does not rank the other moves.
        moves = moves[:MOST_CANDIDATES]
    return best_move(moves, trials.priors, play_wave, trials.worth, FEWEST_DEALS // 2)


def _affordable(trials: Trials, limit: int, moves: int) -> int:
    deals = trials.deals_within(limit - trials.work, moves)
    return deals if deals >= 8 else 0


def measured_loss(
    game: Game, trials: Trials, best: str, move: str, work: int = WORK_TO_GRADE
) -> Gap:
    """On fresh deals, as those that chose the best move flatter it. More where it is close."""
    first, limit, size = len(trials.waves), trials.work + work, mistake_size(game)
    trials.run([best, move], FEWEST_DEALS)
    while deals := _affordable(trials, limit, 2):
        gap = trials.loss(best, move, first)
        if gap.error < max(size / 10, gap.size / 6) or gap.size + 2 * gap.error < 0.4 * size:
            break
        trials.run([best, move], deals)
    gap = trials.loss(best, move, first)
    # Near the end of a match it can be right to give up points.
    return gap if trials.worth(best, move, first).size > 0 else gap._replace(size=min(gap.size, 0))


def assess(view: View, move: str, seed: int = USUAL_SEED) -> Verdict:
    """Raises IllegalMove unless `move` is one of the view's legal moves, in their notation."""
    if view.legal and move not in view.legal:
        raise IllegalMove(_("{move} is not possible now.", move=quoted(move)))
    game, trials = view.game, Trials(view, seed)
    best, skill = advised_move(trials), game.coaching().skill(view)
    gap = Gap(0.0, 0.0, 0) if best == move else measured_loss(game, trials, best, move)
    if not trials.waves:
        trials.run([move], FEWEST_DEALS // 2)
    played = trials.forecast(move)
    worth = trials.worth(best, move)
    if best == move or (gap.size <= 0 and worth.size < -2 * worth.error):
        return Verdict(move, move, 0.0, BEST, skill, played.win_chance, [])
    grade, better = grade_of(game, gap), trials.forecast(best)
    reasons = reasons_for(view, better, played, gap)
    notes = tuple((one.move, game.coaching().note(view, one)) for one in (better, played))
    loss = gap.size if gap.size > gap.error else 0.0
    return Verdict(move, best, loss, grade, skill, played.win_chance, reasons, notes)
