"""Says where a game is kept and how to go on with it, and carries out the command `save`."""

import os
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.text import _, printable
from kibitz.seats.local import LocalSeat
from kibitz.seats.session import Session
from kibitz.store.files import saved_games
from kibitz.table.table import Table
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.pasting import to_paste


def save(console: Console, seat: LocalSeat, file: str) -> None:
    """With a file's name, a copy goes there."""

    def save_copy(table: Table) -> None:
        path = Path(os.path.expanduser(file))
        saved_games.clear_way(path, table.match, seat.file.path, console.say)
        table.match.save(path)

    if not file:
        seat.read(lambda table: seat.file.write(table.match))
        _say_where(console, seat)
        return
    try:
        seat.read(save_copy)
    except KibitzError as error:
        console.say(error.reason)
    else:
        console.say(_("Saved in {file}", file=printable(file)))


def say_how_it_ended(console: Console, seat: LocalSeat) -> None:
    _say_where(console, seat)
    if seat.file.uncounted:
        console.say(seat.file.uncounted)
        if not seat.file.error:
            command = to_paste("stats", "import", str(seat.file.path))
            console.say(_("To count it: {command}", command=command))


def say_how_to_go_on(console: Console, session: Session) -> None:
    seat = session.local
    if seat and seat.file.error:
        save(console, seat, "")
    elif seat:
        _say_where(console, seat)
    if not (seat and seat.file.error):
        command = to_paste(*session.seat.way_back)
        console.advise(_("Go on with: {command}", command=command))


def _say_where(console: Console, seat: LocalSeat) -> None:
    console.say(seat.file.error or _("Saved in {file}", file=printable(str(seat.file.path))))
