"""Offers the games and the levels."""

from contextlib import suppress
from typing import TYPE_CHECKING

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text, _
from kibitz.bots.ladder import LEVELS
from kibitz.core.registry import game_meant, game_names
from kibitz.matches.levels import ENDS, USUAL_LEVEL, level_number
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.prompt import command_meant
from kibitz.terminal.plain.rules import show_games, show_guide

if TYPE_CHECKING:
    from kibitz.coach.suitable_level import Suitable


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


def choose_level(console: Console, suitable: "Suitable | None") -> str | None:
    """None if the user leaves."""
    usual = suitable.level if suitable else USUAL_LEVEL
    console.say(Joined([ENDS, suitable.text if suitable else None]))
    question = _("Which level? Type 1 to 8, or press Enter for {usual}", usual=level_number(usual))
    return _ask_level(console, question, usual)


def level_taken(console: Console, proposal: "Suitable") -> str | None:
    """After a match. None if the user plays no more."""
    console.say(proposal.text)
    question = _("Type {number} to play that level now, or press Enter", number=proposal.number)
    return _ask_level(console, question, None)


def _ask_level(console: Console, question: Text, on_enter: str | None) -> str | None:
    by_number = {str(level_number(level)): level for level in LEVELS}
    with suppress(EOFError):
        while typed := console.ask(question):
            if typed in by_number or command_meant(console, typed) == "quit":
                return by_number.get(typed)
        return on_enter
    return None
