"""A training run: rollouts until the budget is spent, with exams and checkpoints between them."""

import random
from collections.abc import Generator, Iterator
from time import monotonic, process_time
from typing import Any, NamedTuple

from kibitz import __version__
from kibitz.base.held_files import discard
from kibitz.bots.network import Network, Weights, questions_for
from kibitz.bots.network_file import write_network
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.train import league
from kibitz.train.checkpoint import Checkpoint, Progress, checkpoint_path, write_checkpoint
from kibitz.train.learner import Learner, StepSettings, first_weights
from kibitz.train.rule_sets import practice_game
from kibitz.workers.pool import Pool

# A run first copies the teacher, which is far quicker than finding the basics by chance.
TAUGHT_DECISIONS, TAUGHT_SHARE = 250_000, 0.2
IMITATING = StepSettings(rate=2e-3, entropy_weight=0.0, imitation=1.0)
FIRST_ENTROPY_WEIGHT, LAST_ENTROPY_WEIGHT = 0.04, 0.008
HIGHEST_RATE = 2.5e-3
DECISIONS_AT_HIGHEST_RATE = 3_000_000
"""A longer run does better with smaller steps."""
LESSONS_TO_WARM_UP = 8

EARLIER_SELVES = 8
EXAMINERS = ("baseline", "smart")
EXAMS = 15
TRAINING_FOR_EACH_EXAM_SECOND = 20
SECONDS_BETWEEN_CHECKPOINTS = 10.0


class Budget(NamedTuple):
    """A run's budget. One of the two is set."""

    minutes: float = 0.0
    decisions: int = 0

    def used(self, progress: Progress) -> float:
        if self.decisions:
            return progress.decisions / self.decisions
        return progress.seconds / (60 * self.minutes)


def first_checkpoint(
    game: Game,
    table_sizes: list[int],
    seed: int,
    all_rules: bool = False,
    parent: Network | None = None,
    rival: Network | None = None,
) -> Checkpoint:
    """The run goes on from `parent`, and meets nobody but `rival`."""
    weights = first_weights(questions_for(game).features, derive(seed, "weights"))
    progress = Progress(seed, duel=rival is not None)
    if parent is not None:
        counts = [parent.training.get(name) for name in ("inherited", "decisions")]
        learned = sum(count for count in counts if isinstance(count, int))
        weights, progress = parent.weights, progress._replace(inherited=max(1, learned))
    earlier = [weights if rival is None else rival.weights]
    return Checkpoint(game, table_sizes, progress, weights, None, earlier, all_rules)


