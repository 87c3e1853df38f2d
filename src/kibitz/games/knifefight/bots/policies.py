"""Rules of thumb for Knife Fight, from poor to smart."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import DIFFERENT, NONE, count, lowest, without_card
from kibitz.core.cards import SUITED, of_rank, ranks_in
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, row
from kibitz.core.state import State
from kibitz.games.knifefight.notation import (
    FEINT,
    HAND_SIZE,
    PARRY,
    REFLECT,
    SWAP,
    VALUES,
    value_of,
)
from kibitz.games.knifefight.position import SWAPPING, KnifeFightPosition, bleed_of
from kibitz.games.knifefight.rules import SWAPS, TAKES_OWN_CARD, TAKES_RIVALS_CARD, fate

CERTAIN: Final = 1 << 12
"""A winning chance of one."""

LARGEST_DECK: Final = 51
MOST_DAMAGE: Final = 127
"""Smart play tells no heavier damage piles apart."""

WOUND_ODDS: Final = vec[i64]([38, 5, 5, 4, 4, 3, 2, 2, 1])
"""In how many rounds out of 64 a seat takes no damage, one point, two points, and so on."""

# By value, joker first. These are estimates, not fitted values.
EAGERNESS: Final = vec[i64]([40, 40, 40, 38, 36, 32, 28, 25, 22, 20, 18, 18, 18, 18])
"""How readily a rival plays such a card."""
WORTH_KEEPING: Final = vec[i64]([30, 4, 8, 8, 6, 4, 2, 0, 0, 0, 0, 6, 6, 6])
"""What such a card is worth in later rounds."""
FEINT_RISK: Final = vec[i64]([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 0, 4, 0])
"""The damage to expect when such a card runs into a feint."""
# Networks have learned the estimates above, so they never change. This was fitted to their play.
WORTH_PLAYING: Final = vec[i64]([-2, 4, -9, -9, -21, -22, -18, -22, -14, -15, 0, 21, 0, 22])
"""What the estimates miss about a card played face down: parries and feints should not wait."""


def highest_card(moves: Stack, first_move: i64) -> i64:
    """Of moves that are `first_move` plus a card, the one with the highest card."""
    best = moves.items[0]
    for index in range(1, moves.size):
        if value_of(moves.items[index] - first_move) > value_of(best - first_move):
            best = moves.items[index]
    return best


def worst_wound(wounds: i64) -> i64:
    """The highest value in a damage pile, or 0."""
    return int(ranks_in(wounds)).bit_length()


def wound_taken(own: i64, rivals: i64, worst: i64) -> i64:
    """The damage that a card of value `own` adds to its player's pile, if nobody feints."""
    outcome = fate(own, rivals, False)
    if outcome == TAKES_RIVALS_CARD:
        return rivals
    if outcome == TAKES_OWN_CARD:
        return own
    return rivals - worst if outcome == SWAPS else 0


class Poor(Policy):
    """Holds back its highest card, and otherwise plays at random."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        if moves.size == 1 or moves.items[0] >= SWAP:
            return moves.items[rng.below(moves.size)]
        move = moves.items[rng.below(moves.size - 1)]
        return moves.top() if move == highest_card(moves, 0) else move


class Average(Policy):
    """Plays its lowest card, and swaps out its highest wound."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        best = moves.items[0]
        if best >= SWAP:
            return highest_card(moves, SWAP)
        for index in range(1, moves.size):
            if value_of(moves.items[index]) < value_of(best):
                best = moves.items[index]
        return best


def _cell(deck: i64, damage: i64) -> i64:
    return max(deck, 0) * (MOST_DAMAGE + 1) + min(damage, MOST_DAMAGE)


def _work_out_stamina(divisor: i64) -> vec[i64]:
    """For each deck and damage before the draw, a power of the further rounds to expect.

    A seat's share of the sum of both fourth powers is close to its chance to outlast the other.
    """
    rounds = row(_cell(LARGEST_DECK + 1, 0))  # In 256ths.
    for deck in range(LARGEST_DECK + 1):
        for damage in range(MOST_DAMAGE + 1):
            left = deck - 1 - bleed_of(damage, divisor)
            if left > 0:
                later: i64 = 0
                for wound in range(len(WOUND_ODDS)):
                    later += WOUND_ODDS[wound] * rounds[_cell(left, damage + wound)]
                rounds[_cell(deck, damage)] = 256 + later // 64
    return vec[i64]([1 + (int(rounds[cell]) ** 4 >> 24) for cell in range(len(rounds))])


_STAMINA: Final[dict[int, vec[i64]]] = {}


