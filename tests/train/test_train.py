import json
import random
import subprocess
import sys
import time

import psutil
import pytest
from console_events import press_ctrl_c
from helpers import GAMES, random_game
from places import SAMPLES

import kibitz
from kibitz.bots.net import misfit, shipped_network
from kibitz.bots.network import questions_for
from kibitz.bots.network_file import read_network
from kibitz.terminal.cli.main import main
from kibitz.train import league
from kibitz.train.checkpoint import read_checkpoint
from kibitz.train.learner import first_weights
from kibitz.train.rule_sets import held_out_games, practice_game
from kibitz.train.run import Budget, Run, first_checkpoint
from kibitz.train.self_play import Experience
from kibitz.workers.pool import worker_pool

TINY = "train wizard --players 3 --set rounds=2 --seed 1"


def test_a_few_seconds_of_training_improve_play(kibitz_command, tmp_path):
    result = json.loads(kibitz_command(f"{TINY} --decisions 500000 --jobs 2 --json"))
    first, *_, last = [exam["against"]["smart"] for exam in result["exams"]]
    assert last["win_rate_ci"][0] > first["win_rate_ci"][1]
    assert (tmp_path / "wizard.png").read_bytes().startswith(b"\x89PNG")
    assert sorted(path.name for path in tmp_path.glob("wizard*")) == [
        "wizard.png",
        "wizard.safetensors",
    ]
    network = read_network(tmp_path / "wizard.safetensors")
    assert network.game == kibitz.game("wizard", 3, rounds=[2])
    assert "--set rounds=2" in network.training["command"]
    bots = [str(tmp_path / "wizard.safetensors"), "smart", "smart"]
    measured = kibitz.compare(network.game, bots, games=30_000, seed=1)["players"][0]
    assert measured["win_rate_ci"][0] > 1 / 3, "it should outgrow its teacher"
    assert "exists" in kibitz_command(TINY, code=2)


def test_a_seed_repeats_a_run(kibitz_command, tmp_path):
    for name in "ab":
        kibitz_command(f"{TINY} --decisions 30000 --jobs 2 --save {name}.safetensors")
    one, other = (read_network(tmp_path / f"{name}.safetensors").weights for name in "ab")
    assert all((one[name] == other[name]).all() for name in one)


@pytest.mark.parametrize("stop", [press_ctrl_c, subprocess.Popen.kill])
def test_a_stopped_run_leaves_no_worker_and_goes_on(kibitz_command, tmp_path, stop):
    eager = "import kibitz.train.run as r, kibitz.terminal.cli.main as m\n"
    eager += "r.SECONDS_BETWEEN_CHECKPOINTS = 0"
    arguments = [sys.executable, "-c", f"{eager}; m.main()", *TINY.split(), "--jobs", "2"]
    process = subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    path, deadline = tmp_path / "wizard.safetensors.checkpoint", time.monotonic() + 90
    try:
        while not (path.exists() and read_checkpoint(path).progress.lessons >= 2):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        workers = psutil.Process(process.pid).children()
        stop(process)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    finally:
        process.kill()
    assert workers
    for worker in psutil.wait_procs(workers, 30)[1]:
        assert worker.status() == psutil.STATUS_ZOMBIE
    kept = read_checkpoint(path).progress
    assert "other rules" in kibitz_command("train wizard", code=2)
    more = f"{TINY} --decisions {kept.decisions + 1} --jobs 1 --json"
    result = json.loads(kibitz_command(more))
    assert result["lessons"] == kept.lessons + 1
    assert result["exams"][0] == kept.exams[0]
    assert [path.name for path in tmp_path.glob("*.png")] == ["wizard.png"], "its own curve"


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_any_rules_give_a_lesson_in_which_baseline_has_no_part(name, seed, monkeypatch):
    game = random_game(name, random.Random(seed))
    monkeypatch.setitem(game.policies, "baseline", None)
    monkeypatch.setattr(league, "ENOUGH_DECISIONS", 300)
    monkeypatch.setattr(league, "TABLES", 6)
    weights = first_weights(questions_for(game).features, seed)
    lesson = league.practise([game], weights, weights, taught=seed == 0, duel=seed == 1, seed=seed)
    assert len(lesson.views) == len(lesson.chosen) == len(lesson.returns)
    assert len(lesson.options) == lesson.counts.sum()
    assert (lesson.chosen < lesson.counts).all()


