"""Makes a review on this computer's cores, and notes it in the learner's progress."""

from collections.abc import Callable, Iterator, Sequence

from kibitz.base.text import Text
from kibitz.bots.net import shipped_network
from kibitz.coach.judge import assess
from kibitz.coach.review import Choice, Graded, Review, choices_in
from kibitz.core.game import Game
from kibitz.core.match import moves_of
from kibitz.stats import losses
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.review_scope import ReviewScope
from kibitz.workers.pool import Pool, all_cores, worker_pool

CHOICES_FOR_A_WORKER = 6
"""Fewer are graded sooner than a worker starts."""


def review_of(
    scope: ReviewScope, watch: Callable[[int, int], object], jobs: int | None = None
) -> Review:
    """`watch` is told how many of how many choices are graded. If it raises, the work stops."""
    match, seats = scope.match, scope.seats
    at_most = sum(seat in seats for seat, _move in moves_of(match))
    jobs = min(jobs or all_cores(), at_most // CHOICES_FOR_A_WORKER)
    jobs = jobs if jobs > 1 else 0
    choices: list[Choice] = []

    def start_workers_then_list() -> Iterator[tuple[Game]]:
        yield from [(match.game,)] * jobs
        choices.extend(choices_in(match, seats, scope.first_round))

    with worker_pool(jobs) as pool:
        list(pool.in_order(_warm_up, start_workers_then_list()))
        watch(0, len(choices))
        moves = []
        for one in graded(choices, pool):
            moves.append(one)
            watch(len(moves), len(choices))
    return Review(match, seats, moves, scope.first_round)


def _warm_up(game: Game) -> None:
    shipped_network(game)


def brings_drill(scope: ReviewScope, review: Review) -> bool:
    """Whether the learner made a mistake here, and has any left to mend."""
    own = [verdict for choice, verdict in review.moves if choice.seat == scope.learner]
    erred = any(verdict.is_clear_mistake for verdict in own)
    return erred and bool(ProgressFile(review.game).progress.mistakes)


def note_progress(scope: ReviewScope, review: Review) -> Text | None:
    """Gives what went wrong, if anything did. The statistics hear of the review too."""
    lost = losses.post(review.losses())
    if (seat := scope.learner) is None or not review.moves:
        return lost
    progress_file = ProgressFile(review.game)
    progress_file.change(lambda progress: progress.note_review(review, seat))
    return progress_file.trouble or lost


def graded(choices: Sequence[Choice], pool: Pool) -> Iterator[Graded]:
    verdicts = pool.in_order(assess, [(choice.view, choice.move) for choice in choices])
    return map(Graded, choices, verdicts)
