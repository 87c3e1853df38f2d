"""What the coach says about Mau-Mau."""

from collections import Counter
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
from maumau_reckoning import RECKON

from kibitz.coach.trials import Trials


def mau_mau(cards, size, moves="", **rules):
    return play(stacked("mau-mau", cards, hand_size=size, **rules), moves)


def test_moves_have_a_players_names():
    match = mau_mau("JH 9H  7C 8C  KH", 2)
    assert names(match, "JH:S", "9H", "draw") == ["JH wishing spades", "9H", "drawing"]
    assert names(mau_mau("AH 9H  7C 8C  JH", 2), "JH:S") == ["wishing spades"]
    assert names(mau_mau("7S 9H  7C 8C  7H", 2), "draw") == ["taking the penalty"]


def three(hand, **rules):
    return mau_mau(f"{hand}  9C 10C QC  9D 10D QD  9H", 3, players=3, **rules)


def ben_lacks_hearts(hand="JS KH KS"):
    return mau_mau(f"10H {hand}  7C 8C 9C QC  9H  AD", 4, "10H draw")


def ben_is_nearly_out(card="AD"):
    return mau_mau(f"9C KS 10H {card}  8C 8S QS AH  9H", 4, "9C 8C 8S QS")


def ben_chose_clubs():
    return mau_mau("10H JS KC KD  10C QS AS QH  9H", 4, "10H 10C")


def test_recall_has_the_pile_the_powers_and_the_short_suits():
    assert recalled(ben_lacks_hearts(), 0) == {
        "Cards seen": ["Hearts, gone: 9H 10H", "Still unseen: seven × 4, eight × 4, jack × 3"],
        "Suits not followed": ["Ben, hearts: probably 1 at most"],
    }


def test_a_move_that_wins_at_once_says_so():
    assert notes(mau_mau("10H  7C  9H", 1), "10H", "draw") == ["you win at once", "you draw 1 card"]
    assert notes(mau_mau("8H 8S KS  7C 9C 10C  9H", 3), "8H") == ["you win at once"]
    assert notes(mau_mau("10H  7C  9H", 1, points_limit=1), "10H") == ["you go out"]
    assert notes(mau_mau("10H  7C  9H", 1, red_seven_returns=True), "10H") == [
        "you empty your hand"
    ]


def test_a_run_is_not_promised_where_a_skip_can_be_answered():
    match = mau_mau("8H 8S KS  7C 9C 10C  9H", 3, answer_skip=True)
    assert notes(match, "8H") == ["Ben faces a skip"]


def test_outcomes_tell_who_goes_out_and_the_points():
    outcomes = played_out(mau_mau("10H  KC  9H", 1, card_points=False), "10H")
    assert outcomes == {
        "out first": 1,
        "own points": 0,
        "rivals' points": 1,
        "own draws": 0,
        "rivals' draws": 0,
    }


