"""Janosch's house rules, beyond the corner cases in cases/janosch-house.jsonl."""

import random
from collections import Counter

import pytest
from explaining import notes, reasons, recalled
from helpers import play, refusal, stacked

import kibitz
from kibitz.games.janosch.notation import MOVES
from kibitz.mods import Janosch

RIVAL = "KC QS 9D 8C 4S"
FIFTY = "AC AS AH JK 2C  KC KS KH KD QC"


def janosch(cards, **rules):
    return stacked("janosch", cards, **rules)


def last_event(match, seat=None):
    return match.view(seat).to_dict()["events"][-1]


def is_discard(cards):
    """By the rules as written, for cards in the order of their spelling."""
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    real = [(at, ranks.index(card[:-1]), card[-1]) for at, card in enumerate(cards) if card != "JK"]
    if len({rank for _at, rank, _suit in real}) < 2:
        return cards == sorted(cards, key=lambda card: "CSHDK".index(card[-1]))
    (start, _suit), *others = {(rank - at, suit) for at, rank, suit in real}
    return not others and len(cards) > 2 and 0 <= start <= 13 - len(cards)


@pytest.mark.parametrize(
    ("rules", "further"),
    [
        ({"hand_size": 3, "face_values": "rising", "slap_down": True}, 0),
        # A set of six for each rank, and 22 shapes of run at 32 places.
        ({"hand_size": 6}, 13 + 22 * 32),
        # For each rank 4 twins, alone, with a joker or with one of 3 others. And three jokers.
        ({"hand_size": 3, "decks": 2}, 13 * 4 * 5 + 1),
        ({"hand_size": 7, "decks": 2}, 8260),
    ],
)
def test_further_discards_follow_the_moves_that_all_rules_have(rules, further):
    moves = list(kibitz.game("janosch", **rules).moves_in_use)
    assert moves[: len(MOVES)] == MOVES
    assert len(set(moves)) == len(moves) == 1821 + further
    assert all(is_discard(move.split()) for move in moves[len(MOVES) :])


@pytest.mark.parametrize(
    "cards", ["AH 2H 3H 3H 4H 5H 6H 7H 7H JK JK JK JK", "9D JD QD KD KD KC KC KS KS KH JK JK JK JK"]
)
def test_a_hand_of_two_packs_may_discard_just_what_it_holds(cards):
    game, rng = kibitz.game("janosch", decks=2, hand_size=7), random.Random(0)
    discards = {m: Counter(m.split()) for m in game.moves if set(m.split()) <= set(cards.split())}
    for _hand in range(60):
        hand = rng.sample(cards.split(), 7)
        held = [move for move, needed in discards.items() if needed <= Counter(hand)]
        assert sorted(m for m in game.start(0, [hand]).legal(0) if m != "call") == sorted(held)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"hand_size": 2}, "hand_size"),
        ({"hand_size": 8}, "hand_size"),
        ({"decks": 3}, "decks"),
        ({"rebate_every": 25}, "rebate_every must be 100 or 50"),
        ({"players": 8, "hand_size": 7}, "too small for 8 players with 7 cards"),
        ({"players": 9, "hand_size": 6}, "Raise decks to 2"),
    ],
)
def test_what_cannot_be_played_is_refused(rules, named):
    with pytest.raises(kibitz.RulesError, match=named):
        kibitz.game("janosch", **rules)


def test_two_packs_deal_ten_hands_of_seven():
    facts = janosch("", players=10, hand_size=7, decks=2).view(None).to_dict()
    assert (facts["hand_sizes"], facts["stock_size"]) == ([7] * 10, 37)


def test_refusals_know_twins_long_runs_and_rising_faces():
    match = janosch("5H 5H 6H 7H JK JK KD", decks=2, hand_size=7, face_values="rising")
    assert refusal(match, 0, "5H 5H 5H") == "You name 5H more often than you hold it."
    assert refusal(match, 0, "call") == "Your hand has 36 points. You may call with 5 at most."
    assert refusal(janosch("2H 3H 4H 5H 6H JK", hand_size=6), 0, "6H 5H 4H 3H 2H JK") == (
        "These cards make more than one run. Choose JK 2H 3H 4H 5H 6H or 2H 3H 4H 5H 6H JK."
    )


