"""The rule bot of Schumacher and Pleines (2022). It is a yardstick, so it is never tuned."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, card_at, lowest
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.wizard.bots.policies import nearest_bid
from kibitz.games.wizard.notation import BIDDING, DECK_SIZE, TRUMPING
from kibitz.games.wizard.position import WizardPosition, beats

_WORTHS: Final[dict[int, list[float]]] = {}


def worths(players: i64, trump: i64) -> list[float]:
    """By card: its chance in a two-card trick, to the power of the rivals, scaled."""
    key = players * 5 + trump
    if key not in _WORTHS:
        raw: list[float] = []
        for bit in range(DECK_SIZE):
            card = card_at(bit)
            others = [card_at(other) for other in range(DECK_SIZE) if other != bit]
            wins = sum([int(not beats(o, card, trump)) + beats(card, o, trump) for o in others])
            raw.append((wins / (2 * len(others))) ** (players - 1))
        scale = DECK_SIZE / int(players) / sum(raw)
        _WORTHS[key] = [worth * scale for worth in raw]
    return _WORTHS[key]


class Baseline(Policy):
    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, WizardPosition)
        if state.phase == TRUMPING:
            return super().choose(state, seat, moves, rng)
        worth = worths(state.players, state.trump)
        if state.phase == BIDDING:
            total = 0.0
            hand = 0 if state.own_cards_hidden() else state.hands[seat]
            while hand:
                total += worth[lowest(hand)]
                hand &= hand - 1
            return nearest_bid(moves, int(total * 1000))
        best = worst = moves.items[0]
        best_loser: i64 = NONE
        for index in range(moves.size):
            card = moves.items[index]
            if worth[card] > worth[best]:
                best = card
            if worth[card] < worth[worst]:
                worst = card
            loses = state.trick_size > 0 and not beats(card, state.best_card, state.trump)
            if loses and (best_loser == NONE or worth[card] > worth[best_loser]):
                best_loser = card
        if state.tricks[seat] < state.bids[seat]:
            wins = state.trick_size == 0 or beats(best, state.best_card, state.trump)
            return best if wins else worst
        return worst if best_loser == NONE else best_loser
