"""Wizard's special cards: what seats know and are told. Their rules are in tests/cases."""

import random

import pytest
from explaining import forecast, notes, played_out, reasons, recalled
from helpers import hands, play, random_move, refusal, stacked

import kibitz
from kibitz.base.text import Voice
from kibitz.core.chance import Rng
from kibitz.core.policy import play_seats
from kibitz.core.prose import pieces
from kibitz.games.wizard.rules import WizardState

BIDS = "bid:0 bid:0 bid:0 "
VOICE = Voice("en", ["Ann", "Ben", "Cy"])


def anniversary(cards, size, moves="", **rules):
    match = stacked("wizard", cards, preset="anniversary", players=3, rounds=[size], **rules)
    return play(match, moves)


def juggled(moves=""):
    """Ben and Cy have shown that they have no red."""
    return anniversary("JU R2 R3  B1 B2 B3  Y1 Y2 Y3  G7", 3, BIDS + "JU:R B1 Y1 " + moves)


def story(match, seat):
    told = map(match.game.narrate, match.view(seat).to_dict()["events"])
    return [VOICE(text) for text in told if text]


def sampled(match, seat, count=150):
    view = match.view(seat)
    return [hands(view.sample(seed)) for seed in range(count)]


def test_two_play_up_to_twenty_cards_and_the_special_cards_add_no_round():
    assert kibitz.game("wizard", players=2).rules["rounds"] == list(range(1, 21))
    match = kibitz.game("wizard", rounds=[15], special_cards=["fairy"]).start(1)
    assert match.view(0).to_dict()["turned_up"]
    assert kibitz.game("wizard", preset="anniversary").rules["rounds"][-1] == 15


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"players": 2, "rounds": [21]}, "rounds"),
        ({"preset": "anniversary", "rounds": [16]}, "at most 15"),
        ({"preset": "anniversary", "blind_one_card": True}, "werewolf"),
        ({"special_cards": ["vampire"]}, "special_cards"),
    ],
)
def test_what_cannot_be_played_is_refused(rules, cause):
    with pytest.raises(kibitz.RulesError, match=cause):
        kibitz.game("wizard", **rules)


def test_a_chosen_gift_is_hidden_from_all_others():
    one, other = juggled("give:R2"), juggled("give:R3")
    assert one.view(0).to_dict()["passed"] == "R2"
    assert all(one.view(seat) == other.view(seat) for seat in (1, 2, None))


def test_only_its_giver_and_its_receiver_learn_of_a_gift():
    one, other = juggled("give:R2 give:B2 give:Y2"), juggled("give:R3 give:B2 give:Y2")
    assert all(one.view(seat) == other.view(seat) for seat in (2, None))
    assert story(one, 1)[-3:] == [
        "Ben passes B2 on, face down.",
        "Cy has chosen a card to pass.",
        "Ann passes you R2.",
    ]
    assert all("R2" in deal[1] for deal in sampled(one, 0))
    assert "Ben holds R2." in recalled(one, 0)["Cards seen"]


def test_a_void_proves_nothing_about_the_card_received():
    match = juggled("give:R2 give:B2 give:Y2")
    assert match.view(None).to_dict()["voids"] == [[], [], ["R"]]
    reds = [
        [sum(card[0] == "R" for card in hand) for hand in deal] for deal in sampled(match, None)
    ]
    assert {red[1] for red in reds} == {0, 1}
    assert {red[2] for red in reds} == {0}


def test_a_special_card_proves_no_void():
    match = anniversary("R5 Y1  CL R1  DR R2  G7", 2, BIDS + "R5 CL:B DR")
    assert match.view(0).to_dict()["voids"] == [[], [], []]


def test_all_know_where_the_werewolf_and_then_its_card_are():
    match = anniversary("R1 R2  WE B1  Y1 Y2  G7", 2)
    assert all("WE" in deal[1] for deal in sampled(match, None, 20))
    play(match, "trump:none")
    assert all("G7" in deal[1] for deal in sampled(match, 0, 20))
    assert story(match, 0)[-1] == (
        "Ben swaps the werewolf for G7. Ben chooses to play without trump."
    )


def test_a_werewolf_that_nobody_showed_is_in_no_hand():
    game = kibitz.game("wizard", preset="anniversary", rounds=[15])
    order = [*game.cards[:52], *"ZZZZNNNN", "FA"]
    match = game.start(0, [order])
    assert not any("WE" in hand for deal in sampled(match, None, 30) for hand in deal)


def test_a_card_that_all_knew_may_have_been_passed_on():
    moves = "trump:G " + BIDS + "JU:R R4 R5 give:R2 give:G7 give:Y2"
    match = anniversary("JU R2 R3  WE R4 B3  R5 Y2 Y3  G7", 3, moves)
    holders = [["G7" in hand for hand in deal].index(True) for deal in sampled(match, 0)]
    assert set(holders) == {1, 2}


def test_the_clouds_change_stays_hidden_under_secret_bids():
    moves = "bid:1 bid:0 bid:0  Z CL:R R1 "
    one, other = (
        anniversary("Z R2  CL B2  R1 Y2  G7", 2, moves + bid, bidding="secret")
        for bid in ("bid:0", "bid:2")
    )
    assert all(one.view(seat) == other.view(seat) for seat in (1, 2, None))
    assert story(one, 0)[-1] == "The cloud makes Ann change the bid to 0."
    assert story(one, 1)[-1] == "The cloud makes Ann change the bid."