def test_everyone_is_told_of_a_slap_down():
    match = play(janosch(f"7H 2C 3C 9S KD  {RIVAL}  3D 7S", slap_down=True), "7H draw")
    assert str(match.game.narrate(last_event(match))) == "Player 1 draws 7S and slaps it down."
    assert match.view(1).to_dict()["offer"] == ["7S", "7H"]


@pytest.mark.parametrize(
    ("rebate", "told"), [("half", "is halved from 50 to 25."), ("fifty", "drops from 50 to 0.")]
)
def test_a_rebate_is_told_as_what_it_is(rebate, told):
    match = play(
        janosch(FIFTY, preset="yaniv", rebate=rebate, rebate_every=50, max_rounds=1), "call"
    )
    assert str(match.game.round_note(last_event(match))).endswith(told)


def test_the_guide_tells_the_house_rules_and_nothing_that_they_make_false():
    def said(**rules):
        guide = kibitz.game("janosch", preset="yaniv", **rules).guide()
        return " ".join(str(text) for part in guide for text in part.sentences if text)

    house = said(
        hand_size=7, decks=2, face_values="rising", rebate="fifty", rebate_every=50, slap_down=True
    )
    for phrase in ("7 cards", "four jokers", "king 13", "150 or 200 drops by 50", "slapped down"):
        assert phrase in house
        assert phrase not in said()
    for phrase in ("two jokers", "king 10", "halved", "only sets and runs"):
        assert phrase in said()
        assert phrase not in house


def smart(match):
    return kibitz.bot("smart", 0).choose(match.view(match.to_move[0]))


def test_smart_sheds_twins_and_takes_a_twin():
    assert smart(janosch(f"9H 9H KD 2C 3S  {RIVAL}  5D", decks=2)) == "9H 9H"
    assert smart(play(janosch(f"KH 9S 7C 4D 2H  {RIVAL}  KH", decks=2), "9S")) == "take:KH"


def test_smart_sheds_the_dearest_face():
    assert smart(janosch(f"JC QH KD 2C 3S  {RIVAL}  5D", face_values="rising")) == "KD"


@pytest.mark.parametrize(("slap_down", "move"), [(False, "take:3H"), (True, "draw")])
def test_the_chance_of_a_slap_down_tips_smart_towards_drawing(slap_down, move):
    match = janosch("KC 5C 2D  8D JC QH  3H", hand_size=3, slap_down=slap_down)
    assert smart(play(match, "KC")) == move


def test_the_coach_counts_a_slapped_card_as_nothing():
    match = play(janosch(f"KH AS AD AC JK  {RIVAL}  9H", slap_down=True), "KH")
    # The 48 unseen cards count 318, of which three kings count 30.
    assert notes(match, "draw") == ["leaves about 9 points"]
    last_turn = janosch(f"KH AS AD AC JK  {RIVAL}  9H", slap_down=True, max_turns=1)
    (reason,) = reasons(play(last_turn, "KH"), "draw", "take:9H")
    assert reason.endswith("9H counts 9 points, and drawing adds 6.0 on average.")


def test_the_coach_counts_both_packs():
    match = play(janosch(f"9H 9H JK 2C 3S  {RIVAL}  5D 6C", decks=2), "9H 9H, draw")
    play(match, f"{RIVAL.split()[0]}, draw")
    assert recalled(match, 0)["Cards seen"] == [
        "Hearts, gone: 9H 9H",
        "Diamonds, gone: 5D",
        "Unseen jokers: 3",
    ]


def test_the_score_pad_knows_the_pack_and_the_rebate():
    rules = {"decks": 2, "hand_size": 7, "face_values": "rising", "rebate": "fifty"}
    pad = kibitz.game("janosch", preset="yaniv", rebate_every=50, **rules).score_pad()
    assert (pad.pack.ranks["K"], pad.pack.ranks["JK"]) == (("KS", 13, 8), ("JK", 0, 4))
    assert pad.deal().hand_size == pad.pack.largest_hand == 7
    line = pad.score({"caller": 0, "hand.0": 3, "hand.1": 50})
    assert line.totals == [0, 0]
    assert str(line.remark).endswith("drops by 50.")


def test_a_mod_may_ban_a_discard_of_two_packs():

    class NoTwins(Janosch):
        name = "no-twins"

        def forbids(self, seat, move):
            return "No twins." if move == "7H 7H" else None

    match = NoTwins.game_class({"decks": 2, "hand_size": 3}).start(0, [["7H", "7H", "7S"]])
    assert sorted(match.legal(0)) == ["7H", "7S", "7S 7H", "7S 7H 7H"]
