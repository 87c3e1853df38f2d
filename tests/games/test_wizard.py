from itertools import permutations

import pytest
from helpers import hands, play, refusal, stacked

import kibitz
from kibitz.games.wizard.notation import ORDINARY_CARDS


def wizard(cards, rounds=(2,), **rules):
    return stacked("wizard", cards, players=3, rounds=rounds, **rules)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("G2", "You must follow red: you hold R3 and R9."),
        ("B1", "You do not hold B1."),
        ("bid:1", "Play a card: the bidding is over."),
        ("R99", '"R99" is not a move. Try R3 or R9.'),
    ],
)
def test_a_refused_card_says_why(move, reason):
    match = play(wizard("R5 Y1 Y2  R3 R9 G2  B1 B2 B3  G7", [3]), "bid:0 bid:0 bid:0 R5")
    assert refusal(match, 1, move) == reason


def test_a_refused_bid_says_why():
    match = play(wizard("R5 Y1  R3 G2  B1 B2  G7", even_bids="forbidden"), "bid:1 bid:0")
    assert "would add up to the hand size, 2" in refusal(match, 2, "bid:1")
    assert "from 0 to 2" in refusal(match, 2, "bid:3")
    assert refusal(match, 0, "bid:1") == "It is not your turn."


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"players": 1}, "players"),
        ({"players": 7}, "players"),
        ({"rounds": [16]}, "at most 15"),
        ({"rounds": []}, "rounds"),
        ({"rounds": [0]}, "rounds"),
        ({"rounds": [1.5]}, "rounds"),
        ({"rounds": [True]}, "rounds"),
        ({"rounds": [1] * 101}, "rounds"),
        ({"even_bids": "canadian", "bidding": "secret"}, "bidding = open"),
    ],
)
def test_impossible_rules_are_refused_by_name(rules, named):
    with pytest.raises(kibitz.RulesError, match=named):
        kibitz.game("wizard", **rules)


@pytest.mark.parametrize(
    ("moves", "rules", "voids"),
    [
        ("R5 G2", {}, ["R"]),
        ("R5 N", {}, []),
        ("Z G2", {}, []),
    ],
)
def test_only_a_number_card_off_colour_shows_a_void(moves, rules, voids):
    match = play(wizard("R5 Z  N G2  B1 B2  G7", **rules), "bid:0 bid:0 bid:0 " + moves)
    assert match.view(None).to_dict()["voids"][1] == voids


def test_after_a_free_jester_lead_nothing_shows_a_void():
    match = wizard("N Z  R5 G2  B1 B2  G7", jester_lead="free")
    assert play(match, "bid:0 bid:0 bid:0 N R5 B1").view(0).to_dict()["voids"] == [[], [], []]


@pytest.mark.parametrize(
    ("bidding", "in_play"), [("hidden", [0, 1, 2]), ("secret", [0, None, None])]
)
def test_bids_made_at_once_show_when_the_rules_say(bidding, in_play):
    cards = "R5 Y1  R3 G2  B1 B2  G7"
    one, other = wizard(cards, bidding=bidding), wizard(cards, bidding=bidding)
    one.play(1, "bid:1")
    other.play(1, "bid:2")
    assert one.view(0) == other.view(0)
    assert one.view(None) == other.view(None)
    made_up = {one.view(0).sample(seed).view(1).to_dict()["bids"][1] for seed in range(80)}
    assert made_up == {0, 1, 2}
    assert play(one, "bid:0 bid:2").view(0).to_dict()["bids"] == in_play


def test_a_blind_round_shows_the_others_cards_to_seats_alone():
    match = wizard("R5 R3 B1 G7", [1], blind_one_card=True)
    assert match.view(0).hand == []
    assert match.view(0).to_dict()["open_hands"] == [[], ["R3"], ["B1"]]
    assert match.view(None).to_dict()["open_hands"] == [[], [], []]
    samples = [hands(play(match.view(0).sample(s), "bid:0 bid:0 bid:0")) for s in range(800)]
    assert {(one[0], two[0]) for _, one, two in samples} == {("R3", "B1")}
    assert {own[0] for own, _, _ in samples} == set(ORDINARY_CARDS) - {"R3", "B1", "G7"}


def test_samples_are_exactly_the_deals_that_fit_the_voids():
    """All 60 cards are dealt, so two tricks before the end only four are unseen."""
    proofs = 0
    for seed in range(25):
        match = kibitz.game("wizard", players=3, rounds=[20]).start(seed)
        bot = kibitz.bot("random", seed)
        for _ in range(3 + 18 * 3):
            match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
        view = match.view(0)
        voids = view.to_dict()["voids"]
        deals = {
            (tuple(sorted(order[:2])), tuple(sorted(order[2:])))
            for order in permutations(hands(match)[1] + hands(match)[2])
        }
        fitting = {
            deal
            for deal in deals
            if not any(card[0] in voids[seat] for seat in (1, 2) for card in deal[seat - 1])
        }
        sampled = {
            tuple(tuple(sorted(hand)) for hand in hands(view.sample(number))[1:])
            for number in range(70)
        }
        assert sampled == fitting
        proofs += 1 < len(fitting) < len(deals)
    assert proofs


def test_the_baseline_bids_its_worth_and_ducks_with_its_best_loser():
    baseline = kibitz.bot("baseline", 0)
    match = wizard("Z G13 R13  R3 R9 Z  N B2 B3  G7", [3])
    assert baseline.choose(match.view(0)) == "bid:2"
    assert baseline.choose(play(match, "bid:2 bid:0 bid:0 R13").view(1)) == "R9"
