"""How well a seat stands, for any game."""

import math
from typing import Final

from mypy_extensions import i64

from kibitz.core.state import State

WORTH_OF_PLACES: Final = 0.3
"""Without it a seat that can no longer win would play anyhow."""


def lead(state: State, seat: i64) -> float:
    """The seat's merit less its rivals' mean."""
    total: i64 = 0
    for other in range(state.players):
        total += state.merit(other)
    return float(state.merit(seat) * state.players - total) / float(state.players - 1)


def win_chance(state: State, seat: i64, to_come: float = 0.0) -> float:
    """Exact when the match is over. Before that, judged from the standings and a lead to come."""
    rivals = 0.0
    if state.over:
        for other in range(state.players):
            if state.ahead(other, seat):
                return 0.0
            if other != seat and not state.ahead(seat, other):
                rivals += 1.0
    else:
        spread, own = state.spread(), float(state.merit(seat)) + to_come
        for other in range(state.players):
            if other != seat:
                rivals += math.exp(min((float(state.merit(other)) - own) / spread, 50.0))
    return 1.0 / (1.0 + rivals)


def match_reward(state: State, seat: i64) -> float:
    """1 for the only winner. It is 0 until the match is over, and adds up to 0 over the seats."""
    players = float(state.players)
    return (win_chance(state, seat) * players - 1.0) / (players - 1.0) if state.over else 0.0


def lead_over_best(state: State, seat: i64, spread: float) -> float:
    """Like `lead`, but the rivals count by their chances to win, as in `win_chance`."""
    own, rivals = float(state.merit(seat)), 0.0
    for other in range(state.players):
        if other != seat:
            rivals += math.exp(max(-50.0, min((float(state.merit(other)) - own) / spread, 50.0)))
    return -spread * math.log(rivals)


def final_reward(state: State, seat: i64) -> float:
    """What a network plays for where one deal decides: the win, and else a good place."""
    players, rank = float(state.players), float(state.rank(seat))
    place = WORTH_OF_PLACES * (0.5 - rank / players) if rank else 0.0
    return 2.0 * (win_chance(state, seat) - 1.0 / players) + place
