"""Wizard's simple rules of thumb, and what all of them share."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, highest
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.wizard.notation import (
    BIDDING,
    FIRST_BID,
    FIRST_TRUMP,
    JESTER,
    NO_COLOUR,
    TRUMPING,
    WIZARD,
    WIZARDS,
    colour_of,
    of_colour,
)
from kibitz.games.wizard.position import WizardPosition, beats

ONE: Final = 1000
"""Bids are estimated in thousandths of a trick."""


def nearest_bid(moves: Stack, tricks: i64) -> i64:
    best = moves.items[0]
    for index in range(1, moves.size):
        move = moves.items[index]
        if (move + best - 2 * FIRST_BID) * ONE <= 2 * tricks:
            best = move
    return best


def height(card: i64, trump: i64) -> i64:
    """Orders the cards from the jester, at 0, over plain colours and trump to the wizard."""
    if card >= WIZARD:
        return 27 if card == WIZARD else 0
    return 1 + card % 13 + (13 if colour_of(card) == trump else 0)


def numbers_in(hand: i64, colour: i64) -> i64:
    return (hand & of_colour(colour)) >> (13 * colour)


def longest_colour(state: WizardPosition, seat: i64, moves: Stack) -> i64:
    hand = 0 if state.own_cards_hidden() else state.hands[seat]
    best: i64 = NONE
    best_rating: i64 = -1
    for index in range(moves.size):
        numbers = numbers_in(hand, moves.items[index] - FIRST_TRUMP)
        rating = count(numbers) << 13 | numbers
        if rating > best_rating:
            best, best_rating = moves.items[index], rating
    return best


def wizards_unseen(state: WizardPosition, hand: i64) -> i64:
    return 4 - count(state.gone & WIZARDS) - count(hand & WIZARDS)


def sure_cards(hand: i64, trump: i64) -> i64:
    """The wizards, and the trumps from 13 down to the first gap."""
    trumps = of_colour(trump)
    above_gap = highest(trumps & ~hand) + 1
    return hand & WIZARDS | trumps >> above_gap << above_gap


def spare_card(state: WizardPosition, seat: i64, moves: Stack) -> i64:
    """Where sure cards will make the bid alone, the highest other one that loses now, or NONE."""
    sure = sure_cards(state.hands[seat], state.trump)
    best: i64 = NONE
    if state.trick_size and 0 < state.bids[seat] - state.tricks[seat] <= count(sure):
        for index in range(moves.size):
            card = moves.items[index]
            if card == JESTER or has(sure, card) or beats(card, state.best_card, state.trump):
                continue
            if best == NONE or height(card, state.trump) > height(best, state.trump):
                best = card
    return best


class Poor(Policy):
    """Bids its fair share of the tricks. Plays high until it has them, then low."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, WizardPosition)
        if state.phase == TRUMPING:
            return longest_colour(state, seat, moves)
        if state.phase != BIDDING:
            return self.card(state, seat, moves)
        if state.own_cards_hidden():
            return nearest_bid(moves, 0)
        return nearest_bid(moves, self.tricks_expected(state, seat))

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        return ONE * state.hand_size // state.players

    def card(self, state: WizardPosition, seat: i64, moves: Stack) -> i64:
        spare = spare_card(state, seat, moves)
        if spare != NONE:
            return spare
        direction: i64 = 1 if state.tricks[seat] < state.bids[seat] else -1
        best = moves.items[0]
        for index in range(1, moves.size):
            card = moves.items[index]
            if (height(card, state.trump) - height(best, state.trump)) * direction > 0:
                best = card
        return best


class Average(Poor):
    """Bids its high cards. Wins as cheaply as it can, and sheds its highest loser."""

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        hand = state.hands[seat]
        tricks = ONE * count(hand & WIZARDS)
        for colour in range(NO_COLOUR):
            cards = numbers_in(hand, colour)
            if colour == state.trump:
                tricks += (1200 * count(cards) + 1800 * count(cards >> 7)) // state.players
            else:
                each: i64 = 2600 if state.trump == NO_COLOUR else 1500
                tricks += each * count(cards >> 10) // state.players
        return tricks

    def card(self, state: WizardPosition, seat: i64, moves: Stack) -> i64:
        if state.trick_size == 0:
            return super().card(state, seat, moves)
        spare = spare_card(state, seat, moves)
        if spare != NONE:
            return spare
        wanted = state.tricks[seat] < state.bids[seat]
        best: i64 = NONE
        best_rating: i64 = -ONE
        for index in range(moves.size):
            card = moves.items[index]
            wins = beats(card, state.best_card, state.trump)
            rating = -height(card, state.trump) if wanted or wins else height(card, state.trump)
            if wins == wanted:
                rating += 100
            if rating > best_rating:
                best, best_rating = card, rating
        return best
