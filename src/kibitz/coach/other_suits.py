"""Deals a position afresh, by exchanging suits that the rules treat alike."""

import re
from itertools import permutations
from typing import Any

from kibitz.core.bits import mask_of, members
from kibitz.core.game import Game
from kibitz.core.registry import mods_of
from kibitz.core.view import View, facts_of, memory_of

_NAME = re.compile(r"\b[A-Z0-9]+\b")


def exchanges(game: Game) -> list[dict[str, str]]:
    """For each deal, what becomes of each suit. Deal 0 changes nothing, the others every suit."""
    suits = [] if mods_of(game) else game.alike_suits()  # A mod may give a suit a part of its own.
    same, *others = (dict(zip(suits, order, strict=True)) for order in permutations(suits))
    return [same, *(one for one in others if all(old != new for old, new in one.items()))]


def dealt_afresh(view: View, move: str, deal: int) -> tuple[View, str]:
    """The position, and one of its legal moves, in that deal. As it was, if its choices differ."""
    game, deals = view.game, exchanges(view.game)
    if deal % len(deals) == 0:
        return view, move
    suits = deals[deal % len(deals)]
    names = suits | {
        card: card.replace(old, new)
        for card in game.cards
        for old, new in suits.items()
        if old in card and all(card.replace(old, suit) in game.cards for suit in suits)
    }
    numbers = [game.cards.index(names.get(card, card)) for card in game.cards]

    def renamed(text: str) -> str:
        changed = _NAME.sub(lambda found: names.get(found[0], found[0]), text)
        number = game.read_move(changed) if text in game.move_numbers else None
        return changed if number is None else game.moves[number]

    def renamed_within(data: Any) -> Any:
        if isinstance(data, dict):
            return {key: renamed_within(value) for key, value in data.items()}
        if not isinstance(data, list):
            return renamed(data) if isinstance(data, str) else data
        # Cards that are laid down together keep the order in which their move is spelt.
        if (together := " ".join(map(str, data))) in game.move_numbers:
            return renamed(together).split()
        return list(map(renamed_within, data))

    def moved(cards: int) -> int:
        return mask_of([numbers[card] for card in members(cards)])

    facts, memory = renamed_within(facts_of(view)), memory_of(view)
    for key, order in game.facts_by_suit.items():
        was = {suits.get(suit, suit): place for place, suit in enumerate(order)}
        facts[key] = [[row[was[suit]] for suit in order] for row in facts[key]]
    known = [(place, numbers[card]) for place, card in memory.known]
    readings = [
        tuple(
            (tuple(map(moved, layers)), tuple((at, moved(bar), size) for at, bar, size in claims))
            for layers, claims in reading
        )
        for reading in memory.readings
    ]
    # The engine puts the hand and the moves into their order again.
    fresh = View(game, facts, known, readings).sample(0).view(view.seat)
    is_alike = set(fresh.legal) == set(map(renamed, view.legal))
    return (fresh, renamed(move)) if is_alike else (view, move)
