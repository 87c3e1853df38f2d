"""How strong `net` and `master` are: scripts/bench networks [PART ...] [--game NAME]

`master` plays by the clock, so the machine should be idle.
"""

import argparse
import os
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from statistics import mean
from time import perf_counter, process_time

from _arena import SEED, measure
from _lockstep import network_against, win_rate_of

import kibitz
from kibitz.bots.net import needed_network
from kibitz.bots.network_file import read_network
from kibitz.core.registry import game_class
from kibitz.train.rule_sets import held_out_games

RELEASED = Path(__file__).parents[1] / "tests" / "samples" / "shipped-1"
TABLE_SIZES = {"wizard": (2, 4, 6), "mau-mau": (2, 4, 8), "janosch": (2, 4, 8), "knife-fight": (2,)}
# Matches for each figure. Mau-Mau and Knife Fight are short, and mostly luck.
AGAINST_SMART = {"wizard": 720, "mau-mau": 48_000, "janosch": 960, "knife-fight": 48_000}
AGAINST_RELEASED = {"wizard": 12_000, "mau-mau": 96_000, "janosch": 9_600, "knife-fight": 96_000}
MASTER_AGAINST_SEARCH = {"wizard": 32, "mau-mau": 500, "janosch": 60, "knife-fight": 800}
MASTER_AGAINST_NET = {"mau-mau": 1_200, "janosch": 200, "knife-fight": 1_200}
MASTER_AGAINST_RELEASED = 400
RULE_SETS, FEWEST_GAMES, LEAST_SHARE_OF_PAR = 30, 16, 0.9


def presets_of(name: str) -> Iterator[kibitz.Game]:
    return (kibitz.game(name, preset=preset) for preset in game_class(name).presets)


def presets(name: str, _asked: argparse.Namespace) -> None:
    for usual in presets_of(name):
        for game in map(usual.resized, TABLE_SIZES[name]):
            weights = needed_network(game).weights
            is_nearly_all_luck = name == "mau-mau" and game.players == 8
            games = AGAINST_SMART[name] * (4 if is_nearly_all_luck else 1)
            rate = network_against(game, weights, "smart", games, SEED)
            print(f"net against smart: {rate}; par {1 / game.players:.1%}  {game}", flush=True)


def baseline(name: str, _asked: argparse.Namespace) -> None:
    game = kibitz.game(name)
    rate = network_against(game, needed_network(game).weights, "baseline", 2_000, SEED)
    print(f"net against baseline: {rate}; par {1 / game.players:.1%}  {game}", flush=True)


def rules(name: str, asked: argparse.Namespace) -> None:
    """Rule sets differ a thousandfold in cost, so deals that do not count fix their games."""
    shares, clearly_weak = [], 0
    for number, game in enumerate(held_out_games(game_class(name), RULE_SETS, SEED)):
        if name == "janosch":  # A whole match of searchers can take minutes.
            game = type(game)({**game.rules, "max_rounds": 1})
        bots, seed = ["net"] + ["search@1000"] * (game.players - 1), SEED + 1_000_000 * number
        began, tried = process_time(), 0
        while process_time() - began < asked.seconds / 8:
            tried += 1
            kibitz.compare(game, bots, games=game.players, seed=seed - tried, jobs=1)
        deals = max(asked.seconds * tried / (process_time() - began), FEWEST_GAMES / game.players)
        games = ceil(deals) * game.players
        net = kibitz.compare(game, bots, games=games, seed=seed, jobs=1)["players"][0]
        share, low, high = (rate * game.players for rate in (net["win_rate"], *net["win_rate_ci"]))
        shares.append(share)
        clearly_weak += high < LEAST_SHARE_OF_PAR
        print(
            f"{share:.2f} ({low:.2f} to {high:.2f}) of par in {games} games"
            f"  {game} {game.spelled_house_rules()}",
            flush=True,
        )
    overall = win_rate_of(shares)
    print(
        f"{name}: net against search@1000: {overall.mean:.2f} ± {overall.half_interval:.2f} of par,"
        f" {clearly_weak} sets clearly below {LEAST_SHARE_OF_PAR}"
    )


def master(name: str, asked: argparse.Namespace) -> None:
    for game in presets_of(name):
        measure(game, "master@0.01s", "search@0.01s", MASTER_AGAINST_SEARCH[name], asked.jobs)


def released_files(name: str) -> Iterator[Path]:
    return RELEASED.glob(f"released-{name.replace('-', '')}-*.safetensors")


def released(name: str, _asked: argparse.Namespace) -> None:
    for old in map(read_network, released_files(name)):
        for game in map(old.game.resized, old.table_sizes):
            games = AGAINST_RELEASED[name] // (1 if game == old.game else 4)
            if game.rules.get("play_to_end") and game.players > 2:
                games //= 20  # Once it has lost, the released network draws cards without end.
            rate = network_against(game, needed_network(game).weights, old.weights, games, SEED)
            print(
                f"net against the released: {rate}; par {1 / game.players:.1%}  {game}", flush=True
            )


def master_released(name: str, asked: argparse.Namespace) -> None:
    for path in released_files(name) if name == "wizard" else ():
        measure(kibitz.game(name), "master@0.02s", str(path), MASTER_AGAINST_RELEASED, asked.jobs)


def master_net(name: str, asked: argparse.Namespace) -> None:
    if games := MASTER_AGAINST_NET.get(name):
        measure(kibitz.game(name), "master@0.01s", "net", games, asked.jobs)


def speeds(name: str, _asked: argparse.Namespace) -> None:
    speed(name, "net", 2_000)
    speed(name, "master", 80)


def speed(name: str, bot_name: str, moves: int) -> None:
    """Only choices count: a forced move takes no time."""
    game, bot = kibitz.game(name), kibitz.bot(bot_name, SEED)
    seconds: list[float] = []
    kibitz.bot("net").choose(game.start(SEED).view(0))
    while len(seconds) < moves:
        match = game.start(SEED + len(seconds))
        while not match.over:
            view = match.view(match.to_move[0])
            player = bot if view.seat == 0 else kibitz.bot("smart", SEED)
            began = perf_counter()
            move = player.choose(view)
            if player is bot and len(view.legal) > 1:
                seconds.append(perf_counter() - began)
            match.play(match.to_move[0], move)
    print(
        f"{name:12}{bot_name:7} mean {1000 * mean(seconds):7.2f} ms, "
        f"longest {1000 * max(seconds):7.2f} ms, of {len(seconds)} choices",
        flush=True,
    )


PARTS = {
    "speed": speeds,
    "presets": presets,
    "baseline": baseline,
    "rules": rules,
    "released": released,
    "master": master,
    "master-net": master_net,
    "master-released": master_released,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--game", choices=sorted(TABLE_SIZES))
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--seconds", type=float, default=12, help="for each rule set")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    for part in asked.parts:
        for name in [asked.game] if asked.game else TABLE_SIZES:
            PARTS[part](name, asked)


if __name__ == "__main__":
    main()
