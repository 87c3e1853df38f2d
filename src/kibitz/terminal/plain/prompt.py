"""Asks a player for a move, and carries out the commands that work at every prompt."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import squeezed, whole_number
from kibitz.base.text import Joined, Name, Text, _, _c
from kibitz.core.game import Game
from kibitz.core.table_layout import TableLayout
from kibitz.core.view import View
from kibitz.matches.helping import NOT_COACHED, NOT_YET
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.rules import show_guide
from kibitz.terminal.plain.table import numbered, show_actions, show_sheet, show_table, spelled

T = TypeVar("T")
_COMMANDS = {
    "help": (_c("command", "help"), _("Show this list.")),
    "rules": (_c("command", "rules"), _("Explain the rules in force.")),
    "scores": (_c("command", "scores"), _("Show the score sheet.")),
    "hint": (_c("command", "hint"), _("Rank your moves, and say why.")),
    "known": (_c("command", "known"), _("Show what you could have remembered.")),
    "tutor": (_c("command", "tutor"), _("Switch the warnings before a mistake on or off.")),
    "why": (_c("command", "why"), _("Explain the tutor's warning.")),
    "review": (_c("command", "review"), _("Grade your moves of the last round, or of the match.")),
    "save": (_c("command", "save"), _("Save now. With a file name after it, save a copy there.")),
    "quit": (_c("command", "quit"), _("Stop here. The game is kept.")),
}
_REFUSALS = {**dict.fromkeys(["hint", "known", "tutor", "why"], NOT_COACHED), "review": NOT_YET}
"""The coach's commands, and what is said where they are not to be had."""
_SHORT_FORMS = {"?": "help", "q": "quit", "exit": "quit"}


class Stopped(Exception):  # noqa: N818
    """The player asked to stop."""


def command_meant(console: Console, word: str) -> str | None:
    """A command's English name, from that or from its name in the reader's language."""
    spoken = {console.voice(said): name for name, (said, _meaning) in _COMMANDS.items()}
    word = word.lower()
    return word if word in _COMMANDS else spoken.get(word) or _SHORT_FORMS.get(word)


def asks_for_review(console: Console) -> bool:
    typed = console.ask(_("Type review to go over the match, or press Enter"))
    if command_meant(console, typed) == "quit":
        raise Stopped
    return command_meant(console, typed) == "review"


class Prompt:
    """Without `save`, as at a network table, there is no such command.

    `words` are those of the coach's commands that work here. They may raise KibitzError.
    """

    def __init__(
        self,
        console: Console,
        view: View,
        save: Callable[[str], None] | None = None,
        words: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        self.console = console
        self.view = view
        self.save = save
        self.words = words or {}
        missing = {*_REFUSALS, *([] if save else ["save"])} - {*self.words}
        self.commands = {name: texts for name, texts in _COMMANDS.items() if name not in missing}

    def introduce(self) -> None:
        words = Joined([said[0] for name, said in self.commands.items() if name != "why"], ", ")
        self.console.say(_("Type a move or its number. Also: {commands}.", commands=words))

    def ask(self, question: Text) -> str:
        """The next line that is no command."""
        while True:
            typed = self.console.ask(question)
            word, _space, rest = typed.partition(" ")
            match command_meant(self.console, word):
                case "help":
                    self._help()
                case "rules":
                    show_guide(self.console, self.view.game)
                case "scores":
                    show_sheet(self.console, self.view)
                case "save" if self.save:
                    self.save(rest.strip().strip("\"'"))
                case "quit":
                    raise Stopped
                case str(command) if command in self.words:
                    try:
                        self.words[command]()
                    except KibitzError as error:
                        self.console.say(error.reason)
                case str(command) if command in _REFUSALS:
                    self.console.say(_REFUSALS[command])
                case _:
                    return typed

    def take_turn(self, play: Callable[[str], T], task: Text | None = None) -> T:
        """Show the table, and ask until `play` takes the answer without raising KibitzError."""
        typed = ""
        while True:
            if not typed:
                table = show_table(self.console, self.view, {})
                show_actions(self.console, table._replace(prompt=task or table.prompt))
            if typed := self.ask(Name(self.view.seat or 0)):
                try:
                    return play(move_meant(typed, table, self.view.game))
                except KibitzError as error:
                    self.console.say(error.reason)

    def _help(self) -> None:
        self.console.say(_("Type a move's number, or the move as it is written in the list."))
        self.console.say(_("Enter alone shows the table again. A * marks the winning card."))
        self.console.grid(list(self.commands.values()))


def move_meant(typed: str, table: TableLayout, game: Game) -> str:
    number, actions = whole_number(typed), numbered(table)
    if number is None:
        if (card := game.read_card(typed)) is not None:
            for action in actions.values():
                if spelled(table, action) == game.cards[card]:
                    return action.move
        aimed = (a.move for a in table.actions if a.target and a.target == squeezed(typed))
        return next(aimed, typed)
    if number not in actions:
        raise KibitzError(_("No move in the list has the number {number}.", number=number))
    return actions[number].move
