"""Whether a view that came from outside can be shown and played on.

Each check raises ValueError with the key at fault, or whatever error the damage causes.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec

from kibitz.base.files import DEEPEST_NESTING
from kibitz.base.text import Voice
from kibitz.core.data_types import ViewFacts
from kibitz.core.match import shuffles_of
from kibitz.core.memory import MOST_READINGS, Memory, cards_of
from kibitz.core.registry import mods_of
from kibitz.core.view import View, facts_of

if TYPE_CHECKING:
    from kibitz.core.game import Game

LARGEST_NUMBER = 10**8

_UNFIT_TO_SHOW = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")


class _Line(msgspec.Struct):
    """What lines of the score sheet and events have in common in the built-in games."""

    seat: int = 0
    card: str | None = None
    cards: list[str] = []
    points: list[int] | None = None
    scores: list[int] | None = None
    hands: list[list[str]] | None = None

    def fits(self, game: "Game") -> bool:
        """Whether its seat and cards exist, and it lists all seats."""
        cards = [*self.cards, *chain(*self.hands)] if self.hands else self.cards
        for row in (self.points, self.scores, self.hands):
            if row is not None and len(row) != game.players:
                return False
        return (
            0 <= self.seat < game.players
            and (self.card is None or self.card in game.card_names)
            and game.card_names.issuperset(cards)
        )


class _Event(msgspec.Struct):
    n: int


class _Events(msgspec.Struct):
    events: list[_Event]


class _Lines(msgspec.Struct):
    events: list[_Line]
    sheet: list[_Line]


def check_data(view: View, memory: Memory) -> None:
    """Before the engine gets it, which trusts its numbers."""
    game, facts, seats = view.game, facts_of(view), range(view.game.players)
    for key, value in facts.items():
        # A mod's own data is not shown, and may be any JSON.
        if key != "extras" and not (_is_within_limits(key) and _is_within_limits(value)):
            raise ValueError(key)
    # A mod may allow what its game does not, and `kibitz check` is what counts its cards.
    is_built_in = not mods_of(game)
    _typed(facts, game.facts_type if is_built_in else ViewFacts)
    numbers = [event.n for event in _typed(facts, _Events).events]
    sound = {
        "seat": view.seat in (None, *seats),
        "to_move": {*facts["to_move"]} <= {*seats} and bool(facts["to_move"]) != facts["over"],
        "events": numbers == sorted(set(numbers)),
        "memory": 0 < len(memory.readings) <= MOST_READINGS,
    }
    _require(sound)
    if is_built_in:
        _require(game.soundness(view))
        for key, lines in msgspec.structs.asdict(_typed(facts, _Lines)).items():
            _require({key: all(line.fits(game) for line in lines)})
        seen = [*map(game.cards.index, game.open_cards(view)), *(c for _at, c in memory.known)]
        for reading in memory.readings:
            unseen = [card for layers, _claims in reading for card in cards_of(layers)]
            _require({"memory": Counter(seen + unseen) == _pack(game)})


def try_using(view: View) -> None:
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


def _typed(facts: ViewFacts, shape: type) -> Any:
    try:
        return msgspec.convert(facts, shape)
    except msgspec.ValidationError as error:
        keys = re.findall(r"`\$\.(\w+)", str(error)) or re.findall(r"field `(\w+)", str(error))
        raise ValueError(*keys) from None


def _require(sound: dict[str, bool]) -> None:
    for key, holds in sound.items():
        if not holds:
            raise ValueError(key)


def _is_within_limits(value: Any, depth: int = 0) -> bool:
    if isinstance(value, str):
        return value.isprintable() or not _UNFIT_TO_SHOW.search(value)
    if isinstance(value, int | float):
        return abs(value) <= LARGEST_NUMBER
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return depth < DEEPEST_NESTING and all(_is_within_limits(item, depth + 1) for item in value)
    return value is None


@lru_cache(maxsize=64)
def _pack(game: "Game") -> Counter[int]:
    return Counter(card for order in shuffles_of(game.start(0)).made for card in order)
