"""Random-play decisions, and search simulations, a second beside OpenSpiel in the same run.

Only players' decisions count, those with a single legal move included. Chance events do not.
A simulation is one playout from the first bid. The searches differ: ISMCTS grows a tree and deals
for each playout, while ours keeps no tree and tries every promising move on each deal.
"""

import argparse
from importlib.metadata import version
from itertools import count, cycle
from random import Random
from statistics import mean
from typing import Any

import pyspiel
from _timing import Workload, machine, median_rates, slicing

import kibitz
from kibitz._native import COMPILED
from kibitz.bots.analysis import appraise
from kibitz.bots.budget import Budget
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy, play_matches, play_out
from kibitz.core.stack import Stack

MATCHES = 50
ROLLOUTS = 200
SIMULATIONS = 1000
POSITIONS = 100


def whole_matches(game: kibitz.Game) -> Workload:
    state, policy, rng = game.new_state(), Policy(), Rng(1)
    return lambda: int(play_matches(state, policy, MATCHES, rng))


def rollouts(game: kibitz.Game) -> Workload:
    dealt, state = game.new_state(), game.new_state()
    policy, moves, rng = Policy(), Stack(), Rng(1)
    dealt.start(rng)

    def batch() -> float:
        decisions = 0
        for _rollout in range(ROLLOUTS):
            state.copy_from(dealt)
            decisions += play_out(state, policy, moves, rng)
        return decisions

    return batch


def from_python(game: kibitz.Game) -> Workload:
    random, seeds = Random(1), count()

    def batch() -> float:
        match, decisions = game.start(seed=next(seeds)), 0
        while not match.over:
            seat = match.to_move[0]
            match.play(seat, random.choice(match.legal(seat)))
            decisions += 1
        return decisions

    return batch


def searches(game: kibitz.Game) -> Workload:
    """The bot's whole search, from making the view to ranking the moves."""
    # A game that has no rules of thumb is played out at random.
    plain = type("RandomPlayouts", (type(game),), {"policies": {}})(game.rules)
    budget, rng = Budget(playouts=SIMULATIONS), Rng(1)
    matches = [plain.start(seed=seed) for seed in range(POSITIONS)]
    for match in matches:
        if (move := match.legal(seat := match.to_move[0])[0]).startswith("trump"):
            match.play(seat, move)
    positions = cycle(matches)

    def batch() -> float:
        match = next(positions)
        appraisals = appraise(match.view(match.to_move[0]), budget, rng)
        return sum(appraisal.playouts for appraisal in appraisals)

    return batch


def peer_from_python(game: Any) -> Workload:
    random = Random(1)

    def batch() -> float:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            # Chance is uniform in both peer games, and this is the peer's quickest way to it.
            decisions += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return batch


def decisions_per_match(game: Any, matches: int) -> float:
    """The peer's C++ loops do not count decisions, so we do that outside the timing."""
    play = peer_from_python(game)
    return mean(play() for _match in range(matches))


def peer_whole_matches(game: Any, decisions: float) -> Workload:
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = count()

    def batch() -> float:
        for _match in range(MATCHES):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return MATCHES * decisions

    return batch


def peer_dealt(game: Any, seed: int) -> Any:
    state, random = game.new_initial_state(), Random(seed)
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def peer_searches(game: Any) -> Workload:
    search = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 10.0, SIMULATIONS)
    positions = cycle([peer_dealt(game, seed) for seed in range(POSITIONS)])

    def batch() -> float:
        search.step(next(positions))
        return SIMULATIONS

    return batch


def peer_rollouts(game: Any, decisions: float) -> Workload:
    dealt = peer_dealt(game, 1)
    # A search of one simulation does nothing but evaluate its root.
    search = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1),
        uct_c=1.0,
        max_simulations=1,
        max_memory_mb=100,
        solve=False,
        seed=1,
        verbose=False,
    )

    def batch() -> float:
        search.mcts_search(dealt)
        return ROLLOUTS * decisions

    return batch


def load_oh_hell() -> Any:
    return pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})


def comparisons() -> list[tuple[str, Workload, str, Workload]]:
    oh_hell = load_oh_hell()
    eights = pyspiel.load_game("crazy_eights", {"players": 4})
    oh_hell_length = decisions_per_match(oh_hell, 10)  # Always the same.
    oh_hell_loop = peer_whole_matches(oh_hell, oh_hell_length)
    eights_loop = peer_whole_matches(eights, decisions_per_match(eights, 3000))
    oh_hell_rollouts = peer_rollouts(oh_hell, oh_hell_length)
    wizard = kibitz.game("wizard", players=4, rounds=[10])
    mau_mau = kibitz.game("mau-mau", players=4)
    return [
        ("Wizard", whole_matches(wizard), "oh_hell, C++", oh_hell_loop),
        ("Mau-Mau", whole_matches(mau_mau), "crazy_eights, C++", eights_loop),
        ("Janosch", whole_matches(kibitz.game("janosch")), "oh_hell, C++", oh_hell_loop),
        ("Knife Fight", whole_matches(kibitz.game("knife-fight")), "oh_hell, C++", oh_hell_loop),
        ("Wizard, already dealt", rollouts(wizard), "oh_hell, rollouts", oh_hell_rollouts),
        ("Wizard, from Python", from_python(wizard), "oh_hell, Python", peer_from_python(oh_hell)),
        ("Wizard, simulations", searches(wizard), "oh_hell, ISMCTS", peer_searches(oh_hell)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench engine", description=__doc__)
    arguments = slicing(parser, 21, 0.05)

    rows = comparisons()
    workloads = [workload for _, ours, _, theirs in rows for workload in (ours, theirs)]
    rates = median_rates(workloads, arguments.slices, arguments.seconds)
    engine = "compiled" if COMPILED else "pure Python"
    print(f"Kibitz {kibitz.__version__} ({engine}), OpenSpiel {version('open-spiel')}, {machine()}")
    print(f"A second of CPU time, medians of {arguments.slices} interleaved slices\n")
    print(f"{'Kibitz':<33}   {'OpenSpiel':<29}{'Ratio':>8}")
    for name, ours, peer, theirs in rows:
        ratio = rates[ours] / rates[theirs]
        print(f"{name:<22}{rates[ours]:>11,.0f}   {peer:<18}{rates[theirs]:>11,.0f}{ratio:>8.2f}")


if __name__ == "__main__":
    main()
