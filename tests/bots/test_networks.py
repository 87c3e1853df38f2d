import hashlib
import json
import pickle
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import GAMES, features_of, random_move
from places import SAMPLES
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import kibitz
from kibitz.bots.net import Net, shipped_network
from kibitz.bots.network_file import read_network

SAMPLE = SAMPLES / "network-1.safetensors"
SHIPPED = [
    ("wizard", "official", range(3, 7)),
    ("mau-mau", "german", range(2, 5)),
    ("mau-mau", "czech", range(2, 5)),
    ("janosch", "classic", range(2, 5)),
    ("knife-fight", "classic", [2]),
]
FEATURES_1 = {
    "mau-mau": "e11ce8de108f77cd",
    "wizard": "dfecef264ecc9008",
    "janosch": "72e741d85909fe45",
    "knife-fight": "25b8502f22131607",
}


def played(game, bot, moves):
    match, made = game.start(1), []
    while not match.over and len(made) < moves:
        made.append(bot.choose(match.view(match.to_move[0])))
        match.play(match.to_move[0], made[-1])
    return made


@pytest.mark.parametrize(("name", "preset", "sizes"), SHIPPED)
def test_a_shipped_network_serves_each_usual_table_and_says_how_it_was_made(name, preset, sizes):
    for players in sizes:
        game = kibitz.game(name, players, preset)
        network = shipped_network(game)
        assert network.game.rules["preset"] == preset
        assert network.training["command"].startswith(f"kibitz train {name} --preset {preset}")
        assert played(game, kibitz.bot("net"), 30)


def test_the_shipped_networks_are_small():
    files = list(Path(kibitz.__file__).parent.rglob("*.safetensors"))
    assert len(files) == len(SHIPPED)
    assert sum(file.stat().st_size for file in files) < 8_000_000


@pytest.mark.parametrize("name", GAMES)
def test_features_stay_as_trained_networks_know_them(name):
    digest = hashlib.sha256()
    usual = kibitz.game(name)
    # Presets and table sizes that came after the networks are no part of the digest.
    for preset in [one for one in usual.presets if one not in ("anniversary", "crazy-eights")]:
        for players in [3, 4, 5] if name == "wizard" else usual.table_sizes()[:3]:
            match, rng = kibitz.game(name, players, preset).start(1), random.Random(1)
            for _ in range(120):
                if not match.over:
                    digest.update(repr(features_of(match, match.to_move[0])).encode())
                    random_move(match, rng)
    assert digest.hexdigest()[:16] == FEATURES_1[name]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("wizard", {"preset": "learning-wizard", "rounds": [2, 9]}),
        ("wizard", {"even_bids": "forbidden", "players": 5}),
        ("mau-mau", {"deck_size": 52, "wild_rank": "Q", "points_limit": 50, "decks": 2}),
        ("janosch", {"score_limit": 25, "halving": True, "take_from_set": "any"}),
    ],
)
def test_it_plays_other_options_where_its_features_hold(name, rules):
    assert played(kibitz.game(name, **rules), kibitz.bot("net"), 60)


@pytest.mark.parametrize(
    ("name", "rules", "cause"),
    [
        ("wizard", {"bidding": "secret"}, "bidding = open, not secret"),
        ("mau-mau", {"players": 6}, "players = 2, 3 or 4, not 6"),
        ("janosch", {"preset": "yaniv"}, "call_limit = 5, not 7"),
    ],
)
def test_where_none_fits_net_says_so_and_master_searches_without(name, rules, cause):
    game = kibitz.game(name, **rules)
    with pytest.raises(kibitz.KibitzError, match=f"no network for these rules.*{cause}"):
        played(game, kibitz.bot("net"), 1)
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.compare(game, ["net"] + ["smart"] * (game.players - 1), games=2)
    searched = played(game, kibitz.bot("search@40", 1), 8)
    assert played(game, kibitz.bot("master@40", 1), 8) == searched


def test_net_is_refused_before_a_game_begins(kibitz_command, home):
    error = kibitz_command("play janosch --preset yaniv --players human,net", code=2)
    assert "no network for these rules" in error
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
