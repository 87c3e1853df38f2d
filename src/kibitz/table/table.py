"""A table and its match, as memory caches them. It turns what was done to it into a Change."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from pydantic import TypeAdapter

from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of, rounds_finished, shuffles_of
from kibitz.core.record import from_record, to_record
from kibitz.core.registry import make_game
from kibitz.matches.names import HUMAN
from kibitz.matches.origin import played_on
from kibitz.matches.result import victors
from kibitz.matches.stamps import stamp_end, stamp_start
from kibitz.stats.intake import table_result
from kibitz.store.sql.changes import ChangedRows, MatchRow, MoveRow, TableRow
from kibitz.store.sql.results import ResultRow
from kibitz.store.sql.store import StoredTable
from kibitz.table import refusals, seating
from kibitz.table.refusals import Refusal
from kibitz.table.state import Person, TableState, TallyLine

TALLY_LINES = 100

_STATE = TypeAdapter(TableState)


class Milestone(NamedTuple):
    """Where a table stands. Views differ when the `position` does."""

    state: bytes
    position: tuple[object, ...]
    paused: bool
    playing: int
    """The number of the match in play, or 0."""


class Table:
    def __init__(self, table_id: str, state: TableState, version: int = 0) -> None:
        self.id = table_id
        self.state = state
        self.version = version
        self.moves_made: list[int] = []
        """By seat, in the latest match."""
        self._match: Match | None = None
        self._stored_state = msgspec.json.encode(state) if version else b""
        self._match_row: MatchRow | None = None
        self._move_row: MoveRow | None = None
        self._result_row: ResultRow | None = None
        self._stored_tokens = _tokens(state)

    @classmethod
    def restored(cls, table_id: str, stored: StoredTable) -> "Table":
        table = cls(table_id, _STATE.validate_json(stored.state), stored.version)
        if stored.record is not None and table.state.phase != "lobby":
            record = msgspec.json.decode(stored.record)
            for row in stored.moves:
                record["moves"].append([row.seat, row.move])
                record["shuffles"] += msgspec.json.decode(row.shuffles or "[]")
            table._replay(record)
        return table

    @classmethod
    def ended(cls, table_id: str, before: Milestone, record: str) -> "Table":
        """As it stood when the match that was in play `before` had come to this record's end."""
        table = cls(table_id, _STATE.validate_json(before.state))
        table._adopt(from_record(msgspec.json.decode(record)))
        table._finish()
        return table

    @property
    def match(self) -> Match:
        """The match in play, or just finished."""
        if self._match is None or self.state.phase == "lobby":
            raise _not_playing()
        return self._match

    @property
    def game(self) -> Game:
        state = self.state
        return make_game(state.game, state.rules) if state.phase == "lobby" else self.match.game

    @property
    def names(self) -> list[str]:
        """By seat. A match keeps the names that it began with."""
        if self.state.phase == "lobby":
            return [self.state.name_at(seat) or "" for seat in self.state.seats]
        names: list[str] = notes_of(self.match)["names"]
        return names

    @property
    def progress(self) -> Milestone:
        state = self.state
        moves = sum(self.moves_made) if state.phase == "playing" else None
        position = state.match, state.phase, moves, state.stop_after
        playing = state.match if state.phase == "playing" else 0
        return Milestone(self._stored_state, position, state.paused, playing)

    @property
    def can_stop(self) -> bool:
        return self.state.phase == "playing" and self.match.game.rounds_are_deals

    def n_of(self, person: Person | None) -> int:
        if person is None:
            return 0
        seat = self.state.seat_of(person)
        playing = seat is not None and self.state.phase == "playing"
        return person.earlier_moves + (self.moves_made[seat or 0] if playing else 0)

    def require_play(self) -> None:
        if self.state.phase != "playing":
            raise _not_playing()

    def require_break(self) -> None:
        if self.state.phase == "playing":
            raise Refusal("in_play", _("This is possible only between matches."))

    def start_if_full(self) -> None:
        """Only a table's first match starts by itself."""
        if self.state.match == 0 and not any(seat.empty for seat in self.state.seats):
            self.start()

    def start(self) -> None:
        self.require_break()
        match = self.game.start()
        seating.fill_seats(self.state)
        seating.move_up(self.state)
        self.state.repeats = False
        self._begin(match, assisted=[])

    def is_alone(self, person: Person | None) -> bool:
        """Whether this person has had only bots for rivals, all through the latest match."""
        if self.state.phase == "lobby" or self.state.seat_of(person) is None:
            return False
        kinds: list[str] = notes_of(self.match)["seats"]
        return kinds.count(HUMAN) == 1

    def note_help(self, person: Person | None) -> int:
        """Note that this person has the coach's help, or refuse it. Returns their seat."""
        state, seat = self.state, self.state.seat_of(person)
        if seat is None:
            raise refusals.not_seated()
        if not state.is_coached(state.seats[seat]):
            reason = _("With other people at the table, the host must allow you the coach.")
            raise Refusal("not_coached", reason)
        self.require_play()
        state.assisted = sorted({*state.assisted, seat})
        return seat

    def play_on(self, person: Person, number: int, moves: int) -> None:
        """Begin a match that repeats so many moves of the latest one, and takes its place.

        No match in play is left to share cards with it, and later shuffles are new.
        """
        state, seat = self.state, self.state.seat_of(person)
        if seat is None or not self.is_alone(person):
            raise Refusal("not_coached", _("You can play on only against bots alone."))
        played = moves_of(self.match)
        if number != state.match or moves >= len(played):
            raise Refusal("out_of_step", _("The latest match has no such position."))
        match = played_on(self.match, moves)
        n = self.n_of(person)
        state.repeats |= state.phase == "finished"
        self._begin(match, assisted=[seat])
        person.earlier_moves = n - self.moves_made[seat]

    def play(self, seat: int, move: str) -> None:
        match, state = self.match, self.state
        if state.paused:
            raise Refusal("paused", _("The match is paused."))
        self._move_row = self._make(seat, move)
        if match.over:
            self._finish()

    def follow(self, news: StoredTable, after_move: Callable[[], None]) -> bool:
        """Take in other servers' changes. If that is False, the table must be read afresh."""
        old, text = self.state, news.state.encode()
        new = old if text == self._stored_state else _STATE.validate_json(text)
        if (new.match, new.stop_after, _tokens(new)) != (old.match, old.stop_after, _tokens(old)):
            return False
        for row in news.moves:
            # Another release may shuffle differently.
            if self._make(row.seat, row.move) != row or self.match.over:
                return False
            after_move()
        if new.phase != old.phase:
            return False
        self.state, self.version = new, news.version
        self._stored_state = msgspec.json.encode(new)
        return True

    def play_for(self, seat: int, move: str) -> None:
        """A bot's move, which may be made in a person's place."""
        state = self.state
        if notes_of(self.match)["seats"][seat] == HUMAN:
            state.stood_in = sorted({*state.stood_in, seat})
        self.play(seat, move)

    def stop_after_round(self, stopping: bool) -> None:
        self.require_play()
        if not self.can_stop:
            raise Refusal("cannot_stop", _("This game cannot stop after a round."))
        self.state.stop_after = rounds_finished(self.match) + 1 if stopping else None
        record = to_record(self.match)
        record.pop("stop_after", None)
        self._replay(record)

    def take_change(self) -> ChangedRows | None:
        """What must be stored for all that was done since the last call."""
        change = ChangedRows(self.id, self.version, None, self._match_row, self._move_row)
        change.result, self._result_row = self._result_row, None
        state, text = self.state, msgspec.json.encode(self.state)
        if text != self._stored_state:
            change.table = TableRow(text.decode(), state.settings.public, state.phase == "finished")
            before, self._stored_tokens = self._stored_tokens, _tokens(state)
            pairs = [(before.get(who, new), new) for who, new in self._stored_tokens.items()]
            change.new_tokens = [(old, new) for old, new in pairs if old != new]
        if not (change.table or change.match or change.move):
            return None
        self._stored_state, self._match_row, self._move_row = text, None, None
        self.version += 1
        return change

    def _make(self, seat: int, move: str) -> MoveRow:
        match, number = self.match, sum(self.moves_made)
        game, shuffled_before = match.game, len(shuffles_of(match).made)
        match.play(seat, move)
        self.moves_made[seat] += 1
        orders = shuffles_of(match).made[shuffled_before:]
        shuffles = game.write_shuffles(orders)
        spelled = move if move in game.move_numbers else moves_of(match)[-1][1]
        return MoveRow(self.state.match, number, seat, spelled, _json(shuffles) if orders else None)

    def _begin(self, match: Match, assisted: list[int]) -> None:
        state = self.state
        notes_of(stamp_start(match)).update(
            names=[state.name_at(seat) for seat in state.seats],
            seats=[seat.kind for seat in state.seats],
            random_names=[person.name for person in state.seated() if person.nameless],
        )
        state.superseded = state.superseded + 1 if state.phase == "playing" else 0
        state.phase, state.match = "playing", state.match + 1
        state.assisted, state.paused, state.stop_after = assisted, False, None
        state.stood_in, state.opener = [], state.seats[0].person
        self._adopt(match)
        self._note_match(ended=None)

    def _replay(self, record: dict[str, Any]) -> None:
        if self.state.stop_after:
            record["stop_after"] = self.state.stop_after
        self._adopt(from_record(record))

    def _adopt(self, match: Match) -> None:
        self._match = match
        movers = [seat for seat, _move in moves_of(match)]
        self.moves_made = [movers.count(seat) for seat in range(match.game.players)]

    def _finish(self) -> None:
        state = self.state
        for seat, made in zip(state.seats, self.moves_made, strict=True):
            if person := state.person(seat.person):
                person.earlier_moves += made
        if not state.repeats:
            self._add_to_tally()
        state.phase, state.stop_after = "finished", None
        if state.assisted:
            notes_of(self.match)["assisted"] = state.assisted.copy()
        if state.stood_in:
            notes_of(self.match)["stand_ins"] = state.stood_in.copy()
        self._note_match(ended=stamp_end(self.match))
        if result := table_result(self.match, self.id, state.match, state.settings.public):
            self._result_row = result._replace(token_hashes=[p.token_hash for p in state.seated()])

    def _add_to_tally(self) -> None:
        state = self.state
        winners = victors(self.match.winners, len(state.seats))
        lines = {line.name: line for line in state.tally}
        for number, name in enumerate(self.names):
            line = lines.setdefault(name, TallyLine(name))
            line.matches += 1
            line.wins += number in winners
        state.tally = sorted(lines.values(), key=lambda line: -line.wins)[:TALLY_LINES]
        state.last_winners = [who for at in winners if (who := state.seats[at].person)]

    def _note_match(self, ended: float | None) -> None:
        state, record = self.state, _json(to_record(self.match))
        self._match_row = MatchRow(state.match, state.game, state.settings.public, ended, record)


def _tokens(state: TableState) -> dict[int, str]:
    return {person.id: person.token_hash for person in state.people}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _not_playing() -> Refusal:
    return Refusal("not_playing", _("No match is in play."))
