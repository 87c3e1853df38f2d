"""Rules of thumb, and the loop that plays a state out with them."""

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.stack import Stack
from kibitz.core.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """Picks one of the legal `moves`: uniformly, unless a subclass knows better.

    For speed a policy gets the whole state. It must read only what the seat's view shows.
    """

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        return moves.items[rng.below(moves.size)]


def pick(policy: Policy, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
    """The policy's move for a seat that is to move. `moves` is a buffer to reuse."""
    moves.size = 0
    state.add_legal(seat, moves)
    return moves.items[0] if moves.size == 1 else policy.choose(state, seat, moves, rng)


def play_out(state: State, policy: Policy, moves: Stack, rng: Rng) -> i64:
    """Play all seats until nobody is to move, and count the decisions."""
    decisions: i64 = 0
    while state.movers:
        seat = lowest(state.movers)
        state.play(seat, pick(policy, state, seat, moves, rng))
        decisions += 1
    return decisions


def play_seats(state: State, policies: list[Policy], rngs: list[Rng]) -> i64:
    """Like `play_out`, but each seat has its own policy and its own chance, as a bot does."""
    moves = Stack()
    decisions: i64 = 0
    while state.movers:
        seat = lowest(state.movers)
        state.play(seat, pick(policies[seat], state, seat, moves, rngs[seat]))
        decisions += 1
    return decisions


def play_matches(state: State, policy: Policy, matches: i64, rng: Rng) -> i64:
    """Deal and play whole matches, and count the decisions."""
    moves = Stack()
    decisions: i64 = 0
    for _match in range(matches):
        state.start(rng)
        decisions += play_out(state, policy, moves, rng)
    return decisions
