"""Makes a review on this computer's cores, and notes it in the learner's progress."""

from collections.abc import Callable, Iterator

from kibitz.base.text import Text
from kibitz.bots.net import shipped_network
from kibitz.coach.review import Choice, Review, choices_in, graded
from kibitz.core.game import Game
from kibitz.core.match import moves_of
from kibitz.stats import losses
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.review_scope import ReviewScope
from kibitz.workers.pool import all_cores, worker_pool

CHOICES_FOR_A_WORKER = 6
"""Fewer are graded sooner than a worker starts."""


def review_of(
    subject: ReviewScope, watch: Callable[[int, int], object], jobs: int | None = None
) -> Review:
    """`watch` is told how many of how many choices are graded. If it raises, the work stops."""
    match, seats = subject.match, subject.seats
    at_most = sum(seat in seats for seat, _move in moves_of(match))
    jobs = min(jobs or all_cores(), at_most // CHOICES_FOR_A_WORKER)
    jobs = jobs if jobs > 1 else 0
    choices: list[Choice] = []

    def start_workers_then_list() -> Iterator[tuple[Game]]:
        yield from [(match.game,)] * jobs
        choices.extend(choices_in(match, seats, subject.first_round))

    with worker_pool(jobs) as pool:
        list(pool.in_order(_warm_up, start_workers_then_list()))
        watch(0, len(choices))
        moves = []
        for one in graded(choices, pool):
            moves.append(one)
            watch(len(moves), len(choices))
    return Review(match, seats, moves, subject.first_round)


def _warm_up(game: Game) -> None:
    shipped_network(game)


def brings_drill(subject: ReviewScope, review: Review) -> bool:
    """Whether the learner made a mistake here, and has any left to mend."""
    own = [verdict for choice, verdict in review.moves if choice.seat == subject.learner]
    erred = any(verdict.is_clear_mistake for verdict in own)
    return erred and bool(ProgressFile(review.game).progress.mistakes)


def note_progress(subject: ReviewScope, review: Review) -> Text | None:
    """Gives what went wrong, if anything did. The statistics hear of the review too."""
    lost = losses.post(review.losses())
    if (seat := subject.learner) is None or not review.moves:
        return lost
    notebook = ProgressFile(review.game)
    notebook.change(lambda progress: progress.note_review(review, seat))
    return notebook.trouble or lost
