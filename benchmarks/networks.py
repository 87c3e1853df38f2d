"""How strong `net` and `master` are: scripts/bench networks [net] [master] [speed] [--game NAME]

`master` plays by the clock, so the machine must be idle. Each line gives its arena command.
"""

import argparse
import os
from statistics import mean
from time import perf_counter

from _arena import SEED, measure

import kibitz

MASTER, SEARCH = "master@0.02s", "search@0.02s"
OTHERS = (
    ("mau-mau", "german", 20_000, 5_000),
    ("mau-mau", "czech", 20_000, 2_000),
    ("knife-fight", "classic", 10_000, 5_000),
    ("janosch", "classic", 2_400, 2_400),
)
"""With the games of `net` against `smart`, and of `master` against `search`."""
MATCHES = [
    ("net", "wizard", "official", "net", "baseline", 2_000),
    ("net", "wizard", "official", "net", "search@1000", 400),
    *(("net", game, preset, "net", "smart", games) for game, preset, games, _ in OTHERS),
    *(
        ("master", "wizard", "official", MASTER, rival, 400)
        for rival in ("baseline", "net", SEARCH)
    ),
    *(("master", game, preset, MASTER, SEARCH, games) for game, preset, _, games in OTHERS),
]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "net", "master"])
    parser.add_argument("--game", choices=sorted({match[1] for match in MATCHES}))
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    asked = parser.parse_args()
    names = [asked.game] if asked.game else sorted({match[1] for match in MATCHES})
    for name in names if "speed" in asked.parts else []:
        speed(name, "net", 2_000)
        speed(name, "master", 80)
    for part, name, preset, bot, rival, games in MATCHES:
        if part in asked.parts and name in names:
            measure(kibitz.game(name, preset=preset), bot, rival, games, asked.jobs)


if __name__ == "__main__":
    main()
