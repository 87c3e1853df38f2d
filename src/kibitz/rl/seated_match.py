"""A bare match whose rules of thumb play by themselves. Training and the environments share it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, lowest
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State

# Who sits in a seat: one of two players that are asked, or from here on a rule of thumb.
LEARNER: Final = 0
EARLIER_SELF: Final = 1
FIRST_POLICY: Final = 2


@final
class SeatedMatch:
    def __init__(self, state: State, seats: list[int], policies: list[Policy]) -> None:
        self.state = state
        self.seats = vec[i64](seats)
        self.policies = policies
        self.legal = Stack()
        """The moves of the seat that is asked."""

    def play_to_question(self, rng: Rng, asks_without_choice: bool) -> i64:
        """The next seat to ask for a move, or NONE once nobody is to move."""
        state, legal = self.state, self.legal
        while state.movers:
            seat = lowest(state.movers)
            sitting = self.seats[seat]
            legal.size = 0
            state.add_legal(seat, legal)
            if sitting < FIRST_POLICY and (asks_without_choice or legal.size > 1):
                return seat
            if legal.size == 1:
                state.play(seat, legal.items[0])
            else:
                policy = self.policies[sitting - FIRST_POLICY]
                state.play(seat, policy.choose(state, seat, legal, rng))
        legal.size = 0
        return NONE
