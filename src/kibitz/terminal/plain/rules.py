"""The games, and a game's rules and options, as lines."""

from kibitz.base.text import Joined, _, printable
from kibitz.core.game import Game
from kibitz.core.registry import game_class, game_names, named_presets
from kibitz.store.files import named_rules
from kibitz.terminal.plain.console import Console


def show_games(console: Console) -> None:
    games = [game_class(name) for name in game_names()]
    console.grid([[f"{n})", game.name, game.summary] for n, game in enumerate(games, 1)])
    if others := [preset for game in games for preset in named_presets(game)]:
        console.say(_("Also by name: {names}", names=", ".join(others)))


def show_named_rules(console: Console) -> None:
    if kept := named_rules.kept():
        console.heading(_("Your rules (--rules NAME)"))
        console.grid([[printable(one.name), one.game] for one in kept.values()])


def show_guide(console: Console, game: Game) -> None:
    console.say(game.full_title())
    if changed := game.spelled_house_rules():
        console.say(_("House rules: {rules}", rules=changed))
    for section in game.guide():
        console.heading(section.title)
        console.say(Joined(section.sentences))


def show_options(console: Console, game: Game) -> None:
    console.heading(_("Presets (--preset NAME)"))
    console.grid([[name, preset.title] for name, preset in game.presets.items()])
    console.heading(_("Options (--set NAME=VALUE)"))
    for option in game.options:
        value = option.spell(game.rules[option.name])
        console.say(Joined([f"{option.name} = {value}  (", option.allowed(), ")"], ""), "  ")
        console.say(option.help, "      ")
