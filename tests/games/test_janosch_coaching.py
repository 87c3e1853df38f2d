"""What the coach says about Janosch."""

from itertools import islice

import pytest
from claim_checks import Position, check_claims, random_positions
from explaining import (
    VOICE,
    check_random_positions,
    forecast,
    mover,
    names,
    notes,
    played_out,
    reasons,
    recalled,
)
from helpers import play, stacked
from janosch_reckoning import RECKON

from kibitz.coach.judge import Judgement
from kibitz.coach.trials import Trials
from kibitz.core.claims import Fact, Reason, blanks_in

BEN = "6C 7D 8C 9D QC"
LOW = "AH AS AD 2C JK"
SHORT = {
    "players": [2, 2, 3, 4],
    "call_limit": [0, 5, 7, 10, 15, 25],
    "penalty": [0, 10, 30],
    "max_turns": [6, 16, 40],
    "score_limit": [30, 100, 201],
}


def janosch(ann, offer, moves="", ben=BEN, **rules):
    return play(stacked("janosch", f"{ann} {ben} {offer}", **rules), moves)


def test_a_pair_is_not_broken_up():
    match = janosch("KH KS 9H 5S 4D", "2D")
    assert names(match, "KS KH") == ["discarding KS KH"]
    assert reasons(match, "9H", "KH") == [
        "Do not split cards that go together: KS KH can leave in one turn, "
        "and after discarding KH the rest needs another."
    ]
    assert notes(match, "9H") == ["leaves 29 points"]


def test_a_card_is_kept_for_the_one_on_offer():
    assert reasons(janosch("KH 10S 9H 5S 4D", "KD"), "10S", "KH") == [
        "Look at the open card first: after discarding 10S you can take KD, and shed KH KD "
        "together next turn. So your pick-up needs no turn of its own, and your hand gets "
        "smaller. Discarding KH gives that up."
    ]


def test_a_note_names_the_set_that_makes_up_for_its_points():
    match = janosch("KH 10S 9H 5S 4D", "KD")
    assert notes(match, "10S", "KH") == ["leaves 28 points, can make KH KD", "leaves 28 points"]
    assert notes(play(match, "10S"), "take:KD") == ["leaves 38 points, makes KH KD"]


def test_a_gift_is_named_only_where_the_playouts_show_its_harm():
    match = janosch("KH KS QD 5S 4D", "2D 3S", "KH, draw, QC, take:KH")
    warning = (
        "Remember what the next player collects: Ben has picked up KH, and KS would go with that."
    )
    assert warning in reasons(match, forecast("QD", {"next player's points": 2}), "KS")
    assert warning not in reasons(match, "QD", "KS")
    assert recalled(match, 0) == {
        "Picked up in the open": ["Ben holds KH."],
        "Cards seen": ["Diamonds, gone: 2D", "Unseen jokers: 2"],
    }


def test_a_pick_up_is_set_against_the_unseen_cards():
    assert reasons(janosch("KH QS 9H 7C 5S", "2D", "KH"), "take:2D", "draw") == [
        "Light cards are scarce: take one that lies open, and do not gamble. "
        "6 of the 48 unseen cards would add less than 2D."
    ]


@pytest.mark.parametrize(
    ("offer", "worse", "words"),
    [
        ("JD", "2C", "KH alone is over the limit, while 2C can stay for a call."),
        ("JD", "5S", "So giving up 5S gains nothing"),
        ("3D", "5S", "the open 3D for KH saves 7 points, and for 5S only 2."),
        ("JD", "9H", "a call may catch you with the rest"),
    ],
)
def test_the_heavy_card_goes_first_for_a_reason_that_fits_the_other(offer, worse, words):
    assert words in reasons(janosch("KH 9H 7C 5S 2C", offer), "KH", worse)[0]


def test_a_fair_open_card_is_left_where_it_would_fill_the_limit():
    (reason,) = reasons(janosch("KH QS 9H AC AS", "3D", "KH"), "draw", "take:3D")
    assert "AC AS 3D would already use up 5 points of the 5 allowed, with more" in reason


def test_a_heavy_run_is_not_saved_up():
    (reason,) = reasons(janosch("10H JH QH 5D 4C", "2S"), "10H JH QH", "5D")
    assert "2 of the 48 unseen cards would let it shed more" in reason


