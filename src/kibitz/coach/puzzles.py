"""Finds positions to solve under any rules. An answer is graded like any move."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.bots.ladder import bot
from kibitz.coach.grades import BEST, GOOD, UNCLEAR, mistake_size
from kibitz.coach.hint import Hint, hint_from
from kibitz.coach.judge import USUAL_SEED, Judgement, theme_of
from kibitz.coach.puzzle_rating import Scale
from kibitz.coach.trials import FIRST_DEALS, Trials
from kibitz.core.chance import Rng, derive
from kibitz.core.game import Game
from kibitz.core.view import View

MOST_MOVES_PLAYED = 6_000
USUAL_WORK, MOST_WORK = 150_000, 900_000
"""After the first, the search takes any puzzle. After the second it gives up."""
WORK_TO_LOOK, WORK_TO_JUDGE = 600, 10_000
ROUGH_TRIES = 4
CLEAR_LEAD = 0.7
"""By how much of a mistake the likeliest move must at first sight beat the one that tempts."""
NEAR_ENOUGH, WITHOUT_THEME, OTHER_THEME = 0.6, 1.0, 6.0
"""How far a puzzle is from what is wanted, in steps of difficulty."""
NOT_FOUND = _("No such position turns up under these rules. Try again, or other rules.")


class Puzzle(NamedTuple):
    number: int
    """With the seed, this is what `position_again` needs."""
    view: View
    theme: str | None


def right_moves(advice: Hint) -> list[str]:
    return [one.move for one in advice.ranking if one.grade in (BEST, GOOD)]


def find_puzzle(game: Game, seed: int, difficulty: float, theme: str | None = None) -> Puzzle:
    """The longer the search takes, the further from this difficulty and theme it may end."""
    scale, work = Scale(game), 0

    def off_theme(found: str | None) -> float:
        if theme:
            return 0 if found == theme else OTHER_THEME
        return WITHOUT_THEME if game.coaching().themes and not found else 0

    waiting: list[tuple[float, float, bool, Puzzle]] = []
    for number, view in enumerate(_positions(game, seed)):
        trials = Trials(view, USUAL_SEED)
        rough = scale.difficulty(view, list(trials.priors)[:1], ROUGH_TRIES)
        # A theme is rarer than a difficulty.
        off_level = abs(rough - difficulty) / scale.step / (3 if theme else 1)
        if off_level < 2 + _patience(work) and (likely := _at_first_sight(number, view, trials)):
            heappush(waiting, (off_level + off_theme(likely.theme), off_level, False, likely))
        work += trials.work + WORK_TO_LOOK
        while waiting and waiting[0][0] <= _patience(work) and work < MOST_WORK:
            _distance, off_level, is_sure, puzzle = heappop(waiting)
            if is_sure:
                return puzzle
            judgement = Judgement(puzzle.view)
            if advice := _advice_if_clear(judgement):
                sure = puzzle._replace(theme=advice.theme)
                heappush(waiting, (off_level + off_theme(sure.theme), off_level, True, sure))
            work += judgement.trials.work + WORK_TO_JUDGE
        if work >= MOST_WORK:
            break
    for *_distances, is_sure, puzzle in sorted(waiting):
        if is_sure:
            return puzzle
    raise KibitzError(NOT_FOUND)


def _patience(work: int) -> float:
    return NEAR_ENOUGH + OTHER_THEME * (work / USUAL_WORK) ** 2


def _at_first_sight(number: int, view: View, trials: Trials) -> Puzzle | None:
    """From a few deals of two moves, since judging all moves takes thirty times as long."""
    best, second, *_rest = trials.priors
    usual = bot("average", 0).choose(view)
    tempting = second if usual == best else usual
    gap = trials.loss(best, tempting, FIRST_DEALS)
    if gap.size < max(CLEAR_LEAD * mistake_size(view.game), gap.error):
        return None
    forecasts = (trials.forecast(move, FIRST_DEALS) for move in (best, tempting))
    return Puzzle(number, view, theme_of(view.game.coaching().reasons(view, *forecasts)))


def _advice_if_clear(judgement: Judgement) -> Hint | None:
    """Every move must be proved right or wrong, and at most half of them right."""
    moves, right = judgement.trials.priors, 0
    for move in moves:
        grade = judgement.grade(move).name
        right += grade in (BEST, GOOD)
        if grade == UNCLEAR or 2 * right > len(moves):
            return None
    return hint_from(judgement)


def find_choice(game: Game, seed: int, skill: str) -> Puzzle:
    """Any position of that skill, whether or not one move stands out."""
    for number, view in enumerate(_positions(game, seed)):
        if game.coaching().skill(view) == skill and len(view.legal) > 3:
            return Puzzle(number, view, None)
    raise KibitzError(NOT_FOUND)


def position_again(game: Game, seed: int, number: int) -> View | None:
    """What a search with this seed found, without the search."""
    return next(islice(_positions(game, seed), number, None), None)


def _positions(game: Game, seed: int) -> Iterator[View]:
    """Now and then a choice from matches of `smart`."""
    rng, player = Rng(seed), bot("smart", seed)
    match = game.start(derive(seed, "drill", 0))
    skipped = rng.below(250)
    for number in range(MOST_MOVES_PLAYED):
        if match.over:
            match = game.start(derive(seed, "drill", number))
        view = match.view(match.to_move[0])
        if number >= skipped and len(view.legal) > 1 and rng.below(3) == 0:
            yield view
        match.play(match.to_move[0], player.choose(view))
