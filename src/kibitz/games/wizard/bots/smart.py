"""Wizard's best rule of thumb, which counts cards."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest
from kibitz.core.cards import SUITED
from kibitz.core.stack import Stack
from kibitz.games.wizard.bots.policies import (
    ONE,
    Poor,
    height,
    wizards_unseen,
)
from kibitz.games.wizard.bots.smart_weights import (
    BID_BASE,
    BID_HUNGER,
    BID_SHORT_HAND,
    DOUBT,
    EAGER_TAKING,
    FOLLOWING_AS_A_RULE,
    FOLLOWING_AT_BEST,
    IDLE_TAKING,
    LEADING_AS_A_RULE,
    LEADING_AT_BEST,
    NEEDING_NONE,
    NEEDING_TRICKS,
    PLAIN_AS_A_RULE,
    PLAIN_AT_BEST,
    TRICK_OVER,
    TRICK_SHORT,
    TRUMP_AS_A_RULE,
    TRUMP_AT_BEST,
    WIZARD_USE,
    Prospect,
)
from kibitz.games.wizard.notation import (
    CARDS,
    JESTER,
    JESTERS,
    NO_COLOUR,
    WIZARD,
    WIZARDS,
    colour_of,
    of_colour,
)
from kibitz.games.wizard.position import WizardPosition, beats

LARGEST_PACK: Final = 67

_LACKING: Final[dict[int, vec[float]]] = {}


def lacking(unseen: i64, held: i64) -> vec[float]:
    """For each number of given unseen cards, the chance that a hand holds none of them."""
    key = unseen * LARGEST_PACK + held
    if key not in _LACKING:
        chances = [1.0]
        for given in range(LARGEST_PACK):
            left = unseen - given
            chances.append(chances[-1] * float(max(left - held, 0)) / float(max(left, 1)))
        _LACKING[key] = vec[float](chances)
    return _LACKING[key]


def as_chance(rating: float, spread: float) -> float:
    """An S-shaped curve from 0 to 1. Unlike `exp`, a root is the same on every machine."""
    return 0.5 + 0.5 * rating / math.sqrt(rating * rating + spread)


def root(cards: i64, share: float) -> float:
    return math.sqrt(float(cards) * share)


class Smart(Poor):
    """Counts cards, and plays the one that leaves its hand likeliest to make the bid."""

    def __init__(self) -> None:
        self.hand: i64 = 0
        self.held: i64 = 0
        self.unseen: i64 = 0
        """The number cards among the `pool` cards that this seat has not seen."""
        self.pool: i64 = 0
        self.trumps: i64 = 0
        self.wizards: i64 = 0
        self.hunger = 0.0
        """How far the rivals need more than their share of the tricks to come."""
        self.at_best = vec[float]([0.0] * len(CARDS))
        self.as_a_rule = vec[float]([0.0] * len(CARDS))
        """These two by card in hand: its chance of a later trick."""
        self.at_best[WIZARD] = 1.0
        self.as_a_rule[WIZARD] = 1.0
        self.most_tricks = 0.0
        self.variance = 0.0
        self.usual_tricks = 0.0

    def __reduce__(self) -> tuple[object, ...]:
        return Smart, ()

    def look_around(self, state: WizardPosition, seat: i64) -> None:
        self.hand = hand = state.hands[seat]
        self.held = held = state.held(seat)
        self.unseen = SUITED & ~(state.gone | hand)
        self.pool = max(state.cards_out() - held, 1)
        self.trumps = count(self.unseen & of_colour(state.trump))
        self.wizards = wizards_unseen(state, hand)
        excess: i64 = 0
        for rival in range(state.players):
            if rival != seat and has(state.have_bid, rival) and state.bids_shown():
                needed = min(max(state.bids[rival] - state.tricks[rival], 0), held)
                excess += needed * state.players - held
        self.hunger = float(excess) / float(state.players * (held + 1))
        self.rate_cards(state)

    def rate_cards(self, state: WizardPosition) -> None:
        self.most_tricks = self.usual_tricks = float(count(self.hand & WIZARDS))
        self.variance = 0.0
        # The share of the unseen cards that rivals hold, in all and for each trick to come.
        dense = float(state.players - 1) / float(self.pool)
        dealt = dense * float(self.held)
        for colour in range(NO_COLOUR):
            cards = self.hand & of_colour(colour)
            if not cards:
                continue
            best = TRUMP_AT_BEST if colour == state.trump else PLAIN_AT_BEST
            usual = TRUMP_AS_A_RULE if colour == state.trump else PLAIN_AS_A_RULE
            best_base, usual_base = self.hand_rating(best, dense), self.hand_rating(usual, dense)
            unseen = self.unseen & of_colour(colour)
            length, out = count(cards), count(unseen)
            for below in range(length):
                card = lowest(cards)
                cards &= cards - 1
                higher = count(unseen >> card)
                terms = (
                    root(higher, dealt),
                    root(higher, dense),
                    root(out - higher, dealt),
                    float(min(length - 1 - below, 3)),
                    float(min(below, 3)),
                )
                chance = as_chance(best_base + card_rating(best, terms), 1.0)
                self.at_best[card] = chance
                self.most_tricks += chance
                self.variance += chance * (1.0 - chance)
                chance = as_chance(usual_base + card_rating(usual, terms), 1.0)
                self.as_a_rule[card] = chance
                self.usual_tricks += chance

    def hand_rating(self, weights: Prospect, dense: float) -> float:
        rating = weights.base + weights.short_hand / float(self.held)
        rating += weights.hunger * self.hunger + weights.trumps * root(self.trumps, dense)
        return rating + weights.wizards * float(self.wizards) * dense

    def tricks_expected(self, state: WizardPosition, seat: i64) -> i64:
        self.look_around(state, seat)
        held = float(self.held)
        extra = BID_BASE + BID_HUNGER * self.hunger * held + BID_SHORT_HAND / held
        return max(int(1000.0 * (self.usual_tricks + extra)), ONE * count(self.hand & WIZARDS))

    def card(self, state: WizardPosition, seat: i64, moves: Stack) -> i64:
        self.look_around(state, seat)
        needed = state.bids[seat] - state.tricks[seat]
        lacks = lacking(self.pool, self.held)
        best: i64 = NONE
        least_cost = math.inf
        for index in range(moves.size):
            card = moves.items[index]
            cost = self.cost(state, seat, card, needed, lacks)
            # The margin keeps rounding, which differs between machines, from breaking a tie.
            if cost < least_cost - 1e-9:
                best, least_cost = card, cost
        return best

    def cost(
        self, state: WizardPosition, seat: i64, play: i64, needed: i64, lacks: vec[float]
    ) -> float:
        chance = self.chance_now(state, seat, play, lacks)
        style = self.style_cost(state, play, chance, needed)
        return self.with_strain(style / 100.0, play, chance, needed)

    def with_strain(self, cost: float, card: i64, chance: float, needed: i64) -> float:
        if needed > 0 and chance > 0.0:
            cost += chance * self.strain(card, needed - 1, True)
        if needed > 0 and chance < 1.0:
            cost += (1.0 - chance) * self.strain(card, needed, False)
        return cost

    def strain(self, card: i64, needed: i64, leading: bool) -> float:
        """How hard it is to take just so many tricks with the other cards."""
        others, chance = float(max(self.held - 1, 1)), self.at_best[card]
        usual = self.usual_tricks - self.as_a_rule[card]
        usual += (LEADING_AS_A_RULE if leading else FOLLOWING_AS_A_RULE) / others
        cost = TRICK_OVER * max(usual - float(needed), 0.0)
        if needed == 0:
            return cost
        most = self.most_tricks - chance
        most += (LEADING_AT_BEST if leading else FOLLOWING_AT_BEST) / others
        short = float(needed) - most
        spread = 0.01 + DOUBT * (self.variance - chance * (1.0 - chance))
        return cost + as_chance(short - 0.5, spread) + TRICK_SHORT * max(short, 0.0)

    def style_cost(self, state: WizardPosition, card: i64, chance: float, needed: i64) -> float:
        style = NEEDING_TRICKS if needed > 0 else NEEDING_NONE
        colour, high = colour_of(card), float(height(card, state.trump)) / 27.0
        length = count(self.hand & of_colour(colour))
        cost = style.height * high + style.taking * chance + style.strength * self.at_best[card]
        if colour == NO_COLOUR:
            cost += style.wizard if card == WIZARD else style.jester
        elif length == 1 and colour != state.trump:
            cost += style.last_of_colour
        if state.trick_size:
            ahead = state.best_seat
            is_needy = not state.bids_shown() or state.tricks[ahead] < state.bids[ahead]
            return cost + (style.taking_from_needy * chance if is_needy else 0.0)
        if card == JESTER:
            cost += style.jester_led
        elif card != WIZARD and colour == state.trump:
            cost += style.trump_led
        if needed >= self.held:
            cost += style.height_led * high
        return cost + style.long_colour_led * float(length) / float(self.held)

    def chance_now(self, state: WizardPosition, seat: i64, card: i64, lacks: vec[float]) -> float:
        """The chance that the card takes this trick."""
        if card == JESTER or (state.trick_size and not beats(card, state.best_card, state.trump)):
            return 0.0
        if card == WIZARD or state.trick_size == state.players - 1:
            return 1.0
        return self.chance_held(state, seat, card, lacks)

    def chance_held(self, state: WizardPosition, seat: i64, card: i64, lacks: vec[float]) -> float:
        """The chance that no later seat beats this number card."""
        colour = colour_of(card)
        led = colour if state.to_follow == NONE else state.to_follow
        following = count(self.unseen & of_colour(led))
        higher = count((self.unseen & of_colour(colour)) >> card)
        overtaking = higher if colour == led else 0
        trumping = self.trumps if colour != state.trump else higher - overtaking
        jesters = 4 - count(state.gone & JESTERS) - count(self.hand & JESTERS)
        chance = 1.0
        for step in range(1, state.players - state.trick_size):
            rival = (seat + step) % state.players
            # The chances that the rival can beat the card, and that it has no way not to.
            can, must, void = 0.0, 0.0, 1.0
            if not has(state.voids[rival], led):
                can, void = 1.0 - lacks[overtaking], lacks[following]
                must = lacks[following - overtaking + jesters] - lacks[following + jesters]
            if trumping and not has(state.voids[rival], state.trump):
                can += void * (1.0 - lacks[trumping])
                must += void * lacks[self.pool - trumping]
            needed = state.bids[rival] - state.tricks[rival] if state.bids_shown() else 1
            taking = EAGER_TAKING if needed > 0 else IDLE_TAKING
            chance *= 1.0 - must - taking * max(can - must, 0.0)
            if needed > 0:
                urge = float(min(needed, self.held)) / float(self.held)
                chance *= 1.0 - WIZARD_USE * urge * (1.0 - lacks[self.wizards])
        return chance


def card_rating(weights: Prospect, terms: tuple[float, float, float, float, float]) -> float:
    higher, dense_higher, lower, own_higher, own_lower = terms
    rating = weights.higher * higher + weights.dense_higher * dense_higher + weights.lower * lower
    return rating + weights.own_higher * own_higher + weights.own_lower * own_lower
