"""`red_seven_returns`: a seat with no cards waits a turn, in which it can be brought back.

A seat that waits is in `out` already, which so keeps the order in which hands were emptied.
"""

from mypy_extensions import i64

from kibitz.core.bits import has
from kibitz.games.maumau.position import MauMauPosition, next_among
from kibitz.games.maumau.scoring import MauMauScoring


def wait(table: MauMauPosition, seat: i64, last_card: i64) -> None:
    table.leave_play(seat)
    table.waiting |= 1 << seat
    if has(table.wilds, last_card):
        table.waiting_on_wild |= 1 << seat
    table.announce("waits", seat)


def next_in_line(table: MauMauPosition, seat: i64) -> i64:
    """The next seat that holds cards or waits."""
    return next_among(table.in_play | table.waiting, seat, table.direction)


def settle_waits(table: MauMauScoring, mover: i64) -> i64:
    """Decide for each waiting seat whose turn comes after the mover's, and give the next to move.

    That may end the round.
    """
    seat = next_in_line(table, mover)
    if table.red_seven_played and has(table.waiting, seat) and table.can_draw():
        bring_back(table, seat)
        seat = next_in_line(table, seat)
    table.red_seven_played = False
    while has(table.waiting, seat):
        on_wild, ends_round = has(table.waiting_on_wild, seat), table.is_last_to_go()
        stop_waiting(table, seat)
        table.announce("went_out", seat)
        if ends_round:
            table.end_round(mover, seat, on_wild)
            break
        seat = next_in_line(table, seat)
    return seat


def bring_back(table: MauMauScoring, seat: i64) -> None:
    stop_waiting(table, seat)
    table.in_play |= 1 << seat
    table.out.refill([other for other in table.out.to_list() if other != seat])
    table.announce("returned", seat)
    table.draw_cards(seat, table.owed)
    table.owed = 0


def stop_waiting(table: MauMauPosition, seat: i64) -> None:
    table.waiting &= ~(1 << seat)
    table.waiting_on_wild &= ~(1 << seat)
