"""How a table stands, and who may move, have help or go back. `Table` changes it."""

from typing import NamedTuple

import msgspec

from kibitz.base.text import _
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of, rounds_finished, shuffles_of
from kibitz.core.registry import make_game
from kibitz.core.rewinding import stopped_after
from kibitz.core.view import View
from kibitz.matches.names import HUMAN, shown_names
from kibitz.matches.series import Series
from kibitz.table import record_notes, refusals
from kibitz.table.options import TableOptions
from kibitz.table.permissions import Permissions
from kibitz.table.presence import Presence, Turn
from kibitz.table.refusals import Refusal
from kibitz.table.state import READING_SECONDS, STAND_IN, Person, TableState


class Progress(NamedTuple):
    """Where a table stands. Views differ when the `position` does."""

    state: bytes
    position: tuple[object, ...]
    paused: bool
    playing: int
    """The number of the match in play, or 0."""


class RoundEnd(NamedTuple):
    rounds: int
    match: Match
    """Stopped there."""
    moves_made: list[int]


class TableStatus:
    def __init__(
        self,
        table_id: str,
        state: TableState,
        match: Match | None,
        options: TableOptions,
        version: int,
    ) -> None:
        self.id = table_id
        self.state = state
        self.options = options
        self.version = version
        self.is_rated = False
        """A rated match allows no help of any kind."""
        self.moves_made: list[int] = []
        """By seat, in the latest match."""
        self._match = match
        self._round_end: RoundEnd | None = None
        self._stored_state = msgspec.json.encode(state) if version else b""
        if match is not None:
            self._adopt(match)

    @property
    def match(self) -> Match:
        """The match in play, or just finished."""
        if self._match is None or self.state.phase == "lobby":
            raise refusals.not_playing()
        return self._match

    @property
    def game(self) -> Game:
        state = self.state
        return make_game(state.game, state.rules) if state.phase == "lobby" else self.match.game

    @property
    def names(self) -> list[str]:
        """By seat. A match keeps its names, unless somebody leaves or is renamed."""
        if self.state.phase == "lobby":
            return [self.state.name_at(seat) or "" for seat in self.state.seats]
        return self._names

    @property
    def series(self) -> Series | None:
        return None if self._match is None else Series.of(self._match)

    @property
    def progress(self) -> Progress:
        state = self.state
        moves = sum(self.moves_made) if state.phase == "playing" else None
        names = () if state.phase == "lobby" else tuple(self._names)
        position = state.match, state.phase, moves, state.stop_after, len(state.departed), names
        playing = state.match if state.phase == "playing" else 0
        return Progress(self._stored_state, position, state.paused, playing)

    @property
    def can_stop(self) -> bool:
        return self.state.phase == "playing" and self.match.game.rounds_are_deals

    def view(self, seat: int | None) -> View:
        return self.match.view(seat)

    def closing_view(self, seat: int | None) -> View | None:
        """The table as the latest round left it, if another round has been dealt since."""
        end = self._latest_round_end()
        return end.match.view(seat) if end else None

    def n_of(self, person: Person | None) -> int:
        """How many moves were made for this person. A move must name it, so it is played once."""
        if person is None:
            return 0
        seat = self.state.seat_of(person)
        playing = seat is not None and self.state.phase == "playing"
        return person.earlier_moves + (self.moves_made[seat or 0] if playing else 0)

    def is_alone(self, person: Person | None) -> bool:
        """Whether this person has played for fun against bots, all through the latest match."""
        if self.is_rated or self.state.phase == "lobby" or self.state.seat_of(person) is None:
            return False
        kinds: list[str] = notes_of(self.match)["seats"]
        return kinds.count(HUMAN) == 1 and not self.state.departed

    def is_coached(self, seat: int) -> bool:
        seats = self.state.seats
        person = None if self.is_rated else self.state.person(seats[seat].person)
        alone = sum(other.kind == HUMAN for other in seats) == 1
        return person is not None and (alone or person.coached)

    def seat_with_help(self, person: Person | None) -> int:
        """This person's seat, if they may have the coach's help now. Raises Refusal."""
        seat = self._seat_of(person)
        if not self.is_coached(seat):
            reason = _("With other people at the table, the host must allow you the coach.")
            raise Refusal("not_coached", reason)
        if self.state.phase != "playing":
            raise refusals.not_playing()
        return seat

    def can_take_back(self, person: Person | None) -> bool:
        """Taking back shows cards that were hidden, so it is never done against people."""
        if not (self.options.takes_back and self.state.phase == "playing"):
            return False
        return self.is_alone(person) and self.moves_made[self.state.seat_of(person) or 0] > 0

    def permissions(self, person: Person | None, is_host: bool, presence: Presence) -> Permissions:
        return Permissions(self.state, presence, self.can_stop, person, is_host)

    def due(self, presence: Presence) -> list[Turn]:
        """The clock runs only while somebody is there: a match must not play itself out."""
        state = self.state
        if state.phase != "playing" or state.paused:
            return []
        turns, movers = [], self.match.to_move
        for number in movers:
            seat = state.seats[number]
            if seat.kind != HUMAN:
                turns.append(self._turn(number, seat.kind))
            elif (person := state.person(seat.person)) and person.stand_in:
                turns.append(self._turn(number, STAND_IN))
            elif state.settings.clock and presence.token_hashes:
                turns.append(self._turn(number, STAND_IN, self._clock_for(number)))
        if self.options.one_at_a_time:
            return turns[:1] if len(turns) == len(movers) else []
        return turns

    def _latest_round_end(self) -> RoundEnd | None:
        """It takes a replay, so it is made only on demand, and once a round."""
        match, rounds = self.match, rounds_finished(self.match)
        if match.over or not rounds or not match.game.rounds_are_deals:
            return None
        if self._round_end is None or self._round_end.rounds != rounds:
            stopped = stopped_after(match, rounds)
            self._round_end = RoundEnd(rounds, stopped, _moves_by_seat(stopped))
        return self._round_end

    def _clock_for(self, seat: int) -> float:
        clock, end = self.state.settings.clock, self._latest_round_end()
        is_first = self.moves_made[seat] == (end.moves_made[seat] if end else 0)
        return clock + min(clock, READING_SECONDS) if is_first else clock

    def _turn(self, seat: int, bot: str, clock: float = 0) -> Turn:
        made, seed = self.moves_made[seat], None
        if self.options.seeded:  # One for each move, so that a resumed game goes as it would have.
            seed = derive(shuffles_of(self.match).seed, "bot", seat, made)
        return Turn(self.state.match, seat, made, bot, clock, seed)

    def _seat_of(self, person: Person | None) -> int:
        if (seat := self.state.seat_of(person)) is None:
            raise refusals.not_seated()
        return seat

    def _adopt(self, match: Match) -> None:
        self._match, self._round_end = match, None
        self.moves_made = _moves_by_seat(match)
        self._name_seats()

    def _name_seats(self) -> None:
        assert self._match is not None
        if self.state.phase != "lobby":
            record_notes.note_changed_seats(self._match, self.state)
        self._names = shown_names(notes_of(self._match)["names"])


def _moves_by_seat(match: Match) -> list[int]:
    movers = [seat for seat, _move in moves_of(match)]
    return [movers.count(seat) for seat in range(match.game.players)]
