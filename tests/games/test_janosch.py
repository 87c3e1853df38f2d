from itertools import combinations

import pytest
from helpers import play, refusal, stacked

import kibitz
from kibitz.core.match import ranks_of
from kibitz.games.janosch.notation import MOVES

RIVAL = "KC QS 9D 8C 4S"


def janosch(cards, **rules):
    return stacked("janosch", cards, **rules)


def told(match, seat):
    return [str(match.game.narrate(event)) for event in match.view(seat).to_dict()["events"]]


def real_cards(discard):
    return [card for card in discard.split() if card != "JK"]


def test_there_are_53_singles_521_sets_and_1192_runs():
    discards = MOVES[: MOVES.index("draw")]
    several = [move for move in discards if " " in move]
    runs = [move for move in several if len({card[:-1] for card in real_cards(move)}) > 1]
    assert len(set(discards)) == 1766
    assert (len(discards) - len(several), len(several) - len(runs), len(runs)) == (53, 521, 1192)


@pytest.mark.parametrize(
    "cards", ["AH 2H 3H 4H 5H 6H JK JK", "9D JD QD KD KC AC JK JK", "KC AS 2S 2C 2H 2D JK JK"]
)
def test_a_hand_may_discard_just_what_it_holds(cards):
    discards = [move.split() for move in MOVES[: MOVES.index("draw")]]
    discards = [discard for discard in discards if set(discard) <= set(cards.split())]
    for hand in combinations(cards.split(), 5):
        held = [d for d in discards if all(d.count(card) <= hand.count(card) for card in d)]
        legal = [move for move in janosch(" ".join(hand)).legal(0) if move != "call"]
        assert sorted(legal) == sorted(map(" ".join, held))


@pytest.mark.parametrize("typed", ["7h 5h jk", "JK,7♥,5♥", " 5H  JK 7H "])
def test_a_discard_may_be_typed_loosely(typed):
    match = janosch("5H 7H JK 2C KD")
    match.play(0, typed)
    assert match.view(0).to_dict()["laid"] == ["5H", "JK", "7H"]


@pytest.mark.parametrize(
    "rules",
    [
        {"players": 1},
        {"players": 11},
        {"call_limit": -1},
        {"call_limit": 51},
        {"penalty": -1},
        {"score_limit": 0},
        {"max_turns": 0},
        {"max_turns": 10_001},
        {"max_rounds": 1001},
        {"take_from_set": "middle"},
        {"reshuffle": "never"},
        {"starter": "loser"},
        {"halving": "perhaps"},
    ],
)
def test_a_refused_option_is_named(rules):
    with pytest.raises(kibitz.RulesError, match=next(iter(rules))):
        kibitz.game("janosch", **rules)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("6H 5H JK", "These cards make more than one run. Choose JK 5H 6H or 5H 6H JK."),
        ("5H 6H", "5H 6H is neither a set of one rank nor a run of three or more in one suit."),
        ("5H 5S", "You do not hold 5S."),
        ("JK JK", "You name JK more often than you hold it."),
        ("5H 5H", "You name 5H more often than you hold it."),
        ("draw", "Discard first, then pick up a card."),
        ("call", "Your hand has 23 points. You may call with 5 at most."),
    ],
)
def test_a_refused_discard_says_why(move, reason):
    assert refusal(janosch(f"5H 6H JK 2C KD  {RIVAL}  3D"), 0, move) == reason


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("take:6H", "You may take only the first or last card of 5H 6H 7H."),
        ("take:KC", "You may not take from the discard that you have just made."),
        ("take:3D", "3D is not on offer. You may take 5H or 7H."),
        ("QS", "Pick up a card now: draw, take:5H or take:7H."),
        ("call", "You may call only at the start of a turn."),
    ],
)
def test_a_refused_pick_up_says_why(move, reason):
    match = play(janosch(f"5H 6H 7H 2C KD  {RIVAL}  3D"), "5H 6H 7H, draw, KC")
    assert refusal(match, 1, move) == reason


def test_a_second_call_is_refused_with_the_callers_name():
    match = play(janosch(f"AC AS AH JK 2C  {RIVAL}  3D"), "call")
    assert refusal(match, 1, "call") == "Player 1 has already called: this is your final turn."


def test_only_the_drawer_is_told_the_card():
    match = play(janosch(f"5H 6H 7H 2C KD  {RIVAL}  3D 9S"), "KD draw")
    assert told(match, 0)[-1] == "Player 1 draws 9S from the stock."
    assert told(match, 1)[-1] == told(match, None)[-1] == "Player 1 draws from the stock."


def test_asaf_is_told_with_both_hands():
    match = janosch("AC AS JK 2C 3C  AH AD JK 2S 2H", preset="yaniv", max_rounds=1)
    assert told(play(match, "call"), None)[-1].splitlines() == [
        "Asaf! Player 2 beats the call of Player 1.",
        "Player 1 shows JK AC AS 2C 3C and gets 37 points, total 37",
        "Player 2 shows JK AH AD 2S 2H and gets 6 points, total 6",
    ]


def test_a_taken_card_is_known_until_it_is_discarded():
    match = play(janosch(f"5H 6H 7H 2C KD  {RIVAL}  3D"), "KD take:3D")
    assert match.game.table(match.view(1)).players[0].zones[0].cards == ["3D"]
    play(match, "KC draw 3D")
    assert match.view(1).to_dict()["shown"] == [[], []]


def test_a_seat_that_went_out_earlier_ranks_behind_a_higher_total():
    first = "AC AS AH JK JK  2C 2S 2H 2D 3C  4C 4S 4H 4D 5C"
    second = "AC AS AH JK JK  KC KS KH KD QC"
    match = stacked("janosch", first, second, preset="yaniv", players=3, score_limit=20)
    play(match, "call call")
    assert (match.scores, ranks_of(match)) == ([0, 61, 21], [0, 1, 2])


def test_the_guide_follows_the_rules_in_force():
    def said(preset):
        guide = kibitz.game("janosch", preset=preset).guide()
        return " ".join(str(text) for part in guide for text in part.sentences if text)

    for phrase in ("at most 7 points", "halved", "equal to it", "201 or more"):
        assert phrase in said("yaniv")
        assert phrase not in said("classic")
