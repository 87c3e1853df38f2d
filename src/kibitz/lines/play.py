"""Plays a sitting in lines."""

import os
import time
from pathlib import Path

from kibitz.core.errors import KibitzError
from kibitz.core.spelling import squeezed, whole_number
from kibitz.core.table import Table
from kibitz.core.text import Joined, Name, Text, _, _c, printable
from kibitz.lines.console import Console, is_terminal
from kibitz.lines.rules import show_guide
from kibitz.lines.table import numbered, show_actions, show_result, show_sheet, show_table, tell
from kibitz.local import shelf
from kibitz.local.series import Series
from kibitz.local.sitting import Sitting

BOT_PAUSE_SECONDS = 0.4
EVENTS_ON_RESUMING = 6

_COMMANDS = {
    "help": (_c("command", "help"), _("Show this list.")),
    "rules": (_c("command", "rules"), _("Explain the rules in force.")),
    "scores": (_c("command", "scores"), _("Show the score sheet.")),
    "save": (_c("command", "save"), _("Save now. With a file name after it, save a copy there.")),
    "quit": (_c("command", "quit"), _("Stop here. The game is kept.")),
}


class Stopped(Exception):  # noqa: N818
    """The player asked to stop."""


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
            words = [word for word, _meaning in _COMMANDS.values()]
            say(_("Type a move or its number. Also: {commands}.", commands=Joined(words, ", ")))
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
            self.take_turn(seat)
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
                self.ask(_("Press Enter to cover your cards"))
            self.console.cover()
            self.uncovered = None
            self.tell_news()
        if seat is not None:
            self.console.say()
            self.ask(_("Pass the keyboard to {name}, then press Enter", name=Name(seat)))
            self.console.cover()
            self.uncovered = seat
            self.tell_news()

    def take_turn(self, seat: int) -> None:
        table = self.show_turn(seat)
        while True:
            typed = self.ask(Name(seat))
            if not typed:
                self.show_turn(seat)
                continue
            try:
                self.sitting.play(seat, _move_meant(typed, table))
            except KibitzError as error:
                self.console.say(error.reason)
            else:
                return

    def show_turn(self, seat: int) -> Table:
        table = show_table(self.console, self.sitting.match.view(seat), {})
        show_actions(self.console, table)
        return table

    def ask(self, prompt: Text) -> str:
        """The next line that is not one of the commands, which work at every prompt."""
        while True:
            typed = self.console.ask(prompt)
            word, _space, rest = typed.partition(" ")
            match self.command(word.lower()):
                case "help":
                    self.help()
                case "rules":
                    show_guide(self.console, self.game)
                case "scores":
                    show_sheet(self.console, self.sitting.match.view(None))
                case "save":
                    self.save(rest.strip().strip("\"'"))
                case "quit":
                    raise Stopped
                case _:
                    return typed

    def command(self, word: str) -> str | None:
        for name, (translated, _meaning) in _COMMANDS.items():
            if word in (name, self.console.voice(translated)):
                return name
        return {"?": "help", "q": "quit", "exit": "quit"}.get(word)

    def help(self) -> None:
        self.console.say(_("Type a move's number, or the move as it is written in the list."))
        self.console.say(_("Enter alone shows the table again. A * marks the winning card."))
        self.console.grid(list(_COMMANDS.values()))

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


def _move_meant(typed: str, table: Table) -> str:
    number, actions = whole_number(typed), numbered(table.actions)
    if number is None:
        aimed = (a.move for a in table.actions if a.target and a.target == squeezed(typed))
        return next(aimed, typed)
    if number not in actions:
        raise KibitzError(_("No move in the list has the number {number}.", number=number))
    return actions[number].move
