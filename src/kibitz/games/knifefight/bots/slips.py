"""How people err at Knife Fight."""

from kibitz.core.cards import SUITED
from kibitz.core.chance import Rng
from kibitz.core.slips import Slips, remembered
from kibitz.core.state import State
from kibitz.games.knifefight.notation import SWAP, value_of
from kibitz.games.knifefight.position import SWAPPING, KnifeFightPosition


class KnifeFightSlips(Slips):
    temperatures = (300.0, 38.0, 23.0, 15.5, 11.0, 7.6, 4.7)

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        assert isinstance(state, KnifeFightPosition)
        gone = state.gone[1 - seat]
        state.gone[1 - seat] = gone & ~SUITED | remembered(gone & SUITED, percent, rng)

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        """To swap a scratch out, and keep a deep wound."""
        assert isinstance(state, KnifeFightPosition)
        return state.phase == SWAPPING and 2 * value_of(move - SWAP) < value_of(best - SWAP)
