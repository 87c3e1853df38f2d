import gc
import pickle
import sys
from collections import Counter
from random import Random

import pytest
from helpers import GAMES, LADDER, finish, hands, play, refusal, stacked, views

import kibitz
from kibitz.core.match import rewound, shuffles_of
from kibitz.games.wizard.game import Wizard
from kibitz.games.wizard.rules import WizardState


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", LADDER)
def test_every_bot_plays_every_game_from_views_and_repeats_from_a_seed(name, level):
    short = {"wizard": {"rounds": [1, 5]}, "janosch": {"max_rounds": 2}}.get(name, {})

    def played():
        match, bot = kibitz.game(name, **short).start(seed=7), kibitz.bot(level, seed=1)
        while not match.over:
            seat = match.to_move[0]
            match.play(seat, bot.choose(match.view(seat)))
            bot = pickle.loads(pickle.dumps(bot))
        return views(match)

    assert played() == played()


def test_matches_without_a_seed_get_a_long_secret_one():
    seeds = [shuffles_of(kibitz.game("wizard").start()).seed for _ in range(3)]
    assert len(set(seeds)) == 3
    assert max(seeds).bit_length() > 240


def test_a_shuffle_depends_on_seed_and_number_but_not_on_the_play():
    game = kibitz.game("wizard", rounds=[3, 3, 3])
    one, other = finish(game.start(5), seed=1), finish(game.start(5), seed=2)
    assert shuffles_of(one).made == shuffles_of(other).made
    assert shuffles_of(finish(rewound(one, 3), seed=3)).made == shuffles_of(one).made
    assert shuffles_of(one).made[0] != shuffles_of(one).made[1]
    assert hands(game.start(6)) != hands(game.start(5))


@pytest.mark.parametrize("name", GAMES)
def test_a_match_tells_the_same_whenever_it_is_first_looked_at(name):
    def seen(first_look):
        match, random = kibitz.game(name).start(seed=3), Random(3)
        for made in range(60):
            if made == first_look:
                match.view(None)
            if not match.over:
                seat = match.to_move[0]
                match.play(seat, random.choice(match.legal(seat)))
        return views(match.copy()), views(match), shuffles_of(match).made

    assert seen(0) == seen(9) == seen(None)


def test_a_look_does_not_repeat_the_moves_of_a_mod():
    heard = []

    class Listening(WizardState):
        def play(self, seat, move):
            heard.append(seat)
            super().play(seat, move)

    match = type("Modded", (Wizard,), {"state_class": Listening})().start(seed=1)
    seat = match.to_move[0]
    match.play(seat, match.legal(seat)[0])
    match.view(seat)
    assert heard == [seat]


def test_shuffles_put_every_card_on_top_about_equally_often():
    game = kibitz.game("mau-mau")
    tops = Counter(shuffles_of(game.start(seed)).made[0][0] for seed in range(3200))
    assert len(tops) == 32
    assert sum((count - 100) ** 2 / 100 for count in tops.values()) < 61  # Chi-square, p = 0.001.


@pytest.mark.parametrize("typed", ["JH:S", "jh:s", " J H : S ", "J♥:♠", "♥J:S", "J♥\ufe0f:s"])
def test_a_move_may_be_typed_loosely(typed):
    match = stacked("mau-mau", "JH 7C  8S 9S  10D", hand_size=2)
    match.play(0, typed)
    assert match.view(0).hand == ["7C"]


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (4, "bid:0", "no seat 4"),
        (-1, "bid:0", "no seat -1"),
        (None, "bid:0", "no seat None"),
        (0, 5, "must be text"),
        (0, "x" * 10**6, "must bid"),
    ],
    ids=range(5),
)
def test_a_bad_seat_or_move_is_refused(seat, move, reason):
    assert reason in refusal(stacked("wizard", "R1 R2 R3 R4 R5"), seat, move)


def test_no_move_follows_the_end():
    match = finish(kibitz.game("knife-fight").start(1))
    assert refusal(match, 0, "AC") == "The match is over."