THREE = "  9C 10C QC  9H"
SIX = "  7C 9C 10C QC KC AC  9H"
# fmt: off
IDEAS = [
    (mau_mau("8H 8S KS" + THREE, 3), "8H", "draw", "eights", "playing 8H, 8S, KS."),
    (mau_mau("8H KH KS" + THREE, 3), "8H", "KH", "eights", "get rid of 8H and KH before"),
    (mau_mau("8H KS 9D" + THREE, 3), "9D", "8H", "eights", "after 8H none of yours fits"),
    (mau_mau("JS 10H KH" + THREE, 3), "10H", "JS:H", "saving", "10H keeps JS for a turn"),
    (mau_mau("JS 10S KD" + THREE, 3), "draw", "JS:S", "saving", "Keep JS for the finish"),
    (mau_mau("JS JC KH" + THREE, 3), "JS:H", "KH", "going-out", "Do not end on two wild cards"),
    (mau_mau("JS KH  9C 10C  9H", 2), "JS:H", "KH", "going-out", "last but one"),
    (mau_mau("JS KH  9C 10C  9H", 2, wild_on_wild=True), "KH", "JS:H", "going-out", "for last"),
    (mau_mau("10H KS  9C 8C  9H", 2, mau_penalty=3), "mau", "10H", "going-out", "3 penalty cards"),
    (mau_mau("10H KS  9C 8C  9H", 2, mau_penalty=3), "mau", "draw", "shedding", "Call mau, and"),
    (mau_mau("10H KH AS" + THREE, 3, last_card_ban="K"), "KH", "10H", "going-out", "not finish"),
    (mau_mau("9S KS AS 9D  7C 8C 10C QC  9H", 4), "9S", "9D", "long-suit", "2 cards in spades"),
    (mau_mau("KH 10H 10S" + THREE, 3), "KH", "10H", "long-suit", "go on with 10H, 10S"),
    (mau_mau("7S 9H  7C 8C  7H", 2), "7S", "draw", "defence", "2 cards, and Ben faces 4"),
    (mau_mau("7H 10H KH" + THREE, 3), "10H", "7H", "defence", "still unseen: 3"),
    (mau_mau("7H 10H KH" + THREE, 3, stack_penalty=False), "7H", "10H", "attack", "has to draw 2"),
    (mau_mau("AH AS KD" + THREE, 3, ace_round="A"), "AH:round", "AH", "blocking", "unseen: 2"),
    (mau_mau("AH AS KD" + THREE, 3, ace_round="A"), "AH", "AH:round", "long-suit", "binds you too"),
    (ben_lacks_hearts(), "JS:H", "JS:S", "blocking", "did not follow hearts"),
    (mau_mau("10H KS AD" + THREE, 3), "10H", "draw", "shedding", "10H goes with none"),
    (mau_mau("10H 10S AD" + THREE, 3), "10H", "draw", "shedding", "as a link to 10S"),
    (mau_mau("10H JS AD" + THREE, 3), "10H", "draw", "shedding", "save JS and still shed 10H"),
    (mau_mau("10H KS  9C 10C  9H", 2), "10H", "draw", "shedding", "a single card stands"),
    (ben_is_nearly_out(), "KS", "draw", "shedding", "Ben holds only 1 card"),
    (ben_is_nearly_out("JD"), "KS", "JD:S", "saving", "KS keeps JD for a turn"),
    (mau_mau("QH KD KS" + THREE[:-2] + "JD", 3), "JD:H", "JD:C", "long-suit", "1 card after"),
    (mau_mau("10H KH QH KS QD  7C 9C 10C QC AC  7D 9D 10D KD AD  9H", 5, players=3),
        "10H", "KH", "long-suit", "its rank leads on to KS"),
    (mau_mau("7H KS AD" + THREE, 3), "7H", "draw", "shedding", "Ben faces 2 cards"),
    (mau_mau("8H JS KS" + THREE, 3), "8H", "draw", "eights", "8H now. It is still your turn."),
    (ben_lacks_hearts(), "KH", "JS:S", "blocking", "did not follow hearts"),
    (ben_lacks_hearts("9S AS JS"), "draw", "JS:S", "blocking", "wanted after drawing"),
    (mau_mau("8H 8S 9S KS  7C 9C 10C QC  9H", 4), "9S", "8H", "eights", "8H and 8S for that"),
    (three("7H 10H KH", decks=2, king_penalty=4), "10H", "7H", "defence", "it answers: 7)"),
    (three("10H KH KS"), "10H", "draw", "shedding", "still hold 1 card to follow hearts"),
    (mau_mau("10H KH AD" + THREE, 3), "10H", "draw", "shedding", "counts 2 instead of 4"),
    (mau_mau("9S KS AD" + THREE, 3), "9S", "draw", "shedding", "brings spades"),
    (mau_mau("JS KS AD" + THREE, 3), "JS:S", "draw", "shedding", "at any price"),
    (mau_mau("JS KS  9C 10C  9H", 2), "JS:S", "draw", "going-out", "suit of your last card"),
    (ben_lacks_hearts("KH KS AS"), "KH", "draw", "shedding", "go on with KS, AS"),
    (mau_mau("8H JS KD AC  7C 9C 10C QC  9H", 4), "8H", "JS:D", "eights", "can still play JS"),
    (mau_mau("JS JD 10H" + THREE, 3), "10H", "JS:H", "saving", "Even a second wild"),
    (mau_mau("JC 7C 7D" + THREE, 3, play_after_penalty=False), "JC:C", "JC:S", "eights", "7C, 7D"),
    (mau_mau("JC AC 7H" + THREE, 3), "JC:C", "JC:H", "defence", "only with 7H"),
    (mau_mau("JC 8C 8S QS  7C 9C 10C QC  9H", 4), "JC:C", "JC:S", "eights", "8C, 8S and QS"),
    (ben_chose_clubs(), "JS:D", "JS:C", "blocking", "Ben changed from hearts to clubs"),
    (mau_mau("AH 10H KS" + THREE, 3, points_limit=50), "AH", "10H", "points", "come to 10 after"),
    (mau_mau("AH 10H KS" + THREE, 3, move_limit=2), "AH", "10H", "points", "move limit is near"),
    (mau_mau("8C 8H 8D 9D AD AS" + SIX, 6), "9D", "8H", "eights", "9D keeps 8C, 8D and 8H for"),
    (mau_mau("8C 8H 8D 9D AD AS" + SIX, 6), "draw", "8H", "eights", "together: drawing keeps"),
    (mau_mau("8S 8C 8D 9D  7C 9C 10C QC  9H", 4), "9D", "draw", "shedding", "can go together"),
    (mau_mau("10C 7D 8H  9C QC AC  JS", 3), "JS:C", "JS:D", "defence", "only with 7D"),
    (mau_mau("7D 8H 10H KS  7C 9C 10C QC  7H", 4, plain_upcard=True),
        "7D", "8H", "attack", "Ben faces 2 cards"),
]
# fmt: on


