import hashlib
import inspect
import json
import pickle
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import GAMES, features_of, random_game, random_move
from places import SAMPLES
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import kibitz
from kibitz import mods
from kibitz.bots.net import Net, shipped_network
from kibitz.bots.network import questions_for
from kibitz.bots.network_file import read_network
from kibitz.matches.bot_ratings import bot_rating

SAMPLE = SAMPLES / "network-1.safetensors"
FEATURES_1 = {
    "mau-mau": "e11ce8de108f77cd",
    "wizard": "dfecef264ecc9008",
    "janosch": "72e741d85909fe45",
    "knife-fight": "25b8502f22131607",
}
FEATURES_2 = {
    "mau-mau": "3b3539533bbe131d",
    "wizard": "67e008618c86672f",
    "janosch": "26ce9c3a9d3b93f1",
    "knife-fight": "c1c9ab23d086ddc8",
}


def played(game, bot, moves):
    match, made = game.start(1), []
    while not match.over and len(made) < moves:
        made.append(bot.choose(match.view(match.to_move[0])))
        match.play(match.to_move[0], made[-1])
    return made


@pytest.mark.parametrize("name", GAMES)
def test_one_small_network_serves_a_game_and_says_how_it_was_made(name):
    network = shipped_network(kibitz.game(name))
    assert network.all_rules
    assert network.training["command"].startswith(f"kibitz train {name} ")
    (file,) = Path(inspect.getfile(type(network.game))).parent.rglob("*.safetensors")
    assert file.stat().st_size < 2_000_000


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_every_preset_at_every_table_and_any_house_rules(name):
    usual, rng = kibitz.game(name), random.Random(1)
    sizes = usual.table_sizes()
    games = [
        kibitz.game(name, n, preset) for preset in usual.presets for n in (sizes[0], sizes[-1])
    ]
    for game in games + [random_game(name, rng) for _ in range(20)]:
        assert shipped_network(game) is shipped_network(usual)
        assert played(game, kibitz.bot("net"), 30)


@pytest.mark.parametrize("name", GAMES)
def test_features_stay_as_trained_networks_know_them(name):
    digest = hashlib.sha256()
    usual = kibitz.game(name)
    widths = questions_for(usual).features.widths[1]
    # Presets and table sizes that came after the networks are no part of the digest.
    for preset in [one for one in usual.presets if one not in ("anniversary", "crazy-eights")]:
        for players in [3, 4, 5] if name == "wizard" else usual.table_sizes()[:3]:
            match, rng = kibitz.game(name, players, preset).start(1), random.Random(1)
            for _ in range(120):
                if not match.over:
                    sheets = zip(features_of(match, match.to_move[0]), widths, strict=True)
                    first = tuple([row[:width] for row in rows] for rows, width in sheets)
                    digest.update(repr(first).encode())
                    random_move(match, rng)
    assert digest.hexdigest()[:16] == FEATURES_1[name]


@pytest.mark.parametrize("name", GAMES)
def test_features_stay_as_the_shipped_networks_know_them(name):
    digest, rng = hashlib.sha256(), random.Random(1)
    for rules in json.loads((SAMPLES / "rule-sets.json").read_bytes())[name]:
        match = kibitz.game(name, **rules).start(1)
        for _ in range(100):
            if not match.over:
                digest.update(repr(features_of(match, match.to_move[0])).encode())
                random_move(match, rng)
    assert digest.hexdigest()[:16] == FEATURES_2[name]


def test_in_a_mods_game_net_says_that_it_has_none_and_master_searches_without():
    class Changed(mods.MauMau):
        name = "changed"

    game = kibitz.game("changed")
    with pytest.raises(kibitz.KibitzError, match="no network for"):
        played(game, kibitz.bot("net"), 1)
    with pytest.raises(kibitz.KibitzError, match="no network for"):
        kibitz.compare(game, ["net", "smart"], games=2)
    assert bot_rating("master", game) == bot_rating("search", game) != bot_rating("net", game)
    searched = played(game, kibitz.bot("search@40", 1), 8)
    assert played(game, kibitz.bot("master@40", 1), 8) == searched
    assert played(game, kibitz.bot("level1", 1), 30) != played(game, kibitz.bot("smart", 1), 30)


