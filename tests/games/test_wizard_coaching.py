"""What the coach says about Wizard."""

from collections import Counter
from itertools import islice

import pytest
from claim_checks import check_claims, random_positions
from explaining import check_random_positions, forecast, names, notes, played_out, reasons, recalled
from helpers import play, stacked
from wizard_reckoning import RECKON

import kibitz
from kibitz.core.position_entry import enter

SHORT = {"rounds": [[1, 1, 2, 1], [2, 3, 2], [3, 1, 2], [4, 2]], "players": [2, 3, 3, 3, 4, 6]}


@pytest.mark.slow
def test_every_claim_holds_under_random_rules():
    checked = Counter()
    for seed in range(3):
        views = islice(random_positions("wizard", seed, **SHORT), 200)
        checked += check_claims(views, RECKON, seed)
    assert checked.keys() == {*RECKON, "Certain", "Chance", "Mean"}


def wizard(cards, size, moves="", **rules):
    return play(stacked("wizard", cards, players=3, rounds=[size], **rules), moves)


def ann_to_duck():
    """Ann has her trick, Ben has led R7, and Cy has shown that he has no red."""
    cards = "R13 R4 R11 G1  R1 R7 G9 Y2  B5 B6 G2 Y3  Y13"
    return wizard(cards, 4, "bid:1 bid:1 bid:1  R13 R1 B5  G1 G9 G2  R7 B6")


def test_a_loss_that_the_table_proves_is_certain():
    duck = forecast("R4", {"made": 0.9})
    assert reasons(ann_to_duck(), duck, forecast("R11", {"trick": 1.0})) == [
        "Any further trick is one too many, so duck while you can: "
        "R4 loses this trick for certain, but R11 takes this trick for certain.",
        "You make your bid 9 times in 10 with R4, and hardly ever with R11.",
    ]


def test_what_playouts_never_saw_is_still_not_certain():
    match = wizard("R13 R1  G1 G2  B1 B2  Y5", 2, "bid:0 bid:0 bid:0")
    assert notes(match, "R1", forecast("R13", {"trick": 1.0})) == [
        "takes the trick hardly ever",
        "takes the trick nearly always",
    ]


def test_a_led_jester_loses_for_certain_only_if_too_few_others_are_left():
    bids = "bid:0 bid:0 bid:0"
    assert notes(wizard("N N N  G1 G2 G3  B1 B2 B3  Y5", 3, bids), "N") == [
        "loses the trick for certain"
    ]
    assert notes(wizard("N N R1  G1 G2 G3  B1 B2 B3  Y5", 3, bids), "N") == [
        "takes the trick hardly ever"
    ]


def test_of_two_losers_the_later_trick_decides():
    match = wizard("Z G1  R2 B12  B1 B2  Y5", 2, "bid:1 bid:0 bid:0  Z")
    shed, keep = forecast("B12", {"made": 0.98}), forecast("R2", {"made": 0.6, "B12": 0.4})
    assert reasons(match, shed, keep)[0] == (
        "Shed the card that is likeliest to bring a trick too many: "
        "kept, B12 takes a later trick 4 times in 10, and R2 hardly ever."
    )


@pytest.mark.parametrize("always", [False, True])
def test_overtricks_are_warned_of_only_where_they_cost(always):
    moves = "bid:0 bid:0 bid:0  Z G1 B1"
    match = wizard("Z R1 R9  G1 G2 G3  B1 B2 B3  Y5", 3, moves, tricks_always_score=always)
    said = reasons(match, "R1", forecast("R9", {"trick": 0.6}))
    words = "count the unseen higher cards of each colour: 11 above R1, and 4 above R9"
    assert (words in " ".join(said)) != always


def test_spoiling_says_who_gets_the_trick():
    match = wizard("R9 B1  R4 G1  R2 Z  Y5", 2, "bid:0 bid:1 bid:1  R9 R4")
    duck = forecast("R2", {"trick by 0": 1.0, "over by 0": 1.0, "rivals' points": -10})
    assert reasons(match, duck, forecast("Z", {"trick": 1.0, "rivals' points": 5})) == [
        "Leave Ann a trick that may be one too many: "
        "R2 loses this trick for certain, but Z takes this trick for certain.",
        "A rival's missed bid is your gain: "
        "Ann ends with too many tricks nearly always after R2, and hardly ever after Z.",
    ]


def test_a_low_card_is_kept_as_the_guard_of_a_high_one():
    match = wizard("R1 R11 B6  G1 G2 G3  B1 B2 B3  Y5", 3, "bid:0 bid:1 bid:1")
    bare = forecast("R1", {"made": 0.7, "R11": 0.3})
    assert reasons(match, forecast("B6", {"made": 1.0}), bare)[0].startswith(
        "R1 is the guard of R11"
    )


