"""Real views have exactly the keys and types that `kibitz.views` declares."""

import random
from collections import defaultdict
from functools import cache
from types import UnionType
from typing import (
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import pytest
from helpers import random_game, random_move

import kibitz
from kibitz import views

TYPES = {
    "mau-mau": views.MauMauView,
    "wizard": views.WizardView,
    "janosch": views.JanoschView,
    "knife-fight": views.KnifeFightView,
}
SHORT = {
    "mau-mau": {
        "move_limit": [80],
        "players": [2, 3],
        "hand_size": [2, 5],
        "points_limit": [0],
        "draw_rank": ["7"],
        "wild_rank": ["J"],
        "deck_size": [32],
        "free_draw": [False],
        "decks": [1],
        "mau_penalty": [0, 0, 1],
    },
    "wizard": {"rounds": [[1, 2, 1], [10]], "players": [3, 6]},
    "janosch": {"max_turns": [12, 30], "max_rounds": [3], "call_limit": [25], "players": [3, 10]},
    "knife-fight": {},
}
hints = cache(get_type_hints)


def fits(value, kind, met):
    """Whether the value has the type. `met` gathers the keys that each TypedDict was seen with."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        met[kind].update(value)
        return kind.__required_keys__ <= value.keys() <= hints(kind).keys() and all(
            fits(item, hints(kind)[key], met) for key, item in value.items()
        )
    if origin in (Union, UnionType):
        return any(fits(value, part, met) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(fits(item, parts[0], met) for item in value)
    return kind in (Any, object) or type(value) is kind


@pytest.mark.parametrize(("name", "kind"), TYPES.items())
def test_views_fit_their_type_and_use_all_of_it(name, kind):
    met, event_types = defaultdict(set), set()
    for seed in range(60):
        rng = random.Random(seed)
        match, step = random_game(name, rng, **SHORT[name]).start(seed), 0
        while not match.over:
            seat, _move = random_move(match, rng)
            step += 1
            if step % 9 == 1 or match.over:
                data = match.view(rng.choice([seat, None])).to_dict()
                assert fits(data, kind, met), data
                event_types.update(event["type"] for event in data["events"])
    unused = {key for typed, keys in met.items() for key in hints(typed).keys() - keys}
    assert unused == {"extras", "mods", "stop_after"}
    [event] = get_args(hints(kind)["events"])
    assert event_types == set(get_args(hints(event)["type"]))


@pytest.mark.parametrize(
    "change", [{"new": 1}, {"phase": "nap"}, {"bids": ["1"]}, {"round": True}, {"rules": {}}]
)
def test_a_view_that_differs_is_noticed(change):
    data = kibitz.game("wizard").start(1).view(0).to_dict()
    assert not fits(data | change, views.WizardView, defaultdict(set))


def test_the_public_types_stay():
    kinds = [*TYPES.values(), views.HintData, views.ReviewData]
    assert sorted(views.__all__) == sorted(kind.__name__ for kind in kinds)
