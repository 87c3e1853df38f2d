"""How people err at Knife Fight."""

from kibitz.core.cards import SUITED
from kibitz.core.chance import Rng
from kibitz.core.slips import Slips, remembered
from kibitz.core.state import State
from kibitz.games.knifefight.notation import SWAP, value_of
from kibitz.games.knifefight.position import SWAPPING, KnifeFightPosition


class KnifeFightSlips(Slips):
    temperatures = (30.0, 6.0, 3.0, 2.0, 1.5, 1.1, 0.8)

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        assert isinstance(state, KnifeFightPosition)
        gone = state.gone[1 - seat]
        state.gone[1 - seat] = gone & ~SUITED | remembered(gone & SUITED, percent, rng)

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        """To swap a scratch out, and keep a deep wound."""
        assert isinstance(state, KnifeFightPosition)
        return state.phase == SWAPPING and 2 * value_of(move - SWAP) < value_of(best - SWAP)
