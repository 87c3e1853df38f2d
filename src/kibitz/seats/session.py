"""What a screen knows of its table, put together from a seat's updates."""

from collections import defaultdict
from collections.abc import Callable
from queue import Empty, SimpleQueue
from time import monotonic

from kibitz.base.errors import RulesError
from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.house_rules import briefing
from kibitz.core.log import Event
from kibitz.core.registry import make_game
from kibitz.core.view import View, facts_of
from kibitz.matches.helping import NOT_YET
from kibitz.matches.names import HUMAN
from kibitz.matches.series import Series
from kibitz.matches.story import Story
from kibitz.seats.local import LocalSeat
from kibitz.seats.seat import Connection, Seat, SeatUpdate
from kibitz.table.commands import Assisted, Move
from kibitz.table.refusals import Refusal
from kibitz.table.updates import SeatInfo, TableInfo, ViewInfo

NEVER_FOR_A_MOVE = ("not_coached", "not_host", "no_person", "in_play")


class Session:
    """`wake` is called in another thread when there is something for `take`."""

    def __init__(self, seat: Seat, wake: Callable[[], object] = lambda: None) -> None:
        self.seat = seat
        self.local = seat if isinstance(seat, LocalSeat) else None
        self.table: TableInfo | None = None
        self.latest: ViewInfo | None = None
        self.closing: View | None = None
        """The table as the latest round left it."""
        self.online = False
        self.ended: Refusal | None = None
        self.pending: Move | None = None
        """A move that the table has not answered yet."""
        self._stories: dict[int | None, Story] = defaultdict(Story)
        self._last_ending = -1
        self._assisted = False
        """Whether the coach has helped in this match. A dead socket may have lost that."""
        self._is_back = False
        self._clock_ends: float | None = None
        self._inbox: SimpleQueue[SeatUpdate] = SimpleQueue()
        self._taken = 0
        self._wake = wake
        seat.listen(self._hear)

    def close(self) -> None:
        self.seat.close()

    # Updates

    def take(self, seconds: float = 0) -> SeatUpdate | None:
        """Take in the next update, if one comes within this time."""
        try:
            update = self._inbox.get(timeout=seconds)
        except Empty:
            return None
        self._taken += 1
        match update:
            case Connection():
                self._take_connection(update.online)
            case TableInfo():
                self._take_table(update)
            case ViewInfo() if self.table and self.table.phase != "lobby":
                self._take_view(update)
            case Refusal():
                self.ended = update if update.fatal else None
                if update.code not in NEVER_FOR_A_MOVE:
                    self.pending = None
        return update

    def all_shown(self, pause: float) -> None:
        self.seat.shown(self._taken, pause)

    def hold_bots(self) -> None:
        self.seat.shown(0, 0)

    def new_ending(self) -> Event | None:
        """The event that ended a round, once."""
        events: list[Event] = facts_of(self.view)["events"] if self.view else []
        ending = next((one for one in reversed(events) if one["type"] == "round_over"), None)
        if ending is None or ending["n"] <= self._last_ending:
            return None
        self._last_ending = ending["n"]
        return ending

    def _hear(self, update: SeatUpdate) -> None:
        self._inbox.put(update)
        self._wake()

    def _take_connection(self, online: bool) -> None:
        self.online = self._is_back = online
        if online and self.pending:
            self.seat.send(self.pending)  # Its `n` keeps it from being played twice.

    def _take_table(self, table: TableInfo) -> None:
        if table.phase == "lobby" or not self.table or table.match != self.table.match:
            self.latest, self.pending, self._last_ending = None, None, -1
            self.closing = None
            self._stories.clear()
            self._assisted = False
        if self._assisted and self._is_back and table.phase == "playing":
            self.note_assisted()
        self._is_back = False
        self.table, left = table, table.seconds_left
        self._clock_ends = None if left is None else monotonic() + left

    def _take_view(self, info: ViewInfo) -> None:
        if self.pending and (info.n != self.pending.n or not info.view.legal):
            self.pending = None
        is_first, self.latest = self.latest is None, info
        self.closing = info.closing or self.closing
        self.story.add(info.missed)
        self.story.follow(info.view)
        if is_first and not self.over:
            self.new_ending()  # Whoever comes in mid-match is not shown an earlier round's end.

    # Commands

    def play(self, move: str) -> None:
        self.pending = Move(self.latest.n if self.latest else 0, move)
        self.seat.send(self.pending)

    def note_assisted(self) -> None:
        self._assisted = True
        self.seat.send(Assisted())

    # The match

    @property
    def view(self) -> View | None:
        return self.latest.view if self.latest else None

    @property
    def story(self) -> Story:
        """As the seat on show was told it."""
        return self._stories[self.view.seat if self.view else None]

    @property
    def over(self) -> bool:
        return self.view is not None and bool(facts_of(self.view)["over"])

    @property
    def may_move(self) -> bool:
        return bool(self.view and self.view.legal and not (self.pending or self.paused))

    @property
    def pass_to(self) -> int | None:
        return self.latest.pass_to if self.latest else None

    @property
    def series(self) -> Series | None:
        return self.table.series if self.table else None

    @property
    def series_goes_on(self) -> bool:
        return self.series is not None and not self.series.decided

    # The table

    @property
    def seats(self) -> list[SeatInfo]:
        return self.table.seats if self.table else []

    @property
    def paused(self) -> bool:
        return self.table is not None and self.table.paused

    @property
    def is_host(self) -> bool:
        return self.table is not None and self.table.you.host

    @property
    def is_alone(self) -> bool:
        return self.table is not None and self.table.you.alone

    @property
    def names(self) -> list[str]:
        names = [seat.name for seat in self.seats]
        names += [""] * ((self.view.game.players if self.view else 0) - len(names))
        return [name or str(number) for number, name in enumerate(names, 1)]

    def people(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.name and seat.kind == HUMAN]

    def missing(self) -> list[int]:
        """The seats of people who are away, and for whom no bot plays."""
        seats = self.seats if self.table and self.table.phase == "playing" else []
        return [at for at, seat in enumerate(seats) if not (seat.present or seat.stand_in)]

    def must_hurry(self) -> bool:
        """Whether the own clock runs, with no time for reading left on it."""
        left = self.seconds_left()
        if left is None or self.table is None or not self.may_move:
            return False
        return left <= self.table.settings.clock + 1

    def seconds_left(self) -> int | None:
        return None if self._clock_ends is None else max(0, round(self._clock_ends - monotonic()))

    # Help

    def may_coach(self, seat: int | None) -> bool:
        return seat is not None and seat < len(self.seats) and self.seats[seat].coached

    def coached_seats(self) -> list[int]:
        """Those that have the coach although they play against people."""
        return list(filter(self.may_coach, self.people())) if len(self.people()) > 1 else []

    @property
    def reviews_rounds(self) -> bool:
        if not (self.local and self.is_alone and self.view):
            return False
        return self.view.game.rounds_are_deals and not self.view.game.is_one_deal()

    def why_no_review(self) -> Text | None:
        if self.over:
            return None
        if not (self.reviews_rounds and self.view):
            return NOT_YET
        return None if facts_of(self.view)["sheet"] else _("No round is finished yet.")

    # In words

    def hold_up(self) -> Text | None:
        """What keeps the game from going on, apart from a player's thinking."""
        if not self.online:
            return _("No connection. Trying again…") if self.table else _("Connecting…")
        if self.view is None:
            return _("Waiting for the game to start.")
        return _("The game is paused.") if self.paused else None

    def briefing(self) -> list[Text]:
        """What is unusual at a server's table."""
        if self.local or self.table is None:
            return []
        try:
            return briefing(make_game(self.table.game, self.table.rules))
        except RulesError:
            return []  # A mod is missing here, as the first view will say.

    def absences(self) -> Text | None:
        if missing := self.missing():
            return _("Away: {names}", names=[Name(seat) for seat in missing])
        if stood_in := [Name(at) for at, seat in enumerate(self.seats) if seat.stand_in]:
            return _("Played by a bot: {names}", names=stood_in)
        left = [
            _("{name} has left. {bot} plays on.", name=seat.replaces, bot=Name(at))
            for at, seat in enumerate(self.seats)
            if seat.replaces
        ]
        told = [*left, *(news.text for news in (self.table.news[-1:] if self.table else ()))]
        return Joined(told) if told else None

    def who_is_coached(self) -> Text | None:
        names = [Name(seat) for seat in self.coached_seats()]
        return _("With the coach: {names}", names=names) if names else None

    def standing(self) -> Text | None:
        """Of the series, or of the evening at a server's table."""
        if self.series:
            return Joined([self.series.standing(), self.series.verdict()], "\n")
        if self.local or self.table is None or not self.table.tally:
            return None
        wins = Joined([Joined([line.name, line.wins]) for line in self.table.tally], ", ")
        return _("Wins this evening: {wins}", wins=wins)
