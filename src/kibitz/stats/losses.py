"""What the statistics keep of a review. It needs no database, so the coach can import it."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.local import inbox


class Loss(NamedTuple):
    """What a seat lost against the best moves, in all the choices of a whole match."""

    result_id: str
    seat: int
    unit: str
    moves: int
    loss: float


def post(losses: Sequence[Loss]) -> None:
    if losses:
        inbox.leave({"losses": [one._asdict() for one in losses]})