def test_the_top_card_wins_so_that_the_wizard_is_kept():
    match = wizard("R6 G2 G3  R13 Z G1  B1 B2 B3  Y5", 3, "bid:0 bid:2 bid:0  R6")
    top = forecast("R13", {"made": 0.9, "trick": 0.95, "Z": 1.0})
    assert reasons(match, top, forecast("Z", {"trick": 1.0, "over": 0.3}))[0].startswith(
        "Win with R13 while it is enough"
    )


def test_a_jester_is_wasted_where_another_duck_is_good():
    match = wizard("R5 G2 G3  R11 B1 B2  R6 R13 N  Y5", 3, "bid:0 bid:1 bid:1  R5 R11")
    win = forecast("R13", {"made": 0.7, "trick": 1.0})._replace(lead=10)
    duck = forecast("R6", {"made": 0.68})._replace(lead=9)
    jester = forecast("N", {"made": 0.5, "under": 0.5})._replace(lead=0)
    assert reasons(match, win, jester)[0].startswith("Take a trick that you need")
    assert "keep N as your way out" in reasons(match, win._replace(peers=[duck]), jester)[0]


def ann_to_lead(hand, bid):
    """Yellow is trump."""
    return wizard(f"{hand}  G1 G2 G3 G4  B1 B2 B3 B4  Y5", 4, f"bid:{bid} bid:0 bid:0")


def test_a_trump_that_gains_by_waiting_is_kept_for_another_colour():
    wait, early = forecast("R2", {"Y7": 0.6}), forecast("Y7", {"trick": 0.2})
    assert reasons(ann_to_lead("R2 R3 R4 Y7", 1), wait, early)[0].startswith(
        "Keep the trump for a colour that you cannot follow"
    )


@pytest.mark.parametrize(
    ("miss", "idea"), [("over", "Try the doubtful"), ("under", "Let the weak")]
)
def test_knowing_sooner_is_the_reason_only_against_overtricks(miss, idea):
    small = forecast("Y2", {"trick": 0.8, "Z": 1.0})
    said = reasons(ann_to_lead("R2 R3 Y2 Z", 2), small, forecast("Z", {"trick": 1.0, miss: 0.2}))
    assert said[0].startswith(idea)


def test_a_card_that_is_counted_on_is_not_one_too_many():
    low = forecast("Y4", {"trick": 0.2, "Y13": 0.9, "Z": 1.0})
    top = forecast("Y13", {"trick": 0.9, "Y4": 0.5, "over": 0.2})
    assert reasons(ann_to_lead("R2 Y4 Y13 Z", 2), low, top)[0].startswith("Play a dangerous card")


def test_a_wizard_needs_no_jester_to_wait():
    low, jester = forecast("R1", {"Z": 0.95}), forecast("N", {"Z": 0.8, "under": 0.1})
    assert "keep N as your way out" in reasons(ann_to_lead("R1 R12 Z N", 1), low, jester)[0]


def test_an_average_says_when_fewer_tricks_are_wanted():
    few, many = forecast("R2", {"tricks": 0.4}), forecast("R3", {"tricks": 0.6})
    assert reasons(ann_to_lead("R2 R3 R4 R5", 0), few, many) == [
        "Here fewer tricks are better: you average 0.4 with R2, and 0.6 with R3."
    ]


def test_a_card_is_not_to_be_kept_if_it_is_good_under_another_name():
    cards, moves = "R13 G1  JU N  B1 B2  Y5", "bid:0 bid:1 bid:0  R13"
    match = wizard(cards, 2, moves, special_cards=["juggler"])
    trump = forecast("JU:Y", {"trick": 0.6}, lead=10)
    jester = forecast("N", {"JU": 0.6}, lead=10)._replace(peers=[trump])
    assert "go for this one: JU" in reasons(match, jester, forecast("JU:G", {"under": 0.5}))[0]


def test_cards_that_win_just_over_half_the_time_are_not_counted_on():
    others = "R1 R2 R3 R4 R5 R6 R7 R8  Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8"
    match = wizard(f"R10 Y10 G3 G11 B3 B7 Z Z  {others}  B5", 8)
    cards = {"Z": 1.0, "G11": 0.6, "B3": 0.64, "B7": 0.57, "R10": 0.3}
    tricks = {"tricks": 4.3, "tricks by wizards": 1.9, "tricks by trumps": 1.2, "other tricks": 1.2}
    four, five = forecast("bid:4", {"made": 0.6}), forecast("bid:5", {"made": 0.3} | cards | tricks)
    assert notes(match, four) == ["made 60% of the time"]
    assert reasons(match, four, five) == [
        "Likely tricks are not sure ones: B7 wins 6 times in 10, "
        "and one card that fails is enough to miss a bid of 5.",
        "Even if you play for 5, you average 4.3 tricks (1.9 from Z and Z, 1.2 from trumps, "
        "1.2 from the rest). A bid of 4 is made 60% of the time, "
        "but a bid of 5 is made 30% of the time.",
    ]


