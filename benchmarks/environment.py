"""Steps a second of `kibitz.env`, against PettingZoo's Texas hold'em in the same run."""

import argparse
import random
from importlib.metadata import version
from typing import Any

from _timing import Workload, machine, median_rates, slicing
from pettingzoo.classic import texas_holdem_v4

import kibitz
from kibitz._native import COMPILED
from kibitz.core.registry import game_names

STEPS_IN_A_BATCH = 200


def episodes(env: Any, closing_steps: bool) -> Workload:
    """Random play with every observation read, and resets included.

    `closing_steps` also counts the `step(None)` with which each agent leaves an episode.
    """
    choose = random.Random(1).choice
    env.reset(seed=1)

    def batch() -> float:
        steps = 0
        while steps < STEPS_IN_A_BATCH:
            env.reset()
            for _agent in env.agent_iter():
                seen, _reward, terminated, truncated, _info = env.last()
                if terminated or truncated:
                    env.step(None)
                    steps += closing_steps
                else:
                    env.step(choose(seen["action_mask"].view(bool).nonzero()[0]))
                    steps += 1
        return steps

    return batch


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench environment", description=__doc__)
    arguments = slicing(parser, 11, 0.05)

    peer = "texas_holdem_v4"
    envs = {name: kibitz.env(name) for name in game_names()} | {peer: texas_holdem_v4.env()}
    rows = {name: (episodes(env, True), episodes(env, False)) for name, env in envs.items()}
    workloads = [workload for pair in rows.values() for workload in pair]
    rates = median_rates(workloads, arguments.slices, arguments.seconds)
    engine = "compiled" if COMPILED else "pure Python"
    print(
        f"Kibitz {kibitz.__version__} ({engine}), PettingZoo {version('pettingzoo')}, {machine()}"
    )
    print(f"A second of CPU time, medians of {arguments.slices} interleaved slices\n")
    print(f"{'':<16}{'Steps':>10}{'Ratio':>7}{'Moves':>10}{'Ratio':>7}")
    for name, pair in rows.items():
        figures = (
            f"{rates[ours]:>10,.0f}{rates[ours] / rates[theirs]:>7.1f}"
            for ours, theirs in zip(pair, rows[peer], strict=True)
        )
        print(f"{name:<16}{''.join(figures)}")


if __name__ == "__main__":
    main()