@pytest.mark.parametrize(
    ("name", "rules", "reason"),
    [
        ("wizzard", {}, "Did you mean wizard?"),
        ("chess", {}, "Choose from mau-mau, wizard, janosch or knife-fight."),
        (None, {}, "no game None"),
        ("mau-mau", {"hand_sise": 3}, "Did you mean hand_size?"),
        ("mau-mau", {"preset": "cech"}, "Did you mean czech?"),
        ("mau-mau", {"players": 10**100}, "players must be"),
        ("mau-mau", {"deck_size": -52}, "deck_size must be"),
        ("mau-mau", {"players": True}, "players must be"),
        ("mau-mau", {"free_draw": "maybe"}, "true or false"),
        ("mau-mau", {"hand_size": 3, "Hand-Size": 4}, "given twice"),
        ("wizard", {"rounds": range(1, 10**12)}, "rounds must be"),
    ],
)
def test_bad_rules_say_why(name, rules, reason):
    with pytest.raises(kibitz.RulesError) as caught:
        kibitz.game(name, **rules)
    assert reason in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_game_keeps_its_rules_to_itself():
    rounds = [1, 2]
    game = kibitz.game("wizard", rounds=rounds)
    rounds.append(3)
    game.rules["rounds"].append(4)
    assert game.rules["rounds"] == [1, 2]


def test_a_stacked_shuffle_that_cannot_be_leaves_the_match_as_it_was():
    dealt = "8H" + " 7C 8C 9C 10C JC QC KC AC 7S 8S 9S 10S JS QS KS AS 7D 8D 9D 10D JD QD KD AD"
    match = stacked("mau-mau", dealt + " 7H 10H JH QH KH 9H", "7C", hand_size=15)
    before = views(play(match, "8H draw"))
    with pytest.raises(kibitz.RulesError, match="Shuffle 2: 7C is not among the cards shuffled"):
        match.play(1, "draw")
    assert views(match) == before


def test_a_card_stacked_twice_is_refused_before_its_shuffle_comes():
    with pytest.raises(kibitz.RulesError, match="Shuffle 2: G5 is dealt too often"):
        stacked("wizard", "", "G5 G5")


@pytest.mark.parametrize("typed", ["bid:1,0", "bid:1 0"])
def test_two_numbers_are_not_read_as_one(typed):
    assert "must bid" in refusal(stacked("wizard", "R1", rounds=[15]), 0, typed)


def test_a_wrong_kind_of_argument_says_what_is_wanted():
    match = kibitz.game("janosch").start(1)
    for call in (kibitz.load, match.save, kibitz.bot("smart").choose, kibitz.bot("search").choose):
        with pytest.raises(kibitz.KibitzError, match="None"):
            call(None)


def test_a_sample_cannot_be_saved(tmp_path):
    sample = kibitz.game("wizard").start(1).view(0).sample()
    for match in (sample, sample.copy(), pickle.loads(pickle.dumps(sample))):
        with pytest.raises(kibitz.RecordError, match="sample"):
            match.save(tmp_path / "sample.json")


@pytest.mark.parametrize("name", GAMES)
def test_a_damaged_view_gets_a_clear_error(name):
    data = kibitz.game(name).start(1).view(0).to_dict()
    for key in ("game", "rules", "seat", "hand", "legal", "scores", "events", "memory"):
        for damaged in ({k: v for k, v in data.items() if k != key}, {**data, key: 99}):
            with pytest.raises(kibitz.KibitzError):
                kibitz.View.from_dict(damaged)


@pytest.mark.parametrize("name", ["os:system", "my_bot.py:MyBot", "mine.safetensors", "", None])
def test_a_bot_name_never_opens_a_file_or_module(name):
    with pytest.raises(kibitz.KibitzError, match="There is no bot"):
        kibitz.bot(name)


def test_a_bot_off_turn_says_so():
    with pytest.raises(kibitz.IllegalMove, match="not your turn"):
        kibitz.bot("smart").choose(kibitz.game("janosch").start(1).view(1))


@pytest.mark.parametrize("name", GAMES)
def test_finished_matches_leave_no_memory_behind(name):
    def blocks_after(matches):
        for seed in range(matches):
            match = kibitz.game(name).start(seed)
            kibitz.bot("search@8", seed).choose(match.view(match.to_move[0]))
            views(match.copy())
        gc.collect()
        return sys.getallocatedblocks()

    # The count is the whole process's. A leak grows in every stretch, and other threads' work not.
    counts = [blocks_after(matches) for matches in (30, 100, 100)]
    assert min(counts[1] - counts[0], counts[2] - counts[1]) < 50
