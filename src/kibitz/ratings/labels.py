"""Words for the keys in the statistics' data. A game whose mod is missing goes by its keys."""

from collections.abc import Mapping
from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.bots.ladder import LEVELS
from kibitz.core.game import Game
from kibitz.core.registry import game_class, game_names


def known_game(name: str) -> Game | None:
    try:
        return game_class(name)() if name in game_names() else None
    except KibitzError:
        return None


def labels(data: Mapping[str, Any], voice: Voice) -> dict[str, Any]:
    """For an overview, a player, or a page of matches."""
    titles, measures = {}, dict[str, dict[str, str]]()
    parts = data["games"] if "games" in data else data["matches"]
    for part in {part["game"]: part for part in parts}.values():
        name, game = part["game"], known_game(part["game"])
        rows = part.get("players", [part])
        keys = [
            m["key"] for row in rows for m in row.get("measures", []) + row.get("breakdowns", [])
        ]
        titles[name], words = (
            voice(game.title) if game else name,
            dict(zip(keys, keys, strict=True)),
        )
        if game:
            words |= {measure.key: voice(measure.label) for measure in game.measures}
            words |= {key: voice(label) for key, label in game.scorekeeping().breakdowns.items()}
        measures[name] = words
    bots = {bot: voice(level) for bot, level in LEVELS.items()}
    return {"games": titles, "measures": measures, "bots": bots}
