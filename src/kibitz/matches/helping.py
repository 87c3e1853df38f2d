"""Who may have the coach's help at a table, be it at this keyboard or on a server."""

from typing import Protocol

from kibitz.base.text import Name, Text, _

NOT_COACHED = _("Hints and the tutor are off for your seat at this table.")
NOT_YET = _("A review opens when the match is over.")
ONLY_ON_TURN = _("A hint comes when it is your turn.")
KNOWN = _("What you could know")
NOTHING_KNOWN = _("There is nothing to remember yet.")
TUTOR_IS = {True: _("Tutor: on"), False: _("Tutor: off")}


class Helping(Protocol):
    def may_coach(self, seat: int | None) -> bool: ...

    def coached_seats(self) -> list[int]:
        """Those that have the coach although they play against people."""

    def note_assisted(self, seat: int) -> None: ...


def who_is_coached(table: Helping) -> Text | None:
    names = [Name(seat) for seat in table.coached_seats()]
    return _("With the coach: {names}", names=names) if names else None
