"""What the coach says about Knife Fight."""

import pytest
from explaining import check_random_positions, names, notes, played_out, reasons, recalled
from helpers import play, stacked


def fight(ann, ben="5C 6C 7C", moves="", **rules):
    return play(stacked("knife-fight", ann, ben, **rules), moves)


def test_two_numbers_are_compared_by_exact_counts():
    # 3C: the joker, aces and twos wound it, and it wounds the fours to tens and the queens.
    match = fight("3C 9C KC")
    assert reasons(match, "3C", "9C") == [
        "Of your rival's 27 cards, 5 can wound you after 3C, and 17 after 9C, for up to 9 damage.",
        "3C wounds against 16 of your rival's 27 cards, and 9C against 4.",
    ]
    assert notes(match, "3C") == ["of 27 cards: beats 16, loses to 5"]


def test_a_card_that_lies_face_down_changes_nothing():
    match = fight("3C 9C KC")
    before = reasons(match, "3C", "9C")
    match.play(1, "5C")
    assert reasons(match, "3C", "9C") == before


def test_a_feint_can_spare_the_good_card():
    # 9C does as well against aces and twos, and better against tens and queens.
    assert reasons(fight("3C 9C KC"), "KC", "3C") == [
        "KC shows you your rival's card before you choose your answer.",
        "Against 8 of the 27 cards you then answer with another card, and keep 3C.",
    ]


def test_after_a_feint_the_result_is_known():
    match = fight("3C 9C KC", moves="KC 7C")
    assert reasons(match, "3C", "9C") == [
        "Against 7C, 3C deals 3 damage, and 9C costs you 7 damage.",
        "Then you bleed 0 cards a round instead of 3.",
    ]


def test_a_blow_that_empties_the_deck_wins():
    match = fight("10C 2C KC", "QC 5C 6C", "KC QC", suits=1, bleed_divisor=1)
    assert reasons(match, "10C", "2C") == ["Against QC, 10C wins the fight, and 2C deals 2 damage."]


def test_a_swap_names_what_is_healed():
    match = fight("9C 10C QC", "7C 2C AC", "9C 7C  10C 2C  QC AC", bleed_divisor=5)
    assert names(match, "swap:7C") == ["swapping 7C"]
    assert reasons(match, "swap:7C", "swap:2C") == [
        "Against AC, swapping 7C heals 6 damage, and swapping 2C heals 1 damage.",
        "Then you bleed 1 card a round instead of 2.",
    ]


def test_suits_make_no_difference():
    assert reasons(fight("3C 3S KC"), "3C", "3S") == [
        "Suits never matter, so 3C and 3S do the same."
    ]


def test_recall_lists_the_ranks_that_are_left():
    assert recalled(fight("5C 9C KC 2C", moves="5C 5C", suits=1), 0) == {
        "Ben: hand and deck": ["JK, A, 2, 3, 4, 6, 7, 8, 9, 10, J, Q, K"],
        "In your deck": ["JK, A, 3, 4, 6, 7, 8, 10, J, Q"],
    }


def test_outcomes_have_the_damage_at_the_end():
    match = fight("10C 2C KC", "QC 5C 6C", "KC QC", suits=1, bleed_divisor=1)
    assert played_out(match, "10C") == {"damage": 0, "rival's damage": 10}


@pytest.mark.parametrize("seed", range(10))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions("knife-fight", seed)
