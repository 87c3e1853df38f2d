"""The short form of benchmarks/matches.py, and proof that its checks can fail."""

import pytest
import random_matches
from helpers import GAMES
from random_matches import MATCHES_A_BATCH, WIDE_EVERY, differences, play_batch

from kibitz import _native
from kibitz.games.maumau.game import MauMau
from kibitz.games.wizard.game import Wizard
from kibitz.games.wizard.rules import WizardState

WIZARD_BATCH = len(GAMES) + GAMES.index("wizard")


def test_random_matches_end_with_all_their_cards():
    batches = [play_batch(number) for number in range(WIDE_EVERY * len(GAMES))]
    assert [batch.fault for batch in batches if batch.fault] == []
    assert len({batch.rules for batch in batches}) > len(batches) * 0.8


@pytest.mark.skipif(not _native.COMPILED, reason="the engine is not compiled")
def test_both_engines_agree_and_a_difference_is_noticed():
    digests = [play_batch(number).digest for number in range(4, 8)]
    (only,) = differences([*digests, "another"], 4)
    assert only.startswith("Batch 8 differs")


def test_a_long_match_passes_while_it_nears_its_points_limit(monkeypatch):
    rules = {"points_limit": 60, "move_limit": 10, "card_points": False}
    monkeypatch.setattr(random_matches, "game_of", lambda *_: MauMau(rules))
    batch = play_batch(0, most_moves=50)
    assert (batch.fault, batch.moves > 50 * MATCHES_A_BATCH) == ("", True)
    endless = type("Broken", (MauMau,), {"state_class": PastTheLimit})
    monkeypatch.setattr(random_matches, "game_of", lambda *_: endless(rules))
    assert "no end" in play_batch(0, most_moves=50).fault


class PastTheLimit(MauMau.state_class):
    def finish_round(self, last):
        super().finish_round(False)


class Dropping(WizardState):
    def deal(self):
        super().deal()
        if self.round == 0 and self.undealt.size:
            self.undealt.pop()


class Crashing(WizardState):
    def score_round(self):
        raise IndexError


class Endless(WizardState):
    def finish_round(self, last):
        self.movers = 0


@pytest.mark.parametrize(
    ("state", "fault"), [(Dropping, "card is lost"), (Crashing, "IndexError"), (Endless, "no end")]
)
def test_a_broken_game_is_noticed(monkeypatch, state, fault):
    broken = type("Broken", (Wizard,), {"state_class": state})
    monkeypatch.setattr(random_matches, "game_of", lambda *_: broken({"rounds": [1, 2]}))
    assert fault in play_batch(WIZARD_BATCH, most_moves=500).fault
