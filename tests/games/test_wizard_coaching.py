"""What the coach says about Wizard."""

import pytest
from explaining import check_random_positions, forecast, names, notes, played_out, reasons, recalled
from helpers import play, stacked


def wizard(cards, size, moves="", **rules):
    return play(stacked("wizard", cards, players=3, rounds=[size], **rules), moves)


def ann_to_duck():
    """Ann has her trick, Ben has led R7, and Cy has shown that he has no red."""
    cards = "R13 R4 R11 G1  R1 R7 G9 Y2  B5 B6 G2 Y3  Y13"
    return wizard(cards, 4, "bid:1 bid:1 bid:1  R13 R1 B5  G1 G9 G2  R7 B6")


def test_a_loss_that_the_table_proves_is_certain():
    duck = forecast("R4", {"made": 0.9})
    assert reasons(ann_to_duck(), duck, forecast("R11", {"trick": 1.0})) == [
        "You have your trick.",
        "R4 loses this trick for certain; R11 takes it for certain.",
        "You make your bid 9 times in 10 with R4, and hardly ever with R11.",
    ]


def test_what_playouts_never_saw_is_still_not_certain():
    match = wizard("R13 R1  G1 G2  B1 B2  Y5", 2, "bid:0 bid:0 bid:0")
    low, high = forecast("R1"), forecast("R13", {"trick": 1.0})
    assert (
        reasons(match, low, high)[1]
        == "R1 takes this trick hardly ever; R13 takes it nearly always."
    )
    assert notes(match, high) == ["takes the trick nearly always"]


def test_a_led_jester_loses_for_certain_only_if_too_few_others_are_left():
    bids = "bid:0 bid:0 bid:0"
    assert notes(wizard("N N N  G1 G2 G3  B1 B2 B3  Y5", 3, bids), "N") == ["loses the trick"]
    assert notes(wizard("N N R1  G1 G2 G3  B1 B2 B3  Y5", 3, bids), "N") == [
        "takes the trick hardly ever"
    ]


def test_of_two_losers_the_later_trick_decides():
    match = wizard("Z G1  R2 R12  B1 B2  Y5", 2, "bid:1 bid:0 bid:0  Z")
    shed, keep = forecast("R12", {"made": 0.98}), forecast("R2", {"made": 0.6, "R12": 0.4})
    assert reasons(match, shed, keep) == [
        "You want no trick.",
        "Kept, R12 takes a later trick 4 times in 10, and R2 hardly ever.",
        "You make your bid nearly always with R12, and 6 times in 10 with R2.",
    ]


@pytest.mark.parametrize(
    ("always", "said"),
    [
        (False, "You are over your bid: each further trick costs 10 points."),
        (True, "You are over your bid, and further tricks cost you nothing."),
    ],
)
def test_the_cost_of_an_overtrick_follows_the_rules(always, said):
    moves = "bid:0 bid:0 bid:0  Z G1 B1"
    match = wizard("Z R1 R9  G1 G2 G3  B1 B2 B3  Y5", 3, moves, tricks_always_score=always)
    assert reasons(match, "R1", "R9")[0] == said


def test_a_bid_shows_its_chance_and_credits_the_highest_card_of_a_colour():
    match = wizard("Z R4 R13  G1 G2 G3  B1 B2 B3  R5", 3)
    two = forecast("bid:2", {"made": 0.61})
    three = forecast("bid:3", {"made": 0.2, "tricks": 2.1, "Z": 1.0, "R4": 0.6, "R13": 0.5})
    assert notes(match, two) == ["made 61% of the time"]
    assert reasons(match, two, three) == [
        "Even if you play for 3, you can count only on R13 and Z.",
        "A bid of 2 is made 61% of the time; a bid of 3 is made 20% of the time.",
    ]


def test_a_blind_bid_counts_the_cards_that_would_win():
    match = wizard("B1  R10  R12  N", 1, blind_one_card=True)
    # Ann leads: 39 cards of other colours, R13 and four wizards.
    assert reasons(match, "bid:1", "bid:0")[0] == (
        "Against the cards that you see, 44 of the 57 that you may hold take the trick."
    )


def test_naming_trump_lists_the_cards_of_both_colours():
    match = wizard("G1 G2  B1 B2  R9 R13  Z", 2)
    assert names(match, "trump:R") == ["red as trump"]
    assert reasons(match, "trump:R", "trump:B") == [
        "In red you hold R9 and R13.",
        "In blue you hold nothing.",
    ]


def test_outcomes_credit_the_cards_that_take_tricks():
    match = wizard("G1 G2  Z Z  B1 B2  N", 2, "bid:0 bid:2 bid:0  G1")
    made_by_rivals = {"made by 0": 1, "made by 2": 1}
    assert played_out(match, "Z") == {
        "made": 1,
        "tricks": 2,
        "points": 40,
        "Z": 2,
        "trick": 1,
        **made_by_rivals,
    }


def test_recall_lists_gone_cards_and_voids_also_off_turn():
    assert recalled(ann_to_duck(), 1) == {
        "Cards seen": [
            "Red, gone: R1 R7 R13",
            "Yellow, gone: Y13",
            "Green, gone: G1 G2 G9",
            "Blue, gone: B5 B6",
            "Unseen wizards: 4, jesters: 4",
        ],
        "Colours not followed": ["Cy has no red."],
    }


@pytest.mark.parametrize("seed", range(10))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions("wizard", seed, rounds=[[1, 1, 3], [2, 5], [10]])
