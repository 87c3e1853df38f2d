"""Chooses among a few moves by their priors and by playouts, for `master` and for the coach.

A move's prior is the logarithm of its odds against the favourite, before any playout.
"""

from collections.abc import Callable, Mapping

# Evidence counts by its deals, but playouts err in ways that no number of deals mends.
DEALS_FOR_A_STEP_OF_PRIOR = 3.0
MOST_EFFECTIVE_DEALS = 1000
ERRORS_BEFORE_DROPPING = 2.5


def posterior(prior: float, gap: float, error: float, deals: int) -> float:
    """How much speaks for a move, against the one that its playouts lead by `gap`.

    `prior` is the logarithm of the odds between the two. Above 0 the move is the better.
    """
    scatter = error * deals**0.5 + 1e-9
    effective_deals = 1 / (1 / deals + 1 / MOST_EFFECTIVE_DEALS)
    return float(prior + gap / scatter * effective_deals / DEALS_FOR_A_STEP_OF_PRIOR)


def best_move(
    moves: list[str],
    priors: Mapping[str, float],
    play_wave: Callable[[list[str]], bool],
    gap: Callable[[str, str], tuple[float, float, int]],
    deals_before_dropping: int,
) -> str:
    """`play_wave` tries the moves that are left on more deals, or is False if its budget is spent.

    `gap` is how far one move is ahead of another, with its standard error and its deals.
    """

    def advantage(move: str, other: str, errors: float = 0.0) -> float:
        size, error, deals = gap(move, other)
        return posterior(priors[move] - priors[other], size + errors * error, error, deals)

    leader = moves[0]
    while len(moves) > 1 and play_wave(moves):
        against_leader = {move: advantage(move, leader) for move in moves}
        leader = max(moves, key=against_leader.__getitem__)
        _size, _error, deals = gap(leader, leader)
        if deals >= deals_before_dropping:
            moves = [
                move
                for move in moves
                if move == leader or advantage(move, leader, ERRORS_BEFORE_DROPPING) > 0
            ]
    return leader
