"""What the coach says about Knife Fight."""

from collections import Counter
from itertools import islice

import pytest
from claim_checks import check_claims, random_positions
from explaining import forecast, mover, names, notes, played_out, reasons, recalled
from helpers import play, stacked
from knifefight_reckoning import RECKON

import kibitz
from kibitz.coach.judge import theme_of
from kibitz.coach.lessons import LessonTable


def fight(ann, ben="5C 6C 7C", moves="", **rules):
    return play(stacked("knife-fight", ann, ben, **rules), moves)


def theme(match, better, worse):
    coaching = match.game.coaching()
    return theme_of(coaching.reasons(mover(match), forecast(better), forecast(worse)))


def test_two_numbers_are_compared_by_exact_counts():
    # 3C: the joker, aces and twos wound it, and it wounds the fours to tens and the queens.
    match = fight("3C 9C KC")
    assert reasons(match, "3C", "9C") == [
        "Your first hit matters more than its depth: even a scratch makes your rival bleed in "
        "every round. Of your rival's 27 unseen cards, 3C beats 16 and loses to 5; 9C beats 4 and "
        "loses to 17.",
        "A low card also limits the wound that you can take: at worst you bleed 1 card a round "
        "after 3C, but up to 3 after 9C.",
    ]
    assert notes(match, "3C") == ["of 27 cards: beats 16, loses to 5"]


def test_two_hits_that_bleed_alike_are_said_to():
    assert "your rival then bleeds 2 cards a round" in reasons(fight("4C 6C KC"), "4C", "6C")[0]


def test_a_ten_is_never_said_to_hit_a_number_card():
    match = fight("9C 10C JC", bleed_divisor=20)
    assert "hits a number card" not in " ".join(reasons(match, "9C", "10C"))
    assert "hits a number card" in " ".join(
        reasons(fight("8C 9C JC", bleed_divisor=20), "8C", "9C")
    )


def test_a_card_that_lies_face_down_changes_nothing():
    match = fight("3C 9C KC")
    before = reasons(match, "3C", "9C")
    match.play(1, "5C")
    assert reasons(match, "3C", "9C") == before


def test_a_feint_names_the_answer_that_it_makes_possible():
    # 9C does better against tens and queens.
    assert reasons(fight("3C 9C KC"), "KC", "3C") == [
        "Look first: KC shows you your rival's card, and you can still play 3C then. "
        "Against 4 of the 27 unseen cards, 9C cuts deeper.",
        "A feint can save your better card: if you see a number below 3C, play 9C instead.",
    ]


def test_a_feint_is_not_the_reason_if_a_plain_card_is_good_too():
    match = fight("7C 9C KC")
    better = forecast("KC")._replace(peers=[forecast("7C")])
    found = match.game.coaching().reasons(mover(match), better, forecast("9C"))
    assert str(found[0]).startswith("Compare it with 7C, which is good too.")
    assert theme_of(found) == "low"


def test_a_high_card_is_compared_with_another_high_one_that_is_good():
    better = forecast("5C")._replace(peers=[forecast("9C")])
    assert reasons(fight("5C 9C 10C"), better, "10C")[0] == (
        "Compare it with 9C, which is good too. Of your rival's 27 unseen cards, 9C beats 4 and "
        "loses to 17; 10C beats 2 and loses to 19."
    )


def test_the_joker_is_explained_by_the_depth_of_its_wound():
    first, second = reasons(fight("JK AC 2C"), "JK", "2C")
    assert first.startswith("The joker turns your rival's own number card into the wound.")
    assert second.startswith("On average over those cards, JK deals 5.0 damage")


def test_a_strike_is_explained_by_its_depth_where_another_card_hits_more_often():
    match = fight("9C 4C 6C JC", "2C 5C 6C", "9C 2C")
    assert reasons(match, "6C", "JC")[0].endswith("your rival bleeds 2 cards a round.")
    assert reasons(match, "4C", "JC")[0].startswith("When you are behind, you must strike")


def test_a_queen_that_cannot_save_you_leaves_only_the_draw():
    # Ann has one card left in her deck, and draws it in this round.
    match = fight("10C JK QC JC", "9C", "10C 9C", suits=1, bleed_divisor=1)
    assert reasons(match, "JK", "QC")[0] == "Your deck runs out in this round, so play for a draw."


def test_a_queen_is_kept_when_the_wound_comes_either_way():
    match = fight("8C QC KC", "3C 5C 6C", "KC 3C")
    assert "she can swap this wound later" in reasons(match, "8C", "QC")[0]


def test_after_a_feint_the_result_is_known():
    match = fight("3C 9C KC", moves="KC 7C")
    assert reasons(match, "3C", "9C") == [
        "When you can see the card, take the sure hit. "
        "Against 7C, 3C deals 3 damage, and 9C costs you 7 damage.",
        "Then your rival bleeds 1 card a round instead of 0.",
    ]


def test_a_blow_that_empties_the_deck_wins():
    match = fight("10C 2C KC", "QC 5C 6C", "KC QC", suits=1, bleed_divisor=1)
    assert theme(match, "10C", "2C") == "last-round"
    assert notes(match, "10C", "2C") == ["wins the fight", "deals 2 damage"]


