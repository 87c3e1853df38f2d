"""Mau-Mau's rules of thumb. `Poor` and `Average` play as in prantlf/mau-mau."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest
from kibitz.core.cards import of_rank, of_suit, rank_of, suit_of
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.games.maumau.house.red_seven import next_in_line
from kibitz.games.maumau.notation import (
    FIRST_MORE,
    MAU,
    NORMAL,
    TOOK_PENALTY,
    WISHING,
    card_of,
    plays_card,
    wish_move,
)
from kibitz.games.maumau.rules import MauMauState


def suit_in_turn(index: i64) -> i64:
    """Hearts, diamonds, clubs, spades: the order in which prantlf's players try the suits."""
    return index ^ 2


def first_suit(cards: i64) -> i64:
    for index in range(4):
        if cards & of_suit(suit_in_turn(index)):
            return suit_in_turn(index)
    return NONE


def plain(state: MauMauState, cards: i64) -> i64:
    return cards & ~(state.penalty_cards | state.skips | state.wilds)


def strongest_kind(state: MauMauState, cards: i64) -> i64:
    """Of these cards the penalty cards, else the skips, else the plain ones, else the wilds."""
    if cards & state.penalty_cards:
        return cards & state.penalty_cards
    if cards & state.skips:
        return cards & state.skips
    return cards & ~state.wilds if cards & ~state.wilds else cards


def kept(state: MauMauState, seat: i64, played: i64) -> i64:
    """The different cards left after playing one, or NONE."""
    return state.held(seat) if played == NONE else state.held_besides(seat, played)


def is_long_round(moves_made: i64, players: i64) -> bool:
    """By now bots that always choose alike may be going in a circle."""
    return moves_made >= 25 * (players + 2)


