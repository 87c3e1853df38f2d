"""The Gymnasium environments: their contract, and that they play the engine's own matches."""

import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import GAMES, random_game

import kibitz

IDS = dict(zip(GAMES, ["MauMau", "Wizard", "Janosch", "KnifeFight"], strict=True))
SHORT = {
    "mau-mau": {"move_limit": [60], "points_limit": [0, 30], "players": [2, 3, 7]},
    "wizard": {"rounds": [[1, 3], [2, 1], [8]]},
    "janosch": {"max_turns": [2, 20], "max_rounds": [1, 3], "call_limit": [5, 30]},
    "knife-fight": {},
}
each_game = pytest.mark.parametrize("name", GAMES)
each_seed = pytest.mark.parametrize("seed", range(4))


def one(name="wizard", **options):
    return gymnasium.make(f"kibitz.gym:{IDS[name]}-v0", **options)


def many(name="wizard", count=3, **options):
    return gymnasium.make_vec(f"kibitz.gym:{IDS[name]}-v0", num_envs=count, **options)


def random_rules(name, seed):
    return random_game(name, random.Random(seed), **SHORT[name]).rules


def any_legal(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(-1)


def episode(env, seed):
    """Each step's observation, reward and info, beginning with the reset."""
    (seen, info), reward, ended = env.reset(seed=seed), 0.0, False
    rng = np.random.default_rng(seed)
    while not ended:
        yield seen, reward, info
        seen, reward, ended, _cut, info = env.step(any_legal(seen["action_mask"], rng))
    yield seen, reward, info


@each_game
@pytest.mark.filterwarnings("error", "ignore:.* was not legal")
def test_gymnasiums_checker_passes(name):
    check_env(one(name).unwrapped)


@each_game
@each_seed
@pytest.mark.parametrize("rivals", ["smart", None])
def test_the_learner_sees_its_view_as_kibitz_env_encodes_it(name, seed, rivals):
    rules = random_rules(name, seed)
    env = one(name, rivals=rivals, render_mode="ansi", **rules).unwrapped
    for seen, _reward, info in episode(env, seed):
        view = env._batch.view(0)
        assert env.observation_space.contains(seen)
        assert data_equivalence(seen, env.encode(view), exact=True)
        assert env.action_masks().tolist() == seen["action_mask"].astype(bool).tolist()
        assert (info["seat"], info["scores"]) == (view.seat, view.to_dict()["scores"])
    assert view.to_dict()["over"]
    assert f"[{' '.join(view.hand)}]" in env.render()
    assert env.moves == list(kibitz.game(name, **rules).moves_in_use)


@each_game
@each_seed
@pytest.mark.parametrize("rivals", ["average", None])
def test_many_tables_play_as_gymnasiums_own_vector_of_single_ones(name, seed, rivals):
    options = {"rivals": rivals, "rewards": "round", **random_rules(name, seed)}
    ours, theirs = many(name, **options), many(name, vectorization_mode="sync", **options)
    rng, endings = np.random.default_rng(seed), 0
    seen, expected = ours.reset(seed=seed)[0], theirs.reset(seed=seed)[0]
    while endings < 4:
        assert data_equivalence(seen, dict(expected), exact=True)
        actions = any_legal(seen["action_mask"], rng)
        (seen, *results, _info), (expected, *wanted, _info) = (
            env.step(actions) for env in (ours, theirs)
        )
        assert np.array_equal(results, wanted)
        endings += results[1].sum()


@each_game
@each_seed
def test_by_default_the_only_reward_is_the_share_of_the_win(name, seed):
    env = one(name, render_mode="ansi", **random_rules(name, seed)).unwrapped
    *earlier, (_seen, reward, info) = episode(env, seed)
    winners, players = env._batch.view(0).to_dict()["winners"], len(info["scores"])
    shares = [(seat in winners) / len(winners) for seat in range(players)]
    assert not any(step[1] for step in earlier)
    assert info["rewards"] == pytest.approx([(s * players - 1) / (players - 1) for s in shares])
    assert reward == info["rewards"][info["seat"]]


@each_seed
def test_rewards_by_round_are_the_lead_gained_and_then_the_win(seed):
    by_match, by_round = (
        list(episode(one(rounds=[2, 3, 4], rewards=rewards), seed))
        for rewards in ("match", "round")
    )
    scores, seat = by_round[-1][2]["scores"], by_round[-1][2]["seat"]
    lead = scores[seat] - (sum(scores) - scores[seat]) / 3
    assert sum(step[1] for step in by_round) == pytest.approx(lead / 100 + by_match[-1][1])
    assert sum(any(step[2]["rewards"]) for step in by_round) == 3


def test_the_learner_gets_every_seat_and_loses_more_to_better_rivals():
    def mean_reward(rivals):
        env, rng = many(count=400, rivals=rivals, rounds=[4, 5, 6]), np.random.default_rng(1)
        (seen, info), rewards = env.reset(seed=1), []
        assert set(info["seat"]) == {0, 1, 2, 3}
        for _step in range(21):
            seen, reward, ended, _cut, _info = env.step(any_legal(seen["action_mask"], rng))
            rewards += list(reward[ended])
        assert len(rewards) == 400
        return np.mean(rewards)

    assert mean_reward("smart") < -0.25 < -0.1 < mean_reward("random") < 0.1


def test_any_built_in_bot_can_be_a_rival_and_a_seed_repeats_its_play():
    env = one(rivals=["net", "level3", "search@20"], rounds=[3, 2])
    assert data_equivalence(list(episode(env, 1)), list(episode(env, 1)), exact=True)


class First:
    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return view.legal[0]


def test_a_bot_of_ones_own_can_be_a_rival_as_an_object_or_a_class():
    rival = First()
    steps = list(episode(one(rivals=rival, rounds=[3, 2]), 1))
    assert rival.seats == {0, 1, 2, 3} - {steps[0][2]["seat"]}
    again = list(episode(one(rivals=[First, rival, First], rounds=[3, 2]), 1))
    assert data_equivalence(steps, again, exact=True)


def test_after_a_rivals_illegal_move_only_a_reset_goes_on():
    rival = First()
    env = one(rivals=rival, rounds=[3]).unwrapped
    action = env.reset(seed=1)[0]["action_mask"].argmax()
    rival.choose = lambda view: "bid:9"
    with pytest.raises(kibitz.IllegalMove, match=r"First makes an illegal move: .bid:9"):
        env.step(action)
    with pytest.raises(kibitz.KibitzError, match="failed halfway"):
        env.step(action)
    del rival.choose
    assert len(list(episode(env, 1))) == 5


def test_one_seed_fixes_a_series_of_different_episodes():
    env = one("janosch")
    first, again = (
        [env.reset(seed=seed)[0]["observation"].tobytes() for seed in (5, None, None)]
        for _series in range(2)
    )
    assert first == again
    assert len(set(first)) == 3


def test_a_list_of_seeds_deals_as_in_gymnasiums_own_vector():
    ours, theirs = many("janosch"), many("janosch", vectorization_mode="sync")
    for seeds in ([9, 2, 9], None, [None, 4, None], (1, 2, 3)):
        assert data_equivalence(ours.reset(seed=seeds)[0], theirs.reset(seed=seeds)[0], exact=True)


def test_a_game_stands_for_its_name_and_rules():
    rules = {"players": 3, "rounds": [2]}
    game = kibitz.game("wizard", **rules)
    given = gymnasium.make("kibitz.gym:Kibitz-v0", game=game)
    assert data_equivalence(given.reset(seed=1), one(**rules).reset(seed=1), exact=True)
    env = kibitz.env(game)
    env.reset(seed=1)
    assert env.view("player_0") == game.start(seed=1).view(0)


def test_an_illegal_action_becomes_a_random_move_and_is_reported():
    env = many(count=2, rounds=[3])
    masks = env.reset(seed=1)[0]["action_mask"]
    with pytest.warns(UserWarning, match="R1 was not legal"):
        seen, *_results, info = env.step([masks[0].argmax(), 0])
    assert info["illegal"].tolist() == [False, True]
    assert (seen["action_mask"] != masks).any(axis=1).all()


def test_gymnasiums_wrappers_count_episodes():
    vector = gymnasium.wrappers.vector
    env = vector.DictInfoToList(vector.RecordEpisodeStatistics(many(rounds=[1])))
    seen, rng, lengths = env.reset(seed=1)[0], np.random.default_rng(1), []
    for _step in range(12):
        seen, *_results, infos = env.step(any_legal(seen["action_mask"], rng))
        lengths += [info["episode"]["l"] for info in infos if "episode" in info]
    assert len(lengths) > 9
    assert set(lengths) <= {2, 3}


def started(env):
    env.reset(seed=1)
    return env


def finished(env):
    list(episode(env, 1))
    return env


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: one(rivals="smrat"), "Did you mean smart"),
        (lambda: one(rivals=5), "no bot"),
        (lambda: one(rivals=["smart"]), "one for each other seat: 3"),
        (lambda: one(rewards="trick"), "rewards must be"),
        (lambda: one(playres=3), "players"),
        (lambda: one().unwrapped.step(0), "reset"),
        (lambda: one().unwrapped.reset(seed="x"), "seed"),
        (lambda: one().reset(options={"players": 3}), "no options"),
        (lambda: started(one()).step(79), "0 to 78"),
        (lambda: finished(one(rounds=[1])).step(0), "over"),
        (lambda: kibitz.env(kibitz.game("wizard"), players=3), "has its rules already"),
        (lambda: many().reset(seed=[1, 2]), "one seed for each table: 3"),
        (lambda: many().reset(seed=[1, 2, "x"]), "A seed must be"),
        (lambda: many(count=0), "num_envs"),
        (lambda: many(count=10**9), "num_envs"),
        (lambda: started(many()).step([1, 2]), "each table: 3"),
        (lambda: started(many()).step([1, 2, -1]), "not -1"),
        (lambda: started(many()).step([1.0, 2.0, 3.0]), "whole number"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        mistake()


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_asking_for_pictures_is_the_error_that_stable_baselines_expects():
    with pytest.raises(TypeError, match="ansi"):
        one(render_mode="rgb_array")


@pytest.mark.slow
def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import kibitz.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "This needs the extra rl" in done.stderr.splitlines()[-1]


def test_a_rival_named_as_in_the_arena_must_be_imported():
    with pytest.raises(kibitz.KibitzError, match="Import your bot"):
        one(rivals="mine.py:Bot")
