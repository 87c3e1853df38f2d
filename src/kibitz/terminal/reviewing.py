"""Makes a review on this computer's cores, and notes it in the learner's progress."""

import time
from collections.abc import Callable, Iterator, Sequence

from kibitz.base.text import Text
from kibitz.coach.judge import assess
from kibitz.coach.review import Choice, Graded, Review, choices_in
from kibitz.stats import losses
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.review_scope import ReviewScope
from kibitz.workers.pool import Pool, all_cores, worker_pool

CHOICES_FOR_A_WORKER = 6
"""Fewer are graded sooner than a worker starts."""


def review_of(
    scope: ReviewScope, watch: Callable[[Sequence[Graded], int], object], jobs: int | None = None
) -> Review:
    """`watch` is told the moves graded so far, and of how many. If it raises, the work stops."""
    choices = choices_in(scope.match, scope.seats, scope.first_round)
    jobs = min(jobs or all_cores(), len(choices) // CHOICES_FOR_A_WORKER)
    moves: list[Graded] = []
    watch(moves, len(choices))
    with worker_pool(jobs if jobs > 1 else 0) as pool:
        for one in graded(choices, pool):
            moves.append(one)
            watch(moves, len(choices))
    return Review(scope.match, scope.seats, moves, scope.first_round)


def brings_drill(scope: ReviewScope, review: Review) -> bool:
    """Whether the learner made a mistake here, and has any left to mend."""
    own = [verdict for choice, verdict in review.moves if choice.seat == scope.learner]
    erred = any(verdict.is_clear_mistake for verdict in own)
    return erred and bool(ProgressFile(review.game).progress.due(time.time()))


def note_progress(scope: ReviewScope, review: Review) -> Text | None:
    """Gives what went wrong, if anything did. The statistics hear of the review too."""
    lost = losses.post(review.losses())
    if (seat := scope.learner) is None or not review.moves:
        return lost
    progress_file = ProgressFile(review.game)
    progress_file.change(lambda progress: progress.note_review(review, seat))
    return progress_file.trouble or lost


def graded(choices: Sequence[Choice], pool: Pool) -> Iterator[Graded]:
    calls = [(choice.view, choice.move) for choice in choices]
    # All are handed out at once, so that no core waits for another's slow choice.
    return map(Graded, choices, pool.in_order(assess, calls, at_once=len(calls)))
