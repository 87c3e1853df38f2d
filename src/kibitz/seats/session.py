"""A stay at a table on a server: what is known of it, and the move that is on its way."""

from collections.abc import Callable
from time import monotonic

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.record import from_record
from kibitz.core.view import View, facts_of
from kibitz.matches.story import Story
from kibitz.seats import tokens
from kibitz.seats.calls import call
from kibitz.seats.messages import Connection, News, Refused, TableNews, ViewNews
from kibitz.seats.remote import Link
from kibitz.seats.tokens import SeatTokens
from kibitz.terminal.review_scope import ReviewScope

TOKEN_IS_VOID = ("bad_token", "removed", "moved", "no_table")


class Visit:
    """`hear` gets news in another thread, and must bring it to `take` in the visit's own."""

    def __init__(self, ticket: SeatTokens, language: str, hear: Callable[[News], object]) -> None:
        self.ticket = ticket
        self.language = language
        self.table: TableNews | None = None
        self.view: View | None = None
        self.story = Story()
        self.online = False
        self.ended: Refused | None = None
        self.pending: dict[str, object] | None = None
        """A move that the server has not answered yet."""
        self.n = 0
        self._assisted = False
        """Whether the server is yet to hear that the coach helped."""
        self._clock_ends: float | None = None
        self._link = Link(ticket, language, hear)

    def take(self, news: News) -> None:
        match news:
            case Connection():
                self.online = news.online
                if news.online and self._assisted:
                    self.note_assisted(0)
                if news.online and self.pending:
                    self._link.send(self.pending)  # Its `n` keeps it from being played twice.
            case TableNews():
                if news.phase == "lobby" or not self.table or news.match != self.table.match:
                    self.view, self.story, self.pending = None, Story(), None
                self.table = news
                left = news.seconds_left
                self._clock_ends = None if left is None else monotonic() + left
            case ViewNews() if self.table and self.table.phase != "lobby":
                if news.n != self.n or not news.view.legal:
                    self.pending = None
                self.view, self.n = news.view, news.n
                self.story.follow(news.view)
            case Refused():
                self.pending = None
                self.ended = news if news.fatal else None
                if news.code in TOKEN_IS_VOID:
                    tokens.forget(self.ticket)

    def play(self, move: str) -> None:
        self.pending = {"type": "move", "n": self.n, "move": move}
        self._link.send(self.pending)

    def ask_for(self, kind: str, **details: object) -> None:
        self._link.send({"type": kind, **details})

    def may_coach(self, seat: int | None) -> bool:
        seats = self.table.seats if self.table else []
        return seat is not None and seat < len(seats) and seats[seat].coached

    def people(self) -> list[int]:
        seats = self.table.seats if self.table else []
        return [number for number, seat in enumerate(seats) if seat.name and not seat.is_bot]

    def coached_seats(self) -> list[int]:
        return list(filter(self.may_coach, self.people())) if len(self.people()) > 1 else []

    def note_assisted(self, seat: int) -> None:
        """The server knows whose seat this is."""
        self._assisted = not self.online
        self.ask_for("assisted")

    def subject(self) -> ReviewScope:
        """The finished match, from the server, to review. Raises KibitzError."""
        address, table = self.ticket.address, self.table
        assert table is not None
        path = f"/tables/{address.table}/record?match={table.match}"
        match = from_record(call(address.server, path, self.language))
        seats = [seat for seat in range(match.game.players) if seat == table.seat]
        return ReviewScope(match, seats or list(range(match.game.players)), next(iter(seats), None))

    def close(self) -> None:
        """The seat is kept."""
        self._link.close()

    @property
    def over(self) -> bool:
        return self.view is not None and bool(facts_of(self.view)["over"])

    @property
    def paused(self) -> bool:
        return self.table is not None and self.table.paused

    @property
    def is_host(self) -> bool:
        return self.table is not None and self.table.is_host

    @property
    def may_move(self) -> bool:
        return bool(self.view and self.view.legal and not (self.pending or self.paused))

    @property
    def names(self) -> list[str]:
        names = [seat.name for seat in self.table.seats] if self.table else []
        names += [""] * ((self.view.game.players if self.view else 0) - len(names))
        return [name or str(number) for number, name in enumerate(names, 1)]

    def seconds_left(self) -> int | None:
        return None if self._clock_ends is None else max(0, round(self._clock_ends - monotonic()))

    def missing(self) -> list[int]:
        """The seats of people who are away, and for whom no bot plays."""
        seats = self.table.seats if self.table and self.table.phase == "playing" else []
        return [number for number, seat in enumerate(seats) if not (seat.present or seat.stand_in)]

    def hold_up(self) -> Text | None:
        """What keeps the game from going on, apart from a player's thinking."""
        if not self.online:
            return _("No connection. Trying again…") if self.table else _("Connecting…")
        if self.view is None:
            return _("Waiting for the game to start.")
        return _("The game is paused.") if self.paused else None

    def absences(self) -> Text | None:
        if missing := self.missing():
            return _("Away: {names}", names=[Name(seat) for seat in missing])
        seats = self.table.seats if self.table else []
        if stood_in := [Name(number) for number, seat in enumerate(seats) if seat.stand_in]:
            return _("Played by a bot: {names}", names=stood_in)
        return None

    def tally(self) -> Text | None:
        if self.table is None or not self.table.tally:
            return None
        wins = Joined([Joined(line) for line in self.table.tally], ", ")
        return _("Wins this evening: {wins}", wins=wins)