@pytest.mark.parametrize("bidding", ["open", "hidden", "secret"])
def test_only_bids_that_were_heard_are_read(bidding):
    match = wizard("Z  Z  G9  G7", 1, "bid:1 bid:1", bidding=bidding)
    (said,) = reasons(match, forecast("bid:0", {"tricks": 0.2}), "bid:1")
    assert ("already bid" in said) == (bidding == "open")


def test_a_blind_bid_is_judged_by_the_cards_shown():
    match = wizard("B1  R10  R12  N", 1, blind_one_card=True)
    assert reasons(match, forecast("bid:1", {"tricks": 0.77}), "bid:0") == [
        "Judge your hidden card by those that you see: against R10 and R12 it wins 8 times in 10."
    ]


def test_naming_trump_lists_the_cards_of_both_colours():
    match = wizard("G1 G2  B1 B2  R9 R13  Z", 2)
    assert names(match, "trump:R") == ["red as trump"]
    assert reasons(match, forecast("trump:R", {"tricks": 1.6}), "trump:B")[0] == (
        "Name the colour in which you hold many and high cards. "
        "In red you would have R9 and R13. In blue you would have nothing."
    )


def test_outcomes_credit_the_cards_that_take_tricks():
    match = wizard("G1 G2  Z Z  B1 B2  N", 2, "bid:0 bid:2 bid:1  G1")
    outcomes = played_out(match, "Z")
    assert {name: value for name, value in outcomes.items() if value} == {
        "made": 1,
        "tricks": 2,
        "tricks by wizards": 2,
        "points": 40,
        "rivals' points": 5,
        "Z": 1,
        "Z led": 1,
        "trick": 1,
        "under by 2": 1,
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


def test_cards_entered_as_gone_are_not_called_unseen():
    entry = {"hand": "R13 B2", "trump": "G", "seat": "2", "bids": "1 1 1 0", "tricks": "1 1 0 0"}
    view = enter(kibitz.game("wizard"), entry | {"trick": "R4", "gone": "Z Z Z Z"}).view
    assert "Unseen wizards: 0, jesters: 4" in map(str, view.game.coaching().recall(view)[0][1])


@pytest.mark.parametrize("seed", range(3))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions("wizard", seed, rounds=[[1, 1, 3], [2, 5], [10]])


@pytest.mark.parametrize("size", [2, 3])
def test_a_last_card_is_not_said_to_choose_its_trick(size):
    def deal(*hands):
        return "  ".join(" ".join(hand.split()[:size]) for hand in hands) + "  Y5"

    match = wizard(deal("B12 Z R2", "G1 G2 G3", "B1 B2 B3"), size, "bid:2 bid:0 bid:0")
    said = reasons(match, forecast("B12", {"trick": 0.1, "Z": 1.0}), forecast("Z", {"trick": 1.0}))
    assert ("you can choose the trick" in str(said)) == (size > 2)
    match = wizard(deal("R5 G2 G3", "R4 R13 B4", "B1 B2 B3"), size, "bid:1 bid:0 bid:0  R5")
    said = reasons(match, "R4", forecast("R13", {"trick": 0.7}))
    assert ("easier to lose later" in said[0]) == (size > 2)


def test_a_dangerous_card_that_cannot_win_now_is_said_to_lose():
    match = wizard("Y8 G2 G3  Y7 Y9 R2  B1 B2 B3  Y5", 3, "bid:1 bid:1 bid:0  Y8")
    top = forecast("Y9", {"trick": 1.0, "Y7": 0.5, "over": 0.6})
    assert reasons(match, forecast("Y7", {"Y9": 0.9}), top)[0] == (
        "Shed a dangerous card while it is safe: Y7 loses this trick for certain, "
        "but kept, it wins 5 times in 10."
    )


@pytest.mark.parametrize(("turned", "words"), [("Y5", "can still follow"), ("N", "is no trump")])
def test_following_a_lead_matters_only_where_there_is_trump(turned, words):
    match = wizard(f"B12 R2  G1 G2  B1 B2  {turned}", 2)
    one = forecast("bid:1", {"made": 0.7, "B12": 0.7, "tricks": 0.8})
    assert words in reasons(match, one, forecast("bid:0", {"made": 0.4}))[0]


def ben_to_follow(hand, bid):
    """Yellow is trump, and Ann has led R9."""
    return wizard(f"R9 G2 G3  {hand}  B1 B2 B3  Y5", 3, f"bid:1 bid:{bid} bid:0  R9")


def test_a_small_chance_is_the_cause_where_nothing_else_differs():
    follow = reasons(ben_to_follow("R4 R10 G1", 1), forecast("R10", {"trick": 0.2}), "R4")
    assert "even a small chance is worth a try" in follow[0]
    lead = reasons(ann_to_lead("R2 R3 R4 R11", 1), forecast("R11", {"trick": 0.2}), "R2")
    assert "Of these two leads, R11 is harder to beat" in lead[0]


@pytest.mark.parametrize(("bid", "words"), [(2, "G13 then wins"), (3, "need every trick")])
def test_a_wizard_is_played_early_for_the_sake_of_other_tricks(bid, words):
    now, wait = forecast("Z", {"trick": 1.0, "G13": 0.6}), forecast("R4", {"Z": 1.0, "G13": 0.2})
    assert words in reasons(ben_to_follow("R4 G13 Z", bid), now, wait)[0]


def test_a_wizard_that_completes_the_bid_too_soon_is_said_to():
    wait = forecast("R4", {"Z": 0.9, "under by 0": 0.22, "rivals' points": -9})
    now = forecast("Z", {"trick": 1.0, "over": 0.3, "under by 0": 0.13})
    idea, result = reasons(ben_to_follow("R4 Y8 Z", 1), wait, now)
    assert idea.startswith("Z would complete your bid now")
    assert "Ann" not in result, "so small a shift cannot explain so many points"


def test_a_trump_is_not_kept_for_a_void_that_is_there_now():
    match = wizard("Z G2 G3  Y4 B9 B8  B1 B2 B3  Y5", 3, "bid:1 bid:1 bid:0  Z")
    said = reasons(match, forecast("B8", {"Y4": 0.6}), "Y4")
    assert "cannot follow" not in said[0]
    assert "Y4 takes a later trick 6 times in 10" in said[0]


@pytest.mark.parametrize(("card", "rest"), [("G1", "."), ("N", ", or play a wizard or a jester.")])
def test_the_prompt_names_wizards_and_jesters_only_to_one_who_holds_some(card, rest):
    view = ben_to_follow(f"R4 R10 {card}", 1).view(1)
    assert str(view.game.table(view).prompt) == "Follow red" + rest


@pytest.mark.parametrize(("first", "adds_up"), [(1, True), (0, False)])
def test_a_last_bid_that_lets_everybody_succeed_is_said_to(first, adds_up):
    match = wizard("R1 R2  B1 B2  G12 G3  Y5", 2, f"bid:{first} bid:1")
    one = forecast("bid:1", {"G12": 0.6, "tricks": 0.9, "rivals' points": -10})
    said = reasons(match, one, "bid:0")[0]
    assert ("With a bid of 1, someone must miss" in said) == adds_up


def test_cards_that_stand_or_fall_together_are_not_counted_singly():
    two = forecast("bid:2", {"made": 0.78, "Y11": 0.8, "Y5": 0.8, "tricks": 1.6})
    one = forecast("bid:1", {"made": 0.03, "under": 0.27, "over": 0.7})
    assert "win or lose together" in reasons(wizard("Y5 Y11  G1 G2  B1 B2  N", 2), two, one)[0]


def test_a_doubtful_lead_is_not_called_letting_the_trick_go():
    doubtful = forecast("R8", {"trick": 0.4, "Z": 1.0, "B6": 0.3})
    sure = forecast("B13", {"trick": 0.95, "over": 0.6})
    assert reasons(ann_to_lead("R8 B6 B13 Z", 2), doubtful, sure)[0].startswith("Try the doubtful")


def test_an_average_beyond_the_bid_is_not_given_as_a_gain():
    top = forecast("R13", {"trick": 0.9, "tricks": 2.2, "points": 3, "rivals' points": -2})
    low = forecast("R2", {"trick": 0.1, "R13": 0.5, "tricks": 2.0})
    idea, result = reasons(ann_to_lead("R2 R13 Y9 Z", 2), top, low)
    assert idea.startswith("Take a trick that you need")
    assert result.startswith("What your rivals lose")


def test_a_sure_trick_that_is_needed_is_not_taken_for_the_lead():
    match = wizard("R5 G2 G3  R4 B1 B2  R1 R11 Y9  Y5", 3, "bid:1 bid:1 bid:2  R5 R4")
    win = forecast("R11", {"trick": 1.0, "rivals' points": -3})
    assert reasons(match, win, "R1")[0].startswith("Do not give away a sure trick")
