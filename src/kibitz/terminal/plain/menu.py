"""Offers the games."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.registry import game_meant, game_names
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.prompt import command_meant
from kibitz.terminal.plain.rules import show_games, show_guide


def choose_game(console: Console) -> str | None:
    """The game that the user picks, or None if they leave."""
    by_number = {str(number): name for number, name in enumerate(game_names(), 1)}
    typed = ""
    while True:
        word, _space, rest = typed.partition(" ")
        command = command_meant(console, word)
        try:
            if command == "quit":
                return None
            if command == "rules" and rest:
                kind, rules = game_meant(by_number.get(rest, rest))
                show_guide(console, kind(rules))
            elif command or not typed:
                console.say(_("Which game? Type its number or name. To read about it: rules 1"))
                show_games(console)
            else:
                kind, rules = game_meant(by_number.get(typed, typed))
                return str(rules.get("preset", kind.name))
        except KibitzError as error:
            console.say(error.reason)
        try:
            typed = console.ask("")
        except EOFError:
            return None
