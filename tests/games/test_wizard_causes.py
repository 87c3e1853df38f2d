"""Wizard's coach names what separates two cards, and no bystander."""

import pytest
from explaining import forecast, reasons
from helpers import play, stacked


def ben_to_follow(hand, bid, **rules):
    """Yellow is trump, and Ann has led R9."""
    match = stacked("wizard", f"R9 G2 G3  {hand}  B1 B2 B3  Y6", players=3, rounds=[3], **rules)
    return play(match, f"bid:1 bid:{bid} bid:0  R9")


def ann_to_lead(hand):
    match = stacked("wizard", f"{hand}  G2 G3 G4  B1 B2 B3  Y6", players=3, rounds=[3])
    return play(match, "bid:1 bid:0 bid:0")


def test_a_card_that_takes_the_needed_trick_is_not_called_the_danger():
    doubtful = forecast("G12", {"trick": 0.5, "Y1": 0.15, "Y5": 0.36, "over": 0.2})
    trump = forecast("Y5", {"trick": 0.1, "Y1": 0.44, "G12": 0.37, "over": 0.3})
    said = reasons(ann_to_lead("Y1 Y5 G12"), doubtful, trump)
    assert said[0].startswith("Try the doubtful card first: G12")


def test_a_cloud_is_kept_for_its_choice_of_colour():
    match = ben_to_follow("R2 G1 CL", 1, special_cards=["cloud"])
    said = reasons(match, forecast("R2", {"CL": 0.5}), forecast("CL:G", {"over": 0.2}))
    assert said[0].startswith("R2 can go now, so keep CL: it may be played on any colour")


@pytest.mark.parametrize(
    ("better", "worse", "words"),
    [("R13", "R2", "Go for this trick to have the lead"), ("R2", "R13", "A trick that you leave")],
)
def test_a_bid_that_is_spoilt_later_has_a_cause_in_this_trick(better, worse, words):
    trick = {"R13": {"trick": 0.9}, "R2": {}}
    spoils = forecast(better, trick[better] | {"over by 2": 0.4, "rivals' points": -6})
    said = reasons(ben_to_follow("R2 R13 G1", 1), spoils, forecast(worse, trick[worse]))
    assert said[0].startswith(words)
    assert "Cy ends with too many tricks" in said[1]


def test_a_trump_is_not_compared_with_another_colour_by_counting():
    said = reasons(ben_to_follow("Y5 G1 G4", 1), forecast("G1", {"Y5": 0.9}), "Y5")
    assert said[0].startswith("Keep the trump, which beats every other colour")


def test_no_winner_is_shielded_where_a_wizard_makes_the_bid():
    low, jester = forecast("R1", {"R13": 0.2}), forecast("N", {"R13": 0.05, "under": 0.1})
    match = stacked("wizard", "R1 R13 Z N  G1 G2 G3 G4  B1 B2 B3 B4  Y6", players=3, rounds=[4])
    assert "keep N as your way out" in reasons(play(match, "bid:1 bid:0 bid:0"), low, jester)[0]


def test_a_weak_lead_is_praised_only_beside_the_other():
    better, worse = forecast("G5", {"trick": 0.4}), forecast("R3", {"trick": 0.2, "G5": 0.4})
    assert "Of these two leads" in reasons(ann_to_lead("R3 R11 G5"), better, worse)[0]