class CardPicker(Policy):
    """Picks a card, then a wish. It always calls mau, and never opens an ace round."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        assert isinstance(state, MauMauState)
        playable: i64 = 0
        way_out = moves.items[0]
        may_call = False
        for index in range(moves.size):
            move = moves.items[index]
            if plays_card(move):
                playable |= 1 << card_of(move)
            elif move == MAU:
                may_call = True
            else:
                way_out = move
        if state.phase == WISHING:
            card, played = state.pile.top(), i64(NONE)
        else:
            card = self.pick_card(state, seat, playable, rng) if playable else NONE
            played = card
        if card == NONE:
            return way_out
        if may_call:
            return MAU
        if (
            state.several_at_once
            and moves.holds(FIRST_MORE + card)
            and self.adds_more(state, seat, card)
        ):
            return FIRST_MORE + card
        move = card
        if has(state.wilds, card):
            suit = self.pick_wish(state, seat, played, rng)
            move = wish_move(card, 0 if suit == NONE else suit)
        return move if moves.holds(move) else moves.items[0]

    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        """One of the playable cards, or NONE to play none."""
        raise NotImplementedError

    def adds_more(self, state: MauMauState, seat: i64, card: i64) -> bool:
        """Whether to follow the card with another of its rank, where that is legal."""
        return False

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        """A suit, or NONE for any. `played` is the wild, or NONE if that was turned up."""
        raise NotImplementedError


class Poor(CardPicker):
    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        return rng.member(playable)

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        left = state.hand_size(seat) - (0 if played == NONE else 1)
        picked = rng.below(left)
        for suit in range(4):
            picked -= state.count_held(seat, of_suit(suit))
            if played != NONE and suit_of(played) == suit:
                picked += 1
            if picked < 0:
                return suit
        return NONE


class Average(CardPicker):
    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        return rng.member(strongest_kind(state, playable))

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        return first_suit(strongest_kind(state, kept(state, seat, played)))


# What Smart sees in a play. The weights were tuned in two-player games against Average.
GOING_OUT: Final = 10_000
CARD_IN_RUN: Final = 80
DEAD_END: Final = -40
SKIP_PLAYED: Final = 10
PENALTY_PLAYED: Final = 30
PENALTY_ANSWERABLE: Final = -20
PENALTY_BACKED: Final = 15
PENALTY_ON_LEADER: Final = 120
SUIT_KEPT: Final = 40
SUIT_LENGTH: Final = 8
POWER_IN_SUIT: Final = -2
RANK_KEPT: Final = -6
RIVAL_FOLLOWS_SUIT: Final = -30
# And what it sees besides where two players are left. These were fitted to the networks' play.
SKIP_SPENT: Final = -90
PAIR_SPLIT: Final = -120
LAST_CARD_STOPPED: Final = 120
FINAL_RUN_KEPT: Final = 120
OUT_WISHED: Final = -36
# And under house rules. These were not tuned.
BANNED_SHED: Final = 200
CARD_ADDED: Final = 150
LONGEST_RUN: Final = 5
LONG_HAND: Final = 4
"""While both of two players hold so many cards, a lone wild is worth a draw."""


def turn_keepers(state: MauMauState) -> i64:
    """The cards after which their player usually moves again."""
    if state.seats_in_play() > 2:
        return state.again_cards
    keepers = state.skips | state.reversers | state.again_cards
    return keepers if state.play_after_penalty else keepers | state.penalty_cards


def run_after(card: i64, hand: i64, keepers: i64, wilds: i64, depth: i64) -> i64:
    """How many cards of the hand can follow one that keeps the turn, before a rival moves."""
    fits = hand & (of_suit(suit_of(card)) | of_rank(rank_of(card)) | wilds)
    if not fits:
        return 0
    longest: i64 = 0
    links = fits & keepers if depth > 1 else 0
    while links:
        link = lowest(links)
        links &= links - 1
        longest = max(longest, run_after(link, hand & ~(1 << link), keepers, wilds, depth - 1))
    return 1 + longest


def saves_wild(state: MauMauState, seat: i64) -> bool:
    """Whether to play no card, when only a wild fits."""
    if state.phase not in (NORMAL, TOOK_PENALTY) or state.must_play():
        return False
    if state.promised or state.draws_until_fit or state.wilds & state.banned_last:
        return False
    shorter = min(state.hand_size(seat), state.hand_size(state.next_seat(seat)))
    return shorter >= LONG_HAND and state.count_held(seat, state.wilds) == 1


def wild_first(state: MauMauState, seat: i64, playable: i64) -> bool:
    """Whether a wish is worth more now than a wild in hand, when another card fits too."""
    if playable & turn_keepers(state):
        return False
    wilds, rival = state.count_held(seat, state.wilds), state.hand_size(state.next_seat(seat))
    one_other = state.hand_size(seat) - wilds == 1
    if rival == 1 and playable & state.penalty_cards:
        return False
    if state.wild_on_wild:
        return one_other and rival == 1
    # No wild can answer this one, while the rival's would block one that is kept for last.
    return (one_other or rival == 1) if wilds > 1 else (one_other and rival <= 2)


def outs(state: MauMauState, seat: i64, suit: i64) -> i64:
    """With how many unseen cards of this suit the only rival could go out at once."""
    rival = state.next_seat(seat)
    if state.seats_in_play() > 2 or state.hand_size(rival) > 1:
        return 0
    unseen = state.pack & ~(state.wilds | state.piled | state.held(seat))
    return count(unseen & of_suit(suit)) if state.suit_room[4 * rival + suit] else 0


def duel_worth(state: MauMauState, seat: i64, card: i64, rest: i64) -> i64:
    """Between two players: keep pairs and skips for a final run, unless the rival may go out."""
    worth = PAIR_SPLIT * count(rest & of_rank(rank_of(card)))
    if has(state.skips, card):
        worth += SKIP_SPENT
    if has(state.skips | state.penalty_cards, card) and state.hand_size(state.next_seat(seat)) == 1:
        worth += LAST_CARD_STOPPED
    keepers = turn_keepers(state)
    firsts = rest & keepers if count(rest) > 1 else 0
    while firsts:
        first = lowest(firsts)
        firsts &= firsts - 1
        others = rest & ~(1 << first)
        if run_after(first, others, keepers, state.wilds, LONGEST_RUN) == count(others):
            return worth + FINAL_RUN_KEPT
    return worth


def house_choice(state: MauMauState, seat: i64, playable: i64) -> i64:
    """The playable cards that the red seven and a ban on last cards leave worth a thought."""
    if playable & state.red_seven:
        rival = next_in_line(state, seat)
        if has(state.waiting, rival):
            return state.red_seven
        others = playable & ~state.red_seven
        if state.hand_size(rival) == 1 and state.hand_size(seat) > 1 and others:
            playable = others
    banned = playable & state.banned_last
    if banned and state.hand_size(seat) - state.count_held(seat, state.banned_last) <= 2:
        return banned
    return playable


class Smart(CardPicker):
    """Saves its wilds, plans runs, and leads suits that it holds and the next seat may lack."""

    def pick_card(self, state: MauMauState, seat: i64, playable: i64, rng: Rng) -> i64:
        if state.red_seven or state.banned_last:
            playable = house_choice(state, seat, playable)
        if playable & state.wilds and state.seats_in_play() == 2:
            if not playable & ~state.wilds:
                if saves_wild(state, seat):
                    return NONE
            elif wild_first(state, seat, playable):
                return lowest(playable & state.wilds)
        others = playable & ~state.wilds
        best = lowest(others if others else playable)
        if count(others) < 2:
            return best
        best_worth: i64 = -GOING_OUT
        while others:
            card = lowest(others)
            others &= others - 1
            worth = self.card_worth(state, seat, card)
            if worth > best_worth:
                best, best_worth = card, worth
        if state.several_at_once and self.adds_more(state, seat, best):
            partners = playable & of_rank(rank_of(best)) & ~(1 << best)
            return lowest(partners) if partners else best  # The best goes on top.
        return best

    def pick_wish(self, state: MauMauState, seat: i64, played: i64, rng: Rng) -> i64:
        if is_long_round(state.moves_made, state.players):
            return rng.below(4)
        rest = kept(state, seat, played)
        best: i64 = NONE
        best_worth: i64 = -GOING_OUT
        for suit in range(4):
            worth = self.suit_worth(state, seat, suit, rest) + OUT_WISHED * outs(state, seat, suit)
            if worth > best_worth:
                best, best_worth = suit, worth
        return best

    def adds_more(self, state: MauMauState, seat: i64, card: i64) -> bool:
        """Yes, unless the partner is a wild to keep, or earns a turn of its own."""
        same_rank = of_rank(rank_of(card))
        if state.count_held(seat, same_rank) == state.hand_size(seat):
            return True
        if has(state.wilds, card):
            return has(state.banned_last, card)
        one_by_one = turn_keepers(state) & ~state.penalty_cards
        return not has(one_by_one & ~state.skips if state.answer_skip else one_by_one, card)

    def card_worth(self, state: MauMauState, seat: i64, card: i64) -> i64:
        rest = state.held_besides(seat, card)
        same_rank = of_rank(rank_of(card))
        worth = self.suit_worth(state, seat, suit_of(card), rest)
        keepers = turn_keepers(state)
        if has(keepers, card):
            run = run_after(card, rest, keepers, state.wilds, LONGEST_RUN)
            if run == state.hand_size(seat) - 1:
                return GOING_OUT
            if not rest & ~state.wilds & (same_rank | of_suit(suit_of(card))):
                worth += DEAD_END
            else:
                worth += CARD_IN_RUN * run
        if has(state.banned_last, card):
            worth += BANNED_SHED
        if state.several_at_once and not state.promised and not has(keepers, card):
            worth += CARD_ADDED * count(rest & same_rank)
        if state.seats_in_play() == 2:
            worth += duel_worth(state, seat, card, rest)
        if has(state.penalty_cards, card):
            unseen_of_rank = count(same_rank & ~(state.piled | state.held(seat)))
            return worth + self.penalty_worth(state, seat, rest, unseen_of_rank)
        if has(state.skips, card):
            return worth + SKIP_PLAYED
        return worth + RANK_KEPT * count(rest & same_rank)

    def penalty_worth(self, state: MauMauState, seat: i64, rest: i64, unseen: i64) -> i64:
        worth: i64 = PENALTY_ON_LEADER // state.hand_size(state.next_seat(seat))
        if not state.stack_penalty:
            return worth + PENALTY_PLAYED
        return worth + (
            PENALTY_BACKED if rest & state.penalty_cards else PENALTY_ANSWERABLE * unseen
        )

    def suit_worth(self, state: MauMauState, seat: i64, suit: i64, rest: i64) -> i64:
        """What it is worth to leave this suit to be followed, with `rest` in hand."""
        cards = of_suit(suit) & state.pack & ~state.wilds
        powers = state.penalty_cards | state.skips
        own = rest & cards
        worth = SUIT_KEPT + SUIT_LENGTH * count(own) if own else 0
        worth += POWER_IN_SUIT * count(own & powers)
        unseen = cards & ~(state.piled | state.held(seat))
        rival = state.next_seat(seat)
        size = state.hand_size(rival)
        room = min(state.suit_room[4 * rival + suit], size)
        danger = RIVAL_FOLLOWS_SUIT * count(unseen)
        return worth + danger * room // (4 * size)
