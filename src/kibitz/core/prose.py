"""Splits a sentence into words, names and cards, for screens that draw those differently."""

import re
from collections.abc import Container

from kibitz.core.text import Voice

_FIRST_MARK = 0xE000
_MARK_OR_WORD = re.compile("([\ue000-\ue0ff]|\\w+)")


def pieces(text: object, voice: Voice, cards: Container[str]) -> list[tuple[str, str]]:
    """Each piece is "words", a "name" or a "card", with its text."""
    # Names are kept out until last, so that a player called "Z" is not taken for a card.
    marks = [chr(_FIRST_MARK + seat) for seat in range(len(voice.names))]
    marking = Voice(voice.language, marks, voice.suits, draws_cards=True)
    found: list[tuple[str, str]] = []
    for piece in filter(None, _MARK_OR_WORD.split(marking(text))):
        if piece in marks:
            found.append(("name", voice.names[marks.index(piece)]))
        elif piece in cards:
            found.append(("card", piece))
        elif found and found[-1][0] == "words":
            found[-1] = ("words", found[-1][1] + piece)
        else:
            found.append(("words", piece))
    return found