@pytest.mark.parametrize("seed", range(8))
def test_samples_keep_what_a_seat_knows_through_a_whole_round(seed):
    rng, players = random.Random(seed), 3 + seed % 4
    game = kibitz.game("wizard", preset="anniversary", players=players, rounds=[60 // players])
    match = game.start(seed)
    while not match.over:
        seat = rng.randrange(players)
        view, true = match.view(seat), hands(match)
        facts, deal = view.to_dict(), hands(view.sample(seed))
        assert list(map(len, deal)) == list(map(len, true))
        for holder, card in facts["memory"]["known"]:
            assert game.cards[card] in true[holder]
            assert game.cards[card] in deal[holder]
        for holder, colours in enumerate(facts["voids"]):
            cards = deal[holder] + true[holder]
            assert not any(card[0] in colours and card[1:].isdigit() for card in cards)
        random_move(match, rng)


def test_refusals_say_what_the_special_cards_ask():
    match = anniversary("B5 SH  BO B1  R1 R2  G7", 2, BIDS)
    assert refusal(match, 0, "sh") == "Say what it counts as: SH:Z or SH:N."
    assert refusal(match, 0, "JU:R") == "You do not hold JU."
    assert refusal(juggled(), 0, "R2") == "Pass a card first, as in give:R2."
    assert refusal(juggled(), 0, "give:B2") == "You do not hold B2."
    match = anniversary("B5 Y1 Y2  BO B1 R9  R1 R2 R3  G7", 3, BIDS + "B5")
    assert refusal(match, 1, "R9") == "You must follow blue: you hold B1."


def test_screens_draw_a_card_as_it_was_declared():
    game = kibitz.game("wizard")
    assert pieces("JU:R, JU", VOICE, game.card_names)[::2] == [("card", "JU:R"), ("card", "JU")]
    assert game.face("JU:R", VOICE)[:4] == ("7½", "R", "red", "juggler, red")


def test_the_coach_claims_no_trick_that_a_special_card_can_undo():
    match = anniversary("Z FA  R1 R2  B1 B2  G7", 2, BIDS)
    assert notes(match, forecast("Z", {"trick": 0.9})) == ["takes the trick 9 times in 10"]
    assert notes(match, "FA") == ["takes the trick hardly ever"]
    match = anniversary("BO R1  Z Z  B1 B2  G7", 2, BIDS + "BO")
    assert notes(match, "Z") == ["loses the trick for certain"]
    assert "trick" not in played_out(match, "Z")


def test_the_coach_knows_that_the_cloud_can_pay_for_an_extra_trick():
    match = anniversary("CL R1  R13 R2  B1 B2  G7", 2, BIDS + "CL:R")
    assert "raise your bid" in reasons(match, forecast("R13", {"trick": 0.8}), "R2")[0]


@pytest.mark.parametrize(
    ("cards", "size", "moves", "best"),
    [
        ("DR R1  SH R2  FA R3  G7", 2, "bid:1 bid:0 bid:1  DR R2", "FA"),
        ("R5 R1  R6 R2  SH R13  G7", 2, BIDS + "R5 R6", "SH:N"),
        ("R5 R1  Z R2  DR R3  G7", 2, "bid:0 bid:1 bid:2  R5 Z", "DR"),
        ("R5 R1  R9 R2  JU B1  G7", 2, "bid:0 bid:0 bid:2  R5 R9", "JU:G"),
        ("JU G13 R1  R8 B1 B2  R2 Y1 Y2  G7", 3, BIDS + "JU:R R8 R2", "give:G13"),
        ("Z N  CL B2  R1 Y2  G7", 2, "bid:1 bid:0 bid:0  Z CL:R R1", "bid:2"),
    ],
)
def test_smart_uses_the_special_cards(cards, size, moves, best):
    match = anniversary(cards, size, moves)
    assert kibitz.bot("smart", 0).choose(match.view(match.to_move[0])) == best


def test_smart_outscores_average_with_the_special_cards():
    game = kibitz.game("wizard", preset="anniversary")
    policies, totals = [game.policy(name) for name in ("smart", "average") * 2], [0, 0]
    for seed in range(10):
        state = game.new_state()
        state.start(Rng(seed))
        play_seats(state, policies, [Rng(seat) for seat in range(4)])
        for seat in range(4):
            totals[seat % 2] += state.scores[seat]
    assert totals[0] > totals[1] > 0


def test_the_environment_appends_only_what_the_chosen_cards_need():
    usual, bomb = kibitz.env("wizard"), kibitz.env("wizard", special_cards=["bomb"])
    assert (len(usual.moves), bomb.moves) == (79, [*usual.moves, "BO"])
    assert usual.blocks.items() < bomb.blocks.items()
    env = kibitz.env("wizard", preset="anniversary", players=3, rounds=[20])
    env.reset(seed=1)
    rng, kinds = random.Random(1), set()
    while not env.terminations[agent := env.agent_selection]:
        seen, view = env.observe(agent), env.view(agent)
        actions = seen["action_mask"].nonzero()[0]
        assert env.observation_space(agent).contains(seen)
        assert sorted(env.moves[action] for action in actions) == sorted(view.legal)
        assert (env.encode(view)["observation"] == seen["observation"]).all()
        held = [seen["observation"][env.blocks[name]].sum() for name in ("hand", "special_hand")]
        assert sum(held) == len(view.hand)
        kinds.add(view.legal[0].partition(":")[0])
        env.step(rng.choice(actions))
    assert "give" in kinds


def test_a_mods_state_keeps_its_hooks_with_special_cards():
    class Doubled(WizardState):
        def points(self, bid, tricks):
            return 2 * super().points(bid, tricks)

    kind = type("Doubled", (type(kibitz.game("wizard")),), {"state_class": Doubled})
    game = kind({"preset": "anniversary", "players": 3, "rounds": [1]})
    match = play(game.start(0, [["Z", "DR", "R1", "G7"]]), BIDS + "Z DR R1")
    assert match.scores == [40, -20, 40]
