"""Janosch's cards as people write them."""

import re

from kibitz.base.spelling import LONGEST_MOVE, squeezed
from kibitz.core.cards import numbers_of

_CARD = re.compile("JK|(?:10|[2-9AJQK])[CSHD]")


def read_cards(text: str) -> list[int]:
    """The cards that a text lists: none if it holds anything else."""
    if len(text) > LONGEST_MOVE:
        return []
    letters = squeezed(text)
    names = _CARD.findall(letters)
    return numbers_of(names) if "".join(names) == letters else []
