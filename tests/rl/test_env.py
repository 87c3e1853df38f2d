"""The PettingZoo environment: its contract, its secrets, and its encoding, which is public."""

import pickle
import random
import runpy
import subprocess
import sys
from hashlib import sha256

import numpy as np
import pytest
from helpers import GAMES, random_game, stacked
from places import ROOT, SAMPLES

import kibitz
from kibitz.core.match import moves_of, rewound

zoo = pytest.importorskip("pettingzoo.test", reason="PettingZoo does not run on this Python.")

SHORT = {
    "mau-mau": {"move_limit": [3, 60], "points_limit": [0, 30], "players": [2, 3, 7]},
    "wizard": {"rounds": [[1, 3], [2, 1], [8]]},
    "janosch": {"max_turns": [2, 20], "max_rounds": [1, 3], "call_limit": [5, 30]},
    "knife-fight": {},
}
each_game = pytest.mark.parametrize("name", GAMES)
each_seed = pytest.mark.parametrize("seed", range(5))


def random_rules(name, seed):
    return random_game(name, random.Random(seed), **SHORT[name]).rules


def turns(env, seed):
    """Play an episode at random, and stop before each move."""
    rng = random.Random(seed)
    env.reset(seed=seed)
    while (mask := env.last()[0]["action_mask"]).any():
        yield env.agent_selection
        env.step(rng.choice(np.flatnonzero(mask)))


def numbers(env, agent):
    return env.observe(agent)["observation"].tolist()


def endings(env):
    ended = []
    for _agent in env.agent_iter():
        ended.append(env.last()[1:4])
        env.step(None)
    return ended


@each_game
@each_seed
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros", "ignore:reset ignores")
def test_pettingzoos_own_tests_pass(name, seed):
    rules = random_rules(name, seed) if seed else {}
    limit = 7 if seed == 1 else None
    zoo.api_test(kibitz.env(name, render_mode="ansi", max_steps=limit, **rules), num_cycles=60)
    zoo.seed_test(lambda: kibitz.env(name, max_steps=limit, **rules), num_cycles=30)


@each_game
@each_seed
def test_an_observation_is_the_view_encoded_and_only_the_mover_has_a_mask(name, seed):
    env = kibitz.env(name, **random_rules(name, seed))
    for mover in turns(env, seed):
        for agent in env.agents:
            seen, view = env.observe(agent), env.view(agent)
            assert env.observation_space(agent).contains(seen)
            assert np.array_equal(seen["observation"], env.encode(view)["observation"])
            offered = {env.moves[action] for action in np.flatnonzero(seen["action_mask"])}
            assert offered == (set(view.legal) if agent == mover else set())
    assert all(env.observation_space(agent).contains(env.observe(agent)) for agent in env.agents)


@each_game
@each_seed
def test_no_observation_changes_when_the_unseen_cards_are_dealt_anew(name, seed):
    env = kibitz.env(name, **random_rules(name, seed))
    for step, _mover in enumerate(turns(env, seed)):
        agent, real = env.agents[step % len(env.agents)], env._match
        before = env.observe(agent)
        env._match = env.view(agent).sample(step)
        assert all(np.array_equal(part, before[key]) for key, part in env.observe(agent).items())
        env._match = real


@pytest.mark.parametrize(
    ("name", "rules"),
    [("knife-fight", {})]
    + [("wizard", {"bidding": bidding, "rounds": [3, 2]}) for bidding in ("hidden", "secret")],
)
@each_seed
def test_seats_that_choose_at_once_see_nothing_of_each_others_choice(name, rules, seed):
    env, waiting, checked = kibitz.env(name, **rules), {}, 0
    for mover in turns(env, seed):
        if mover in waiting:
            assert numbers(env, mover) == waiting.pop(mover)
            checked += 1
        for seat in env.view(mover).to_dict()["to_move"][1:]:
            waiting.setdefault(env.agents[seat], numbers(env, env.agents[seat]))
    assert checked


@each_game
@each_seed
def test_rewards_come_at_the_end_add_up_to_nothing_and_go_to_the_winners(name, seed):
    env = kibitz.env(name, **random_rules(name, seed))
    for _mover in turns(env, seed):
        assert not any(env.rewards.values())
    facts = env.view("player_0").to_dict()
    assert [info["score"] for info in env.infos.values()] == facts["scores"]
    rewards, terminated, truncated = zip(*endings(env), strict=True)
    assert all(terminated)
    assert not any(truncated)
    assert sum(rewards) == pytest.approx(0)
    assert [seat for seat, reward in enumerate(rewards) if reward >= 0] == facts["winners"]
    assert (max(rewards) == 1) == (len(facts["winners"]) == 1)


def test_a_step_limit_truncates_unless_the_match_ends_on_that_step():
    for limit, ending in [(5, (False, True)), (6, (True, False))]:
        env = kibitz.env("wizard", players=3, rounds=[1], max_steps=limit)
        assert len(list(turns(env, 2))) == limit
        assert any(env.rewards.values()) == ending[0]
        assert [end[1:] for end in endings(env)] == [ending] * 3
        with pytest.raises(kibitz.IllegalMove, match="over"):
            env.step(None)


@pytest.mark.parametrize("action", [0, -1, 79, None, 58.0, "bid:0", np.array([58, 59])])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = kibitz.env("wizard")
    env.reset(seed=2)
    agent = env.agent_selection
    before = env.view(agent)
    with pytest.raises(kibitz.IllegalMove):
        env.step(action)
    assert (env.agent_selection, env.view(agent)) == (agent, before)


