"""What the statistics keep of a review. It needs no database, so the coach can import it."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.base.text import Joined, Text, _
from kibitz.store.files import inbox


class Loss(NamedTuple):
    """What a seat lost against the best moves, in all the choices of a whole match."""

    result_id: str
    seat: int
    unit: str
    moves: int
    loss: float


def post(losses: Sequence[Loss]) -> Text | None:
    """Gives what went wrong, if anything did."""
    if losses and (reason := inbox.leave({"losses": [one._asdict() for one in losses]})):
        return Joined([_("This review is not in the statistics."), reason])
    return None