def test_a_blind_card_that_wins_at_once_says_so():
    match = fight("9C 3C JC", "10C", "9C 10C", suits=1, bleed_divisor=1)
    assert notes(match, "JC") == ["wins the fight for certain"]


def test_a_swap_names_what_is_healed():
    match = fight("9C 10C QC", "7C 2C AC", "9C 7C  10C 2C  QC AC", bleed_divisor=5)
    assert names(match, "swap:7C") == ["swapping 7C"]
    assert reasons(match, "swap:7C", "swap:2C") == [
        "Swap the deepest wound that you have. "
        "Against AC, swapping 7C heals 6 damage, and swapping 2C heals 1 damage.",
        "Then you bleed 1 card a round instead of 2.",
    ]


def test_the_end_is_counted_with_both_draws_after_two_feints():
    # Ann draws two of her 11 cards.
    match = fight("JK 10C KC", "5C 6C KC", "KC KC", suits=1, bleed_divisor=1)
    assert reasons(match, "JK", "10C")[0] == (
        "Watch your own deck: the draw after 10C can leave 9 cards in it, and then 9 more "
        "damage bleeds it empty."
    )


def test_a_joker_that_can_end_the_fight_names_the_damage_needed():
    match = fight("2C JK 3C JC", "9C 5C 6C", "2C 9C", suits=1, bleed_divisor=1)
    assert reasons(match, "JK", "JC")[0].endswith("and 5 more damage bleeds it empty.")


def test_a_hit_that_adds_no_bleeding_is_not_said_to_turn_the_race():
    match = fight("4C 8S AC 9S QS", "9C JK 6C", "4C 9C  8S JK")
    assert reasons(match, "AC", "QS")[0].startswith("Strike while the odds are good")


def test_a_deeper_cut_that_ends_nothing_sooner_is_explained_by_the_queen():
    match = fight("4C AC 5C 9C", "9C 6C 7C", "4C 9C", suits=1, bleed_divisor=2)
    assert reasons(match, "5C", "AC")[0].startswith("A low card is a gift to a queen")


def test_a_feint_that_costs_a_round_says_so():
    match = fight("9C 3C 8C KC", "2C 5C 6C", "9C 2C", suits=1, bleed_divisor=2)
    assert reasons(match, "3C", "KC")[0].endswith("5 rounds without a feint, and only 4 with one.")


def test_a_lessons_wrong_moves_get_the_lessons_theme():
    game = kibitz.game("knife-fight")
    for lesson in game.coaching().lessons():
        if lesson.key in game.coaching().themes:
            table, right = LessonTable(type(game), lesson), lesson.steps[0].right
            wrong = [move for move in table.view().legal if move != right]
            assert lesson.key in [theme(table.match, right, move) for move in wrong]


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


@pytest.mark.slow
def test_every_claim_holds_under_any_rules():
    checked = Counter()
    for seed in range(3):
        checked += check_claims(islice(random_positions("knife-fight", seed), 200), RECKON, seed)
    assert checked.keys() >= {*RECKON, "Certain", "Mean"}


def test_a_queen_is_not_kept_for_a_wound_of_one_or_played_after_a_look():
    assert "swap that wound" not in " ".join(reasons(fight("AC 6C QC"), "AC", "QC"))
    assert reasons(fight("4C QC KC"), "KC", "QC")[0].startswith("Keep the queen until")


def test_a_queen_that_heals_has_her_risk_told_too():
    assert reasons(fight("9C 8C QC 10C", "4C 5C 6C", "9C 4C"), "QC", "8C")[1].startswith(
        "QC loses to 13, but a higher number adds only the difference. 8C beats 6 and loses to 14"
    )


def test_hits_are_not_the_reason_where_none_adds_bleeding():
    match = fight("JK 3C 4C 8C", "9C 5C 6C", "JK 9C", bleed_divisor=60)
    assert "play the card that is wounded less often" in reasons(match, "3C", "4C")[0]


def test_an_open_round_that_ends_the_fight_is_counted_out():
    match = fight("10C 2C KC", "QC 5C 6C", "KC QC", suits=1, bleed_divisor=1)
    assert reasons(match, "10C", "2C")[1] == (
        "The draw leaves 10 cards in your rival's deck. "
        "Your rival then bleeds 10 after 10C, but 2 after 2C."
    )


def test_a_parry_names_the_queen_where_she_is_the_greater_danger():
    match = fight("8C AC JC 6C", "9C 5C 6C", "8C 9C", bleed_divisor=1)
    assert reasons(match, "JC", "AC")[0].startswith("A low card is a gift to a queen")
    assert "queen" not in reasons(match, "JC", "6C")[0]


def test_whoever_is_ahead_is_not_told_that_a_long_shot_is_worth_it():
    match = fight("4C 2C 6C 9C", "8C 5C 6C", "4C 8C")
    gift, later = reasons(match, "6C", "2C")
    assert gift.startswith("A low card is a gift to a queen")
    assert later.startswith("Kept, 2C")


def test_depth_is_not_belittled_where_a_still_lower_card_is_bad():
    assert reasons(fight("3C 6C 8C"), "6C", "8C")[0].startswith("8C would cut deeper, but only")
    assert reasons(fight("6C 8C 9C"), "6C", "8C")[0].startswith("Your first hit matters")
