"""Hands a review's losses to the statistics, with no database opened."""

from collections.abc import Sequence

from kibitz.base.text import Joined, Text, _
from kibitz.matches.loss import Loss
from kibitz.store.files import inbox


def post(losses: Sequence[Loss]) -> Text | None:
    """Gives what went wrong, if anything did."""
    if losses and (reason := inbox.leave({"losses": [one._asdict() for one in losses]})):
        return Joined([_("This review is not in the statistics."), reason])
    return None
