"""Finds positions to solve under any rules. An answer is graded like any move."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.bots.ladder import bot
from kibitz.coach.grades import BEST, GOOD, UNCLEAR, mistake_size
from kibitz.coach.hint import Hint
from kibitz.coach.judge import USUAL_SEED, Judgement, theme_of
from kibitz.coach.lessons import LessonTable
from kibitz.coach.puzzle_rating import Scale
from kibitz.coach.trials import FIRST_DEALS, Trials
from kibitz.core.chance import Rng, derive
from kibitz.core.game import Game
from kibitz.core.view import View

MOST_MOVES_PLAYED = 6_000
USUAL_WORK, WORK_FOR_A_THEME, MOST_WORK = 150_000, 200_000, 900_000
"""Past the usual work any puzzle will do, and past the most the search gives up."""
WORK_TO_LOOK, WORK_TO_JUDGE = 500, 10_000
ROUGH_TRIES = 4
CLEAR_LEAD = 0.7
"""By how much of a mistake the likeliest move must at first sight beat the one that tempts."""
DOUBTED_PRIOR = -1.5
NEAR_ENOUGH, WITHOUT_THEME, FARTHEST = 0.6, 1.0, 6.0
"""How far a puzzle is from what is wanted, in steps of difficulty."""
NOT_FOUND = _("No such position turns up under these rules. Try again, or other rules.")


class Puzzle(NamedTuple):
    number: int
    """With the seed, this is what `position_again` needs."""
    view: View
    theme: str | None


def right_moves(advice: Hint) -> list[str]:
    return [one.move for one in advice.ranking if one.grade in (BEST, GOOD)]


def tempting_move(view: View, trials: Trials) -> str:
    """What a simple rule of thumb plays, or else the second likeliest move."""
    best, *others = trials.priors
    usual = bot("average", 0).choose(view)
    return others[0] if usual == best and others else usual


def find_puzzle(game: Game, seed: int, difficulty: float) -> Puzzle:
    """The longer the search takes, the further from this difficulty it may end."""
    scale, work = Scale(game), 0
    waiting: list[tuple[float, Puzzle]] = []
    for number, view in enumerate(_positions(game, seed)):
        trials, patience = Trials(view, USUAL_SEED), _patience(work)
        distance = _distance(scale, view, trials, difficulty)
        if distance < 2 + patience and (likely := _at_first_sight(number, view, trials)):
            has_no_theme = bool(game.coaching().themes) and not likely.theme
            heappush(waiting, (distance + WITHOUT_THEME * has_no_theme, likely))
        work += trials.work + WORK_TO_LOOK
        if waiting and waiting[0][0] <= patience:
            puzzle = heappop(waiting)[1]
            if _is_clear(judgement := Judgement(puzzle.view)):
                return puzzle
            work += judgement.trials.work + WORK_TO_JUDGE
        if work > MOST_WORK:
            break
    raise KibitzError(NOT_FOUND)


def find_of_theme(game: Game, seed: int, difficulty: float, theme: str) -> Puzzle | None:
    """These are rarer, so only the move that tempts must be proved wrong, for that reason."""
    scale, taught, work = Scale(game), _views_in_lesson(game, theme), 0
    found: list[tuple[float, Puzzle]] = []
    for number, view in enumerate(_positions(game, seed)):
        if taught and not any(_is_like(view, one) for one in taught):
            continue
        trials = Trials(view, USUAL_SEED)
        tempting = tempting_move(view, trials)
        is_doubted = trials.has_network and trials.priors[tempting] > DOUBTED_PRIOR
        likely = None if is_doubted else _at_first_sight(number, view, trials)
        if likely and likely.theme == theme:
            judgement = Judgement(view)
            if judgement.verdict(tempting).theme == theme:
                found.append((_distance(scale, view, trials, difficulty), likely))
            work += judgement.trials.work + WORK_TO_JUDGE
        work += trials.work + WORK_TO_LOOK // 5
        if work > WORK_FOR_A_THEME or (found and min(found)[0] <= _patience(work)):
            break
    return min(found)[1] if found else None


def _kind_of(view: View) -> frozenset[str]:
    """The words that its moves begin with, such as `bid` in `bid:2`."""
    words = (move.partition(":")[0] for move in view.legal if ":" in move)
    return frozenset(filter(str.islower, words))


def _is_like(view: View, taught: View) -> bool:
    """Of the same kind, and with the lesson's moves that are a bare word, such as `call`."""
    words = (move for move in taught.legal if move.isalpha() and move.islower())
    return _kind_of(view) == _kind_of(taught) and all(word in view.legal for word in words)


def _views_in_lesson(game: Game, theme: str) -> list[View]:
    return [
        LessonTable(type(game), lesson, done).view()
        for lesson in game.coaching().lessons()
        if lesson.key == theme
        for done, step in enumerate(lesson.steps)
        if not step.by_rule
    ]


def _distance(scale: Scale, view: View, trials: Trials, wanted: float) -> float:
    return abs(scale.difficulty(view, list(trials.priors)[:1], ROUGH_TRIES) - wanted) / scale.step


def _patience(work: int) -> float:
    return NEAR_ENOUGH + FARTHEST * (work / USUAL_WORK) ** 2


def _at_first_sight(number: int, view: View, trials: Trials) -> Puzzle | None:
    """From a few deals of two moves, since judging all moves takes far longer."""
    best, tempting = next(iter(trials.priors)), tempting_move(view, trials)
    gap = trials.loss(best, tempting, FIRST_DEALS)
    if gap.size < max(CLEAR_LEAD * mistake_size(view.game), gap.error):
        return None
    forecasts = (trials.forecast(move, FIRST_DEALS) for move in (best, tempting))
    return Puzzle(number, view, theme_of(view.game.coaching().reasons(view, *forecasts)))


def _is_clear(judgement: Judgement) -> bool:
    """Every move must be proved right or wrong, and at most half of them right."""
    moves, right = judgement.trials.priors, 0
    for move in moves:
        grade = judgement.grade(move).name
        right += grade in (BEST, GOOD)
        if grade == UNCLEAR or 2 * right > len(moves):
            return False
    return True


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
