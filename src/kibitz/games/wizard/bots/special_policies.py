"""Rules of thumb for Wizard with special cards."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, members
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.wizard.bots.policies import ONE, height, nearest_bid
from kibitz.games.wizard.bots.smart import Smart
from kibitz.games.wizard.bots.smart_weights import NEEDING_NONE, NEEDING_TRICKS
from kibitz.games.wizard.notation import (
    BIDDING,
    BOMB,
    CARD_OF,
    CLOUD,
    DRAGON,
    FAIRY,
    FIRST_BID,
    FIRST_GIFT,
    FIRST_SPECIAL_PLAY,
    JESTER,
    JUGGLER,
    PASSING,
    PLAYING,
    REBIDDING,
    SHAPESHIFTER,
    WIZARD,
)
from kibitz.games.wizard.position import WizardPosition
from kibitz.games.wizard.special_cards import STAND_IN, SpecialCardsState

TAKERS: Final = 1 << DRAGON | 1 << SHAPESHIFTER
"""The special cards that take a trick at will."""

# A card's chance of a later trick if its holder plays for it, and in ordinary play.
AT_BEST: Final[dict[int, float]] = {DRAGON: 0.97, SHAPESHIFTER: 0.95, JUGGLER: 0.3}
AS_A_RULE: Final[dict[int, float]] = {DRAGON: 0.95}
SHAPESHIFTER_BID: Final = 800
PERCENT_BOMBED: Final = 8
"""Of the tricks that a hand promises, while the bomb may be in another."""
CHOICE_KEPT: Final = 6.0
"""What it costs, in hundredths, to use up a card that can still go either way."""


def ordinary_moves(moves: Stack, kept: Stack) -> Stack:
    kept.size = 0
    for index in range(moves.size):
        if moves.items[index] < FIRST_SPECIAL_PLAY:
            kept.push(moves.items[index])
    return kept


def gets_trick(state: SpecialCardsState, play: i64) -> bool:
    """Whether the play would get the trick if that ended now."""
    return state.takes_lead(play) and CARD_OF[play] != BOMB and not state.trick_holds(BOMB)


class WithSpecialCards(Policy):
    """A simple rule of thumb, which turns to a special card when no other does what it wants."""

    def __init__(self, usual: Policy) -> None:
        self.usual = usual
        self.ordinary = Stack()

    def __reduce__(self) -> tuple[object, ...]:
        return WithSpecialCards, (self.usual,)

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, SpecialCardsState)
        if state.phase == PASSING:
            return self.gift(state, seat, moves)
        if state.phase == REBIDDING:
            to_come = ONE * state.held(seat) // state.players
            return nearest_bid(moves, ONE * state.tricks[seat] + to_come)
        ordinary = ordinary_moves(moves, self.ordinary)
        move = self.usual.choose(state, seat, ordinary, rng) if ordinary.size else NONE
        if state.phase == PLAYING:
            return self.card(state, seat, moves, move)
        if state.phase == BIDDING and not state.own_cards_hidden():
            return nearest_bid(
                moves, ONE * (move - FIRST_BID + count(state.specials[seat] & TAKERS))
            )
        return move

    def card(self, state: SpecialCardsState, seat: i64, moves: Stack, usual: i64) -> i64:
        wanted = state.tricks[seat] < state.bids[seat]
        if usual != NONE and (state.trick_size == 0 or gets_trick(state, usual) == wanted):
            return usual
        for index in range(moves.size):
            play = moves.items[index]
            if play >= FIRST_SPECIAL_PLAY:
                takes = gets_trick(state, play) and STAND_IN[play] != JESTER
                if takes == wanted:
                    return play
        return moves.items[0] if usual == NONE else usual

    def gift(self, state: SpecialCardsState, seat: i64, moves: Stack) -> i64:
        """The lowest card while it needs tricks, and else the highest."""
        direction: i64 = -1 if state.tricks[seat] < state.bids[seat] else 1
        best: i64 = NONE
        best_rating: i64 = -ONE
        for index in range(moves.size):
            card = moves.items[index] - FIRST_GIFT
            if card >= DRAGON:
                card = WIZARD if has(TAKERS, card) else JESTER
            rating = direction * height(card, state.trump)
            if rating > best_rating:
                best, best_rating = moves.items[index], rating
        return best


class SmartWithSpecialCards(Smart):
    """Weighs the special cards as it does the others: by what they do for its bid."""

    def __init__(self) -> None:
        super().__init__()
        self.ordinary = Stack()
        self.specials: i64 = 0

    def __reduce__(self) -> tuple[object, ...]:
        return SmartWithSpecialCards, ()

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, SpecialCardsState)
        self.specials = 0 if state.own_cards_hidden() else state.specials[seat]
        if state.phase == PLAYING:
            return self.card(state, seat, moves)
        if state.phase == PASSING:
            return self.gift(state, seat, moves)
        if state.phase == REBIDDING:
            to_come = self.tricks_expected(state, seat) if state.held(seat) else 0
            return nearest_bid(moves, ONE * state.tricks[seat] + to_come)
        return super().choose(state, seat, ordinary_moves(moves, self.ordinary), rng)

    def rate_cards(self, state: WizardPosition) -> None:
        assert isinstance(state, SpecialCardsState)
        self.wizards += count(TAKERS & state.in_pack & ~state.specials_gone & ~self.specials)
        super().rate_cards(state)
        for card in members(self.specials):
            chance = AT_BEST.get(card, 0.0)
            self.at_best[card] = chance
            self.most_tricks += chance
            self.variance += chance * (1.0 - chance)
            self.as_a_rule[card] = AS_A_RULE.get(card, 0.0)
            self.usual_tricks += self.as_a_rule[card]

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        assert isinstance(state, SpecialCardsState)
        tricks = super().tricks_expected(state, seat)
        if has(state.in_pack & ~state.specials_gone & ~self.specials, BOMB):
            tricks -= tricks * PERCENT_BOMBED // 100
        if has(self.specials, SHAPESHIFTER):
            tricks += SHAPESHIFTER_BID
        return max(tricks, ONE) if self.specials & TAKERS else tricks

    def cost(
        self, state: WizardPosition, seat: i64, play: i64, needed: i64, lacks: vec[float]
    ) -> float:
        assert isinstance(state, SpecialCardsState)
        card, chance = CARD_OF[play], 0.0
        # With the cloud the bid can rise by the trick, which then changes nothing that is needed.
        if gets_trick(state, play) and card != CLOUD and not state.trick_holds(CLOUD):
            chance = self.chance_in_lead(state, seat, play, lacks)
        if card <= DRAGON:
            style = self.style_cost(state, STAND_IN[play], chance, needed)
        else:
            weights = NEEDING_TRICKS if needed > 0 else NEEDING_NONE
            style = weights.taking * chance + weights.jester
            style += 0.0 if card == FAIRY else CHOICE_KEPT
        return self.with_strain(style / 100.0, card, chance, needed)

    def chance_in_lead(
        self, state: SpecialCardsState, seat: i64, play: i64, lacks: vec[float]
    ) -> float:
        """The chance that a card which takes the lead keeps it."""
        if state.trick_size == state.players - 1 or state.trick_holds(DRAGON):
            return 1.0
        if STAND_IN[play] == JESTER:
            return 0.0
        return (
            1.0
            if STAND_IN[play] == WIZARD
            else self.chance_held(state, seat, STAND_IN[play], lacks)
        )

    def gift(self, state: SpecialCardsState, seat: i64, moves: Stack) -> i64:
        """The card without which the bid is easiest."""
        self.look_around(state, seat)
        needed = max(state.bids[seat] - state.tricks[seat], 0)
        best: i64 = NONE
        least_cost = math.inf
        for index in range(moves.size):
            card = moves.items[index] - FIRST_GIFT
            cost = self.strain(card, needed, state.best_seat == seat)
            if needed == 0:
                cost -= self.as_a_rule[card]
            if card > WIZARD and card != DRAGON:
                cost += 2.0 * CHOICE_KEPT / 100.0
            if cost < least_cost - 1e-9:
                best, least_cost = moves.items[index], cost
        return best
