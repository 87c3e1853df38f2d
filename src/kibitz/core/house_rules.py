"""A game's options in players' words: how a form arranges them, and what is unusual."""

from typing import Any

from kibitz.base.text import Joined, Text, _
from kibitz.core.game import Game
from kibitz.core.options import Group, Option, Subset, settle

FEW = 3
"""A preset that changes more of the default is told by its title alone."""
MOST_EXPLAINED = 5


def form_groups(game: Game) -> list[Group]:
    """Every option but `players`, once. The usual ones come first."""
    left = [option.name for option in game.options if option.name != "players"]
    usual = Group(_("House rules"), game.usual_options or ([] if game.option_groups else left))
    groups = []
    for title, names in (usual, *game.option_groups, Group(_("More rules"), left)):
        if taken := [name for name in names if name in left]:
            groups.append(Group(title, taken))
            left = [name for name in left if name not in taken]
    return groups


def preset_of(game: Game) -> Game:
    """The same table without its house rules."""
    return type(game)({"preset": game.rules["preset"], "players": game.players})


def value_in_words(game: Game, option: Option, value: Any) -> Text:
    if isinstance(option, Subset):
        return Joined([option.values[name] for name in value] or [_("none")], ", ")
    choices = game.choices(option) or {}
    return Joined([choices[value] if value in list(choices) else option.spell(value)])


def rule_in_words(game: Game, option: Option) -> Text:
    return Joined([option.label, value_in_words(game, option, game.rules[option.name])], ": ")


def unusual_options(game: Game) -> list[Option]:
    """What somebody who knows the game would not expect here. A match's length is not that."""
    usual = settle(game.options, game.presets, {})
    preset = game.presets[game.rules["preset"]].values
    by_preset = {name for name, value in preset.items() if value != usual[name]}
    names = game.house_rules().keys() | (by_preset if len(by_preset) <= FEW else set())
    names -= {"players", *(name for length in game.lengths() for name in length.values)}
    return [option for option in game.options if option.name in names]


def unusual_rules(game: Game) -> list[tuple[Text, Text | None]]:
    """Each with its help, as long as that leaves only a few lines to read."""
    options = unusual_options(game)
    is_explained = len(options) <= MOST_EXPLAINED
    return [(rule_in_words(game, one), one.help if is_explained else None) for one in options]


def is_usual(game: Game) -> bool:
    return game.rules["preset"] == next(iter(game.presets)) and not unusual_options(game)


def briefing(game: Game) -> list[Text]:
    """The lines for whoever joins in a terminal. There are none under the usual rules."""
    if is_usual(game):
        return []
    lines = [Joined(["-", Joined(rule, ". ")]) for rule in unusual_rules(game)]
    return [_("Played here: {rules}", rules=game.presets[game.rules["preset"]].title), *lines]
