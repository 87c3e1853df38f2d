"""How people err at Wizard."""

from kibitz.core.cards import SUITED
from kibitz.core.chance import Rng
from kibitz.core.slips import Slips, remembered
from kibitz.core.state import State
from kibitz.games.wizard.notation import BIDDING, FIRST_TRUMP, PLAYING, TRUMPING, WIZARD, of_colour
from kibitz.games.wizard.position import CARD_BITS, WizardPosition


class WizardSlips(Slips):
    temperatures = (300.0, 33.0, 19.0, 13.0, 8.8, 5.7, 3.1)

    def forget(self, state: State, seat: int, percent: int, rng: Rng) -> None:
        assert isinstance(state, WizardPosition)
        plays = state.played.to_list()
        earlier = {play & CARD_BITS for play in plays[: len(plays) - state.trick_size]}
        cards = sum(1 << card for card in earlier) & SUITED
        lost = cards & ~remembered(cards, percent, rng)
        state.gone &= ~lost
        state.played.refill([play for play in plays if not lost >> (play & CARD_BITS) & 1])
        for rival in range(state.players):
            state.voids[rival] = remembered(state.voids[rival], percent, rng)

    def is_absurd(self, state: State, seat: int, move: int, best: int) -> bool:
        assert isinstance(state, WizardPosition)
        if state.phase == BIDDING:
            return abs(move - best) > 1 + state.hand_size // 8
        if state.phase == TRUMPING and not state.own_cards_hidden():
            return move < FIRST_TRUMP + 4 and not state.hands[seat] & of_colour(move - FIRST_TRUMP)
        if state.phase != PLAYING or move != WIZARD:
            return False
        # A wizard that is lost on another, or that takes the one trick too many.
        needed = state.bids[seat] - state.tricks[seat]
        is_beaten = state.trick_size > 0 and state.best_card == WIZARD
        return needed > 0 if is_beaten else needed == 0