def test_waiting_with_a_pair_is_not_blamed_where_a_good_move_waits_too():
    best = forecast("JC JS")._replace(peers=[forecast("9H")])
    (reason,) = reasons(janosch("3D 9H JC JS QS", "KC"), best, "3D")
    assert "light ones are what you need" in reason
    assert "set or" not in reason


def test_a_discard_is_not_explained_by_a_draw_where_the_open_card_pairs():
    (reason,) = reasons(janosch("2C 6S 7H 8D KD", "8H"), "KD", "6S")
    assert reason.endswith("You can still take 8H for 8H 8D.")


def test_a_light_card_is_not_praised_for_a_run_that_spends_the_joker():
    (reason,) = reasons(janosch("KH JK 2C 5H 9S", "AC", "KH"), "take:AC", "draw")
    assert reason.startswith("Light cards are scarce")


def test_a_refused_light_card_gets_the_better_draws_and_both_sides_points():
    draw = forecast("draw", {"points": 4, "rivals' points": 9})
    take = forecast("take:2D", {"points": 5, "rivals' points": 8})
    assert reasons(janosch("JH 4S 6S", "2D", "JH", ben="QD 8C 5H", hand_size=3), draw, take) == [
        "2D completes nothing, and 13 of the 50 unseen cards would add less or make a set or "
        "a run.",
        "In trial games you get 4.0 points on average after drawing, and a rival 9.0. "
        "After taking 2D you get 5.0, and a rival 8.0.",
    ]


def test_the_joker_is_not_blamed_where_a_good_move_spends_it_too():
    match, best = janosch("JK 3S 5D", "2D", ben="QD 8C 5S", hand_size=3), forecast("5D")
    worse = forecast("5D JK", {"asaf": 0.4}, lead=-10)
    assert "joker" in reasons(match, best, worse)[0]
    (reason,) = reasons(match, best._replace(peers=[forecast("3S JK")]), worse)
    assert "discarding 5D JK leads to a call that is beaten 4 times in 10" in reason


def test_a_gift_is_not_blamed_for_a_far_larger_loss():
    match, best = janosch("KH 9H 7C 5S 2C", "JD"), forecast("KH", {"next player's points": 1})
    assert "gift" in reasons(match, best, forecast("2C", lead=-2))[-1]
    assert "gift" not in reasons(match, best, forecast("2C", lead=-8))[-1]


def test_a_missed_call_is_not_blamed_where_playing_on_is_good_too():
    call = forecast("call", {"holds": 0.9})._replace(peers=[forecast("3S")])
    (reason,) = reasons(janosch("JK AC 3S", "JS", ben="QD 8C 5S", hand_size=3), call, "AC")
    assert reason.startswith("Loose cards leave one per turn, and a call may catch you")


def test_a_rival_whose_whole_hand_is_known_is_the_reason_to_hurry():
    match = janosch("KS KH KD", "AS", "KS KH KD, take:AS", ben="QC 4C 3H", hand_size=3)
    better, worse = (forecast(move, {"ends soon": 1}) for move in ("QC", "4C"))
    assert "Ann holds just AS, light enough to call." in reasons(match, better, worse)[0]


def test_after_a_reshuffle_the_unseen_cards_are_not_taken_for_the_stock():
    match = stacked("janosch", "", players=10)
    for _move in range(7):  # The stock has three cards.
        view = mover(match)
        match.play(view.seat, "draw" if "draw" in view.legal else view.legal[0])
    assert match.game.coaching().note(mover(match), forecast("draw")) is None


def test_the_risk_of_asaf_is_priced_by_the_rules():
    match = janosch(LOW, "KD", penalty=20)
    call = forecast("call", {"asaf": 0.4, "points": 10})
    assert reasons(match, "2C", call)[0] == (
        "A call with 5 points is beaten 4 times in 10, and then costs you 25."
    )
    assert notes(match, call) == ["Asaf 40% of the time"]


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        ({"final_turns": False}, "wins the round for certain"),
        ({"final_turns": False, "asaf_on_tie": True}, "Asaf hardly ever"),
        ({}, "Asaf hardly ever"),
    ],
)
def test_a_call_is_certain_only_where_no_hand_could_beat_it(rules, note):
    # Ben could hold a joker and two aces, and a last turn might make any hand lighter.
    match = janosch("JK AH AS", "KD", ben="6C 7D 8C", hand_size=3, **rules)
    assert notes(match, "call") == [note]


