"""How well a seat stands, for any game."""

import math

from mypy_extensions import i64

from kibitz.core.state import State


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


def reward(state: State, seat: i64, lead_before: float, unit: float, one_deal: bool) -> float:
    """What a network plays for: the lead that a round brought, or the win if one deal decides.

    `unit` is the match's `spread` at its first deal.
    """
    if one_deal:
        return 2.0 * (win_chance(state, seat) - 1.0 / float(state.players))
    return (lead(state, seat) - lead_before) / unit