@pytest.mark.parametrize(("match", "better", "worse", "theme", "words"), IDEAS)
def test_a_reason_names_the_idea(match, better, worse, theme, words):
    view = mover(match)
    reason, *_others = match.game.coaching().reasons(view, forecast(better), forecast(worse))
    assert (reason.theme, words in VOICE(reason)) == (theme, True), VOICE(reason)
    Position(view, RECKON, 0).check(reason)


def test_a_free_turn_that_the_best_move_does_without_is_not_the_cause():
    match = mau_mau("8H QH KH AH AS 10C 7D KD  7C 9C JC QC KC 7S 9S 10S  9H", 8)
    best = forecast("AH")._replace(peers=[forecast("8H")])
    [reason] = match.game.coaching().reasons(mover(match), best, forecast("KH"))
    assert "KH opens the way to 7D and KD, and AH only to AS" in VOICE(reason)
    Position(mover(match), RECKON, 0).check(reason)


def test_the_suit_chosen_by_a_rival_with_one_card_is_left_and_a_last_skip_is_no_power():
    cards = "JH 10D AD  9C QC KC  10S 8D QD  9H"
    match = mau_mau(cards, 3, "JH:D draw QD 10D draw", players=3)
    [told] = reasons(match, "10S", "8D")
    assert "Ann changed from hearts to diamonds" in told
    assert "power" not in str(reasons(mau_mau("9S 8H  9C QC  9D KD  9H", 2, players=3), "9S", "8H"))


def test_a_small_gap_in_fitting_cards_is_not_told_against_a_large_hand():
    match = mau_mau("5S QS AD 3S  4C 6C 9C 10C  AS", 4, preset="crazy-eights")
    assert "odd card" in reasons(match, "AD", "5S")[0]


def test_a_wild_card_need_not_fit_on_a_rivals_last_card():
    match = mau_mau("9S JS KH  8S KS QC  9H", 3, "9S 8S KS")
    assert "last but one" not in str(reasons(match, "JS:H", "KH"))


def test_small_things_are_named_before_the_figure_of_the_playouts():
    match = mau_mau("8S JS QS 7H  7C 8C 10C QC  9C", 4)
    moves = forecast("draw", {"rivals' draws": 7}), forecast("JS:S", {"rivals' draws": 5})
    [reason] = match.game.coaching().reasons(mover(match), *moves)
    assert VOICE(reason).startswith("Drawing keeps JS and its power for later.")
    assert (reason.theme, "draws 7.0 cards" in VOICE(reason)) == ("saving", True)


