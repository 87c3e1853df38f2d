"""A match at this keyboard: its humans and bots, saved after every move."""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from kibitz.bots.ladder import bot, proper_name
from kibitz.core.chance import derive
from kibitz.core.errors import KibitzError, RecordError
from kibitz.core.files import in_file
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of, shuffles_of
from kibitz.core.record import load
from kibitz.core.spelling import key_of
from kibitz.core.text import Joined, _
from kibitz.local import shelf
from kibitz.local.names import HUMAN, seat_names, shown_names
from kibitz.local.story import Story

USUAL_BOT = "smart"


def usual_seats(players: int) -> list[str]:
    return [HUMAN] + [USUAL_BOT] * (players - 1)


def read_seat(typed: str) -> str:
    return HUMAN if key_of(typed) == HUMAN else proper_name(typed)


class Sitting:
    def __init__(self, match: Match, seats: Sequence[str], names: Sequence[str], path: Path):
        self.match = match
        self.seats = list(seats)
        self.names = shown_names(names)
        self.path = path.absolute()
        self.humans = [seat for seat, kind in enumerate(seats) if kind == HUMAN]
        self.save_error: RecordError | None = None
        """Why the last move could not be saved. Play goes on, and the next move tries again."""
        self.stories = {seat: Story() for seat in [*self.humans, None]}
        notes_of(match).update(names=list(names), seats=self.seats)
        self._follow()

    @classmethod
    def new(
        cls,
        game: Game,
        seats: Sequence[str],
        names: Sequence[str] = (),
        seed: int | None = None,
        path: Path | None = None,
    ) -> "Sitting":
        match = game.start(seed)
        started = datetime.now(UTC).isoformat(timespec="seconds")
        notes_of(match).update(id=uuid.uuid4().hex, started=started)
        names = seat_names(seats, names, derive(shuffles_of(match).seed, "names"))
        return cls(match, seats, names, path or shelf.new_path(game.name))

    @classmethod
    def resume(cls, path: Path, seats: Sequence[str] = (), names: Sequence[str] = ()) -> "Sitting":
        """Go on with a record. Its seats and names hold, unless others are given."""
        match = load(path)
        notes, players = notes_of(match), match.game.players
        if seats and len(seats) != players:
            raise RecordError(in_file(path, _("This game has {count} seats.", count=players)))
        try:
            seats = seats or [*map(read_seat, notes.get("seats") or usual_seats(players))]
        except KibitzError as error:
            advice = _("Say who plays with --players.")
            raise RecordError(in_file(path, Joined([error.reason, advice]))) from None
        if names or not notes.get("names"):
            notes["names"] = seat_names(seats, names, derive(shuffles_of(match).seed, "names"))
        return cls(match, seats, notes["names"], path)

    def bot_to_move(self) -> int | None:
        return next((seat for seat in self.match.to_move if seat not in self.humans), None)

    def human_to_move(self, rather: int | None = None) -> int | None:
        """A human who must move: the one at the keyboard, `rather`, if so."""
        waiting = [seat for seat in self.match.to_move if seat in self.humans]
        return rather if rather in waiting else next(iter(waiting), None)

    def bot_seed(self, seat: int) -> int:
        """A seed for each of a seat's moves, so that a resumed game goes as it would have."""
        made = sum(mover == seat for mover, _move in moves_of(self.match))
        return derive(shuffles_of(self.match).seed, "bot", seat, made)

    def bot_move(self, seat: int) -> str:
        return bot(self.seats[seat], self.bot_seed(seat)).choose(self.match.view(seat))

    def play(self, seat: int, move: str) -> None:
        self.match.play(seat, move)
        self._follow()
        self.save()

    def save(self) -> None:
        try:
            self.path = shelf.keep(self.match, self.path)
        except RecordError as error:
            self.save_error = error
        else:
            self.save_error = None

    def _follow(self) -> None:
        for seat, story in self.stories.items():
            story.follow(self.match.view(seat))
