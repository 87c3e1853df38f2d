"""Fresh positions to solve. An answer is graded like any move, by `assess`."""

from collections.abc import Iterator
from itertools import islice

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, suggesting
from kibitz.base.text import Text, _, quoted
from kibitz.bots.ladder import bot
from kibitz.coach.grades import FAULTS, mistake_size
from kibitz.coach.hint import hint
from kibitz.coach.judge import USUAL_SEED
from kibitz.coach.trials import FIRST_DEALS, Trials, more_than
from kibitz.core.chance import Rng, derive
from kibitz.core.game import Game
from kibitz.core.view import View

MISTAKES, PUZZLES = "mistakes", "puzzles"
MOST_MOVES_PLAYED = 6_000
MOST_WORK = 600_000
WORK_A_CANDIDATE = 30_000
SURE_PRIOR = -3.0
CLEAR_LEAD = 0.6
"""By how much of a mistake a puzzle's answer must beat every other move."""


def drill_titles(game: Game) -> dict[str, Text]:
    usual = {MISTAKES: _("Your own mistakes"), PUZZLES: _("Find the best move")}
    return {**usual, **game.coaching().drills}


def drill_named(game: Game, typed: str) -> str:
    found = find(typed, drill_titles(game))
    if found is None:
        complaint = _("There is no drill {name}.", name=quoted(typed))
        raise KibitzError(suggesting(complaint, typed, drill_titles(game)))
    return found


def fresh_position(game: Game, drill: str, seed: int) -> View:
    """For PUZZLES, one in which a move is clearly best. For a skill's drill, any of that skill."""
    return numbered_position(game, drill, seed)[1]


def position_again(game: Game, seed: int, number: int) -> View | None:
    """What `numbered_position` found, without its search."""
    return next(islice(_positions(game, seed), number, None), None)


def numbered_position(game: Game, drill: str, seed: int) -> tuple[int, View]:
    work = 0
    for number, view in enumerate(_positions(game, seed)):
        if drill != PUZZLES:
            if game.coaching().skill(view) == drill and len(view.legal) > 3:
                return number, view
            continue
        trials = Trials(view, USUAL_SEED)
        if _is_puzzle(view, trials):
            return number, view
        work += trials.work + 100
        if work > MOST_WORK:
            break
    raise KibitzError(_("No such position turns up under these rules. Try again, or other rules."))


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


def _is_puzzle(view: View, trials: Trials) -> bool:
    best, second, *_rest = trials.priors
    # What a simple rule of thumb finds is no puzzle, and what the network doubts is seldom clear.
    doubted = trials.has_network and trials.priors[second] > SURE_PRIOR
    if doubted or bot("average", 0).choose(view) == best:
        return False
    lead = CLEAR_LEAD * mistake_size(view.game)
    for other in list(trials.priors)[1:]:
        deals = FIRST_DEALS
        while (gap := trials.loss(best, other, deals)).size < 3.5 * gap.error:
            if trials.work > WORK_A_CANDIDATE or gap.size < lead + gap.error / 2:
                return False
            deals = more_than(deals)
        if gap.size < lead:
            return False
    first, *others = hint(view).ranking
    return first.move == best and all(one.grade in FAULTS for one in others)