class Run:
    def __init__(self, start: Checkpoint, budget: Budget, path: str) -> None:
        self.budget = budget
        self.path = path
        self.latest = start
        """Replaced whole after each rollout, so that Ctrl-C never finds it half changed."""
        # The main table gets half of the matches.
        others = [start.game.resized(n) for n in start.table_sizes if n != start.game.players]
        self._games = [start.game] * max(1, len(others)) + others
        self._learner = Learner(start.weights, start.moments)
        self._clocks = monotonic(), process_time()

    @property
    def used(self) -> float:
        return min(1.0, self.budget.used(self.latest.progress))

    def steps(self, pool: Pool, at_once: int) -> Generator[None, None, None]:
        """Workers play the next rollouts, `at_once` - 1 of them, while this process learns."""
        stored, next_exam = monotonic(), 0.0
        self._clocks = monotonic(), process_time()
        for rollout in pool.in_order(league.practise, self._rollout_arguments(), at_once):
            if self.used * EXAMS >= len(self.latest.progress.exams) and monotonic() >= next_exam:
                began = monotonic()
                self._examine()
                next_exam = monotonic() + TRAINING_FOR_EACH_EXAM_SECOND * (monotonic() - began)
            self._learn(rollout, elsewhere=pool.is_elsewhere)
            if self.used >= 1:
                break
            if monotonic() - stored > SECONDS_BETWEEN_CHECKPOINTS:
                self.store()
                stored = monotonic()
            yield
        self._examine()
        yield

    def _rollout_arguments(self) -> Iterator[tuple[Any, ...]]:
        number = self.latest.progress.lessons
        while True:
            now = self.latest
            taught = now.progress.decisions < TAUGHT_DECISIONS and self.used < TAUGHT_SHARE
            taught &= not now.progress.inherited
            # Its parent is the rival that a network must not fall behind.
            meets_parent = now.progress.inherited and number % 2
            earlier = now.earlier[0 if meets_parent else number // 2 % len(now.earlier)]
            seed, games = derive(now.progress.seed, "lesson", number), self._games
            if now.all_rules:
                rng = random.Random(seed)
                games = [practice_game(games, rng) for _table in range(league.TABLES)]
            yield games, now.weights, earlier, taught, now.progress.duel, seed
            number += 1

    def _settings(self) -> StepSettings:
        progress, left = self.latest.progress, 1 - self.used
        length = max(DECISIONS_AT_HIGHEST_RATE, progress.decisions / max(self.used, 1e-9))
        rate = HIGHEST_RATE * (DECISIONS_AT_HIGHEST_RATE / (length + progress.inherited)) ** 0.35
        curiosity = FIRST_ENTROPY_WEIGHT - LAST_ENTROPY_WEIGHT
        if progress.inherited:
            # A short run must not shake off what a long one has learned.
            freedom = min(1.0, length / progress.inherited) ** 0.3
            rate *= freedom * min(1.0, (progress.lessons + 1) / LESSONS_TO_WARM_UP)
            curiosity *= freedom / 2
        return StepSettings(rate * left, LAST_ENTROPY_WEIGHT + curiosity * left, 0.0)

    def _learn(self, rollout: league.Rollout, elsewhere: bool) -> None:
        before, learner = self.latest.progress, self._learner
        settings = IMITATING if rollout.taught else self._settings()
        learner.learn(rollout, settings, derive(before.seed, "order", before.lessons))
        weights, clocks = learner.weights, (monotonic(), process_time())
        cpu_seconds = clocks[1] - self._clocks[1] + (rollout.cpu_seconds if elsewhere else 0)
        progress = before._replace(
            lessons=before.lessons + 1,
            decisions=before.decisions + max(1, len(rollout.counts)),
            seconds=before.seconds + clocks[0] - self._clocks[0],
            cpu_seconds=before.cpu_seconds + cpu_seconds,
        )
        self._clocks = clocks
        self.latest = self.latest._replace(
            progress=progress,
            weights=weights,
            moments=learner.moments,
            earlier=self._league_with(weights, progress),
        )

    def _league_with(self, weights: Weights, progress: Progress) -> list[Weights]:
        """Selves join ever more rarely, so that the league spans the later half of the run."""
        gap = 1 << max(0, (progress.lessons // EARLIER_SELVES).bit_length() - 1)
        earlier, kept = self.latest.earlier, 1 if progress.inherited else 0
        if progress.duel or progress.lessons % gap:
            return earlier
        return earlier[:kept] + [*earlier[kept:], weights][kept - EARLIER_SELVES :]

    def _examine(self) -> None:
        now = self.latest
        seed = derive(now.progress.seed, "exam")
        exam = {
            "seconds": round(now.progress.seconds, 1),
            "decisions": now.progress.decisions,
            "against": {
                name: league.examine(now.game, now.weights, name, seed) for name in EXAMINERS
            },
        }
        self.latest = now._replace(
            progress=now.progress._replace(exams=(*now.progress.exams, exam))
        )

    def store(self) -> None:
        write_checkpoint(checkpoint_path(self.path), self.latest)

    def finish(self, command: str) -> Network:
        network = self.latest.network(version=__version__, command=command)
        write_network(self.path, network)
        discard(checkpoint_path(self.path))
        return network
