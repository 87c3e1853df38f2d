"""The intervals and the sequential test err about as often as they claim, and never more."""

import random

import pytest

from kibitz.arena import stats
from kibitz.arena.chunk import circle
from kibitz.arena.stats import Sums

RUNS = 1000


def wins_by_deal(rng, rate, deals, luck):
    """Wins out of two games a deal. With chance `luck`, the deal decides both games alike."""
    return [
        2 * (rng.random() < rate)
        if rng.random() < luck
        else (rng.random() < rate) + (rng.random() < rate)
        for _deal in range(deals)
    ]


@pytest.mark.parametrize(
    ("rate", "deals", "luck", "most"),
    [(0.5, 200, 0, 0.97), (0.25, 200, 0.9, 0.97), (0.9, 40, 0.5, 0.995), (0.02, 10, 0.5, 1)],
)
def test_a_win_rates_interval_holds_the_truth_19_times_in_20(rate, deals, luck, most):
    rng, hits = random.Random(1), 0
    for _run in range(RUNS):
        low, high = stats.rate_interval(Sums.of(wins_by_deal(rng, rate, deals, luck), [2] * deals))
        hits += low <= rate <= high
    assert 0.935 <= hits / RUNS <= most


def test_a_leads_interval_holds_the_truth_19_times_in_20():
    rng, hits = random.Random(2), 0
    for _run in range(RUNS):
        leads = [2 * won - 2 for won in wins_by_deal(rng, 0.55, 200, 0.3)]
        low, high = stats.rate_interval(Sums.of(leads, [2] * 200), -1)
        hits += low <= 0.1 <= high
    assert 0.935 <= hits / RUNS <= 0.97


@pytest.mark.parametrize("deals", [2, 4, 8, 60])
def test_a_scores_interval_holds_the_truth_19_times_in_20(deals):
    rng, hits = random.Random(3), 0
    for _run in range(RUNS):
        scores = [round(rng.gauss(800, 300)) for _deal in range(deals)]
        low, high = stats.mean_interval(Sums.of(scores, [4] * deals))
        hits += low <= 200 <= high
    assert 0.93 <= hits / RUNS <= 0.97


@pytest.mark.parametrize(("lead", "wrong"), [(0, "stronger"), (0.2, "not_stronger")])
def test_the_sequential_test_errs_at_most_once_in_20(lead, wrong):
    rng, errors = random.Random(4), 0
    for _run in range(RUNS):
        sums = Sums()
        while (verdict := stats.verdict(sums, 0.2)) == "undecided":
            leads = [2 * won - 2 for won in wins_by_deal(rng, (1 + lead) / 2, 4, 0.3)]
            sums = sums.plus(Sums.of(leads, [2] * 4))
        errors += verdict == wrong
    assert 0.02 <= errors / RUNS <= 0.06


def test_a_sweep_or_one_game_gives_a_wide_interval():
    assert stats.rate_interval(Sums.of([2] * 10, [2] * 10)) == [pytest.approx(0.68, abs=0.01), 1]
    assert stats.rate_interval(Sums.of([1], [1]))[0] < 0.25
    low, high = stats.mean_interval(Sums.of([0], [1]))
    assert low < -10 < 10 < high


def test_the_deals_go_through_every_order_round_the_table():
    assert circle(4, 0) == [0, 1, 2, 3]
    assert len({tuple(circle(4, deal)) for deal in range(6)}) == 6
