"""Wizard's rules of thumb make no error that a beginner sees. The answers are model-labelled."""

import pytest
from helpers import play, stacked

import kibitz

LEVELS = ["poor", "average", "smart"]


def choice(bot, cards, moves):
    """`cards` are four hands and the turned-up card, two spaces apart."""
    match = play(stacked("wizard", cards, rounds=[len(cards.split("  ")[0].split())]), moves)
    return kibitz.bot(bot, 1).choose(match.view(match.to_move[0]))


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize(
    ("cards", "right"),
    [
        ("B13 B4  R2 G3  R5 Y6  G7 Y8  B1", "B13"),
        ("G13 G2  R2 B3  R5 Y6  B7 Y8  G5", "G13"),
        ("Y12 Y11 Y3  B2 G3 R4  B5 R6 G1  G7 R8 B1  Y1", "Y12 Y11"),
        ("B13 B12 B5 B2  R1 R2 R3 R4  G1 G2 G3 G4  Y1 Y2 Y3 Y4  B7", "B13 B12"),
    ],
)
def test_a_hand_of_trumps_that_needs_every_trick_leads_from_the_top(bot, cards, right):
    size = len(cards.split()) // 4
    assert choice(bot, cards, f"bid:{size} bid:0 bid:0 bid:0") in right.split()


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize(("last_hand", "right"), [("B13 G12", "G12"), ("Z G13", "G13")])
def test_the_last_seat_keeps_its_sure_trick_and_sheds_the_risk(bot, last_hand, right):
    cards = f"R9 G3  R3 Y6  R5 Y8  {last_hand}  B1"
    assert choice(bot, cards, "bid:0 bid:0 bid:0 bid:1 R9 R3 R5") == right


@pytest.mark.parametrize("bot", LEVELS)
def test_a_trick_is_taken_when_no_other_card_is_sure(bot):
    cards = "R9 G3  R3 Y6  R5 Y8  R11 R2  B1"
    assert choice(bot, cards, "bid:0 bid:0 bid:0 bid:1 R9 R3 R5") == "R11"


@pytest.mark.parametrize("bot", ["average", "smart"])
def test_a_needed_wizard_is_not_thrown_under_another(bot):
    cards = "Z G3  R3 Y6  R5 Y8  Z Y2  B1"
    assert choice(bot, cards, "bid:1 bid:0 bid:0 bid:1 Z R3 R5") == "Y2"


@pytest.mark.parametrize(("hand", "bid"), [("Z Z Z", 3), ("N N G1", 0), ("Z B13 N", 2)])
def test_smart_bids_a_plain_hand_plainly(hand, bid):
    assert choice("smart", f"{hand}  R3 Y6 Y1  R5 Y8 Y2  R6 Y9 Y3  B1", "") == f"bid:{bid}"