def test_a_run_goes_on_from_a_released_network_and_learns_all_rules(kibitz_command, tmp_path):
    parent = SAMPLES / "shipped-1" / "released-knifefight-classic.safetensors"
    assert "for knife-fight, not wizard" in kibitz_command(
        [*TINY.split(), "--from", parent], code=2
    )
    flags = ["--all-rules", "--decisions", "20000", "--jobs", "1", "--seed", "1"]
    kibitz_command(["train", "knife-fight", "--from", parent, *flags])
    old, new = read_network(parent), read_network(tmp_path / "knife-fight.safetensors")
    assert new.training["inherited"] == old.training["decisions"]
    assert f"--all-rules --from {parent.name} " in new.training["command"]
    before, after = old.weights["view.weight"], new.weights["view.weight"]
    assert 0 < abs(after - before).max() < 0.01, "a short run changes little"
    assert not before[-1].any()
    assert after[-1].any(), "the appended features get weights"
    other = kibitz.game("knife-fight", suits=4, bleed_divisor=7)
    assert (bool(misfit(old, other)), misfit(new, other)) == (True, None)


def test_a_run_against_one_rival_meets_no_other(monkeypatch, tmp_path):
    game = kibitz.game("knife-fight")
    rival, met = shipped_network(game), []
    monkeypatch.setattr(league, "FIELDS", None)
    monkeypatch.setattr(league, "ENOUGH_DECISIONS", 300)
    monkeypatch.setattr(league, "EXAM_TABLES", 4)
    practise = league.practise
    monkeypatch.setattr(league, "practise", lambda *args: met.append(args[2]) or practise(*args))
    start = first_checkpoint(game, [2], 1, rival=rival)
    with worker_pool(0) as pool:
        list(Run(start, Budget(decisions=3000), str(tmp_path / "run")).steps(pool, 1))
    assert len(met) > 2
    assert all(weights is rival.weights for weights in met)


@pytest.mark.parametrize("name", GAMES)
def test_practice_has_every_preset_and_option_but_no_rules_that_are_held_out(name):
    main, rng = kibitz.game(name), random.Random(1)
    games = [practice_game([main], rng) for _ in range(1500)]
    assert {game.rules["preset"] for game in games if not game.house_rules()} == {*main.presets}
    for option in main.options:
        values = {str(game.rules[option.name]) for game in games}
        assert len(values) > 1 or (name, option.name) == ("knife-fight", "players")
    held_out = held_out_games(type(main), 30, 1)
    assert len(set(held_out)) == 30
    assert not set(held_out) & set(games)


def test_a_reward_reaches_back_along_the_same_seats_decisions_alone():
    experience = Experience()
    first = experience.note(0, 0.0, 0.25, -1)
    experience.note(0, 0.0, 0.5, -1)
    last = experience.note(0, 0.0, 0.75, first)
    experience.rewards[last] = 1.0
    assert list(experience.advantages()) == pytest.approx([0.5 + 0.8 * 0.25, -0.5, 0.25])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wizard --players smart,poor,poor", "takes a number"),
        ("wizard --also 3,many", "numbers of players"),
        ("wizard --also 7", "players"),
        ("wizard --minutes 0", "above 0"),
        ("wizard --minutes nan", "above 0"),
        ("wizard --minutes 1 --decisions 5", "either"),
        ("wizard --save mine.pt", "ends in .safetensors"),
        ("wizard --save nowhere/mine.safetensors", "no such file"),
        ("wizard --from nowhere.safetensors", "no such file"),
        ("wizard --against mine.pt", "no such file"),
        ("wizard --plot curve.gif", "ends in"),
    ],
)
def test_bad_flags_are_refused_before_training(kibitz_command, arguments, cause):
    assert cause in kibitz_command(f"train {arguments}", code=2)


def test_a_damaged_checkpoint_is_named_and_kept(kibitz_command, tmp_path):
    path = tmp_path / "wizard.safetensors.checkpoint"
    path.write_text("half a file")
    assert "wizard.safetensors.checkpoint: The file is damaged" in kibitz_command(TINY, code=2)
    assert path.read_text() == "half a file"


def test_without_jax_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jax", None)
    with pytest.raises(SystemExit, match="2"):
        main(["train", "wizard"])
    assert '"jax>=' in capsys.readouterr().err
