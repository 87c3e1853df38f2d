"""Moves a second of 1,024 tables in `gymnasium.make_vec`, beside pgx in the same run, on one core.

Both sides draw a random legal action for every table, step, write each observation and mask, and
restart finished games. Kibitz plays all seats. Its steps that only restart a table do not count.
"""

import argparse
import os
import sys
from importlib.metadata import version
from typing import Any

import gymnasium
import numpy as np
from _timing import Workload, machine, median_rates, slicing

import kibitz
from kibitz._native import COMPILED

TABLES = 1024
PEER = "sparrow_mahjong"


def tables(title: str, rivals: str | None) -> Workload:
    env = gymnasium.make_vec(f"kibitz.gym:{title}-v0", num_envs=TABLES, rivals=rivals)
    rng, seen = np.random.default_rng(1), env.reset(seed=1)[0]
    actions, starts = np.zeros(TABLES, int), np.arange(TABLES + 1) * seen["action_mask"].shape[1]

    def batch() -> float:
        nonlocal seen
        allowed = np.flatnonzero(seen["action_mask"].view(bool))
        firsts = np.searchsorted(allowed, starts)
        moving = np.flatnonzero(np.diff(firsts))
        actions[moving] = allowed[rng.integers(firsts[moving], firsts[moving + 1])] - starts[moving]
        seen = env.step(actions)[0]
        return len(moving)

    return batch


def peer_tables() -> Workload:
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, key = pgx.make(PEER), jax.random.PRNGKey(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, TABLES))

    @jax.jit
    def step(state: Any, key: jax.Array) -> tuple[Any, jax.Array]:
        key, choosing, dealing = jax.random.split(key, 3)
        actions = act_randomly(choosing, state.legal_action_mask)
        keys = jax.random.split(dealing, TABLES)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, keys), key

    def batch() -> float:
        nonlocal state, key
        state, key = step(state, key)
        state.observation.block_until_ready()
        return TABLES

    return batch


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench many_tables", description=__doc__)
    arguments = slicing(parser, 11, 0.2)
    if sys.platform == "linux":  # Before JAX starts its threads.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    rows = {title: tables(title, None) for title in ("Wizard", "MauMau", "Janosch", "KnifeFight")}
    rows |= {"Wizard v smart": tables("Wizard", "smart"), PEER: peer_tables()}
    rates = median_rates(rows.values(), arguments.slices, arguments.seconds)
    engine = "compiled" if COMPILED else "pure Python"
    print(f"Kibitz {kibitz.__version__} ({engine}), pgx {version('pgx')}, {machine()}")
    print(f"A second of CPU time, medians of {arguments.slices} interleaved slices\n")
    print(f"{'':<16}{'Moves':>10}{'Ratio':>7}")
    for name, workload in rows.items():
        print(f"{name:<16}{rates[workload]:>10,.0f}{rates[workload] / rates[rows[PEER]]:>7.1f}")


if __name__ == "__main__":
    main()
