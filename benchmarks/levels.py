"""The ratings of the levels and the rules of thumb: scripts/bench levels [--game NAME]

Bots that are near in strength meet at each preset's usual table. The ratings are the Bradley-Terry
fit to who finished ahead of whom, with `smart` at 1500.
"""

import argparse
import random
from itertools import pairwise, permutations

import numpy as np
from _arena import SEED
from _lockstep import finished

import kibitz
from kibitz.bots.ladder import LEVELS, NET, RULES_OF_THUMB, TOP_LEVEL
from kibitz.core.chance import derive
from kibitz.core.registry import game_class

MATCHES = {"wizard": 5_000, "mau-mau": 100_000, "janosch": 10_000, "knife-fight": 100_000}
STEPS = [level for level in LEVELS if level != TOP_LEVEL]
BOTS = [*RULES_OF_THUMB, *STEPS, NET]
BATCHES, T_95 = 10, 2.262
NEIGHBOURS = 5


def fitted(ahead: np.ndarray) -> np.ndarray:
    """`ahead[i, j]` counts how often i finished ahead of j. A bot that never did stays finite."""
    met, strength = ahead + ahead.T, np.ones(len(BOTS))
    for _step in range(3_000):
        strength = (ahead.sum(1) + 0.01) / (met / np.add.outer(strength, strength)).sum(1)
        strength /= strength[BOTS.index("smart")]
    return np.asarray(1500 + 400 * np.log10(strength))


def results(game: kibitz.Game, matches: int, seed: int) -> np.ndarray:
    rng, ahead = random.Random(seed), np.zeros((len(BOTS), len(BOTS)))
    ladder = sorted(BOTS, key=game.scorekeeping().bot_marks().__getitem__)
    seatings = []
    for _match in range(matches):
        first = min(max(0, rng.randrange(-1, len(ladder) - 3)), len(ladder) - NEIGHBOURS)
        seatings.append(rng.sample(ladder[first : first + NEIGHBOURS], game.players))
    for at in range(0, matches, 300):
        some = seatings[at : at + 300]
        for seats, state in zip(some, finished(game, some, derive(seed, at)), strict=True):
            for one, other in permutations(range(game.players), 2):
                lead = int(state.rank(other) - state.rank(one))
                ahead[BOTS.index(seats[one]), BOTS.index(seats[other])] += (1 + np.sign(lead)) / 2
    return ahead


def ratings(game: kibitz.Game, matches: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The fit, and the fits that each leave one batch out."""
    batches = [results(game, matches // BATCHES, derive(seed, n)) for n in range(BATCHES)]
    total = np.sum(batches, axis=0)
    return fitted(total), np.array([fitted(total - batch) for batch in batches])


def half_interval(left_out: np.ndarray) -> float:
    return float(T_95 * left_out.std() * (BATCHES - 1) ** 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=sorted(MATCHES))
    asked = parser.parse_args()
    for name in [asked.game] if asked.game else MATCHES:
        for preset in game_class(name).presets:
            game = kibitz.game(name, preset=preset)
            fit, left_out = ratings(game, MATCHES[name], SEED)
            print(f"{name} {preset}, {MATCHES[name]:,} matches")
            for at, bot in enumerate(BOTS):
                print(f"  {bot:9}{fit[at]:5.0f} ± {half_interval(left_out[:, at]):.0f}")
            steps = [(BOTS.index(low), BOTS.index(high)) for low, high in pairwise([*STEPS, NET])]
            shown = [
                f"{fit[b] - fit[a]:.0f} ± {half_interval(left_out[:, b] - left_out[:, a]):.0f}"
                for a, b in steps
            ]
            print("  steps up to net:", ", ".join(shown), flush=True)


if __name__ == "__main__":
    main()
