"""A match at this keyboard: its humans and bots, saved after every move."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from kibitz.base.errors import KibitzError, RecordError
from kibitz.base.files import in_file
from kibitz.base.spelling import key_of
from kibitz.base.text import Joined, Text, _
from kibitz.bots.ladder import Bot, bot, proper_name
from kibitz.bots.user import Guarded, check_fit, is_users, load_bot
from kibitz.core.chance import derive
from kibitz.core.game import Game
from kibitz.core.match import Match, moves_of, notes_of, shuffles_of
from kibitz.core.record import load
from kibitz.core.rewinding import taken_back
from kibitz.matches.names import HUMAN, name_seats, random_names, shown_names
from kibitz.matches.origin import played_on
from kibitz.matches.series import Series
from kibitz.matches.stamps import stamp_start
from kibitz.matches.story import Story
from kibitz.store.files import inbox, saved_games

USUAL_BOT = "smart"

Item = TypeVar("Item")


def usual_seats(players: int) -> list[str]:
    return [HUMAN] + [USUAL_BOT] * (players - 1)


def read_seat(typed: str) -> str:
    return HUMAN if key_of(typed) == HUMAN else proper_name(typed)


def read_typed_seat(typed: str) -> str:
    """Like `read_seat`, but a user's bot is loaded. Only the command line may come here."""
    if not is_users(typed):
        return read_seat(typed)
    load_bot(typed)
    return typed


def _keep_random_names(earlier: Match, match: Match) -> None:
    drawn = random_names(earlier)
    notes_of(match)["random_names"] = [name for name in notes_of(match)["names"] if name in drawn]


def _moved_up(by_seat: Sequence[Item]) -> list[Item]:
    return [*by_seat[1:], by_seat[0]]


class Sitting:
    is_rated = False
    """A rated match allows no help of any kind."""

    def __init__(self, match: Match, seats: Sequence[str], names: Sequence[str], path: Path):
        for typed in seats:
            check_fit(typed, match.game)
        self.match = match
        self.seats = list(seats)
        self.names = shown_names(names)
        self.path = path.absolute()
        self.humans = [seat for seat, kind in enumerate(seats) if kind == HUMAN]
        self.save_error: RecordError | None = None
        """Why the last move could not be saved. Play goes on, and the next move tries again."""
        self.uncounted: Text | None = None
        """Why the finished match could not be handed to the statistics."""
        self.stories = {seat: Story() for seat in [*self.humans, None]}
        self._users_bots: dict[int, Bot] = {}
        notes_of(match).update(names=list(names), seats=self.seats)
        self._follow()

    @classmethod
    def new(
        cls,
        game: Game,
        seats: Sequence[str],
        names: Sequence[str] = (),
        seed: int | None = None,
        best_of: int = 1,
    ) -> "Sitting":
        match = stamp_start(game.start(seed))
        if best_of > 1:
            Series(best_of, 0, [0] * game.players).note_in(match)
        names = name_seats(match, seats, names, derive(shuffles_of(match).seed, "names"))
        return cls(match, seats, names, saved_games.new_path(game.name))

    @classmethod
    def branched(cls, whole: Match, moves: int, seats: Sequence[str] = ()) -> "Sitting":
        """A new match that begins as another did. Its later shuffles are fresh."""
        match, notes = stamp_start(played_on(whole, moves)), notes_of(whole)
        seats = seats or [*map(read_seat, notes["seats"])]
        names = notes.get("names") or name_seats(match, seats, [], 0)
        sitting = cls(match, seats, names, saved_games.new_path(match.game.name))
        if notes.get("names"):
            _keep_random_names(whole, match)
        sitting.note_assisted(sitting.humans[0])
        return sitting

    def rematch(self) -> "Sitting":
        """The series' next match, or a new start. Everybody moves up a seat, for fairness."""
        series, seed = Series.of(self.match), derive(shuffles_of(self.match).seed, "rematch")
        seats, names = _moved_up(self.seats), _moved_up(self.names)
        following = Sitting.new(
            self.match.game, seats, names, seed, series.best_of if series else 1
        )
        if series and not series.decided:
            series._replace(wins=_moved_up(series.wins)).note_in(following.match)
            following.path = saved_games.next_path(self.path, series.played + 1) or following.path
        _keep_random_names(self.match, following.match)
        following.allow_coach([(seat - 1) % len(seats) for seat in self.coached_seats()])
        following.save()
        return following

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
            notes["names"] = name_seats(
                match, seats, names, derive(shuffles_of(match).seed, "names")
            )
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

    def bot_at(self, seat: int) -> Bot:
        if not is_users(self.seats[seat]):
            return bot(self.seats[seat], self.bot_seed(seat))
        # A user's bot may remember things, so it is made only once.
        if seat not in self._users_bots:
            self._users_bots[seat] = Guarded(self.seats[seat], self.bot_seed(seat))
        return self._users_bots[seat]

    def play(self, seat: int, move: str) -> None:
        self.match.play(seat, move)
        if self.match.over:
            self.uncounted = inbox.post(self.match)
        self._follow()
        self.save()

    @property
    def is_alone(self) -> bool:
        """Whether one human plays against bots, for fun."""
        return len(self.humans) == 1 and not self.is_rated

    def allow_coach(self, seats: Sequence[int]) -> None:
        if seats and len(self.humans) > 1:
            notes_of(self.match)["coached"] = sorted(set(seats))

    def coached_seats(self) -> list[int]:
        allowed = notes_of(self.match).get("coached")
        if self.is_rated or self.is_alone or not isinstance(allowed, list):
            return []
        return [seat for seat in self.humans if seat in allowed]

    def may_coach(self, seat: int | None) -> bool:
        return seat in (self.humans if self.is_alone else self.coached_seats())

    def note_assisted(self, seat: int) -> None:
        notes = notes_of(self.match)
        if seat not in (assisted := notes.get("assisted") or []):
            notes["assisted"] = sorted([*assisted, seat])
            self.save()

    def can_take_back(self) -> bool:
        """Taking back shows cards that were hidden, so it is never done against people."""
        moved = {seat for seat, _move in moves_of(self.match)}
        return self.is_alone and self.humans[0] in moved and not self.match.over

    def take_back(self) -> None:
        """Return to just before the human's last move."""
        seats = [seat for seat, _move in moves_of(self.match)]
        self.go_back_to(len(seats) - 1 - seats[::-1].index(self.humans[0]))

    def go_back_to(self, moves: int) -> None:
        self.match = taken_back(self.match, moves)
        if isinstance(copied := notes_of(self.match).get("copied_moves"), int):
            notes_of(self.match)["copied_moves"] = min(copied, moves)
        self.note_assisted(self.humans[0])
        self.stories = {seat: Story() for seat in self.stories}
        self._follow()
        self.save()

    def save(self) -> None:
        try:
            self.path = saved_games.keep(self.match, self.path)
        except RecordError as error:
            self.save_error = error
        else:
            self.save_error = None

    def _follow(self) -> None:
        for seat, story in self.stories.items():
            story.follow(self.match.view(seat))
