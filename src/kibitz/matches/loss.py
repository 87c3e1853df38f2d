"""What the statistics keep of a review."""

from typing import NamedTuple


class Loss(NamedTuple):
    """What a seat lost against the best moves, in all the choices of a whole match."""

    result_id: str
    seat: int
    unit: str
    moves: int
    loss: float
