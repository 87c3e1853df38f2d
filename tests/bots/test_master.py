import random
from itertools import count

import pytest
from helpers import GAMES, random_move, stacked

import kibitz
from kibitz.bots import analysis, evaluator, master
from kibitz.bots.chooser import posterior
from kibitz.bots.evaluator import Evaluator


@pytest.mark.parametrize("name", GAMES)
def test_it_chooses_from_the_view_alone_and_repeats_from_a_seed(name):
    match, rng = kibitz.game(name).start(3), random.Random(3)
    for step in range(40):
        if match.over:
            match = match.game.start(step)
        view = match.view(match.to_move[-1])
        twin = view.sample(step).view(view.seat)
        for bot in ("net", "master@60"):
            assert kibitz.bot(bot, step).choose(view) == kibitz.bot(bot, step).choose(twin)
        random_move(match, rng)


def test_playouts_overrule_a_wrong_prior(monkeypatch):
    wrong = {"10S": 0.0, "8S": -3.0}
    monkeypatch.setattr(Evaluator, "_priors", lambda self, rng: wrong)
    match = stacked("mau-mau", "8S 10S  7C JC  9S", hand_size=2)
    assert kibitz.bot("master@2000", 1).choose(match.view(0)) == "8S"


@pytest.mark.parametrize(("rival", "model"), [("random", "smart"), ("net", None)])
def test_in_wizard_it_notices_weak_rivals(rival, model):
    game = kibitz.game("wizard", rounds=[2] * 20)
    match, bots = game.start(1), [kibitz.bot("net"), kibitz.bot(rival, 1)]
    assert game.rival_model(match.view(0)) is None
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, bots[seat > 0].choose(match.view(seat)))
    assert game.rival_model(match.view(0)) == model


def test_thin_evidence_does_not_overrule_the_prior():
    assert posterior(-2.0, gap=0.01, error=0.02, deals=20) < 0
    assert posterior(-2.0, gap=0.01, error=0.002, deals=2000) > 0


def test_a_time_budget_ends_the_search(monkeypatch):
    ticks = iter(range(10_000))
    for module in (master, evaluator):
        monkeypatch.setattr(module, "perf_counter", lambda: next(ticks) * 0.01)
    monkeypatch.setattr(Evaluator, "_priors", lambda self, rng: {"bid:2": 0.0, "bid:3": 0.0})
    view = kibitz.game("wizard", rounds=[10]).start(4).view(0)
    assert kibitz.bot("master@0.5s", 1).choose(view) in ("bid:2", "bid:3")
    assert 10 < next(ticks) <= 53


@pytest.mark.parametrize("name", ["search", "master"])
def test_a_seed_repeats_its_moves_however_busy_the_machine(monkeypatch, name):
    views = [kibitz.game("wizard", rounds=[4]).start(seed).view(0) for seed in range(12)]
    views = [view for view in views if view.legal]

    def moves_and_next_draws():
        player = kibitz.bot(name, 1)
        return [player.choose(view) for view in views], player._rng.below(1 << 30)

    when_idle, minutes = moves_and_next_draws(), count(step=60)
    for module in (analysis, master, evaluator):
        monkeypatch.setattr(module, "perf_counter", lambda: next(minutes))
    assert moves_and_next_draws() == when_idle


def test_a_master_that_is_late_from_the_start_still_plays_out(monkeypatch):
    minutes = count(step=60)
    for module in (master, evaluator):
        monkeypatch.setattr(module, "perf_counter", lambda: next(minutes))
    monkeypatch.setattr(Evaluator, "_priors", lambda self, rng: {"10S": 0.0, "8S": -0.1})
    match = stacked("mau-mau", "8S 10S  7C JC  9S", hand_size=2)
    assert kibitz.bot("master@0.1s", 1).choose(match.view(0)) == "8S"
