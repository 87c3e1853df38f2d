"""Plays a sitting in lines."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, _, printable
from kibitz.core.match import rounds_finished
from kibitz.matches.helping import TUTOR_IS, who_is_coached
from kibitz.matches.series import Series
from kibitz.seats.sitting import Sitting
from kibitz.store.files import saved_games
from kibitz.terminal import review_scope
from kibitz.terminal.plain.coach import LineCoach
from kibitz.terminal.plain.console import Console, is_terminal
from kibitz.terminal.plain.pasting import to_paste
from kibitz.terminal.plain.prompt import Prompt, Stopped, asks_for_review
from kibitz.terminal.plain.table import show_result, tell

BOT_PAUSE_SECONDS = 0.4
EVENTS_ON_RESUMING = 6


def play_in_lines(console: Console, sitting: Sitting, tutor: bool = False) -> None:
    """Play the match, and the rest of its series."""
    coach = LineCoach(tutor)
    while (game := LineGame(console, sitting, coach)).run():
        series = Series.of(sitting.match)
        following = sitting.rematch() if series and not series.decided else None
        try:
            following = game.offer_review() or following
        except (Stopped, EOFError):
            return
        if following is None:
            return
        console.say()
        sitting = following


class _WentBack(Exception):  # noqa: N818
    """The match stands elsewhere now, so the question that was asked is void."""


class LineGame:
    def __init__(self, console: Console, sitting: Sitting, coach: LineCoach) -> None:
        self.coach = coach
        self.console = Console(console.voice.with_names(sitting.names))
        self.sitting = sitting
        self.game = sitting.match.game
        self.shared = len(sitting.humans) > 1
        self.uncovered = sitting.humans[0] if len(sitting.humans) == 1 else None
        """The seat whose secrets the screen may show."""
        self.warned = False

    def run(self) -> bool:
        """Play, and say whether the match came to its end. Ctrl-C is passed on."""
        try:
            self.greet()
            while not self.sitting.match.over:
                with suppress(_WentBack):
                    self.step()
        except (Stopped, EOFError):
            self.part()
        except KeyboardInterrupt:
            self.console.say()
            self.part()
            raise
        else:
            self.uncover(None if self.shared else self.uncovered)
            show_result(self.console, self.sitting.match.view(None))
            self.show_standing()
            self.say_where_saved()
            self.say_if_uncounted()
        return self.sitting.match.over

    def say_if_uncounted(self) -> None:
        if self.sitting.uncounted:
            self.console.say(self.sitting.uncounted)
            if not self.sitting.save_error:
                command = to_paste("stats", "import", str(self.sitting.path))
                self.console.say(_("To count it: {command}", command=command))

    def show_standing(self) -> None:
        if series := Series.of(self.sitting.match):
            self.console.say(Joined([series.standing(), series.verdict()], "\n"))

    def greet(self) -> None:
        sitting, say = self.sitting, self.console.say
        say(self.game.full_title())
        seats = [
            Name(seat) if seat in sitting.humans else Joined([Name(seat), f"({kind})"])
            for seat, kind in enumerate(sitting.seats)
        ]
        say(_("At the table: {names}.", names=seats))
        self.show_standing()
        if coached := who_is_coached(sitting):
            say(coached)
        if sitting.humans:
            self.prompt().introduce()
            if self.coach.tutor:
                say(TUTOR_IS[True])
        say()
        for story in sitting.stories.values():
            del story.events[:-EVENTS_ON_RESUMING]
        self.tell_news()

    def step(self) -> None:
        sitting, rounds = self.sitting, rounds_finished(self.sitting.match)
        if (seat := sitting.bot_to_move()) is not None:
            move = sitting.bot_at(seat).choose(sitting.match.view(seat))
            if sitting.humans and is_terminal():
                time.sleep(BOT_PAUSE_SECONDS)
                self.console.drop_typed_ahead()
            sitting.play(seat, move)
        elif (seat := sitting.human_to_move(self.uncovered)) is not None:
            self.uncover(seat)
            self.prompt().take_turn(partial(self.play, seat))
        self.tell_news()
        is_between_rounds = rounds_finished(sitting.match) > rounds and not sitting.match.over
        if is_between_rounds and review_scope.reviews_rounds(sitting):
            self.console.say(_("To go over that round, type review."))
        if sitting.save_error and not self.warned:
            self.console.say(sitting.save_error.reason)
        self.warned = sitting.save_error is not None

    def play(self, seat: int, move: str) -> None:
        self.coach.check(self.sitting, self.sitting.match.view(seat), move)
        self.sitting.play(seat, move)

    def review(self) -> Sitting | None:
        from kibitz.terminal.plain.review import review_in_lines

        return review_in_lines(self.console, review_scope.of_sitting(self.sitting))

    def review_round(self) -> None:
        if reason := review_scope.why_no_review(self.sitting):
            raise KibitzError(reason)
        if self.review():
            raise _WentBack

    def offer_review(self) -> Sitting | None:
        """Gives a match to play on with. A pipe is not asked: its lines are meant as moves."""
        if self.sitting.humans and is_terminal() and asks_for_review(self.console):
            return self.review()
        return None

    def tell_news(self) -> None:
        tell(self.console, self.game, self.sitting.stories[self.uncovered].news())

    def uncover(self, seat: int | None) -> None:
        """Pass the screen to a seat, or with None to everybody."""
        if seat == self.uncovered:
            return
        if self.uncovered is not None:
            if is_terminal():
                self.prompt().ask(_("Press Enter to cover your cards"))
            self.console.cover()
            self.uncovered = None
            self.tell_news()
        if seat is not None:
            self.console.say()
            self.prompt().ask(_("Pass the keyboard to {name}, then press Enter", name=Name(seat)))
            self.console.cover()
            self.uncovered = seat
            self.tell_news()

    def prompt(self) -> Prompt:
        view = self.sitting.match.view(self.uncovered)
        words = self.coach.words(self.console, self.sitting, view)
        if review_scope.reviews_rounds(self.sitting):
            words["review"] = self.review_round
        return Prompt(self.console, view, self.save, words)

    def save(self, file: str) -> None:
        if not file:
            self.sitting.save()
            self.say_where_saved()
            return
        path = Path(os.path.expanduser(file))
        try:
            saved_games.clear_way(path, self.sitting.match, self.sitting.path, self.console.say)
            self.sitting.match.save(path)
        except KibitzError as error:
            self.console.say(error.reason)
        else:
            self.console.say(_("Saved in {file}", file=printable(file)))

    def say_where_saved(self) -> None:
        error, file = self.sitting.save_error, printable(str(self.sitting.path))
        self.console.say(error.reason if error else _("Saved in {file}", file=file))

    def part(self) -> None:
        # Every move is saved already, and Ctrl-C may have caught the next one half made.
        if self.sitting.save_error:
            self.sitting.save()
        if self.shared and self.uncovered is not None and is_terminal():
            self.console.cover()
        self.say_where_saved()
        if not self.sitting.save_error:
            self.console.advise(_("Go on with: {command}", command=to_paste("play", "--resume")))
