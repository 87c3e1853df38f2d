"""The computer players of prantlf/mau-mau and NetMauMau, which Kibitz's bots are measured by."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, has, lowest
from kibitz.core.cards import QUEEN, of_rank, of_suit, rank_of, suit_of
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, row
from kibitz.core.state import State
from kibitz.games.maumau.bots.policies import CardPicker, kept, plain, strongest_kind, suit_in_turn
from kibitz.games.maumau.rules import MauMauState

# More than any hand from one pack needs. With many packs the whole search would take years.
STEPS_A_RUN: Final = 2_000


class PrantlfSmart(CardPicker):
    """Rates its penalty cards and skips by the run of cards that could follow them."""

    def __init__(self) -> None:
        self.copies = row(52)
        self.steps_left: i64 = 0
        self.chosen_run: i64 = 0

    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        return self.choice(state, seat, playable, NONE, rng)

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        rest = kept(state, seat, played)
        best: i64 = NONE
        best_value: i64 = 0
        for index in range(4):
            fits = rest & (of_suit(suit_in_turn(index)) | state.wilds)
            if not fits:
                continue
            card = self.choice(state, seat, fits, played, rng)
            value = max(self.chosen_run, 1)
            if value > best_value or (
                value == best_value and not has(strongest_kind(state, 1 << card | 1 << best), best)
            ):
                best, best_value = card, value
        return NONE if best == NONE else suit_of(best)

    def choice(self, state: MauMauState, seat: i64, fits: i64, played: i64, rng: Rng) -> i64:
        """One of the cards that fit. Its run is left in `chosen_run`."""
        least: i64 = 1 if state.seats_in_play() == 2 else 0
        cards = self.longest_runs(state, seat, fits & state.penalty_cards, played)
        if not cards or self.chosen_run < least:
            cards = self.longest_runs(state, seat, fits & state.skips, played)
        if not cards or self.chosen_run < least:
            self.chosen_run = 0
            cards = plain(state, fits) if plain(state, fits) else strongest_kind(state, fits)
        return rng.member(cards)

    def longest_runs(self, state: MauMauState, seat: i64, cards: i64, played: i64) -> i64:
        self.chosen_run = 0
        if not cards:
            return 0
        hand = kept(state, seat, played)
        size = state.hand_size(seat) - (0 if played == NONE else 1)
        powers = hand & (state.penalty_cards | state.skips)
        uncounted = powers
        while uncounted:
            self.copies[lowest(uncounted)] = state.count_held(seat, uncounted & -uncounted)
            uncounted &= uncounted - 1
        best: i64 = 0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            self.steps_left = STEPS_A_RUN
            run = self.run(card, powers, hand & ~powers, size - 1)
            if run > self.chosen_run:
                best, self.chosen_run = 0, run
            if run == self.chosen_run:
                best |= 1 << card
        return best

    def run(self, card: i64, powers: i64, others: i64, cards_left: i64) -> i64:
        self.steps_left -= 1
        self.copies[card] -= 1
        if self.copies[card] == 0:
            powers &= ~(1 << card)
        suit = of_suit(suit_of(card))
        links = powers & (suit | of_rank(rank_of(card))) if cards_left > 1 else 0
        longest: i64 = 1 if links or others & suit else 0
        while links and self.steps_left > 0:
            longest = max(longest, 1 + self.run(lowest(links), powers, others, cards_left - 1))
            links &= links - 1
        self.copies[card] += 1
        return longest


def count_piled(state: MauMauState, cards: i64) -> i64:
    found: i64 = 0
    for index in range(state.pile.size):
        if has(cards, state.pile.items[index]):
            found += 1
    return found


def rival_is_short(state: MauMauState, seat: i64) -> bool:
    for rival in range(state.players):
        if rival != seat and has(state.in_play, rival) and state.hand_size(rival) < 3:
            return True
    return False


def in_longest_suit(state: MauMauState, seat: i64, cards: i64) -> i64:
    best: i64 = 0
    longest: i64 = 0
    for suit in range(4):
        length = state.count_held(seat, of_suit(suit)) if cards & of_suit(suit) else 0
        if length > longest:
            best, longest = 0, length
        if length == longest:
            best |= cards & of_suit(suit)
    return best


class NetMauMauHard(CardPicker):
    """Plays by the first of a list of rules that applies."""

    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        size = state.hand_size(seat)
        wilds = playable & state.wilds
        if size == 1 or state.opener != NONE:
            return rng.member(playable)
        if size == 2 and wilds and not state.held(seat) & state.penalty_cards:
            return rng.member(wilds)
        cards = self.preferred(state, seat, playable)
        if not cards:
            cards = wilds
        return rng.member(cards) if cards else NONE

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        rest = kept(state, seat, played)
        if state.hand_size(seat) == (1 if played == NONE else 2):
            return suit_of(lowest(rest))
        cards = self.preferred(state, seat, rest & state.fitting() & ~state.wilds)
        if cards:
            return suit_of(rng.member(cards))
        best: i64 = 0
        for suit in range(1, 4):
            if count_piled(state, of_suit(suit)) > count_piled(state, of_suit(best)):
                best = suit
        return best

    def preferred(self, state: MauMauState, seat: i64, playable: i64) -> i64:
        top = state.pile.top()
        sevens = playable & state.penalty_cards
        if sevens and has(state.penalty_cards, top) and state.pile.size > 4 * state.packs:
            return sevens
        attack = self.attack(state, seat, playable)
        if attack:
            return attack
        if playable & state.wilds and rival_is_short(state, seat):
            return playable & state.wilds
        in_suit = playable & of_suit(state.current_suit()) & ~state.wilds
        if sevens & in_suit:
            seen = count_piled(state, state.penalty_cards)
            if seen + state.count_held(seat, state.penalty_cards) > 2 * state.packs:
                return sevens & in_suit
        same_rank = playable & of_rank(rank_of(top))
        if same_rank and state.wish == NONE:
            return in_longest_suit(state, seat, same_rank)
        return sevens & in_suit if sevens & in_suit else in_suit

    def attack(self, state: MauMauState, seat: i64, playable: i64) -> i64:
        """The cards to play when the seat after next is ahead."""
        if state.seats_in_play() == 2 or not state.piled & state.penalty_cards:
            return 0
        if state.hand_size(state.next_seat(state.next_seat(seat))) >= state.hand_size(seat):
            return 0
        if playable & state.reversers:
            return playable & state.reversers
        sevens = playable & state.penalty_cards
        return sevens if sevens else playable & state.skips


class Baseline(Policy):
    """prantlf's player where queens are wild, and NetMauMau's elsewhere."""

    def __init__(self) -> None:
        self.czech = PrantlfSmart()
        self.german = NetMauMauHard()

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, MauMauState)
        if state.wilds == of_rank(QUEEN):
            return self.czech.choose(state, seat, moves, rng)
        return self.german.choose(state, seat, moves, rng)
