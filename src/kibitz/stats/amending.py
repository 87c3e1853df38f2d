"""Brings an outcome that an earlier release derived up to date. It replays nothing."""

import json
from functools import lru_cache
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.core.game import Game
from kibitz.core.registry import make_game, mods_of
from kibitz.matches.bot_ratings import bot_rating, is_short_of_budget
from kibitz.matches.outcome import Outcome, part_nameless


def amend(outcome: Outcome, record: dict[str, Any]) -> None:
    """Note which seats had help or no name, and take the rating from a weakened bot."""
    keys = "assisted", "seats", "names", "random_names"
    helped, kinds, names, drawn = (_list_in(record, key) for key in keys)
    if record:
        part_nameless(outcome["seats"], [*map(str, names)], drawn)
    for number, seat in enumerate(outcome["seats"]):
        if number in helped:
            seat["assisted"] = True
        if "mark" not in seat or number >= len(kinds):
            continue
        typed, game = str(kinds[number]), _game(outcome["game"], json.dumps(record.get("rules")))
        if game and mods_of(game) == _list_in(record, "mods"):
            rating = bot_rating(typed, game, record)
        else:
            rating = None if is_short_of_budget(typed) else seat["mark"]
        if rating is None:
            del seat["mark"]
        else:
            seat["mark"] = rating


def _list_in(record: dict[str, Any], key: str) -> list[Any]:
    return value if isinstance(value := record.get(key), list) else []


@lru_cache(256)
def _game(name: str, rules: str) -> Game | None:
    """None if its mod is not loaded."""
    try:
        return make_game(name, values) if isinstance(values := json.loads(rules), dict) else None
    except KibitzError:
        return None