def test_waiting_lets_another_call_first():
    call, wait = forecast("call", {"holds": 0.9}), forecast("2C", {"rival calls": 0.3})
    first, second = reasons(janosch(LOW, "KD"), call, wait)
    assert "With 5 points your call holds 9 times in 10." in first
    assert second == "If you wait, someone else calls first 3 times in 10."


def test_in_the_last_turn_only_points_count():
    match = janosch(LOW, "KD", "call", ben="6C 6D 8C 9D QC")
    assert reasons(match, "QC", "6C") == [
        "Ann has called, so what you hold after this turn counts. "
        "You are left with 29 points after discarding QC, and with 33 after discarding 6C."
    ]


def test_the_coach_finds_a_fault_and_names_its_theme():
    verdict = Judgement(mover(janosch("KS JK 2C", "9D", ben="QD 8C 5S", hand_size=3))).verdict(
        "KS JK"
    )
    assert (verdict.is_clear_mistake, verdict.theme) == (True, "keep-jokers")
    assert VOICE(verdict.reasons[0]).count("after discarding KS JK, Ben can take it") == 1


def test_outcomes_hold_when_the_round_puts_the_caller_out():
    rules = {"call_limit": 50, "final_turns": False, "elimination": True, "score_limit": 75}
    outcomes = played_out(janosch("KH KS KD KC QH", "2D", players=3, **rules), "call")
    assert (outcomes["asaf"], outcomes["won"], outcomes["points"]) == (1, 0, 80)


@pytest.mark.slow
def test_every_claim_holds_under_random_rules():
    # Random play seldom meets a call that fails only because the round is old.
    late = janosch("KH QS 9H 7C 5S", "2D", call_limit=50)
    for _turn in range(8):
        play(late, f"{mover(late).legal[0]}, draw")
    position = Position(mover(late), RECKON, 0)
    for reason in Judgement(mover(late)).verdict("call").reasons:
        position.check(reason)
    checked = position.checked
    # Nor does it often show a rival's whole hand, a card that fills the limit, or a light pair.
    known = mover(janosch("KS KH KD", "AS", "KS KH KD, take:AS", ben="QC 4C 3H", hand_size=3))
    for view, *moves in [
        (known, "QC", "4C"),
        (mover(janosch("KH QS 9H AC AS", "3D", "KH")), "draw", "take:3D"),
        (mover(janosch("4H 4S 8H 9S QS", "KD")), "4S 4H", "8H"),
    ]:
        other = Position(view, RECKON, 0)
        pair = (Trials(view, 0).forecast(move, 32) for move in moves)
        for reason in view.game.coaching().reasons(view, *pair):
            other.check(reason)
        checked += other.checked
    near = mover(play(janosch("KH QS 9H 7C 5S", "2D", halving=True), "KH"))
    rebated = forecast("draw", {"rebate": 0.5}), forecast("take:2D")
    words = near.game.coaching().reasons(near, *rebated)[-1]
    assert VOICE(words).startswith("Exactly 100 points more would bring your total to a rebate.")
    for fact in blanks_in(words):
        if isinstance(fact, Fact):
            other = Position(near, RECKON, 0)
            other.check(Reason(fact))
            checked += other.checked
    for seed in range(3):
        views = islice(random_positions("janosch", seed, **SHORT), 200)
        checked += check_claims(views, RECKON, seed)
    assert checked.keys() == {*RECKON, "Certain", "Chance", "Mean"}


@pytest.mark.parametrize("seed", range(3))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions(
        "janosch", seed, call_limit=[5, 25], max_turns=[4, 30], score_limit=[20, 100]
    )


def test_a_pair_is_named_where_it_is_the_cause():
    assert "you 9C 9S," in reasons(janosch("7H JK AC 9S 10C", "9C", "7H"), "take:9C", "draw")[0]
    assert "you 3C 3S," in reasons(janosch("KH 3C 9H 7S QD", "3S", "KH"), "take:3S", "draw")[0]
    assert "AS AD can leave" in reasons(janosch("AS AD 4S 6H 8H", "KD"), "4S", "AD")[0]
    best = forecast("6H")._replace(peers=[forecast("2C")])
    assert "shed 3C 3S together" in reasons(janosch("AS 2C 3S 4S 6H", "3C"), best, "3S")[0]


