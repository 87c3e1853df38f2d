"""What the coach says about Janosch."""

import pytest
from explaining import check_random_positions, forecast, names, notes, played_out, reasons, recalled
from helpers import play, stacked

BEN = "6C 7D 8C 9D QC"
LOW = "AH AS AD 2C JK"


def janosch(ann, offer, moves="", ben=BEN, **rules):
    return play(stacked("janosch", f"{ann} {ben} {offer}", **rules), moves)


def test_a_pair_is_not_broken_up():
    match = janosch("KH KS 9H 5S 4D", "2D")
    assert names(match, "KS KH") == ["discarding KS KH"]
    assert reasons(match, "9H", "KH") == [
        "Discarding KH breaks up KS KH, which you can shed in one turn.",
        "The price is that you keep 1 point more for now.",
    ]
    assert notes(match, "9H") == ["leaves 29 points"]


def test_a_card_is_kept_for_the_one_on_offer():
    assert reasons(janosch("KH 10S 9H 5S 4D", "KD"), "10S", "KH") == [
        "After discarding 10S you can take KD, and shed KH KD together next turn."
    ]


def test_a_known_pick_up_warns_of_a_gift():
    match = janosch("KH KS QD 5S 4D", "2D 3S", "KH, draw, QC, take:KH")
    assert reasons(match, "QD", "KS")[-1] == "Ben has picked up KH, and could use KS with that."
    assert recalled(match, 0) == {
        "Picked up in the open": ["Ben holds KH."],
        "Cards seen": ["Clubs, gone: QC", "Diamonds, gone: 2D", "Unseen jokers: 2"],
    }


def test_a_pick_up_is_set_against_the_unseen_cards():
    match = janosch("KH AS AD AC JK", "2D", "KH")
    assert reasons(match, "take:2D", "draw") == [
        "Taking 2D leaves you 5 points, few enough to call next turn.",
        "Taking 2D gives you AD 2D JK, to shed in one turn.",
        "2D counts 2 points, and an unseen card 6.8 on average.",
    ]


def test_the_risk_of_asaf_is_priced_by_the_rules():
    match = janosch(LOW, "KD", penalty=20)
    call = forecast("call", {"asaf": 0.4})
    assert reasons(match, "2C", call) == [
        "A call with 5 points is beaten 4 times in 10, and then costs you 25."
    ]
    assert notes(match, call) == ["Asaf 40% of the time"]


def test_waiting_lets_another_call_first():
    call, wait = forecast("call", {"asaf": 0.1}), forecast("2C", {"rival calls": 0.3})
    assert reasons(janosch(LOW, "KD"), call, wait) == [
        "With 5 points, your call holds 9 times in 10.",
        "If you wait, someone else calls first 3 times in 10.",
    ]


def test_in_the_last_turn_only_points_count():
    match = janosch(LOW, "KD", "call", ben="6C 6D 8C 9D QC")
    assert reasons(match, "QC", "6C") == [
        "Ann has called, so what you hold after this turn counts.",
        "You are left with 29 points after discarding QC, and with 33 after discarding 6C.",
    ]


def test_outcomes_hold_when_the_round_puts_the_caller_out():
    rules = {"call_limit": 50, "final_turns": False, "elimination": True, "score_limit": 75}
    outcomes = played_out(janosch("KH KS KD KC QH", "2D", players=3, **rules), "call")
    assert (outcomes["asaf"], outcomes["won"], outcomes["points"]) == (1, 0, 80)


@pytest.mark.parametrize("seed", range(10))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions(
        "janosch", seed, call_limit=[5, 25], max_turns=[4, 30], score_limit=[20, 100]
    )
