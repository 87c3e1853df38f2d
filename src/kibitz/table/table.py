"""Carries out the commands that change a table: its people, its seats and their match."""

from copy import deepcopy

import msgspec

from kibitz.base.text import _
from kibitz.core.chance import derive
from kibitz.core.match import Match, moves_of, notes_of, rounds_finished, shuffles_of
from kibitz.core.record import from_record, to_record
from kibitz.core.registry import game_class
from kibitz.core.rewinding import taken_back
from kibitz.matches.names import HUMAN
from kibitz.matches.origin import played_on
from kibitz.matches.result import victors
from kibitz.matches.stamps import stamp_end, stamp_start
from kibitz.table import commands, evening, record_notes, refusals, seating
from kibitz.table.change import Change, Played
from kibitz.table.commands import Actor, Command
from kibitz.table.company import Company
from kibitz.table.options import TableOptions
from kibitz.table.presence import NOBODY, Presence
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, TableState
from kibitz.table.status import TableStatus


class Table(TableStatus):
    def __init__(
        self,
        table_id: str,
        state: TableState,
        match: Match | None,
        options: TableOptions,
        version: int = 0,
    ) -> None:
        super().__init__(table_id, state, match, options, version)
        self._change = Change(version)

    def apply(
        self, by: Actor, command: Command, now: float, presence: Presence = NOBODY
    ) -> Change | None:
        """What must be stored for it, if anything. If it raises KibitzError, nothing changed."""
        self._change = change = Change(self.version)
        self._carry_out(by, command, now, presence)
        text = msgspec.json.encode(self.state)
        if text != self._stored_state:
            change.state = self._stored_state = text
            self._write_notes()
        if not (change.state or change.move):
            return None
        self.version += 1
        return change

    def repeat(self, seat: int, move: str) -> Played:
        """A move that is stored already. The state that goes with it comes by `take_state`."""
        return self._make(seat, move)

    def take_state(self, state: TableState, version: int) -> None:
        self.state, self.version = state, version
        self._stored_state = msgspec.json.encode(state)

    def finish(self, now: float) -> None:
        """Count a match that is over."""
        state = self.state
        for seat, made in zip(state.seats, self.moves_made, strict=True):
            if person := state.person(seat.person):
                person.earlier_moves += made
        if not state.repeats:
            evening.add_to_tally(state, self.names, victors(self.match.winners, len(state.seats)))
        self._write_notes()
        state.phase, state.stop_after = "finished", None
        self._change.ended = stamp_end(self.match, now)

    def rematch(self, now: float) -> Match:
        """The match that `Start` would begin."""
        following = Table(self.id, deepcopy(self.state), self.match, self.options)
        following._start(now)
        return following.match

    def _carry_out(self, by: Actor, command: Command, now: float, presence: Presence) -> None:
        state, limits = self.state, self.options.limits
        sender, is_host = state.holder(by.token_hash), by.shows(state.host_hash)
        if by.keys and sender not in state.on_device(by.keys):
            sender = None  # The seat has just gone to another device.
        if refusal := self.permissions(sender, is_host, presence).refusal(command):
            raise refusal
        match command:
            case commands.Move():
                self._move(_known(sender), command, now)
            case commands.BotMove():
                self._move_for_bot(command, now, presence)
            case commands.Chat():
                evening.add_to_chat(state, _known(sender), command, limits.chat_letters)
            case commands.Assisted():
                state.assisted = sorted({*state.assisted, self.seat_with_help(sender)})
            case commands.PlayOn():
                self._play_on(_known(sender), command, now)
            case commands.TakeBack():
                self._take_back(_known(sender), command.move)
            case commands.Open():
                self._start_if_full(now)
            case commands.JoinCopy():
                seating.admit(state, commands.Join(command.name, False, command.token_hash), limits)
                state.repeats = True
                self._begin(command.match, [state.seat_of(state.people[0]) or 0], now)
            case commands.StandIn():
                self._person_at(command.seat).stand_in = True
            case commands.Configure():
                self._configure(command, now)
            case _ if isinstance(command, commands.CompanyCommand):
                Company(state, by, presence, limits, self._change).carry_out(command, now)
                if state.phase != "lobby":
                    self._name_seats()
                elif isinstance(command, commands.Join | commands.AddGuest):
                    self._start_if_full(now)
            case _:
                self._carry_out_for_host(command, now)

    def _carry_out_for_host(self, command: commands.PowerOverPlay, now: float) -> None:
        match command:
            case commands.Start():
                self._start(now)
            case commands.Hold():
                self.state.held = command.holding and self.state.match == 0
                self._start_if_full(now)
            case commands.ChangeSettings():
                evening.change_settings(self.state, command)
            case commands.Pause():
                self.state.paused = command.paused
            case commands.Stop():
                self._stop_after_round(command.stopping)
            case commands.Coach():
                self._person_at(command.seat).coached = command.allowed

    # Moves

    def _move(self, person: Person, command: commands.Move, now: float) -> None:
        seat, expected = self._seat_of(person), self.n_of(person)
        if self.state.phase == "lobby":
            raise refusals.not_playing()
        if command.n > expected:
            raise Refusal("out_of_step", _("This move is ahead of the table. Connect again."))
        if command.n == expected:
            self._play(seat, command.move, now)
        person.stand_in = False

    def _move_for_bot(self, command: commands.BotMove, now: float, presence: Presence) -> None:
        """It may be made in a person's place. One that is no longer due is passed over."""
        state, seat = self.state, command.turn.seat
        if command.turn not in self.due(presence):
            return
        self._change.move = self._make(seat, command.move)
        if notes_of(self.match)["seats"][seat] == HUMAN:
            state.stood_in = sorted({*state.stood_in, seat})
        if self.match.over:
            self.finish(now)

    def _play(self, seat: int, move: str, now: float) -> None:
        if self.state.paused:
            raise Refusal("paused", _("The match is paused."))
        self._change.move = self._make(seat, move)
        if self.match.over:
            self.finish(now)

    def _make(self, seat: int, move: str) -> Played:
        match, number = self.match, sum(self.moves_made)
        game, shuffled_before = match.game, len(shuffles_of(match).made)
        match.play(seat, move)
        self.moves_made[seat] += 1
        shuffles = game.write_shuffles(shuffles_of(match).made[shuffled_before:])
        spelled = move if move in game.move_numbers else moves_of(match)[-1][1]
        return Played(number, seat, spelled, shuffles)

    # Help

    def _play_on(self, person: Person, command: commands.PlayOn, now: float) -> None:
        """Begin a match that repeats so many moves of the latest one, and takes its place.

        No match in play is left to share cards with it, and later shuffles are new.
        """
        state, seat = self.state, self.state.seat_of(person)
        if seat is None or not self.is_alone(person):
            raise _not_alone()
        if command.match != state.match or command.move >= sum(self.moves_made):
            raise refusals.no_position()
        match, n = played_on(self.match, command.move), self.n_of(person)
        state.repeats |= state.phase == "finished"
        self._begin(match, [seat], now)
        person.earlier_moves = n - self.moves_made[seat]

    def _take_back(self, person: Person, kept: int | None) -> None:
        """The match gets a new number, so that no turn or story of the old one is taken for its."""
        if not self.is_alone(person):
            raise _not_alone()
        if not self.can_take_back(person):
            raise refusals.no_position()
        state, seat, n = self.state, self._seat_of(person), self.n_of(person)
        if kept is None:
            kept = max(
                at for at, (mover, _move) in enumerate(moves_of(self.match)) if mover == seat
            )
        if not 0 <= kept < sum(self.moves_made):
            raise refusals.no_position()
        self._adopt(taken_back(self.match, kept))
        if isinstance(copied := notes_of(self.match).get("copied_moves"), int):
            notes_of(self.match)["copied_moves"] = min(copied, kept)
        state.match, state.superseded = state.match + 1, state.superseded + 1
        state.assisted = sorted({*state.assisted, seat})
        person.earlier_moves = n - self.moves_made[seat]
        self._change.rewound = True

    # From match to match

    def _configure(self, wanted: commands.Configure, now: float) -> None:
        state, seats = self.state, wanted.seats
        if seats is None:
            seats = [seat.person or (HUMAN if seat.filler else seat.kind) for seat in state.seats]
        name = game_class(wanted.game or state.game).name
        if wanted.rules is None and name == state.game:
            game = self.game.resized(len(seats))
        else:
            game = seating.game_for(name, wanted.rules or {}, len(seats))
        seating.arrange(state, game, seats, self.options.limits)
        state.phase = "lobby"
        self._start_if_full(now)

    def _start_if_full(self, now: float) -> None:
        """Only a table's first match starts by itself."""
        state = self.state
        if state.match == 0 and not state.held and not any(seat.empty for seat in state.seats):
            self._start(now)

    def _start(self, now: float) -> None:
        self.state.held = False
        seed, series = None, self.series
        if self.options.seeded and self._match is not None:
            seed = derive(shuffles_of(self._match).seed, "rematch")
        match = self.game.start(seed)
        if series:
            series.following().note_in(match)
        seating.fill_seats(self.state)
        seating.move_up(self.state)
        self.state.repeats = self.is_rated = False
        self._begin(match, [], now)

    def _stop_after_round(self, stopping: bool) -> None:
        self.state.stop_after = rounds_finished(self.match) + 1 if stopping else None
        self._adopt(from_record(to_record(self.match) | {"stop_after": self.state.stop_after}))
        if not stopping:
            del notes_of(self.match)["stop_after"]

    def _begin(self, match: Match, assisted: list[int], now: float) -> None:
        state = self.state
        record_notes.note_seats(stamp_start(match, now), state)
        state.superseded = state.superseded + 1 if state.phase == "playing" else 0
        state.phase, state.match = "playing", state.match + 1
        state.assisted, state.paused, state.stop_after = assisted, False, None
        state.stood_in, state.departed, state.opener = [], {}, state.seats[0].person
        state.given, state.renamed = [], []
        self._adopt(match)
        self._write_notes()
        self._change.started = True

    def _write_notes(self) -> None:
        if self.state.phase == "playing":
            record_notes.note_help(self.match, self.state)

    def _person_at(self, seat: int) -> Person:
        if (person := self.state.person_at(seat)) is None:
            raise refusals.no_person()
        return person


def _known(sender: Person | None) -> Person:
    if sender is None:
        raise refusals.not_seated()
    return sender


def _not_alone() -> Refusal:
    return Refusal("not_coached", _("You can play on only against bots alone."))
