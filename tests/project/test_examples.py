"""The programs in examples/ do what the guide says."""

import random
import runpy

import numpy as np
import pytest
from helpers import random_game
from places import ROOT

import kibitz

pytestmark = pytest.mark.slow

TEN_LINES = ROOT / "examples" / "ten_lines.py"
OWN_SEARCH = ROOT / "examples" / "own_search.py"
TRAIN_POLICY = ROOT / "examples" / "train_policy.py"


@pytest.mark.parametrize("example", [TEN_LINES, OWN_SEARCH], ids=lambda path: path.stem)
def test_the_guide_shows_the_ten_line_bot_as_it_is(example):
    source = example.read_text(encoding="utf-8")
    assert source in (ROOT / "docs" / "write-a-bot.md").read_text(encoding="utf-8")
    assert len(source[source.index("class ") :].splitlines()) == 10


def test_the_ten_line_bot_beats_random_bots():
    game = kibitz.game("wizard", players=3, rounds=[3, 5, 7])
    result = kibitz.compare(game, [f"{TEN_LINES}:TenLines", "random", "random"], games=90, seed=3)
    assert result["players"][0]["win_rate_ci"][0] > 1 / 3


def test_the_search_bot_beats_poor_bots():
    game = kibitz.game("wizard", players=3, rounds=[3, 5])
    bots = [f"{OWN_SEARCH}:OwnSearch(playouts=200)", "poor", "poor"]
    assert kibitz.compare(game, bots, games=90, seed=3)["players"][0]["win_rate_ci"][0] > 1 / 3


def test_the_ten_line_bot_plays_legally_under_any_options():
    bot = runpy.run_path(str(TEN_LINES))["TenLines"]()
    for seed in range(30):
        match = random_game("wizard", random.Random(seed), rounds=[[1, 2, 3], [10]]).start(seed)
        while not match.over:
            seat = match.to_move[0]
            match.play(seat, bot.choose(match.view(seat)))


def test_training_makes_a_policy_that_beats_random_bots(tmp_path, monkeypatch):
    pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(TRAIN_POLICY))
    untrained, trained = example["train"](episodes=0), example["train"](episodes=2000)
    intervals = []
    for weights in (untrained, trained):
        np.save("policy.npy", weights)
        intervals.append(example["win_rate"](example["PolicyBot"](), "random", games=900)[1])
    before, after = intervals
    assert after[0] > max(before[1], 1 / 3)
