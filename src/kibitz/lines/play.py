"""Plays a sitting in lines."""

import os
import time
from functools import partial
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.text import Joined, Name, _, printable
from kibitz.lines.console import Console, is_terminal
from kibitz.lines.prompt import Prompt, Stopped
from kibitz.lines.table import show_result, tell
from kibitz.local import shelf
from kibitz.local.series import Series
from kibitz.local.sitting import Sitting

BOT_PAUSE_SECONDS = 0.4
EVENTS_ON_RESUMING = 6


def play_in_lines(console: Console, sitting: Sitting) -> None:
    """Play the match, and the rest of its series."""
    while LineGame(console, sitting).run():
        series = Series.of(sitting.match)
        if series is None or series.decided:
            return
        console.say()
        sitting = sitting.rematch()


class LineGame:
    def __init__(self, console: Console, sitting: Sitting) -> None:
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
        return self.sitting.match.over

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
        if sitting.humans:
            self.prompt().introduce()
        say()
        for story in sitting.stories.values():
            del story.events[:-EVENTS_ON_RESUMING]
        self.tell_news()

    def step(self) -> None:
        sitting = self.sitting
        if (seat := sitting.bot_to_move()) is not None:
            move = sitting.bot_at(seat).choose(sitting.match.view(seat))
            if sitting.humans and is_terminal():
                time.sleep(BOT_PAUSE_SECONDS)
                self.console.drop_typed_ahead()
            sitting.play(seat, move)
        elif (seat := sitting.human_to_move(self.uncovered)) is not None:
            self.uncover(seat)
            self.prompt().take_turn(partial(sitting.play, seat))
        self.tell_news()
        if sitting.save_error and not self.warned:
            self.console.say(sitting.save_error.reason)
        self.warned = sitting.save_error is not None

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
        return Prompt(self.console, self.sitting.match.view(self.uncovered), self.save)

    def save(self, file: str) -> None:
        if not file:
            self.sitting.save()
            self.say_where_saved()
            return
        try:
            shelf.clear_way(Path(os.path.expanduser(file)), self.sitting.match)
            self.sitting.match.save(os.path.expanduser(file))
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
            self.console.say(_("Go on with: {command}", command="kibitz play --resume"))
