"""How people err at Mau-Mau."""

from kibitz.core.cards import of_suit
from kibitz.core.chance import Rng
from kibitz.core.slips import Slips, remembered
from kibitz.core.state import State
from kibitz.games.maumau.notation import FIRST_ROUND, FIRST_WISH, plays_card
from kibitz.games.maumau.position import MauMauPosition


class MauMauSlips(Slips):
    temperatures = (44.0, 14.8, 11.8, 9.3, 7.3, 5.4, 2.4)

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        assert isinstance(state, MauMauPosition)
        state.piled = remembered(state.piled, percent, rng) | 1 << state.pile.top()
        for rival in range(state.players):
            if rng.below(100) < percent:
                for suit in range(4):
                    state.suit_room[4 * rival + suit] = state.sizes[rival]

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        assert isinstance(state, MauMauPosition)
        if state.sizes[seat] == 1 and plays_card(best):
            return not plays_card(move)
        plain = state.held(seat) & ~state.wilds
        is_wish = FIRST_WISH <= move < FIRST_ROUND
        return is_wish and plain != 0 and not plain & of_suit((move - FIRST_WISH) & 3)
