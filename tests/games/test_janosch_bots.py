import pytest
from helpers import play, stacked

import kibitz
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.policy import pick
from kibitz.core.stack import Stack

RIVAL = "KC QS 9D 8C 4S"


def choice(bot, match):
    return kibitz.bot(bot, 0).choose(match.view(match.to_move[0]))


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("AC AS AH JK 2C", "call"),
        ("6C 6S 9H JK 2C", "6C 6S"),
        ("3C 3S 3H 3D KH", "3C 3S 3H 3D"),
        ("5C 5S KH 2C AD", "KH"),
        ("KH JD 10S QC 2C", "10S"),
        ("AC 2C 3C 3S 4H", "3C 3S"),
        ("4H 5H 6H 7H 8H", "6H 7H 8H"),
        ("10H JH QH KH 2C", "10H JH QH"),
        ("8H JK 10H 2C 3D", "10H"),
    ],
)
def test_the_baseline_calls_or_discards_the_most_points(hand, move):
    assert choice("baseline", stacked("janosch", hand)) == move


def test_the_baseline_discards_one_of_only_jokers():
    match = stacked("janosch", "5H 6H 7H 8H JK  AC AS AH AD 2C  JK 2D", call_limit=6)
    play(match, "5H 6H 7H 8H, take:JK, call")
    assert choice("baseline", match) == "JK"


@pytest.mark.parametrize(("left", "move"), [("8C", "take:7H"), ("7C", "draw")])
def test_the_baseline_takes_the_last_card_if_it_holds_a_higher_one(left, move):
    match = stacked("janosch", f"5H 6H 7H 2C KD  KC {left} 2S 3S AD  3D")
    assert choice("baseline", play(match, "5H 6H 7H, draw, KC")) == move


def test_smart_keeps_a_card_that_pairs_with_the_offer():
    match = stacked("janosch", f"KH 9S 7C 4D 2H  {RIVAL}  KD")
    assert choice("smart", match) == "9S"
    assert choice("smart", play(match, "9S")) == "take:KD"


def test_smart_takes_a_joker():
    match = play(stacked("janosch", f"KH 9S 7C 4D 2H  {RIVAL}  JK"), "KH")
    assert choice("smart", match) == "take:JK"


def test_smart_does_not_call_into_a_hand_known_to_be_lower():
    match = stacked("janosch", "AH 9C 9S 9H 9D  4C 5C 6C 7C 8C  KD 2D 8D 3D", final_turns=False)
    play(match, "9C 9S 9H 9D, draw, 4C 5C 6C 7C 8C, draw, AH, draw, 8D, take:AH")
    assert choice("baseline", match) == "call"
    assert choice("smart", match) != "call"


def test_smart_uses_its_final_turn_for_asaf():
    match = play(stacked("janosch", "AC AS AH AD JK  2C 9C 9S 9H 9D  JK"), "call")
    for _move in range(2):
        match.play(1, choice("smart", match))
    assert match.scores == [34, 2]


@pytest.mark.parametrize(
    ("better", "worse"),
    [("poor", "random"), ("average", "poor"), ("smart", "average"), ("smart", "baseline")],
)
def test_each_policy_beats_the_one_below(better, worse):
    game, moves, wins = kibitz.game("janosch"), Stack(), 0
    for number in range(30):
        state, rng, own_seat = game.new_state(), Rng(number), number % 2
        policies = {own_seat: game.policy(better), 1 - own_seat: game.policy(worse)}
        state.start(rng)
        while state.movers:
            seat = lowest(state.movers)
            state.play(seat, pick(policies[seat], state, seat, moves, rng))
        wins += state.winners() == [own_seat]
    assert wins >= 20
