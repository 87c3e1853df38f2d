"""Ratings by openskill's Bradley-Terry model, on the scale that chess players know."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

BETA = 400 / math.log(10) / math.sqrt(2)
"""So that 400 points ahead is odds of ten to one."""
DRIFT = 3.0
"""How much a player's strength may change from one match to the next."""


class Rating(NamedTuple):
    mu: float = 1500.0
    sigma: float = 200.0


def rated(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    model, weight = _model(), _weight(len(ratings))
    after = model.rate([[model.rating(*one)] for one in ratings], ranks=[*map(float, ranks)])
    return [
        Rating(old.mu + weight * (new.mu - old.mu), new.sigma)
        for old, (new,) in zip(ratings, after, strict=True)
    ]


def _weight(players: int) -> float:
    """The model takes a match for a duel with each rival, but one lucky hand wins them all."""
    return 2 / players


@cache
def _model() -> "BradleyTerryFull":
    # It compares seats in pairs, so unlike in Plackett-Luce a rating holds at any table size.
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(
        beta=BETA, tau=DRIFT, gamma=lambda _c, players, *_rest: _weight(players)
    )
