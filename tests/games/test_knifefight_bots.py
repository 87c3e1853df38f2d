"""The choices of Knife Fight's baseline and rules of thumb."""

from itertools import pairwise

import pytest
from helpers import play, stacked

import kibitz
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.policy import pick
from kibitz.core.stack import Stack


def choice(bot, first, second="", moves="", **rules):
    match = play(stacked("knife-fight", first, second, **rules), moves)
    return kibitz.bot(bot, seed=0).choose(match.view(0))


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        ("7C 4C 8C", "4C"),
        ("AC 7C 8C", "7C"),
        ("KC 8C 3C", "8C"),
        ("3C KC JK", "KC"),
        ("AC 3C JK", "3C"),
        ("5S 5C 9C", "5C"),
    ],
)
def test_the_baseline_opens_with_middling_cards(hand, card):
    assert choice("baseline", hand) == card


@pytest.mark.parametrize(
    ("second_wound", "hand", "card"),
    [("7C", "JK 3C 4C", "4C"), ("8S", "JK 3C 4C", "JK"), ("8S", "2C 3C 4C", "3C")],
)
def test_the_baseline_turns_to_low_cards_above_fifteen_damage(second_wound, hand, card):
    moves = f"8C 10C  {second_wound} 10S"
    assert choice("baseline", f"8C {second_wound} {hand}", "10C 10S", moves) == card


def test_the_baseline_finds_a_feint_critical():
    assert choice("baseline", "KC 2C 4C", "9C", "KC 9C") == "2C"


@pytest.mark.parametrize("bot", ["baseline", "average", "smart"])
def test_the_highest_wound_is_swapped_and_of_equals_the_first_suit(bot):
    moves = "9C 5S  9S 5C  10C 2C  QC 3C"
    assert choice(bot, "9C 9S 10C QC", "5S 5C 2C 3C", moves, bleed_divisor=20) == "swap:5C"


def test_smart_answers_a_feint_with_the_deepest_cut():
    assert choice("smart", "KC 2C 8C", "9C", "KC 9C") == "8C"


def test_smart_answers_a_joker_with_a_parry():
    assert choice("smart", "KC 5C JC", "JK", "KC JK") == "JC"


def share_of_wins(name, rival, games):
    game, rng, moves = kibitz.game("knife-fight"), Rng(1), Stack()
    state, policies = game.new_state(), [game.policy(name), game.policy(rival)]
    wins = 0
    for _game in range(games):
        state.start(rng)
        while state.movers:
            seat = lowest(state.movers)
            state.play(seat, pick(policies[seat], state, seat, moves, rng))
        wins += (0 in state.winners()) / len(state.winners())
    return wins / games


@pytest.mark.parametrize(
    ("weaker", "stronger"), list(pairwise(["random", "poor", "average", "smart"]))
)
def test_each_rule_of_thumb_beats_the_one_below(weaker, stronger):
    assert share_of_wins(stronger, weaker, 600) > 0.52
