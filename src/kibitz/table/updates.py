"""What a device is told. Each update lists what goes in, and cards come from a view alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from kibitz.base.text import Voice
from kibitz.core.log import Event
from kibitz.core.view import View
from kibitz.matches.names import HUMAN
from kibitz.matches.series import Series
from kibitz.table import news, seating
from kibitz.table.presence import Presence
from kibitz.table.refusals import Refusal
from kibitz.table.state import ChatLine, Person, Phase, Settings, TallyLine
from kibitz.table.table import Table


class SeatInfo(Struct):
    kind: str
    person: int | None
    name: str | None
    present: bool
    stand_in: bool
    coached: bool
    place: int | None = None
    replaces: str | None = None
    """The name of the person who left this seat to a bot in the latest match."""
    shares: int | None = None
    given: bool = False


class WaitingInfo(Struct, omit_defaults=True):
    person: int
    name: str
    present: bool
    shares: int | None = None
    claims: int | None = None
    """The seat of the absent player whom this one says they are."""


class NewsInfo(Struct):
    id: int
    text: str


class You(Struct):
    seat: int | None
    person: int | None
    name: str | None
    host: bool
    sets_rules: bool
    alone: bool
    may: list[str] = []
    """The types of the commands that this device would not be refused now."""
    may_stand_in: list[int] = []
    may_give: list[int] = []
    seats: list[int] = []
    """All that are played on this device."""


class TableInfo(Struct, tag="table", omit_defaults=True):
    """As JSON, this is the protocol's table message."""

    id: str
    url: str
    game: str
    title: str
    rules: dict[str, Any]
    settings: Settings
    phase: Phase
    match: int
    last_finished: int
    paused: bool
    can_stop: bool
    stopping: bool
    seconds_left: float | None
    seats: list[SeatInfo]
    waiting: list[WaitingInfo]
    tally: list[TallyLine]
    spectators: int
    you: You
    series: Series | None = None
    host: int | None = None
    news: list[NewsInfo] = []


@dataclass(eq=False)
class ViewInfo:
    view: View
    n: int
    match: int
    names: Sequence[str] = ()
    can_take_back: bool = False
    pass_to: int | None = None
    """On a shared device, the seat that is to have it next. Until then no hand shows."""
    missed: Sequence[Event] = ()
    """What happened, as this seat may know it, since it last had the device."""
    closing: View | None = None
    """The table as the latest round left it. Its `over` and `winners` are not the match's."""


Update = TableInfo | ViewInfo | ChatLine | Refusal


class Snapshot:
    """A table at one moment. What several devices are told alike is put together once."""

    def __init__(
        self, table: Table, presence: Presence, seconds_left: Callable[[int | None], float | None]
    ) -> None:
        self.table = table
        self._presence = presence
        self._seconds_left = seconds_left
        self._views: dict[tuple[int | None, bool], ViewInfo] = {}

    def view_for(self, person: Person | None, with_closing: bool = False) -> ViewInfo:
        table, key = self.table, (person.id if person else None, with_closing)
        if key not in self._views:
            seat = table.state.seat_of(person)
            view, n = table.view(seat), table.n_of(person)
            may_undo = table.can_take_back(person)
            closing = table.closing_view(seat) if with_closing else None
            self._views[key] = ViewInfo(
                view, n, table.state.match, table.names, may_undo, closing=closing
            )
        return self._views[key]

    def table_for(self, person: Person | None, host: bool, language: str, url: str) -> TableInfo:
        table, seat = self.table, self.table.state.seat_of(person)
        who, name = (person.id, person.name) if person else (None, None)
        allows = table.permissions(person, host, self._presence)
        you = You(seat, who, name, host, table.state.sets_rules(person), table.is_alone(person))
        you.may, you.may_stand_in = allows.allowed(), allows.stand_in_seats()
        state, voice = table.state, Voice(language)
        here = map(state.seat_of, state.on_device([person.token_hash] if person else []))
        you.may_give, you.seats = allows.seats_to_give(), sorted(n for n in here if n is not None)
        latest = [one for one in state.news if one.match == state.match]
        return structs.replace(
            self._common,
            url=url + state.invitation,
            title=voice(self._title),
            news=[NewsInfo(one.id, voice(news.in_words(one))) for one in latest],
            seconds_left=self._seconds_left(seat),
            you=you,
        )

    @cached_property
    def _title(self) -> object:
        return self.table.game.full_title()

    @cached_property
    def _common(self) -> TableInfo:
        table, state = self.table, self.table.state
        connected = self._presence.token_hashes
        present = {person.id for person in state.people if person.token_hash in connected}
        stood_in = {person.id for person in state.people if person.stand_in}
        seats = [
            SeatInfo(
                kind=seat.kind,
                person=seat.person,
                name=name or None,
                present=seat.kind != HUMAN or seat.person in present,
                stand_in=seat.person in stood_in,
                coached=table.is_coached(number),
                place=state.place_of(number),
                replaces=None if state.phase == "lobby" else state.departed.get(number),
                shares=self._keeper(state.person(seat.person)),
                given=state.phase != "lobby" and number in state.given,
            )
            for number, (seat, name) in enumerate(zip(state.seats, table.names, strict=True))
        ]
        waiting = [
            WaitingInfo(one.id, one.name, one.id in present, self._keeper(one), self._claim(one))
            for one in state.waiting()
        ]
        host = state.holder(state.host_hash)
        return TableInfo(
            id=table.id + state.invitation,
            url="",
            game=state.game,
            title="",
            rules=state.rules,
            settings=state.settings,
            phase=state.phase,
            match=state.match,
            last_finished=state.last_finished,
            paused=state.paused,
            can_stop=table.can_stop,
            stopping=state.stop_after is not None,
            seconds_left=None,
            seats=seats,
            waiting=waiting,
            tally=state.tally,
            spectators=self._presence.spectators,
            you=You(None, None, None, False, False, False),
            series=table.series,
            host=host.id if host else None,
        )

    def _keeper(self, person: Person | None) -> int | None:
        return self.table.state.keeper_of(person).id if person and person.shares else None

    def _claim(self, person: Person) -> int | None:
        allows = self.table.permissions(None, True, self._presence)
        seat = seating.claim_of(self.table.state, person)
        return seat if seat in allows.seats_to_give() else None
