"""A plain Python subclass of the compiled rules."""

import copy
import pickle

import pytest
from helpers import finish, play

import kibitz
from kibitz.games.wizard.game import Wizard
from kibitz.games.wizard.rules import WizardState


class GenerousState(WizardState):
    def points(self, bid, tricks):
        return 1000 + super().points(bid, tricks)

    def make_bid(self, seat, bid):
        self.extras["bids_heard"] = self.extras.get("bids_heard", 0) + 1
        super().make_bid(seat, bid)


class Generous(Wizard):
    state_class = GenerousState


@pytest.mark.parametrize(
    "twin_of",
    [
        kibitz.Match.copy,
        copy.deepcopy,
        lambda match: pickle.loads(pickle.dumps(match)),
        lambda match: match.view(1).sample(3),
        lambda match: pickle.loads(pickle.dumps(match.view(1))).sample(3),
        lambda match: pickle.loads(pickle.dumps(match.view(1).sample(3))).copy(),
    ],
)
def test_its_rule_and_its_data_survive(twin_of):
    match = play(Generous({"rounds": [2]}).start(0, [["R1"] + ["Z"] * 4 + ["N"] * 4]), "bid:0")
    twin = finish(twin_of(match))
    assert min(twin.scores) > 900
    assert twin.view(None).to_dict()["extras"] == {"bids_heard": 4}
    assert match.view(None).to_dict()["extras"] == {"bids_heard": 1}


def test_the_bots_play_it():
    match, bot = Generous({"rounds": [3]}).start(1), kibitz.bot("smart", 1)
    while not match.over:
        match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
    assert min(match.scores) > 900


def test_its_saves_and_views_never_pass_for_the_plain_game(tmp_path):
    match = Generous().start(1)
    match.save(tmp_path / "a.json")
    with pytest.raises(kibitz.RecordError, match=r"needs a mod .*Generous"):
        kibitz.load(tmp_path / "a.json")
    with pytest.raises(kibitz.KibitzError, match="needs a mod"):
        kibitz.View.from_dict(match.view(0).to_dict())
