"""Sentences for screens that draw cards, where nobody types a move or an option's key.

A card's notation in any text is a card to them. All other notation belongs in a `ByScreen`.
"""

import re
from functools import cache, lru_cache

from kibitz.base.text import Text, Voice

_FIRST_MARK = 0xE000


class ByScreen(Text):
    """`typed` may say what to type. Screens that draw cards say `drawn` instead."""

    def __init__(self, typed: object, drawn: object) -> None:
        self.typed = typed
        self.drawn = drawn

    def say(self, voice: Voice) -> str:
        return voice(self.drawn if voice.draws_cards else self.typed)


def pieces(text: object, voice: Voice, cards: frozenset[str]) -> list[tuple[str, str]]:
    """Each piece is "words", a "name" or a "card", with its text."""
    # Names are kept out until last, so that a player called "Z" is not taken for a card.
    marking = Voice(voice.language, _marks(len(voice.names)), voice.suits, draws_cards=True)
    return [
        (kind, voice.names[ord(piece) - _FIRST_MARK] if kind == "name" else piece)
        for kind, piece in _split(marking(text), len(voice.names), cards)
    ]


@cache
def _marks(seats: int) -> list[str]:
    return [chr(_FIRST_MARK + seat) for seat in range(seats)]


@cache
def _mark_or_word(cards: frozenset[str]) -> re.Pattern[str]:
    declared = "".join(rf"{re.escape(card)}\b|" for card in sorted(cards) if ":" in card)
    return re.compile(f"([\ue000-\ue0ff]|{declared}\\w+)")


@lru_cache(maxsize=8192)
def _split(marked: str, seats: int, cards: frozenset[str]) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    for piece in filter(None, _mark_or_word(cards).split(marked)):
        kind = "name" if piece in _marks(seats) else "card" if piece in cards else "words"
        if kind == "words" and found and found[-1][0] == "words":
            piece = found.pop()[1] + piece
        found.append((kind, piece))
    return found
