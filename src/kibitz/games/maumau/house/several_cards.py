"""`several_cards`: a card played with `:more` promises another of its rank."""

from mypy_extensions import i64

from kibitz.core.bits import has, lowest
from kibitz.core.cards import of_rank, rank_of
from kibitz.core.stack import Stack
from kibitz.games.maumau.notation import FIRST_MORE, NORMAL
from kibitz.games.maumau.position import MauMauPosition


def add_promises(table: MauMauPosition, seat: i64, playable: i64, moves: Stack) -> None:
    while playable:
        card = lowest(playable)
        playable &= playable - 1
        ends_on_ban = table.sizes[seat] == 2 and has(table.banned_last, card)
        if table.held_besides(seat, card) & of_rank(rank_of(card)) and not ends_on_ban:
            moves.push(FIRST_MORE + card)


def promise(table: MauMauPosition) -> None:
    """The mover's card is on the pile, and the turn stays."""
    table.promised = True
    table.phase = NORMAL
    prove(table)


def prove(table: MauMauPosition) -> None:
    if table.log is not None and table.promised:
        table.log.holds_one_of(table.turn, table.fitting())
