"""Offers the games."""

from kibitz.core.errors import KibitzError
from kibitz.core.registry import game_class, game_names
from kibitz.core.text import _, _c
from kibitz.lines.console import Console
from kibitz.lines.rules import show_games, show_guide


def choose_game(console: Console) -> str | None:
    """The game that the user picks, or None if they leave."""
    by_number = {str(number): name for number, name in enumerate(game_names(), 1)}
    rules = ("rules", console.voice(_c("command", "rules")))
    word = "help"
    while word not in ("q", "quit", "exit", console.voice(_c("command", "quit"))):
        try:
            if word in ("", "?", "help", "save", *rules, console.voice(_c("command", "help"))):
                console.say(_("Which game? Type its number or name. To read about it: rules 1"))
                show_games(console)
            elif word.startswith(rules):
                name = word.split(maxsplit=1)[-1]
                show_guide(console, game_class(by_number.get(name, name))())
            else:
                return game_class(by_number.get(word, word)).name
        except KibitzError as error:
            console.say(error.reason)
        try:
            word = console.ask("").lower()
        except EOFError:
            break
    return None
