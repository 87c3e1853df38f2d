import random
from statistics import mean, stdev

import pytest
from helpers import GAMES, play, random_game, random_move, stacked

import kibitz
from kibitz.bots import analysis
from kibitz.bots.analysis import appraise
from kibitz.bots.budget import Budget
from kibitz.bots.search import Search
from kibitz.core.chance import Rng
from kibitz.core.view import dealer_of


def appraised(match, seat, playouts=600, seed=1):
    found = appraise(match.view(seat), Budget(playouts), Rng(seed))
    return {appraisal.move: appraisal for appraisal in found}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_it_plays_any_options_from_a_view_alone_and_repeats_from_a_seed(name, seed):
    rng = random.Random(seed)
    match = random_game(name, rng).start(seed)
    for _ in range(8):
        if match.over:
            break
        view = match.view(match.to_move[-1])
        twin = kibitz.View.from_dict(view.sample(seed).view(view.seat).to_dict())
        move = kibitz.bot("search@30", seed).choose(view)
        assert move in view.legal
        assert kibitz.bot("search@30", seed).choose(twin) == move
        assert kibitz.bot("master@30", seed).choose(twin) in view.legal
        random_move(match, rng)


def test_a_face_down_card_changes_nothing():
    def facing(card):
        match = stacked("knife-fight", "AC KC JC", "2S 9S QS")
        match.play(0, card)
        return appraised(match, 1, 90)

    assert facing("AC") == facing("JC")


def test_it_finds_a_sure_win():
    match = stacked("mau-mau", "8H 8S 10S  7C 9C KD  9H", hand_size=3)
    found = appraised(match, 0)
    assert next(iter(found)) == "8H"
    assert found["draw"].loss > 3 * found["draw"].loss_error > 0


def test_at_the_end_it_plays_for_the_match_and_not_for_points():
    """Seat 0 trails by 40. A bid of 0 scores more, but only taking the trick can catch up."""
    match = stacked("wizard", "R1 R2 Z G7", "R9 B2 Y2 G7", players=3, rounds=[1, 1])
    play(match, "bid:1 bid:1 bid:1 R1 R2 Z  bid:0 bid:1")
    assert match.scores == [-10, -10, 30]
    assert kibitz.bot("smart").choose(match.view(0)) == "bid:0"
    assert next(iter(appraised(match, 0, 2000))) == "bid:1"


def test_the_stated_errors_match_the_scatter_between_seeds():
    match = kibitz.game("wizard", rounds=[3]).start(4)
    game, view = match.game, match.view(match.to_move[0])
    moves, races = [game.move_numbers[move] for move in ("bid:0", "bid:1")], []
    for seed in range(30):
        search = Search(dealer_of(view), view.seat, moves, game.policy("smart"), True, Rng(seed))
        for _deal in range(60):
            search.try_deal()
        races.append(search.race)
    scatter = stdev(race.gap(0, 1) for race in races)
    assert 0.6 < scatter / mean(race.gap_error(0, 1) for race in races) < 1.5


def test_playouts_keep_to_the_budget_and_go_to_the_close_moves():
    match = kibitz.game("wizard", rounds=[5]).start(4)
    raced = appraised(match, 0, 600)
    assert sum(found.playouts for found in raced.values()) <= 600
    assert raced["bid:5"].playouts < next(iter(raced.values())).playouts


def test_a_time_budget_stops_before_the_clock_runs_out(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(analysis, "perf_counter", lambda: next(ticks) * 0.03)
    view = kibitz.game("wizard", rounds=[5]).start(4).view(0)
    assert max(found.playouts for found in appraise(view, Budget.read("0.5s"), Rng(1))) == 16


def test_a_forced_move_needs_no_search():
    match = play(stacked("wizard", "R1 R2 R3 G7", players=3, rounds=[1]), "bid:0 bid:0 bid:0")
    assert kibitz.bot("search@3600s").choose(match.view(0)) == "R1"


@pytest.mark.parametrize("name", ["search@", "search@0", "search@nans", "search@1e9s", "smart@5"])
def test_a_bad_budget_says_why(name):
    with pytest.raises(kibitz.KibitzError, match="@"):
        kibitz.bot(name)
