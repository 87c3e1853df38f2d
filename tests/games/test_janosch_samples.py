"""Samples give just the deals that fit, on positions small enough to list them all."""

from itertools import combinations

import pytest
from helpers import play, stacked

import kibitz
from kibitz.core.cards import CARDS
from kibitz.core.chance import Rng
from kibitz.core.view import dealer_of
from kibitz.games.janosch.pack import pack_of

PACK = [*CARDS, "JK"]


def without(cards, gone):
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return rest


def sampled(match, onlooker, seat, samples):
    dealer, rng = dealer_of(match.view(onlooker)), Rng(1)
    hands = (dealer.deal(rng).hand(seat) for _ in range(samples))
    return {tuple(sorted(CARDS[card] for card in hand)) for hand in hands}


def hands_of(known, hidden, unseen):
    return {tuple(sorted([*known, *cards])) for cards in combinations(unseen, hidden)}


def test_an_open_pick_up_stays_and_the_other_card_is_any_unseen_one():
    seen = "5H 6H 7H 8H  KC QS 9D 8C 4S  3D"
    match = play(stacked("janosch", f"2C {seen}"), "5H 6H 7H 8H, take:3D")
    assert sampled(match, 1, 0, 500) == hands_of(["3D"], 1, without(PACK, seen.split()))


def test_the_second_joker_may_join_one_taken_in_the_open():
    seen = "5H 6H 7H 8H  KC QS 9D 8C 4S  JK"
    match = play(stacked("janosch", f"2C {seen}"), "5H 6H 7H 8H, take:JK")
    fitting = hands_of(["JK"], 1, without(PACK, seen.split()))
    assert ("JK", "JK") in fitting
    assert sampled(match, 1, 0, 500) == fitting


def test_a_discarded_joker_may_be_either_of_the_two():
    seen = "5H 6H 7H 8H  KC QS 9D 8C 4S  JK"
    match = stacked("janosch", f"JK {seen} 2D")
    play(match, "5H 6H 7H 8H, take:JK, KC, draw, JK")
    assert sampled(match, 1, 0, 500) == hands_of([], 1, without(PACK, [*seen.split(), "2D"]))


@pytest.mark.parametrize(("pick_up", "known"), [("draw", []), ("take:3D", ["3D"])])
def test_a_callers_hand_is_within_the_limit(pick_up, known):
    seen = "5H 6H 7H 8H  KC QS 9D 2S 4S  3D"
    match = stacked("janosch", f"AC {seen} 2C")
    play(match, f"5H 6H 7H 8H, {pick_up}, KC, take:8H, call")
    possible = hands_of(known, 2 - len(known), without(PACK, seen.split()))
    points_in = pack_of(match.game.rules).points_in
    fitting = {hand for hand in possible if points_in(list(hand)) <= 5}
    assert sampled(match, 1, 0, 600) == fitting


@pytest.mark.parametrize("reshuffle", ["all", "keep_last"])
def test_a_reshuffle_tells_the_cards_held_before_it_from_those_drawn_after(reshuffle):
    match = kibitz.game("janosch", reshuffle=reshuffle).start(0, [["JK", "JK"]])

    def turn():
        seat = match.to_move[0]
        discard = match.view(seat).hand[-1]
        play(match, f"{discard} draw")

    while match.view(None).to_dict()["stock_size"] > 1 or match.to_move != [0]:
        turn()
    turn()
    shuffle = match.view(0).to_dict()["events"][-1]
    before = match.view(1).hand
    assert sampled(match, 0, 1, 20) == {tuple(sorted(before))}
    turn()
    stock = without(shuffle["cards"], filter(None, [shuffle["card"]]))
    assert sampled(match, 0, 1, 500) == hands_of(before[:-1], 1, stock)


def test_the_twin_of_a_seen_card_may_be_anywhere():
    seen = "5H 5H  KC QS 9D  3D"
    match = play(stacked("janosch", f"2C {seen}", decks=2, hand_size=3), "5H 5H, take:3D")
    fitting = hands_of(["3D"], 1, without(PACK * 2, seen.split()))
    assert ("3D", "3D") in fitting
    assert sampled(match, 1, 0, 1200) == fitting


def test_a_card_that_was_not_slapped_down_has_another_rank():
    seen = "5S 5H  KC QS 9D  3D"
    match = play(stacked("janosch", f"2C {seen} 8C", hand_size=3, slap_down=True), "5S 5H, draw")
    fitting = hands_of([], 2, without(PACK, seen.split())) - {("5C", "5D")}
    assert sampled(match, 1, 0, 20_000) == fitting


def test_an_only_card_may_have_the_rank_just_discarded():
    seen = "5C 5S 5H  KC QS 9D  3D"
    match = play(stacked("janosch", f"{seen} 8C", hand_size=3, slap_down=True), "5C 5S 5H, draw")
    assert sampled(match, 1, 0, 600) == hands_of([], 1, without(PACK, seen.split()))


def test_a_slapped_card_is_in_no_hand():
    seen = "5S 5H  KC QS 9D  3D 5C"
    match = play(stacked("janosch", f"2C {seen}", hand_size=3, slap_down=True), "5S 5H, draw")
    assert sampled(match, 1, 0, 600) == hands_of([], 1, without(PACK, seen.split()))


def test_a_tight_call_is_dealt_around_the_ranks_that_were_not_slapped_down():
    # Of the two drawn cards one is no ace and one no two, and the rival holds a joker.
    cards = "AC AS 2C  JK KC KS  3D  JK 9C AH"
    match = stacked("janosch", cards, hand_size=3, slap_down=True, call_limit=1)
    play(match, "AC AS, draw, KC, draw, 2C, draw, KS, take:2C, call")
    assert sampled(match, 1, 0, 300) == {("AH", "JK"), ("AD", "JK")}
