"""`ace_round`: while a round is open, only its rank fits."""

from mypy_extensions import i64

from kibitz.core.bits import NONE
from kibitz.games.maumau.position import MauMauPosition


def may_lead(table: MauMauPosition, seat: i64) -> bool:
    if table.opener != NONE and table.opener != seat:
        return False
    return table.count_held(seat, table.round_cards) >= 2


def lead(table: MauMauPosition, seat: i64, goes_on: bool) -> None:
    """Open, continue or close the round."""
    if not goes_on:
        table.announce("ace_round_closed", seat)
    elif table.opener == NONE:
        table.announce("ace_round_opened", seat)
    table.opener = seat if goes_on else NONE
    prove(table)


def prove(table: MauMauPosition) -> None:
    if table.log is not None and table.opener != NONE:
        table.log.holds_one_of(table.opener, table.round_cards)