def wizard_view(players, seat):
    return kibitz.game("wizard", players).start(1).view(seat)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: kibitz.env("chess"), "no game"),
        (lambda: kibitz.env("wizard", render_mode="human"), "render_mode"),
        (lambda: kibitz.env("wizard", max_steps=0), "max_steps"),
        (lambda: kibitz.env("wizard").step(0), "reset"),
        (lambda: kibitz.env("wizard", render_mode="ansi").render(), "reset"),
        (lambda: kibitz.env("wizard").reset(seed="x"), "seed"),
        (lambda: kibitz.env("wizard").view("north"), "no agent"),
        (lambda: kibitz.env("wizard").encode(wizard_view(3, 0)), "players = 4"),
        (lambda: kibitz.env("wizard").encode(wizard_view(4, None)), "seat's view"),
        (lambda: kibitz.env("janosch", 4).encode(wizard_view(4, 0)), "janosch"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        mistake()


def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['pettingzoo'] = None; import kibitz; kibitz.env('wizard')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert '"gymnasium>=1.1" "pettingzoo>=' in done.stderr.splitlines()[-1]


def test_one_seed_fixes_a_series_of_different_episodes():
    def series():
        env, deals = kibitz.env("janosch"), []
        for seed in (5, None, None):
            env.reset(seed=seed)
            deals.append(tuple(env.view("player_0").hand))
        return deals

    assert series() == series()
    assert len(set(series())) == 3
    assert list(series()[0]) == kibitz.game("janosch").start(5).view(0).hand


@each_game
def test_an_environment_can_be_pickled_and_shows_the_movers_table(name):
    env = kibitz.env(name, render_mode="ansi", max_steps=3)
    for mover in turns(env, 1):
        assert numbers(pickle.loads(pickle.dumps(env)), mover) == numbers(env, mover)
        assert f"[{' '.join(env.view(mover).hand)}]" in env.render()


@each_game
def test_the_state_is_every_agents_observation(name):
    env = kibitz.env(name, max_steps=9)
    for _mover in turns(env, 1):
        assert env.state_space.contains(env.state())
        rows = env.state().reshape(len(env.agents), -1).tolist()
        assert rows == [numbers(env, agent) for agent in env.agents]


def test_seats_are_counted_from_the_observer():
    match = stacked("wizard", "R13 Z B2 G7", players=3, rounds=[1])
    for seat, move in [(0, "bid:1"), (1, "bid:0"), (2, "bid:0"), (0, "R13")]:
        match.play(seat, move)
    env = kibitz.env("wizard", players=3)
    seen = env.encode(match.view(1))
    part = {name: seen["observation"][place] for name, place in env.blocks.items()}
    assert part["bids"].tolist() == part["winning"].tolist() == [0, 0, 1]
    assert np.argwhere(part["trick"].reshape(3, -1)).tolist() == [[2, env.moves.index("R13")]]
    assert np.flatnonzero(part["hand"]).tolist() == [env.moves.index("Z")]
    assert np.flatnonzero(seen["action_mask"]).tolist() == [env.moves.index("Z")]


# Trained policies rely on these. A failure means that the code is wrong, not the figures.
PINNED = {
    "mau-mau": (315, 248, "cc33a36b829f", "fdd8c3cc5842"),
    "wizard": (79, 640, "8e65d737379d", "6d55df13681c"),
    "janosch": (1821, 439, "529353f632b5", "c562e844d024"),
    "knife-fight": (105, 435, "5a002b9a4e3e", "04ae9506ae46"),
}


def fingerprint(name):
    """The sizes, and digests of the move numbering and of a recorded match's observations."""
    recorded = kibitz.load(SAMPLES / f"encoding-{name}.json")
    env, digest, filled = kibitz.env(name, **recorded.game.rules), sha256(), 0
    match = rewound(recorded, 0)
    for seat, move in moves_of(recorded):
        match.play(seat, move)
        for observer in range(match.game.players):
            observation = env.encode(match.view(observer))["observation"]
            digest.update(observation.astype("<f4").tobytes())
            filled += abs(observation)
    assert [block for block, place in env.blocks.items() if not filled[place].any()] == []
    digest.update(repr(env.blocks).encode())
    moves = sha256(",".join(env.moves).encode())
    return len(env.moves), len(observation), moves.hexdigest()[:12], digest.hexdigest()[:12]


@each_game
def test_the_encoding_and_the_move_numbers_stay(name):
    assert fingerprint(name) == PINNED[name]


def test_the_manual_has_every_layout_as_it_is():
    generator = runpy.run_path(str(ROOT / "scripts" / "docs"))
    text = generator["ENVIRONMENT"].read_text(encoding="utf-8")
    assert [part[1].replace("_", "-") for part in generator["PART"].findall(text)] == GAMES
    assert text == generator["fresh_environment_page"](), "Run scripts/docs."


def test_reset_stacks_the_deck_for_one_episode():
    env = kibitz.env("wizard", players=3, rounds=[1])
    env.reset(seed=1, options={"shuffles": [["R13", "Z", "B2", "G7"]]})
    assert [env.view(agent).hand for agent in env.agents] == [["R13"], ["Z"], ["B2"]]
    env.reset(seed=1)
    assert env.view("player_0") == kibitz.game("wizard", 3, rounds=[1]).start(1).view(0)


def test_reset_names_an_option_that_it_cannot_use():
    env = kibitz.env("wizard")
    with pytest.warns(UserWarning, match="ignores the option .*shufles"):
        env.reset(options={"shufles": []})
    with pytest.raises(kibitz.RulesError, match="R14"):
        env.reset(options={"shuffles": [["R14"]]})
    with pytest.raises(kibitz.KibitzError, match="options must be"):
        env.reset(options=[["R13"]])