@final
class Race:
    """One seat's estimate of who bleeds out first, from what both seats can see."""

    def __init__(self) -> None:
        self.divisor: i64 = 0
        self.stamina = vec[i64]()
        self.deck: i64 = 0
        self.damage: i64 = 0
        self.worst: i64 = 0
        self.rivals_deck: i64 = 0
        self.rivals_damage: i64 = 0
        self.rivals_worst: i64 = 0
        self.future: i64 = 0
        """What the cards that stay in the hand count for: nothing in the last round."""

    def look_at(self, state: KnifeFightPosition, seat: i64) -> None:
        if self.divisor != state.bleed_divisor:
            self.divisor = state.bleed_divisor
            if self.divisor not in _STAMINA:
                _STAMINA[self.divisor] = _work_out_stamina(self.divisor)
            self.stamina = _STAMINA[self.divisor]
        rival = 1 - seat
        # Every king that has feinted in this round costs one more card at the draw.
        kings = HAND_SIZE - count(state.hands[seat])
        self.deck = state.scores[seat] - kings
        self.rivals_deck = state.scores[rival] - (kings if state.face_up[rival] == NONE else 0)
        self.damage, self.rivals_damage = state.damage[seat], state.damage[rival]
        self.worst = worst_wound(state.wounds[seat])
        self.rivals_worst = worst_wound(state.wounds[rival])
        self.future = self.weigh_future()

    def weigh_future(self) -> i64:
        own = self.stamina[_cell(self.deck, self.damage)]
        rivals = self.stamina[_cell(self.rivals_deck, self.rivals_damage)]
        if min(own, rivals) == 1:
            return 0
        chance = CERTAIN * own // (own + rivals)
        return chance * (CERTAIN - chance) >> 14

    def chance(self, taken: i64, dealt: i64, kings: i64, rivals_kings: i64) -> i64:
        """The chance to win after this damage to either side, and these further feints."""
        own = self.stamina[_cell(self.deck - kings, self.damage + taken)]
        rivals = self.stamina[_cell(self.rivals_deck - rivals_kings, self.rivals_damage + dealt)]
        return CERTAIN * own // (own + rivals)

    def clash(self, own: i64, rivals: i64, kings: i64) -> i64:
        taken = wound_taken(own, rivals, self.worst)
        return self.chance(taken, wound_taken(rivals, own, self.rivals_worst), kings, 0)

    def cost(self, value: i64) -> i64:
        return WORTH_KEEPING[value] * self.future >> 5

    def prospect(self, card: i64, hand: i64, rivals: i64, kings: i64) -> i64:
        """What it is worth to play a card of the hand against a card of value `rivals`."""
        value = value_of(card)
        rest = without_card(hand, card) if value == FEINT else 0
        if rivals == FEINT and value != PARRY:
            worth = self.chance(FEINT_RISK[value], 0, 1 if value == FEINT else 0, 1)
        elif rest and rivals != PARRY:
            worth = self.best_answer(rest, rivals, kings + 1)
        else:
            worth = self.clash(value, rivals, kings)
        return worth - self.cost(value)

    def best_answer(self, hand: i64, rivals: i64, kings: i64) -> i64:
        best: i64 = -(1 << 30)
        cards = hand & DIFFERENT
        while cards:
            best = max(best, self.prospect(lowest(cards), hand, rivals, kings))
            cards &= cards - 1
        return best


class Smart(Policy):
    """Weighs each card against all that the rival may still hold, by the chance to win after it."""

    def __init__(self) -> None:
        self.race = Race()
        self.odds = row(VALUES)

    def __reduce__(self) -> tuple[object, ...]:
        return Smart, ()

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, KnifeFightPosition)
        if state.phase == SWAPPING:
            return highest_card(moves, SWAP)
        self.race.look_at(state, seat)
        self.expect(state, 1 - seat)
        all_odds: i64 = 0
        for value in range(len(self.odds)):
            all_odds += self.odds[value]
        future = self.race.future if state.face_up[1 - seat] == NONE else 0
        best: i64 = NONE
        best_worth: i64 = 0
        for index in range(moves.size):
            worth = self.worth(moves.items[index], state.hands[seat])
            worth += WORTH_PLAYING[value_of(moves.items[index])] * future * all_odds >> 5
            if best == NONE or worth > best_worth:
                best, best_worth = moves.items[index], worth
        return best

    def expect(self, state: KnifeFightPosition, rival: i64) -> None:
        """Set the odds of each value that the rival's card may have."""
        odds = self.odds
        face_up = state.face_up[rival]
        unseen = state.unseen(rival) if face_up == NONE else 1 << face_up
        odds[REFLECT] = EAGERNESS[REFLECT] * count(unseen & ~SUITED)
        for value in range(1, len(odds)):
            odds[value] = EAGERNESS[value] * count(unseen & of_rank(value - 1))

    def worth(self, card: i64, hand: i64) -> i64:
        odds, race = self.odds, self.race
        total: i64 = 0
        for value in range(len(odds)):
            if odds[value]:
                total += odds[value] * race.prospect(card, hand, value, 0)
        return total