def test_a_network_for_other_rules_is_refused_before_a_game_begins(kibitz_command, home):
    error = kibitz_command(["play", "janosch", "--players", f"human,{SAMPLE}"], code=2)
    assert "This network is for other rules" in error
    assert not list(home.rglob("*.json"))


def test_a_bot_that_has_played_can_be_pickled():
    game, bot = kibitz.game("mau-mau"), kibitz.bot("net")
    assert played(game, bot, 9) == played(game, pickle.loads(pickle.dumps(bot)), 9)


def test_playing_needs_no_jax():
    code = (
        "import sys, kibitz; view = kibitz.game('wizard').start(1).view(0);"
        "[kibitz.bot(name).choose(view) for name in ('net', 'master@20')];"
        "sys.exit('jax' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_first_format_opens_and_plays_as_it_did():
    network = read_network(SAMPLE)
    assert (network.game.name, network.table_sizes) == ("knife-fight", [2])
    assert network.training["seed"] == 1
    match = network.game.start(1, [["9C", "2S", "KC"], ["QS", "4C", "7C"]])
    assert [Net(str(SAMPLE)).choose(match.view(seat)) for seat in (0, 1)] == ["2S", "4C"]


def test_a_users_file_plays_from_the_command_line_only(kibitz_command, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "mine.safetensors")
    result = kibitz_command("arena knife-fight --players mine.safetensors,poor --games 8 --json")
    assert json.loads(result)["players"][0]["bot"] == "mine.safetensors"
    kibitz_command("play knife-fight --players mine.safetensors,poor --save game.json")
    assert kibitz.load(tmp_path / "game.json").over
    with pytest.raises(kibitz.KibitzError, match="There is no bot"):
        kibitz.bot(str(tmp_path / "mine.safetensors"))
    assert "--players" in kibitz_command("play --resume game.json", code=2)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [("mau-mau", "knife-fight, not mau-mau"), ("knife-fight --set suits=3", "suits = 2, not 3")],
)
@pytest.mark.parametrize("command", ["arena", "play", "tournament"])
def test_a_file_for_other_rules_says_which(kibitz_command, command, rules, cause):
    error = kibitz_command([command, *rules.split(), "--players", f"{SAMPLE},smart"], code=2)
    assert f"{SAMPLE.name}: This network is for other rules. It has learned {cause}." in error


def rewritten(path, tensors=None, **notes):
    with safe_open(SAMPLE, "np") as file:
        kept = {key: value for key, value in file.metadata().items() if key != "sha256"}
    save_file({**load_file(SAMPLE), **(tensors or {})}, path, {**kept, **notes})


def flipped(path):
    data = bytearray(SAMPLE.read_bytes())
    data[-4] ^= 1
    path.write_bytes(data)


def too_large(path):
    with path.open("wb") as file:
        file.truncate(65 << 20)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.touch(), "empty"),
        (too_large, "larger than the limit"),
        (lambda path: path.write_text("version https://git-lfs"), "damaged"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-100]), "damaged"),
        (flipped, "damaged"),
        (lambda path: save_file({"a": np.ones(2)}, path), "not a network of Kibitz"),
        (lambda path: rewritten(path, kibitz="2"), "another version.*kibitz"),
        (lambda path: rewritten(path, features="7"), "another version.*features"),
        (lambda path: rewritten(path, game="chess"), "no game"),
        (lambda path: rewritten(path, rules="[" * 100_000), "damaged"),
        (lambda path: rewritten(path, rules="[1]"), "damaged"),
        (lambda path: rewritten(path, table_sizes="[]"), "damaged"),
        (lambda path: rewritten(path, {"view.weight": np.ones((2, 2))}), "damaged"),
        (lambda path: rewritten(path, {"score.bias": np.array([np.nan])}), "damaged"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(tmp_path, damage, cause):
    path = tmp_path / "mine.safetensors"
    damage(path)
    with pytest.raises(kibitz.KibitzError, match=rf"mine\.safetensors: .*{cause}"):
        read_network(path)


@pytest.mark.parametrize(("players", "seed"), [(3, 20), (3, 87), (4, 14), (4, 669)])
def test_networks_that_hoard_do_not_go_in_circles_until_the_move_limit(players, seed):
    match, bot = (
        kibitz.game("mau-mau", preset="czech", players=players).start(seed),
        kibitz.bot("net"),
    )
    for _move in range(300):
        if not match.over:
            match.play(seat := match.to_move[0], bot.choose(match.view(seat)))
    assert match.over
