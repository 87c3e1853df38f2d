"""The compiled engine and its Python source are one engine.

Run as a program, this file prints the transcript of a game for the tests to compare.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kibitz
from kibitz import _native
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.core.chance import Rng
from kibitz.core.policy import play_matches
from kibitz.core.registry import game_class

TESTS = Path(__file__).parents[1]
GAMES = ["mau-mau", "wizard", "janosch", "knife-fight"]
MOVES = 120
WHICH_ENGINE = """
import kibitz, kibitz.core.bits
kibitz.game("wizard").start(seed=1)
print(kibitz._native.COMPILED, kibitz.core.bits.__file__.endswith(".py"))
"""

needs_binary = pytest.mark.skipif(not _native.COMPILED, reason="the engine is not compiled")


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONUTF8": "1", **environment},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def bot_match(game, name, seed):
    match, bot = game.start(seed=seed), kibitz.bot(name, seed=seed)
    for number in range(MOVES):
        if match.over:
            break
        seat = match.to_move[0]
        view = match.view(seat)
        if number % 20 == 7:
            sample = view.sample(seed=number)
            yield [sample.view(other).hand for other in range(game.players)]
        move = bot.choose(view)
        match.play(seat, move)
        yield move
    yield match.view(0).to_dict()


def playout(game, name, seed):
    state, rng = game.new_state(), Rng(seed)
    decisions = play_matches(state, game.policy(name), 1, rng)
    return [decisions, [state.merit(seat) for seat in range(game.players)], rng.below(1 << 30)]


def transcript(name):
    """What each bot does under each preset: move by move at first, then in a whole playout."""
    played = {}
    for preset in game_class(name).presets:
        game = kibitz.game(name, preset=preset)
        for seed, bot in enumerate(RULES_OF_THUMB):
            played[f"{preset} {bot}"] = [*bot_match(game, bot, seed), playout(game, bot, seed)]
    return played


@pytest.mark.skipif(os.environ.get("CI") != "true", reason="Only CI must have a compiled engine.")
def test_ci_runs_the_compiled_engine():
    assert python("-c", WHICH_ENGINE).stdout.split() == ["True", "False"]


@needs_binary
def test_kibitz_pure_runs_the_source_without_complaint():
    done = python("-c", WHICH_ENGINE, KIBITZ_PURE="1")
    assert (done.stdout.split(), done.stderr) == (["False", "True"], "")


@needs_binary
@pytest.mark.parametrize("name", GAMES)
def test_both_engines_play_the_same_games(name):
    pure = json.loads(python("-P", __file__, name, KIBITZ_PURE="1").stdout)
    assert pure == transcript(name)


@needs_binary
@pytest.mark.parametrize("tests", ["core/test_cases.py", "modding/test_subclass.py"])
def test_the_source_passes_too(tests):
    python("-m", "pytest", "-q", "-p", "no:cacheprovider", TESTS / tests, KIBITZ_PURE="1")


@needs_binary
def test_a_stale_binary_is_not_used(tmp_path):
    package = shutil.copytree(_native.ROOT, tmp_path / "kibitz")
    assert python("-c", WHICH_ENGINE, PYTHONPATH=str(tmp_path)).stdout.split() == ["True", "False"]

    with (package / "core" / "stack.py").open("a", encoding="utf-8") as source:
        source.write("print('edited')\n")
    done = python("-c", WHICH_ENGINE, PYTHONPATH=str(tmp_path))
    assert done.stdout.split() == ["edited", "False", "True"]
    assert "running uncompiled" in done.stderr


def test_compiled_modules_import_only_compiled_modules():
    # Otherwise a constant could be built into a binary whose name does not depend on it.
    sources = [Path(source) for source in _native.SOURCES]
    top = Path(_native.ROOT).parent
    compiled = {".".join(path.relative_to(top).with_suffix("").parts) for path in sources}
    imported = set()
    for path in sources:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                if node.module not in compiled:
                    imported |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert {name for name in imported if name.startswith("kibitz")} <= compiled


if __name__ == "__main__":
    print(json.dumps(transcript(sys.argv[1])))
