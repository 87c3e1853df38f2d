"""What lies on a Wizard table, and how much of it each seat may see."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, cards_in, count, has, mask_of, members, with_card
from kibitz.core.chance import Rng
from kibitz.core.log import Log
from kibitz.core.stack import Stack, copy_row, listed, row
from kibitz.core.state import Facts, Rules, State
from kibitz.games.wizard.notation import (
    CARDS,
    COLOURS,
    DECK_SIZE,
    JESTER,
    MOVE_NUMBER_OF,
    MOVES,
    NO_COLOUR,
    NUMBER_OF,
    PHASES,
    PLAYING,
    WIZARD,
    colour_of,
    of_colour,
)

SEAT_SHIFT: Final = 7
CARD_BITS: Final = (1 << SEAT_SHIFT) - 1


def beats(card: i64, best: i64, trump: i64) -> bool:
    """Whether a card takes the trick from the best card so far."""
    if best == WIZARD or card == JESTER:
        return False
    if card == WIZARD or best == JESTER:
        return True
    return card > best if colour_of(card) == colour_of(best) else colour_of(card) == trump


@mypyc_attr(allow_interpreted_subclasses=True)
class WizardPosition(State):
    """The one hidden place besides the hands holds the undealt cards."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.hand_sizes = vec[i64](rules["rounds"])
        self.dealer_leads: bool = rules["dealer_leads"]
        self.jester_frees: bool = rules["jester_lead"] == "free"
        self.open_bids: bool = rules["bidding"] == "open"
        self.secret_bids: bool = rules["bidding"] == "secret"
        self.blind_one_card: bool = rules["blind_one_card"]

        self.phase: i64 = 0
        self.hand_size: i64 = 0
        self.leader: i64 = 0
        self.turned_up: i64 = NONE
        self.trump: i64 = NO_COLOUR
        self.undealt: Final = Stack()
        self.hands: Final = row(self.players)
        self.bids = row(self.players, NONE)
        self.have_bid: i64 = 0
        self.tricks = row(self.players)
        self.voids: Final = row(self.players)
        """For each seat, the colours that it was seen not to follow."""
        self.played: Final = Stack()
        """This round's cards, each with its seat in the higher bits."""
        self.gone: i64 = 0
        """The cards played or turned up."""
        self.trick_size: i64 = 0
        self.best_card: i64 = NONE
        self.best_seat: i64 = NONE
        self.to_follow: i64 = NONE
        """The colour to follow, NO_COLOUR, or NONE while the trick has yet to settle it."""

    def dealer(self) -> i64:
        return self.leader if self.dealer_leads else self.last_bidder()

    def last_bidder(self) -> i64:
        return (self.leader + self.players - 1) % self.players

    def is_blind_round(self) -> bool:
        return self.blind_one_card and self.hand_size == 1

    def own_cards_hidden(self) -> bool:
        return self.is_blind_round() and self.phase < PLAYING

    def bids_shown(self) -> bool:
        return self.open_bids or self.over or (self.phase >= PLAYING and not self.secret_bids)

    def cards_held(self, seat: i64) -> list[int]:
        return cards_in(self.hands[seat])

    def held(self, seat: i64) -> i64:
        return count(self.hands[seat])

    def cards_out(self) -> i64:
        """How many cards are neither played nor turned up."""
        return DECK_SIZE - count(self.gone)

    def turn_up(self, card: i64) -> None:
        self.turned_up = card
        self.gone = i64(0) if card == NONE else 1 << card

    def add_to_trick(self, seat: i64, card: i64) -> None:
        note_colour(self, seat, card)
        if self.trick_size == 0 or beats(card, self.best_card, self.trump):
            self.best_card = card
            self.best_seat = seat
        self.gone = with_card(self.gone, card)
        record_play(self, seat, card)

    def clear_trick(self) -> None:
        self.trick_size = 0
        self.to_follow = NONE

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        assert isinstance(other, WizardPosition)
        self.phase = other.phase
        self.hand_size = other.hand_size
        self.leader = other.leader
        self.turned_up = other.turned_up
        self.trump = other.trump
        self.undealt.copy_from(other.undealt)
        copy_row(self.hands, other.hands)
        copy_row(self.bids, other.bids)
        self.have_bid = other.have_bid
        copy_row(self.tricks, other.tricks)
        copy_row(self.voids, other.voids)
        self.played.copy_from(other.played)
        self.gone = other.gone
        self.trick_size = other.trick_size
        self.best_card = other.best_card
        self.best_seat = other.best_seat
        self.to_follow = other.to_follow

    def hand(self, seat: i64) -> list[int]:
        return [] if self.own_cards_hidden() else self.cards_held(seat)

    def facts(self, seat: i64) -> Facts:
        last_trick_end = self.played.size - self.trick_size
        return {
            "round": self.round - 1 if self.over else self.round,
            "hand_size": self.hand_size,
            "phase": PHASES[self.phase],
            "dealer": self.dealer(),
            "leader": self.leader,
            "turned_up": None if self.turned_up == NONE else CARDS[self.turned_up],
            "trump": _colour_name(self.trump),
            "have_bid": members(self.have_bid),
            "bids": [self.bid_as_seen(other, seat) for other in range(self.players)],
            "tricks": listed(self.tricks),
            "hand_sizes": [self.held(other) for other in range(self.players)],
            "open_hands": [self.hand_as_seen(other, seat) for other in range(self.players)],
            "played": self.plays(0, last_trick_end),
            "trick": self.plays(last_trick_end, self.played.size),
            "must_follow": _colour_name(self.to_follow),
            "winning": self.best_seat if self.trick_size else None,
            "voids": [
                [COLOURS[c] for c in members(self.voids[other])] for other in range(self.players)
            ],
        }

    def plays(self, first: i64, end: i64) -> list[list[object]]:
        """Some of this round's cards, each after its seat."""
        items = self.played.items
        return [[items[at] >> SEAT_SHIFT, MOVES[items[at] & CARD_BITS]] for at in range(first, end)]

    def bids_seen_by(self, seat: i64) -> i64:
        """The seats whose bids this one knows."""
        if self.bids_shown():
            return self.have_bid
        return 0 if seat == NONE else self.have_bid & 1 << seat

    def bid_as_seen(self, bidder: i64, seat: i64) -> int | None:
        return self.bids[bidder] if has(self.bids_seen_by(seat), bidder) else None

    def hand_as_seen(self, holder: i64, seat: i64) -> list[str]:
        if self.is_blind_round() and seat != NONE and seat != holder:
            return [CARDS[card] for card in self.cards_held(holder)]
        return []

    def restore(self, facts: Facts) -> None:
        self.hand_size = self.hand_sizes[facts["round"]]
        self.phase = PHASES.index(facts["phase"])
        self.leader = facts["leader"]
        if facts["turned_up"] is not None:
            self.turn_up(NUMBER_OF[facts["turned_up"]])
        self.trump = NO_COLOUR if facts["trump"] is None else COLOURS.index(facts["trump"])
        self.have_bid = mask_of(facts["have_bid"])
        self.bids = vec[i64]([NONE if bid is None else bid for bid in facts["bids"]])
        self.tricks = vec[i64](facts["tricks"])
        for seat, card in facts["played"] + facts["trick"]:
            self.add_to_trick(seat, MOVE_NUMBER_OF[card])
            if self.trick_size == self.players:
                self.clear_trick()

    def put(self, place: i64, card: i64) -> None:
        if place == self.players:
            self.undealt.push(card)
        else:
            self.hands[place] = with_card(self.hands[place], card)

    def guess(self, rng: Rng) -> None:
        for seat in range(self.players):
            if has(self.have_bid, seat) and self.bids[seat] == NONE:
                # Any bid can come up, but a fair share of the tricks is the likeliest.
                bid: i64 = 0
                for _trick in range(self.hand_size):
                    if rng.below(self.players) == 0:
                        bid += 1
                self.bids[seat] = bid

    def brief(self, log: Log) -> None:
        hands = {int(seat): self.cards_held(seat) for seat in range(self.players)}
        log.forget_cards()
        log.dealt(self.players, self.undealt.to_list(), hands, not self.is_blind_round())
        if self.is_blind_round() and self.phase >= PLAYING:
            self.show_own_cards(log)
        for seat in range(self.players):
            for colour in members(self.voids[seat]):
                log.holds_none_of(seat, of_colour(colour))

    def show_own_cards(self, log: Log) -> None:
        for seat in range(self.players):
            for card in self.cards_held(seat):
                log.moved(seat, seat, card, 1 << seat)


# Functions, since a call of a method that a subclass may replace costs more.
def note_colour(table: WizardPosition, seat: i64, card: i64) -> None:
    """Let a card settle the colour to follow, or prove a void."""
    colour, to_follow = colour_of(card), table.to_follow
    if to_follow == NONE:
        if card != JESTER or table.jester_frees:
            table.to_follow = colour
    elif to_follow != colour and colour != NO_COLOUR and to_follow != NO_COLOUR:
        table.voids[seat] |= 1 << to_follow


def record_play(table: WizardPosition, seat: i64, play: i64) -> None:
    table.trick_size += 1
    table.played.push(seat << SEAT_SHIFT | play)


def _colour_name(colour: i64) -> str | None:
    return COLOURS[colour] if 0 <= colour < NO_COLOUR else None
