"""Samples give exactly the deals that fit: checked against every shuffle of a tiny pack."""

import random
from itertools import permutations, product

import pytest
from helpers import hands, play

import kibitz
from kibitz.core.bits import mask_of
from kibitz.core.cards import numbers_of
from kibitz.games.maumau.game import MauMau
from kibitz.games.maumau.rules import MauMauState


def tiny_game(cards, rules):
    class TinyState(MauMauState):
        def __init__(self, rules):
            super().__init__(rules)
            self.pack = mask_of(numbers_of(cards))

    class Tiny(MauMau):
        state_class = TinyState

    return Tiny(rules)


def hidden(match):
    return str(hands(match)), match.view(match.to_move[0]).to_dict()["drawn"]


def witnessed(match):
    view = match.view(0).to_dict()
    return view["events"], view["hand"], view["to_move"]


def deals_that_fit(match, own, turned_up, unseen, reshuffles, moves):
    found = set()
    for rest, *later in product(*(set(permutations(cards)) for cards in [unseen, *reshuffles])):
        first = [*own, *rest[: len(own)], *turned_up, *rest[len(own) :]]
        try:
            twin = play(match.game.start(0, [first, *later]), moves)
        except kibitz.KibitzError:
            continue
        if witnessed(twin) == witnessed(match):
            found.add(hidden(twin))
    return found


# Own hand / the rival's / turned up / stock / reshuffles; the moves; the rules; how many deals fit.
POSITIONS = {
    "a forced draw proves a void": (
        "9H KS / 7C 8C / 10H / QD 7H 9S",
        "9H draw pass",
        {"preset": "basic"},
        7,
    ),
    "a free draw proves nothing": ("9H KS / 7C 8C / 10H / QD 7H 9S", "9H draw", {}, 10),
    "a card just drawn is outside the void": (
        "9H KS / 7C 8C / 10H / QD 7H 9S",
        "9H draw",
        {"preset": "basic"},
        9,
    ),
    "only the drawn card can be played": (
        "9H KS / 7C 8C / 10H / 7H QD 9S",
        "9H draw 7H",
        {"preset": "basic"},
        3,
    ),
    "a forced pass after a penalty proves a void": (
        "7H KS / 9C 10C / 10H / QD KD 9H",
        "7H draw pass",
        {"free_draw": False},
        1,
    ),
    "cards from before a reshuffle stay in the hand": (
        "9H 9S KS / 7C 8C KH / 10H / QD / 10H 9H KH",
        "9H KH KS draw draw draw",
        {},
        2,
    ),
    "a played twin may be the old one or the reshuffled one": (
        "9H 10H 9H / KH KS 10H / KH / KS / KH 10H KH",
        "10H KH 9H draw draw draw 9H 10H",
        {"decks": 2},
        2,
    ),
    "an ace round's opener holds another ace": (
        "9H KS / AH AS / 10H / AC QD KD",
        "9H AH:round",
        {"ace_round": "A"},
        2,
    ),
    "mau proves a card that fits": (
        "9H KS / KH QD / 10H / 9S KD 10C",
        "mau 9H mau",
        {"mau_penalty": 1},
        7,
    ),
    "mau after drawing proves that the drawn card fits": (
        "KS / QD / 10H / 9C KH 10S KD",
        "draw pass draw mau",
        {"preset": "family"},
        6,
    ),
    "a promise proves a card of that rank": (
        "9H KS / KH KD / 10H / KC QD 9S",
        "9H KH:more",
        {"several_cards": True},
        2,
    ),
    "drawing until one fits shows which cards did not": (
        "9H KS / 7C QC / 10H / QD 7H 9S KH",
        "9H draw",
        {"preset": "crazy-eights"},
        3,
    ),
    "a draw proves nothing about a banned last card": (
        "KS / AH / 10H / 9C QH KD 7C",
        "draw pass draw",
        {"preset": "basic", "last_card_ban": "A"},
        9,
    ),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_samples_are_exactly_the_deals_that_fit(name):
    cards, moves, rules, how_many = POSITIONS[name]
    own, rivals, turned_up, stock, *reshuffles = [part.split() for part in cards.split("/")]
    order = own + rivals + turned_up + stock
    game = tiny_game(order, {**rules, "hand_size": len(own)})
    match = play(game.start(0, [order, *reshuffles]), moves)
    fitting = deals_that_fit(match, own, turned_up, rivals + stock, reshuffles, moves)
    assert len(fitting) == how_many
    view = match.view(0)
    assert {hidden(view.sample(seed)) for seed in range(150)} == fitting


def test_a_blurred_memory_still_gives_an_ace_rounds_opener_an_ace():
    """Twins from two packs and many reshuffles leave more readings than a memory keeps."""
    rules = {"ace_round": "A", "decks": 2, "hand_size": 12, "free_draw": False}
    match, rng, checked = kibitz.game("mau-mau", 4, **rules).start(30), random.Random(30), 0
    for _ in range(70):
        legal = match.legal(match.to_move[0])
        match.play(match.to_move[0], rng.choice([m for m in legal if "round" in m] or legal))
        if (opener := match.view(None).to_dict()["ace_round_opener"]) is not None:
            for seed in range(5):
                assert any(
                    card[0] == "A" for card in match.view(None).sample(seed).view(opener).hand
                )
            checked += 1
    assert checked
