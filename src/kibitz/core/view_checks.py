"""Whether a view that came from outside can be shown and played on.

Each check raises ValueError with the key at fault, or whatever error the damage causes.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from kibitz.base.files import DEEPEST_NESTING
from kibitz.base.text import Voice
from kibitz.core.log import Event
from kibitz.core.match import shuffles_of
from kibitz.core.memory import MOST_READINGS, Memory, cards_of
from kibitz.core.registry import mods_of
from kibitz.core.view import View, facts_of

if TYPE_CHECKING:
    from kibitz.core.game import Game

LARGEST_NUMBER = 10**8

_UNFIT_TO_SHOW = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")


def check_data(view: View, memory: Memory) -> None:
    """Before the engine gets it, which trusts its numbers."""
    game, facts, seats = view.game, facts_of(view), range(view.game.players)
    for key, value in facts.items():
        # A mod's own data is not shown, and may be any JSON.
        if key != "extras" and not (_is_plain(key) and _is_plain(value)):
            raise ValueError(key)
    numbers = [event["n"] for event in facts["events"]]
    sound = {
        "seat": view.seat is None or (type(view.seat) is int and view.seat in seats),
        "to_move": {*facts["to_move"]} <= {*seats} and bool(facts["to_move"]) != facts["over"],
        "events": all(type(n) is int for n in numbers) and numbers == sorted(set(numbers)),
        "memory": 0 < len(memory.readings) <= MOST_READINGS,
    }
    _require(sound)
    # A mod may allow what its game does not, and `kibitz check` is what counts its cards.
    if not mods_of(game):
        _require(game.soundness(view))
        _require({key: all(_fits(one, game) for one in facts[key]) for key in ("events", "sheet")})
        seen = [*map(game.cards.index, game.open_cards(view)), *(c for _at, c in memory.known)]
        for reading in memory.readings:
            unseen = [card for layers, _claims in reading for card in cards_of(layers)]
            _require({"memory": Counter(seen + unseen) == _pack(game)})


def rehearse(view: View) -> None:
    """The engine takes events and the sheet on trust, so do once what bots and screens will."""
    game, facts, seats = view.game, facts_of(view), range(view.game.players)
    voice = Voice(names=["-"] * game.players)
    if view.legal:
        game.odds(view)
        game.rival_model(view)
    with suppress(NotImplementedError):  # A game need not have words.
        game.table(view)
        for event in facts["events"]:
            voice(game.narrate(event))
            if event["type"] == "round_over":
                voice([game.round_note(event), *(game.round_detail(event, s) for s in seats)])
        for line in facts["sheet"]:
            voice([game.sheet_entry(line, seat) for seat in seats])


def _fits(told: Event, game: "Game") -> bool:
    """An event or a line of the sheet: its seat and cards exist, and it lists all seats."""
    seat, card, hands = told.get("seat", 0), told.get("card"), told.get("hands", [])
    cards = [*told.get("cards", ()), *chain(*hands), *([] if card is None else [card])]
    by_seat = [told[key] for key in ("points", "scores", "hands") if key in told]
    return (
        type(seat) is int
        and 0 <= seat < game.players
        and game.card_names.issuperset(cards)
        and all(type(row) is list and len(row) == game.players for row in by_seat)
    )


def _require(sound: dict[str, bool]) -> None:
    for key, holds in sound.items():
        if not holds:
            raise ValueError(key)


def _is_plain(value: Any, depth: int = 0) -> bool:
    if isinstance(value, str):
        return value.isprintable() or not _UNFIT_TO_SHOW.search(value)
    if isinstance(value, int | float):
        return abs(value) <= LARGEST_NUMBER
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return depth < DEEPEST_NESTING and all(_is_plain(item, depth + 1) for item in value)
    return value is None


@lru_cache(maxsize=64)
def _pack(game: "Game") -> Counter[int]:
    return Counter(card for order in shuffles_of(game.start(0)).made for card in order)
