"""The short form of benchmarks/scale.py. It counts calls and allocations, not time."""

import pytest
from growth import LONG_GAMES, MOST_GROWTH, Job, arena_job, calls, growth, match_jobs, peak_bytes
from growth import played as long_match
from helpers import views

from kibitz.core.match import rewound
from kibitz.matches.replay import Replay


@pytest.mark.parametrize("name", LONG_GAMES)
def test_a_long_match_costs_no_more_a_move(name, tmp_path):
    usual, larger = (match_jobs(name, rounds, tmp_path) for rounds in (2, 8))
    grown = {step: growth(calls, usual[step], larger[step]) for step in usual}
    assert max(grown.values()) < MOST_GROWTH, grown


def test_a_long_match_takes_no_more_memory_a_move(tmp_path):
    usual, larger = (match_jobs("wizard", rounds, tmp_path) for rounds in (1, 4))
    steps = ("play", "view", "save", "load", "rewind")
    grown = {step: growth(peak_bytes, usual[step], larger[step]) for step in steps}
    assert max(grown.values()) < MOST_GROWTH, grown


def test_an_arena_run_costs_no_more_a_game_and_keeps_none():
    usual, larger = arena_job(1024), arena_job(2048)
    assert growth(calls, usual, larger) < MOST_GROWTH
    assert peak_bytes(larger.run) < MOST_GROWTH * peak_bytes(usual.run)


@pytest.mark.parametrize("meter", [calls, peak_bytes])
def test_a_square_law_is_noticed(meter):
    def job(size):
        return Job(lambda: [abs(n) for n in range(size * size)], size)

    assert growth(meter, job(20), job(200)) > 5


def test_a_replay_reaches_the_same_position_from_any_other():
    match = long_match("wizard", 8)
    replay = Replay(match)
    for position in (120, 119, 118, 64, 60, 61, 125, 0, 33, 1, 100, 99):
        replay.go_to(position)
        assert views(replay.match) == views(rewound(match, position))
