"""Many matches at once with no log and no views, which is ten times as quick as the arena."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import kibitz
from kibitz.bots.ladder import LEVELS, NET
from kibitz.bots.levels import PERCENT_FORGOTTEN, drawn_move
from kibitz.bots.net import needed_network
from kibitz.bots.network import Weights, answer, one_core, questions_for
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng, derive
from kibitz.core.policy import pick
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.train.league import wins_against


class WinRate(NamedTuple):
    mean: float
    half_interval: float
    games: int

    def __str__(self) -> str:
        low, high = self.mean - self.half_interval, self.mean + self.half_interval
        return f"{self.mean:6.1%} ({low:.1%} to {high:.1%}) of {self.games:,}"


def win_rate_of(wins: Sequence[float]) -> WinRate:
    """Each game has its own deal, so the games are independent."""
    half = 1.96 * float(np.std(wins, ddof=1)) / len(wins) ** 0.5
    return WinRate(float(np.mean(wins)), half, len(wins))


def network_against(
    game: kibitz.Game, weights: Weights, rival: Weights | str, games: int, seed: int
) -> WinRate:
    """The network takes each seat in turn. A rule of thumb or another network has the others."""
    wins: list[float] = []
    while len(wins) < games:
        wins += wins_against(game, weights, rival, derive(seed, "deals", len(wins)))
    return win_rate_of(wins)


def finished(game: kibitz.Game, seatings: Sequence[Sequence[str]], seed: int) -> list[State]:
    """A match for each list of rules of thumb, levels 1 to 7 and `net`."""
    rng, slips, questions, buffer = Rng(seed), game.slips(), questions_for(game), Stack()
    levels = {name: index for index, name in enumerate(LEVELS)}
    names = {name for seats in seatings for name in seats}
    policies = {name: game.policy(name) for name in names - {NET, *levels}}
    states, spare = [game.new_state() for _seats in seatings], game.new_state()
    for state in states:
        state.start(rng)

    def asks(state: State, seats: Sequence[str]) -> bool:
        while state.movers:
            seat = lowest(state.movers)
            if policy := policies.get(seats[seat]):
                state.play(seat, pick(policy, state, seat, buffer, rng))
            elif (legal := state.legal(seat)).size == 1:
                state.play(seat, legal.to_list()[0])
            else:
                spare.copy_from(state)
                if seats[seat] != NET:
                    slips.forget(spare, seat, PERCENT_FORGOTTEN[levels[seats[seat]]], rng)
                questions.ask(spare, seat, legal)
                return True
        return False

    running, weights = list(zip(states, seatings, strict=True)), needed_network(game).weights
    with one_core():
        while running := [table for table in running if asks(*table)]:
            answer(weights, questions)
            moves, scores = questions.moves.to_list(), list(questions.scores)
            ends = [*questions.firsts.to_list(), len(moves)]
            for number, (state, seats) in enumerate(running):
                seat, own = lowest(state.movers), slice(ends[number], ends[number + 1])
                if seats[seat] == NET:
                    move = moves[questions.best(number)]
                else:
                    heat = slips.temperatures[levels[seats[seat]]]
                    move = drawn_move(slips, state, seat, moves[own], scores[own], heat, rng)
                state.play(seat, move)
            questions.clear()
    return states
