"""Measures one bot against a field, and prints the arena command that repeats it."""

import kibitz

# No bot was tuned on the deals of this seed.
SEED = 20261225


def measure(game: kibitz.Game, bot: str, rival: str, games: int, jobs: int) -> None:
    bots = [bot] + [rival] * (game.players - 1)
    first = kibitz.compare(game, bots, games=games, seed=SEED, jobs=jobs)["players"][0]
    low, high = first["win_rate_ci"]
    print(
        f"{first['win_rate']:6.1%} ({low:.1%} to {high:.1%}; par {1 / game.players:.0%})  "
        f"kibitz arena {game.name} --preset {game.rules['preset']} --players {','.join(bots)} "
        f"--games {games} --seed {SEED}",
        flush=True,
    )
