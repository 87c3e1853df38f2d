"""The hooks that give points run once a round, however often the rules look at the points."""

import pytest
from helpers import finish

import kibitz
from kibitz import mods


def noting(self, *arguments):
    """Points that would differ if they were asked for twice, or after a score has changed."""
    self.say("Asked.")
    self.extras["asked"] = self.extras.get("asked", 0) + 1
    return self.extras["asked"] + 100 * any(map(self.score_of, range(self.players)))


@pytest.mark.parametrize(
    ("base", "hook", "rules"),
    [
        (mods.Janosch, "hand_cost", {"max_rounds": 1, "max_turns": 6}),
        (mods.Wizard, "bid_points", {"rounds": [2]}),
        (mods.MauMau, "card_cost", {}),
    ],
)
def test_a_hook_is_asked_once_and_before_any_score_changes(base, hook, rules):
    type("Noting", (base,), {"name": "noting", hook: noting})
    match = finish(kibitz.game("noting", players=3, **rules).start(1))
    times = sum(len(match.view(seat).hand) for seat in range(3)) if hook == "card_cost" else 3
    facts = match.view(None).to_dict()
    assert facts["extras"] == {"asked": times}
    assert [event["type"] for event in facts["events"]].count("said") == times
    assert facts["sheet"][0]["points"] == match.scores
    assert sum(match.scores) == sum(range(times + 1))
    assert match.view(None).to_dict() == facts


def test_seats_that_are_out_are_passed_over():
    class BySeat(mods.Janosch):
        name = "by-seat"

        def hand_cost(self, seat, usual):
            return [100, 30, 50][seat]

    match = finish(kibitz.game("by-seat", players=3, elimination=True, max_turns=3).start(1))
    sheet = match.view(None).to_dict()["sheet"]
    assert [line["points"] for line in sheet] == [[100, 30, 50], [None, 30, 50]]
    assert match.scores == [100, 60, 100]