@pytest.mark.parametrize(("limit", "words"), [(5, "there is room for"), (7, "may catch you")])
def test_room_for_a_call_matters_only_to_a_hand_over_the_limit(limit, words):
    match = janosch("2C 4S AH", "JH", ben="9D QC 6H", hand_size=3, call_limit=limit)
    assert words in reasons(match, "4S", "2C")[0]


def test_a_split_pair_is_not_blamed_on_its_weight():
    match = janosch("4C 4S 8S 8D", "AS", ben="9D QC 6H 2H", hand_size=4)
    best = forecast("8S 8D")._replace(peers=[forecast("4C 4S")])
    assert "4C 4S can leave in one turn" in reasons(match, best, "4S")[0]
    best = forecast("JC")._replace(peers=[forecast("2C 2H")])
    assert "2C 2H can leave" in reasons(janosch("2C 2H 7C JC 5S", "9H"), best, "2C")[0]
    best = forecast("3C 3H")._replace(peers=[forecast("8H")])
    assert "hand gets smaller" in reasons(janosch("3C 3H 6S 8H 10D", "JS"), best, "3C")[0]


def test_a_pick_up_is_not_praised_for_a_set_that_splits_a_run():
    match = janosch("4H 8S 9S 10S 10H", "10D", "4H")
    assert "gives you 10H 10D," in reasons(match, "take:10D", "draw")[0]
    assert notes(match, "take:10D") == ["leaves 47 points, makes 10H 10D"]
    longer = janosch("4H 8S 9S 10S JH", "JS", "4H")
    assert notes(longer, "take:JS") == ["leaves 47 points, makes 8S 9S 10S JS"]


def test_a_gift_is_named_where_nothing_else_explains_the_loss():
    match = janosch("7H 2C 2H 7C JC", "KD 3S", "7H, draw, QC, take:7H")
    best = forecast("2C 2H", {"next player's points": 1})._replace(peers=[forecast("JC")])
    assert "7C would go with that" in reasons(match, best, forecast("7C", lead=-6))[0]


def test_a_card_on_offer_is_not_recalled_as_gone():
    assert recalled(janosch("KH QS 9H 7C 5S", "2D"), 0) == {"Cards seen": ["Unseen jokers: 2"]}


def test_playouts_that_do_not_show_the_loss_are_no_reason():
    match = janosch("2C 3C 3S 7S", "JH", ben="9D QC 6H KH", hand_size=4)
    worse = forecast("7S", {"points": 6.5, "rivals' points": 2.7})
    assert reasons(match, forecast("3C 3S", {"points": 6.7, "rivals' points": 3}), worse) == []
    cause, _result = reasons(match, forecast("3C 3S", {"points": 5, "rivals' points": 3}), worse)
    assert "sheds 2 cards, and discarding 7S only 1" in cause


def test_draws_for_a_call_are_not_counted_where_a_rival_can_call_first():
    better, worse = forecast("8H", {"calls next turn": 0.3}), forecast("2D")
    for pick_up, is_counted in (("draw", True), ("take:4S", False)):
        match = janosch("KS KH KD", "4S", f"KS KH KD, {pick_up}", ben="AC 2D 8H", hand_size=3)
        assert ("count the draws" in reasons(match, better, worse)[0]) == is_counted


def test_a_part_of_a_group_is_set_against_a_good_discard_that_sheds_no_more():
    best = forecast("5H JK 7H")._replace(peers=[forecast("3D")])
    assert "Do not split" in reasons(janosch("JK 3D 5H 7H 9S", "10C"), best, "7H")[0]
    match = janosch("JH 2D QC QH", "KD 10H", "JH, draw, 4H, take:JH", "4H 6S 3D 9C", hand_size=4)
    best = forecast("QC QH")._replace(peers=[forecast("QC", {"next player's points": 3})])
    assert "picked up JH, and QH would go with that" in reasons(match, best, "QH")[0]


def test_a_call_against_a_lighter_hand_rests_on_the_last_turn():
    match = janosch("KS KH KD", "AS", "KS KH KD, take:AS", ben="JK 2H AD", hand_size=3)
    reason = reasons(match, forecast("call", {"holds": 0.8}), "2H")[0]
    assert reason.startswith("Even a lighter hand must discard and pick up once more")


def test_a_run_that_both_discards_spare_is_named():
    (reason,) = reasons(janosch("7S 8C 9C 9D 10C", "3C", ben="2H 4D KS QH 6D"), "9D", "7S")
    assert reason.startswith("8C 9C 10C can leave together later.")
