"""`draw_until_fit`: a normal turn's draw goes on until a card fits or none is left."""

from mypy_extensions import i64

from kibitz.core.bits import NONE, has
from kibitz.games.maumau.stock import MauMauStock


def draw_on(table: MauMauStock, seat: i64, cards: list[int] | None) -> None:
    """Go on from the card just drawn, and add to `cards`. All see which ones did not fit."""
    fitting, log = table.fitting(), table.log
    while table.can_draw() and not has(fitting, table.drawn):
        if log is not None:
            log.holds_none_of(table.drawn_place, fitting)
        table.keep_drawn(seat)
        if table.opener == NONE:
            table.suit_room[4 * seat + table.current_suit()] = 0
        table.drawn = table.draw_card(seat, table.drawn_place)
        if cards is not None:
            cards.append(table.drawn)
    if log is not None and table.can_draw():
        log.holds_one_of(table.drawn_place, fitting)
