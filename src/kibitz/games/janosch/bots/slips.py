"""How people err at Janosch."""

from kibitz.core.cards import JOKER, SUITED
from kibitz.core.chance import Rng
from kibitz.core.slips import Slips, remembered
from kibitz.core.state import State
from kibitz.games.janosch.bots.policies import MIDDLE_CARD, pairs, run_makers
from kibitz.games.janosch.cards import Cards, jokers_in, minus
from kibitz.games.janosch.notation import CALL, TAKE, is_discard
from kibitz.games.janosch.position import JanoschPosition


class JanoschSlips(Slips):
    temperatures = (38.0, 24.0, 19.0, 14.5, 11.4, 8.5, 5.7)

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        assert isinstance(state, JanoschPosition)

        def blurred(cards: Cards) -> Cards:
            return minus(cards, (remembered(cards[0] & SUITED, 100 - percent, rng), 0))

        state.buried = blurred(state.buried)
        for rival in range(state.players):
            state.shown[rival] = blurred(state.shown[rival])

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        assert isinstance(state, JanoschPosition)
        pack, hand = state.pack, state.hands[seat]
        if best == CALL and pack.points_of(hand) == 0:
            return True
        if is_discard(move):
            return pack.points_shed[move] == 0 and jokers_in(pack.cards_of[move][0]) > 0
        card = move - TAKE
        if card < 0 or card == JOKER or pack.points[card] <= MIDDLE_CARD:
            return False
        is_of_use = pairs(hand[0], card) or run_makers(hand[0] & SUITED) >> card & 1
        return state.caller >= 0 or not is_of_use
