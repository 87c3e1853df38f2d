import random
from collections import Counter

import pytest
from helpers import GAMES, features_of, random_game, random_move, stacked

import kibitz
from kibitz.bots.ladder import LEVELS
from kibitz.core.chance import Rng
from kibitz.core.match import notes_of, state_of
from kibitz.core.registry import game_class
from kibitz.matches.bot_ratings import bot_rating
from kibitz.seats.local_games import new_game

WEAKER = list(LEVELS)[:-1]


def choices(level, view, times=150):
    player = kibitz.bot(level, 1)
    return Counter(player.choose(view) for _ in range(times))


@pytest.mark.parametrize("name", GAMES)
def test_under_any_rules_a_level_chooses_a_legal_move_from_the_view_alone(name):
    rng = random.Random(1)
    for number in range(12):
        match = random_game(name, rng, **game_class(name).short_values).start(number)
        for step in range(25):
            if not match.over:
                view, level = match.view(match.to_move[-1]), WEAKER[step % len(WEAKER)]
                twin = view.sample(step).view(view.seat)
                move = kibitz.bot(level, step).choose(view)
                assert move in view.legal
                assert move == kibitz.bot(level, step).choose(twin)
                random_move(match, rng)


@pytest.mark.parametrize("name", GAMES)
def test_forgetting_changes_what_the_network_is_told_but_not_the_hand(name):
    rules = {"rounds": [10]} if name == "wizard" else {}
    match, rng = kibitz.game(name, **rules).start(2), random.Random(2)
    for _ in range({"wizard": 14, "knife-fight": 4}.get(name, 10)):
        random_move(match, rng)
    seat, state = match.to_move[0], state_of(match)
    told, hand, legal = features_of(match, seat), state.hand(seat), state.legal(seat).to_list()
    match.game.slips().forget(state, seat, 0, Rng(1))
    assert features_of(match, seat) == told
    match.game.slips().forget(state, seat, 100, Rng(1))
    assert features_of(match, seat) != told
    assert (state.hand(seat), state.legal(seat).to_list()) == (hand, legal)


def test_level_8_is_master():
    view = kibitz.game("mau-mau").start(5).view(0)
    assert type(kibitz.bot("level8")) is type(kibitz.bot("master"))
    assert kibitz.bot("level8", 3).choose(view) == kibitz.bot("master", 3).choose(view)
    with pytest.raises(kibitz.KibitzError, match="master@500"):
        kibitz.bot("level8@20")


def test_a_child_overlooks_a_card_that_fits_but_never_the_last_one():
    two = stacked("mau-mau", "10S KH  7C QC  9S", hand_size=2).view(0)
    assert choices("level1", two).keys() == {"10S", "draw"}
    one = stacked("mau-mau", "10S  7C  9S", hand_size=1).view(0)
    assert choices("level1", one).keys() == {"10S"}


def test_a_child_bids_near_the_mark():
    match = next(m for m in map(kibitz.game("wizard", rounds=[7]).start, range(9)) if m.legal(0))
    best = int(kibitz.bot("net").choose(match.view(0)).removeprefix("bid:"))
    bids = {int(bid.removeprefix("bid:")) for bid in choices("level1", match.view(0))}
    assert {best} < bids <= {best - 1, best, best + 1}


def test_poor_beats_level_1_at_mau_mau_65_times_in_100():
    result = kibitz.compare(kibitz.game("mau-mau"), ["poor", "level1"], games=1000, seed=1)
    assert result["players"][0]["win_rate"] > 0.65


@pytest.mark.parametrize("name", GAMES)
def test_each_preset_has_marks_that_rise_with_the_level(name):
    for preset in game_class(name).presets:
        keeping = kibitz.game(name, preset=preset).scorekeeping()
        assert preset in keeping.marks
        marks = [keeping.bot_marks()[level] for level in LEVELS]
        assert marks == sorted(marks)


def test_master_is_rated_in_full_under_house_rules_unless_the_first_release_played_it():
    game = kibitz.game("wizard", bidding="hidden")
    marks = game.scorekeeping().bot_marks()
    seat = new_game(game, ["human", "master", "master", "master"], [], 1, 1)
    assert bot_rating("master", game, notes_of(seat.table.match)) == marks["level8"]
    assert bot_rating("master", game, {}) == marks["search"]
    assert bot_rating("master", kibitz.game("wizard"), {}) == marks["level8"]
