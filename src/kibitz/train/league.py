"""Whom a network plays, in practice and in exams. These tasks run in workers, with NumPy alone."""

from math import lcm
from time import process_time
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.arena.stats import Sums, rate_interval
from kibitz.bots.network import Weights, answer, counts_of, one_core, questions_for, rows_of
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.rl.seated_match import EARLIER_SELF, FIRST_POLICY, LEARNER
from kibitz.train.self_play import SelfPlayMatch, SelfPlayMatches

OPPONENT_BOTS = ("smart", "average", "poor", "random")
"""The first also teaches. Never `baseline`, which only examines."""

_SMART, _AVERAGE, _POOR, _RANDOM = range(FIRST_POLICY, FIRST_POLICY + len(OPPONENT_BOTS))
# Each table has the learner in one seat, and draws the others from one of these lists. Strong
# fields alone would leave it poor at punishing weak play.
FIELDS = (
    *[[LEARNER]] * 7,
    *[[LEARNER, EARLIER_SELF, EARLIER_SELF]] * 2,
    *[[EARLIER_SELF]] * 2,
    *[[_SMART]] * 3,
    [_AVERAGE],
    [_SMART, _AVERAGE, _AVERAGE, _POOR, _POOR, _RANDOM],
    [LEARNER, EARLIER_SELF, _SMART, _AVERAGE, _POOR],
)
TABLES = 60
EXAM_TABLES = 240
ENOUGH_DECISIONS = 8_000
PLENTY_OF_DECISIONS = 24_000


class Rollout(NamedTuple):
    """A row for each decision, except in `options`, which has one for each legal move."""

    views: NDArray[np.int16]
    options: NDArray[np.int16]
    counts: NDArray[np.int32]
    chosen: NDArray[np.int32]
    """The move to learn from: the one that was played, or else the teacher's."""
    log_chances: NDArray[np.float32]
    advantages: NDArray[np.float32]
    returns: NDArray[np.float32]
    taught: bool
    cpu_seconds: float


def practise(
    games: list[Game], weights: Weights, earlier: Weights, taught: bool, duel: bool, seed: int
) -> Rollout:
    """Play whole matches, spread evenly over `games`.

    If `taught`, note the teacher's moves. In a `duel`, `earlier` has all other seats.
    """
    rng, first, began = Rng(seed), games[0], process_time()
    seated = [_seated(games[number % len(games)], duel, rng) for number in range(TABLES)]
    tables = SelfPlayMatches(seated, [questions_for(first), questions_for(first)], rng)
    tables.enough, tables.plenty = ENOUGH_DECISIONS, PLENTY_OF_DECISIONS
    tables.is_taught = taught
    own, others = tables.questions
    views, options, counts = [rows_of(own.views)], [rows_of(own.options)], [counts_of(own)]
    with one_core():
        while tables.ask():
            if own.counts.size:
                answer(weights, own)
                views.append(rows_of(own.views).copy())
                options.append(rows_of(own.options).copy())
                counts.append(counts_of(own).copy())
            if others.counts.size:
                answer(earlier, others)
            tables.play()
    experience = tables.experience
    advantages = np.array(experience.advantages(), np.float32)
    return Rollout(
        np.concatenate(views),
        np.concatenate(options),
        np.concatenate(counts).astype(np.int32),
        np.array((experience.advised if taught else experience.chosen).to_list(), np.int32),
        np.array(experience.log_chances, np.float32),
        advantages,
        advantages + np.array(experience.values, np.float32),
        taught,
        process_time() - began,
    )


def _seated(game: Game, duel: bool, rng: Rng) -> SelfPlayMatch:
    field = [EARLIER_SELF] if duel else FIELDS[rng.below(len(FIELDS))]
    seats = [field[rng.below(len(field))] for _seat in range(game.players)]
    seats[rng.below(game.players)] = LEARNER
    policies = [game.policy(name) for name in OPPONENT_BOTS]
    return SelfPlayMatch(game.new_state(), seats, policies, game.is_one_deal())


def examine(game: Game, weights: Weights, examiner: str, seed: int) -> dict[str, Any]:
    """How often the network's top moves win, with `examiner` in all other seats."""
    wins = wins_against(game, weights, examiner, seed, ENOUGH_DECISIONS)
    whole = lcm(*range(1, game.players + 1))  # Shared wins are then whole numbers too.
    sums = Sums.of([round(whole * won) for won in wins], [whole] * len(wins))
    interval = [round(end, 4) for end in rate_interval(sums)]
    return {"games": sums.deals, "win_rate": round(sums.mean, 4), "win_rate_ci": interval}


def wins_against(
    game: Game, weights: Weights, rival: Weights | str, seed: int, decisions: int = 0
) -> list[float]:
    """The network's share of each match. A rule of thumb or another network has the other seats.

    Tables begin further matches until it has made so many `decisions`.
    """
    policies = [game.policy(rival)] if isinstance(rival, str) else []
    networks = [weights] if isinstance(rival, str) else [weights, rival]
    seated = []
    for number in range(EXAM_TABLES):
        seats = [FIRST_POLICY if policies else EARLIER_SELF] * game.players
        seats[number % game.players] = LEARNER
        seated.append(SelfPlayMatch(game.new_state(), seats, policies, game.is_one_deal()))
    tables = SelfPlayMatches(seated, [questions_for(game) for _network in networks], Rng(seed))
    tables.explores, tables.enough = False, decisions
    with one_core():
        while tables.ask():
            for network, asked in zip(networks, tables.questions, strict=True):
                if asked.counts.size:
                    answer(network, asked)
            tables.play()
    return tables.wins
