"""What the coach says about Mau-Mau."""

import pytest
from explaining import check_random_positions, names, notes, played_out, reasons, recalled
from helpers import play, stacked


def mau_mau(cards, size, moves="", **rules):
    return play(stacked("mau-mau", cards, hand_size=size, **rules), moves)


def test_moves_have_a_players_names():
    match = mau_mau("JH 9H  7C 8C  KH", 2)
    assert names(match, "JH:S", "9H", "draw") == ["JH wishing spades", "9H", "drawing"]
    assert names(mau_mau("AH 9H  7C 8C  JH", 2), "JH:S") == ["wishing spades"]
    assert names(mau_mau("7S 9H  7C 8C  7H", 2), "draw") == ["taking the penalty"]


def test_a_run_of_skips_goes_out():
    match = mau_mau("8H 8S KS  7C 9C 10C  9H", 3)
    assert reasons(match, "8H", "draw") == [
        "With 8H you go out before anyone else moves: 8H, 8S, KS."
    ]
    assert notes(match, "8H", "draw") == ["you go out", "you draw 1 card"]


def test_a_run_is_not_promised_where_a_skip_can_be_answered():
    match = mau_mau("8H 8S KS  7C 9C 10C  9H", 3, answer_skip=True)
    assert notes(match, "8H") == ["Ben faces a skip"]


def test_the_wild_card_is_kept():
    match = mau_mau("JS 10H KH  7C 9C 10C  9H", 3)
    assert reasons(match, "10H", "JS:H") == [
        "10H keeps the wild card JS for when nothing else fits."
    ]


def test_the_longer_suit_is_named():
    match = mau_mau("9S KS AS 9D  7C 8C 10C QC  9H", 4)
    assert "9S leaves you 2 cards to follow spades with; 9D leaves 0 for diamonds." in reasons(
        match, "9S", "9D"
    )


def test_a_penalty_is_passed_on():
    match = mau_mau("7S 9H  7C 8C  7H", 2)
    assert reasons(match, "7S", "draw") == [
        "7S passes the penalty on: Ben faces 4 cards, and you save 2."
    ]


def test_a_penalty_is_certain_only_where_nobody_can_answer():
    cards = "7H 10H KH  9C 8C 10C  9H"
    assert reasons(mau_mau(cards, 3, stack_penalty=False), "7H", "10H")[0] == (
        "Ben holds 3 cards, and after 7H must draw 2 cards."
    )
    assert reasons(mau_mau(cards, 3), "10H", "7H")[0] == (
        "After 7H, Ben can return the penalty 3 times in 10, and you have no answer left."
    )


def test_forgetting_mau_is_priced():
    match = mau_mau("10H KS  7C 8C  9H", 2, mau_penalty=3)
    assert reasons(match, "mau", "10H") == [
        "Unless you call mau first, 10H costs you 3 penalty cards."
    ]


def test_an_ace_round_counts_the_unseen_aces():
    match = mau_mau("AH AS KD  7C 8C 9C  9H", 3, ace_round="A")
    assert reasons(match, "AH:round", "AH")[0] == (
        "In an ace round only that rank fits, and you have seen all but 2 of it."
    )


def ben_lacks_hearts():
    return mau_mau("10H JS KH KS  7C 8C 9C QC  9H  AD", 4, "10H draw")


def test_a_suit_that_was_not_followed_blocks():
    said = reasons(ben_lacks_hearts(), "JS:H", "JS:S")
    assert said[0].startswith("Ben did not follow hearts before, and JS wishing hearts lets Ben")


def test_recall_has_the_pile_the_powers_and_the_short_suits():
    assert recalled(ben_lacks_hearts(), 0) == {
        "Cards seen": ["Hearts, gone: 9H 10H", "Still unseen: seven × 4, eight × 4, jack × 3"],
        "Suits not followed": ["Ben probably holds at most: hearts × 1"],
    }


def test_outcomes_tell_who_goes_out():
    assert played_out(mau_mau("10H  7C  9H", 1), "10H") == {"out first": 1, "cards left": 0}


@pytest.mark.parametrize("seed", range(16))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions("mau-mau", seed, move_limit=[8, 100], hand_size=[2, 3, 6])
