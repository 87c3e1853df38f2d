"""A new game in PettingZoo and Gymnasium, with no code of its own for that."""

import numpy as np
import pytest
from places import ROOT

import kibitz
from kibitz.core.mod_loading import load_file
from kibitz.mods import MauMau

pytestmark = pytest.mark.slow


@pytest.fixture(params=[("hearts", {"limit": 20}), ("sedma", {"players": 3})], ids=str)
def example(request):
    load_file(str(ROOT / "examples" / f"{request.param[0]}.py"))
    return request.param


def test_an_agent_observes_only_its_view(example):
    pytest.importorskip("pettingzoo")
    (name, rules), rng = example, np.random.default_rng(1)
    env, seen = kibitz.env(name, **rules), set()
    env.reset(seed=1)
    match = kibitz.game(name, **rules).start(1)
    for agent in env.agent_iter():
        observation, _reward, ended, _cut, _info = env.last()
        assert env.observation_space(agent).contains(observation)
        if ended:
            env.step(None)
            continue
        seat = env.possible_agents.index(agent)
        view = match.view(seat)
        assert (env.encode(view)["observation"] == observation["observation"]).all()
        seen.add(observation["observation"].tobytes())
        action = rng.choice(observation["action_mask"].nonzero()[0])
        env.step(action)
        match.play(seat, env.moves[action])
    assert match.over
    assert len(seen) > 25


def test_it_passes_gymnasiums_checker_and_many_tables_finish(example):
    gymnasium = pytest.importorskip("gymnasium")
    from gymnasium.utils.env_checker import check_env

    name, rules = example
    check_env(gymnasium.make("kibitz.gym:Kibitz-v0", game=name, **rules).unwrapped)
    tables = gymnasium.make_vec("kibitz.gym:Kibitz-v0", num_envs=3, game=name, **rules)
    (observations, _infos), finished = tables.reset(seed=1), 0
    while finished < 3:
        observations, _rewards, ended, _cut, infos = tables.step(
            observations["action_mask"].argmax(1)
        )
        assert tables.observation_space.contains(observations)
        assert not infos["illegal"].any()
        finished += ended.sum()


def test_a_mod_that_is_imported_after_the_first_environment_has_its_name_too():
    gymnasium = pytest.importorskip("gymnasium")
    gymnasium.make("kibitz.gym:Wizard-v0")

    class LateRule(MauMau):
        name = "late-rule"

    assert gymnasium.make("kibitz.gym:LateRule-v0").spec.kwargs == {"game": "late-rule"}
