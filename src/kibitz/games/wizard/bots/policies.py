"""Rules of thumb for Wizard. Chances and tricks are counted in thousandths."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest
from kibitz.core.cards import SUITED
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, row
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

# Smart's weights, fitted in play against itself and Average.
WIZARD_THREAT: Final = 64
HIGHER_THREAT: Final = 304
HIGHER_TRUMP_THREAT: Final = 147
TRUMP_THREAT: Final = 221
TRUMP_FADING: Final = 86
HIGHER_GROWTH: Final = 379
PLAIN_THREAT: Final = 102
WIZARD_THRIFT: Final = 57
JESTER_THRIFT: Final = 642
LAST_JESTER_THRIFT: Final = 667
DUCKING: Final = 1304
SHEDDING: Final = 3
DONE_STRAIN: Final = 28
SURPLUS_STRAIN: Final = 81
STILL_TO_WIN: Final = 883
WIZARD_USE: Final = 149
EAGER_TRIES: Final = 1005
IDLE_TRIES: Final = 30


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


class Smart(Poor):
    """Counts cards, and plays the one that leaves its hand nearest to the tricks it needs."""

    def __init__(self) -> None:
        self.promise = row(JESTER + 1)
        """By card in hand: its chance to take a trick sooner or later."""

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        hand = state.hands[seat]
        unseen = SUITED & ~(state.gone | hand)
        total = ONE * count(hand & WIZARDS)
        self.promise[WIZARD] = ONE
        # In a long hand rivals must follow suit, so trumps matter less and higher cards more.
        held = count(hand) - 1
        trumps = TRUMP_THREAT * count(unseen & of_colour(state.trump))
        trumps = trumps * ONE // (ONE + TRUMP_FADING * held)
        each_higher = HIGHER_THREAT + HIGHER_GROWTH * held // 10
        threats = wizards_unseen(state, hand) * WIZARD_THREAT
        pool = 100 * (count(unseen) + 8)
        cards = hand & SUITED
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            colour = colour_of(card)
            higher = count((unseen & of_colour(colour)) >> card)
            if colour == state.trump:
                against = threats + HIGHER_TRUMP_THREAT * higher
            else:
                against = threats + each_higher * higher + trumps + PLAIN_THREAT
            chance = survival(against * ONE // pool, state.players - 1)
            self.promise[card] = chance
            total += chance
        return total

    def card(self, state: WizardPosition, seat: i64, moves: Stack) -> i64:
        needed = state.bids[seat] - state.tricks[seat]
        surplus = self.tricks_expected(state, seat) - needed * ONE
        best: i64 = NONE
        least_cost: i64 = 1 << 60
        for index in range(moves.size):
            card = moves.items[index]
            chance = chance_now(state, seat, card)
            promise = self.promise[card]
            if needed > 0:
                cost = chance * strain(surplus - promise + ONE, needed - 1) // ONE
                cost += (ONE - chance) * strain(surplus - promise, needed) // ONE
                cost += WIZARD_THRIFT if card == WIZARD else JESTER_THRIFT if card == JESTER else 0
            else:
                cost = DUCKING * chance // 100 - promise - SHEDDING * height(card, state.trump)
                cost += LAST_JESTER_THRIFT if card == JESTER else 0
            if cost < least_cost:
                best, least_cost = card, cost
        return best


def wizards_unseen(state: WizardPosition, hand: i64) -> i64:
    return 4 - count(state.gone & WIZARDS) - count(hand & WIZARDS)


def survival(risk: i64, times: i64) -> i64:
    chance: i64 = ONE
    for _time in range(times):
        chance = chance * max(ONE - risk, 0) // ONE
    return chance


def strain(surplus: i64, needed: i64) -> i64:
    """How hard the bid is to make with a hand that promises so much more than is needed."""
    if needed == 0:
        return surplus * DONE_STRAIN // 100
    return STILL_TO_WIN + (surplus * SURPLUS_STRAIN // 100 if surplus > 0 else -surplus)


def chance_now(state: WizardPosition, seat: i64, card: i64) -> i64:
    """The chance that the card takes this trick."""
    if card == JESTER or (state.trick_size and not beats(card, state.best_card, state.trump)):
        return 0
    if card == WIZARD:
        return ONE
    hand = state.hands[seat]
    unseen = SUITED & ~(state.gone | hand)
    colour = colour_of(card)
    led = colour if state.to_follow == NONE else state.to_follow
    higher = count((unseen & of_colour(colour)) >> card)
    trumps = 0 if colour == state.trump else count(unseen & of_colour(state.trump))
    held = count(hand)
    pool = count(unseen) + 8
    lacking = survival(ONE * count(unseen & of_colour(led)) // pool, held)
    chance: i64 = ONE
    for step in range(1, state.players - state.trick_size):
        rival = (seat + step) % state.players
        void = ONE if has(state.voids[rival], led) else lacking
        if has(state.voids[rival], state.trump):
            ruffs: i64 = 0
        else:
            ruffs = void * (trumps if colour == led else higher)
        overtakes = (ONE - void) * higher if colour == led else 0
        eager = not state.bids_shown() or state.tricks[rival] < state.bids[rival]
        wizards = wizards_unseen(state, hand) * WIZARD_USE
        tries = ONE + (held - 1) * (EAGER_TRIES if eager else IDLE_TRIES)
        danger = (ruffs + overtakes + wizards) // pool * tries // ONE
        chance = chance * ONE // (ONE + danger + danger * danger // ONE)
    return chance
