"""What a Knife Fight seat cannot see, and the samples that fill it in."""

from collections import Counter
from itertools import permutations

import pytest
from helpers import play, stacked


def fight(first, second, moves="", **rules):
    return play(stacked("knife-fight", first, second, **rules), moves)


@pytest.mark.parametrize("onlooker", [1, None])
@pytest.mark.parametrize("before", ["", "KC KS"])
def test_a_face_down_card_stays_hidden(before, onlooker):
    low, high = (fight("KC 2C 9C", "KS 5S 6S", f"{before} {card}") for card in ("2C", "9C"))
    assert low.view(onlooker) == high.view(onlooker)
    assert low.view(0) != high.view(0)


def test_a_seat_does_not_know_the_order_of_its_own_deck():
    assert fight("2C 3C 4C 5C", "AS 2S 3S").view(0) == fight("2C 3C 4C 6C", "AS 2S 3S").view(0)


def test_a_sample_keeps_the_seats_own_face_down_card():
    view = fight("2C 3C 4C", "", "3C").view(0)
    assert view.sample(1).view(0).to_dict()["own_face_down"] == "3C"


def test_samples_give_exactly_the_deals_that_fit_and_about_equally_often():
    # Two rounds leave seat 0 six cards: one face down, two in the hand and three in the deck.
    first = "9C JC QC  10C AC 6C 7C  2C 8C KC JK  3C 4C 5C"
    match = fight(first, "7C 2C JC", "9C 7C  JC 2C", suits=1)
    play(match, "2C")
    assert match.scores[0] == 3
    unseen = ["2C", "3C", "4C", "5C", "10C", "QC"]
    fitting = {(down, frozenset(hand)) for down, *hand in permutations(unseen, 3)}
    view, dealt = match.view(1), Counter()
    for seed in range(20 * len(fitting)):
        seen = view.sample(seed).view(0).to_dict()
        dealt[seen["own_face_down"], frozenset(seen["hand"])] += 1
    assert set(dealt) == fitting
    assert 5 <= min(dealt.values()) <= max(dealt.values()) <= 40