def test_an_idea_that_a_good_move_lacks_is_not_told():
    match = mau_mau("JS 10H KH" + THREE, 3)
    better = forecast("10H")._replace(peers=[forecast("JS:H")])
    [reason] = match.game.coaching().reasons(mover(match), better, forecast("JS:C"))
    assert reason.theme == "long-suit"
    assert "in hearts" in VOICE(reason)


def test_noise_between_two_like_cards_is_not_told_as_an_effect():
    match = three("10H QH KS")
    moves = forecast("10H", {"out first": 0.3}), forecast("QH", {"out first": 0.23})
    assert match.game.coaching().reasons(mover(match), *moves) == []


def test_a_wasted_extra_turn_does_not_explain_why_drawing_is_better():
    match = mau_mau("8H KS AD" + THREE, 3)
    [reason] = match.game.coaching().reasons(mover(match), forecast("draw"), forecast("8H"))
    assert VOICE(reason) == "Drawing keeps 8H and its power for later."


def test_a_playout_counts_only_its_own_draws():
    match = mau_mau("10H KH  KC  9H", 1, move_limit=1)
    assert played_out(match, "draw")["own draws"] == 1


@pytest.mark.parametrize(
    ("match", "better", "worse", "words"),
    [
        (mau_mau("AH AC QD" + THREE, 3, preset="prsi"), "AH", "QD:H", "stop you: AS, AD."),
        (
            mau_mau("JH JS  9C 10C  9H", 2, wild_on_wild=True, draw_rank="none", skip_rank="none"),
            "JH:H",
            "draw",
            "no rival can",
        ),
    ],
)
def test_an_ending_is_played_through(match, better, worse, words):
    moves = (Trials(mover(match), 0).forecast(move, 144) for move in (better, worse))
    [reason] = match.game.coaching().reasons(mover(match), *moves)
    assert words in VOICE(reason)
    Position(mover(match), RECKON, 0).check(reason)


def test_the_red_seven_is_played_on_a_rival_who_waits():
    match = mau_mau("9H  7H  10H", 1, "9H", red_seven_returns=True)
    [reason] = match.game.coaching().reasons(mover(match), forecast("7H"), forecast("draw"))
    assert VOICE(reason) == "7H brings Ann back into play."
    Position(mover(match), RECKON, 0).check(reason)


SHORT_PLAYOUTS = {
    "players": [2, 2, 3, 4],
    "hand_size": [2, 3, 4, 5],
    "decks": [0, 0, 2],
    "move_limit": [8, 25, 40, 40],
    "points_limit": [0, 0, 50],
}


@pytest.mark.slow
def test_every_claim_holds_under_random_rules():
    checked = Counter()
    for seed in range(3):
        views = random_positions("mau-mau", seed, **SHORT_PLAYOUTS)
        checked += check_claims(islice(views, 200), RECKON, seed)
    # The rare kinds are met in the tests above.
    rare = {"brings back", "in ace round", "unstoppable", "out by", "Chance"}
    assert checked.keys() | rare == {*RECKON, "Chance", "Mean"}


@pytest.mark.parametrize("seed", range(4))
def test_everything_can_be_said_under_any_rules(seed):
    check_random_positions("mau-mau", seed, move_limit=[8, 100], hand_size=[2, 3, 6])


def test_a_spared_skip_is_named_with_the_card_that_it_goes_with():
    match = mau_mau("JH AH 8D  9C 10C KC  9S 10S KS  8H", 3, players=3, preset="prsi")
    assert reasons(match, "8D", "AH")[0].endswith("while AH goes with JH.")


def test_a_likelier_answer_names_the_suit_that_was_not_followed():
    cards = "AS 9S QS QC  9D 10D KD 9H  10S JC JD JH  KS  KH"
    match = mau_mau(cards, 4, "AS draw 10S", players=3, several_cards=True, wild_rank="none")
    assert "Ben did not follow spades earlier" in reasons(match, "9S", "QS:more")[0]
