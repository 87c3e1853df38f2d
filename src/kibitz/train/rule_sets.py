"""The rules under which a network for all rules practises, and those that it never meets."""

import json
import random
from zlib import crc32

from kibitz.base.errors import RulesError
from kibitz.core.game import Game
from kibitz.core.options import Number, Option, Subset

# The shares of the tables. The rest have a preset as it is.
MAIN_SHARE, HOUSE_RULES_SHARE = 0.3, 0.35
MOST_CHANGED_SHARE = 0.5
HELD_OUT_ONE_IN = 5


def practice_game(main: list[Game], rng: random.Random) -> Game:
    """`main` has the run's own rules, at each of its table sizes."""
    lot = rng.random()
    if lot < MAIN_SHARE:
        return main[int(lot / MAIN_SHARE * len(main))]
    while True:
        game = _drawn(type(main[0]), rng, has_house_rules=lot > 1 - HOUSE_RULES_SHARE)
        if not is_held_out(game):
            return game


def held_out_games(kind: type[Game], count: int, seed: int) -> list[Game]:
    """Different rule sets, none of which `practice_game` ever draws."""
    rng = random.Random(seed)
    games: dict[Game, None] = {}
    for _try in range(1000 * count):
        if len(games) < count and is_held_out(game := _drawn(kind, rng, has_house_rules=True)):
            games[game] = None
    return list(games)


def is_held_out(game: Game) -> bool:
    changed = game.house_rules()
    if not changed or any(changed == length.values for length in game.lengths()):
        return False
    rules = {name: value for name, value in game.rules.items() if name != "preset"}
    return crc32(json.dumps(rules, sort_keys=True).encode()) % HELD_OUT_ONE_IN == 0


def _drawn(kind: type[Game], rng: random.Random, has_house_rules: bool) -> Game:
    while True:
        rules: dict[str, object] = {"preset": rng.choice(list(kind.presets))}
        # Most families change a few rules, and some change many.
        share = max(2 / len(kind.options), rng.uniform(0, MOST_CHANGED_SHARE)) * has_house_rules
        for option in kind.options:
            if rng.random() < (0.65 if option.name == "players" else share):
                rules |= _drawn_value(kind, option, rng)
        try:
            return kind(rules)
        except RulesError:
            continue


def _drawn_value(kind: type[Game], option: Option, rng: random.Random) -> dict[str, object]:
    if isinstance(option, Subset):
        return {option.name: [name for name in option.values if rng.random() < 0.5]}
    usual = range(option.low, option.high + 1) if isinstance(option, Number) else None
    values = kind.practice_values.get(option.name) or usual or list(option.choices() or ())
    return {option.name: rng.choice(values)} if values else {}
