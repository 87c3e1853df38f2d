"""The rules of Wizard."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import DIFFERENT, NONE, card_at, has, with_card, without_card
from kibitz.core.log import Event, Log
from kibitz.core.stack import Stack, fill, listed
from kibitz.core.state import Facts, Rules
from kibitz.games.wizard.notation import (
    BIDDING,
    CARD_OF,
    CARDS,
    COLOURS,
    DECK_SIZE,
    FIRST_BID,
    FIRST_TRUMP,
    JESTERS,
    MOVES,
    NO_COLOUR,
    PLAYING,
    TRUMPING,
    WIZARD,
    WIZARDS,
    colour_of,
    of_colour,
)
from kibitz.games.wizard.position import WizardPosition

# What is tallied for each seat.
BIDS: Final = 0
BIDS_MADE: Final = 1

PACK: Final = vec[i64]([card_at(bit) for bit in range(DECK_SIZE)])


@mypyc_attr(allow_interpreted_subclasses=True)
class WizardState(WizardPosition):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.tricks_always_score: bool = rules["tricks_always_score"]
        self.even_bids_allowed: bool = rules["even_bids"] == "allowed"
        self.canadian: bool = rules["even_bids"] == "canadian"
        self.even_bids_from: i64 = rules["even_bids_from"]

    def deal(self) -> None:
        self.hand_size = self.hand_sizes[self.round]
        self.leader = self.round % self.players
        self.deal_cards()
        self.have_bid = 0
        self.played.size = 0
        fill(self.bids, NONE)
        fill(self.tricks, 0)
        fill(self.voids, 0)
        self.clear_trick()
        namer = self.trump_namer()
        if namer != NONE:
            self.phase = TRUMPING
            self.movers = 1 << namer
        else:
            self.open_bidding()
        if self.log is not None:
            self.brief(self.log)
            self.log.tell(self.deal_event())

    def deal_cards(self) -> None:
        deck = self.undealt
        deck.load(PACK, DECK_SIZE)
        self.chance.shuffle(deck)
        for seat in range(self.players):
            hand: i64 = 0
            for _card in range(self.hand_size):
                hand = with_card(hand, deck.pop())
            self.hands[seat] = hand
        self.turn_up(deck.pop() if deck.size else NONE)
        self.trump = NO_COLOUR if self.turned_up == NONE else colour_of(self.turned_up)

    def trump_namer(self) -> i64:
        """The seat that must name trump after the deal, or NONE."""
        return self.dealer() if self.turned_up == WIZARD else NONE

    def open_bidding(self) -> None:
        self.phase = BIDDING
        self.movers = 1 << self.leader if self.open_bids else self.everyone

    def add_legal(self, seat: i64, moves: Stack) -> None:
        if self.phase == PLAYING:
            moves.push_members(self.playable(self.hands[seat]) & DIFFERENT)
        elif self.phase == BIDDING:
            barred = self.barred_bid(seat)
            for bid in range(self.hand_size + 1):
                if bid != barred:
                    moves.push(FIRST_BID + bid)
        else:
            for trump in range(FIRST_TRUMP, FIRST_BID):
                moves.push(trump)

    def playable(self, hand: i64) -> i64:
        if self.to_follow == NONE:
            return hand
        following = hand & of_colour(self.to_follow)
        return following | (hand & (WIZARDS | JESTERS)) if following else hand

    def barred_bid(self, seat: i64) -> i64:
        """The bid that would make the bids add up, where it is barred. Else below 0."""
        is_free = self.even_bids_allowed or self.hand_size < self.even_bids_from
        if is_free or seat != self.last_bidder():
            return NONE
        evening = self.hand_size
        leads_alone = True
        for rival in range(self.players):
            if rival != seat:
                evening -= self.bids[rival]
                leads_alone = leads_alone and self.scores[seat] > self.scores[rival]
        return NONE if self.canadian and (evening == 0 or not leads_alone) else evening

    def play(self, seat: i64, move: i64) -> None:
        if move < FIRST_TRUMP:
            self.play_card(seat, move)
        elif move < FIRST_BID:
            self.name_trump(seat, move - FIRST_TRUMP)
        else:
            self.make_bid(seat, move - FIRST_BID)

    def name_trump(self, seat: i64, colour: i64) -> None:
        self.trump = colour
        self.open_bidding()
        if self.log is not None:
            self.log.tell({"type": "trump_named", "seat": seat, "trump": COLOURS[colour]})

    def make_bid(self, seat: i64, bid: i64) -> None:
        self.bids[seat] = bid
        self.have_bid |= 1 << seat
        if self.have_bid == self.everyone:
            self.phase = PLAYING
            self.movers = 1 << self.leader
        elif self.open_bids:
            self.pass_turn(seat)
        else:
            self.movers = self.everyone & ~self.have_bid
        if self.log is not None:
            self.tell_bid(self.log, seat, bid)

    def play_card(self, seat: i64, card: i64) -> None:
        self.hands[seat] = without_card(self.hands[seat], card)
        self.add_to_trick(seat, card)
        if self.log is not None:
            self.tell_card(self.log, seat, card)
        if self.trick_size < self.players:
            self.pass_turn(seat)
            return
        self.tricks[self.best_seat] += 1
        self.movers = 1 << self.best_seat
        self.clear_trick()
        if self.hands[seat] == 0:
            self.score_round()

    def pass_turn(self, seat: i64) -> None:
        self.movers = i64(1) if seat + 1 == self.players else 2 << seat

    def points(self, bid: i64, tricks: i64) -> i64:
        if bid == tricks:
            return 20 + 10 * tricks
        missed_by = bid - tricks if bid > tricks else tricks - bid
        return (10 * tricks if self.tricks_always_score else i64(0)) - 10 * missed_by

    def score_round(self) -> None:
        for seat in range(self.players):
            self.scores[seat] += self.points(self.bids[seat], self.tricks[seat])
            self.count_up(seat, BIDS)
            if self.bids[seat] == self.tricks[seat]:
                self.count_up(seat, BIDS_MADE)
        if self.log is not None:
            bids, tricks = listed(self.bids), listed(self.tricks)
            points = [self.points(bids[seat], tricks[seat]) for seat in range(self.players)]
            line = {"bids": bids, "tricks": tricks, "points": points, "scores": listed(self.scores)}
            self.log.close_round(line, {})
        self.finish_round(self.round + 1 == len(self.hand_sizes))

    def spread(self) -> float:
        variance = 0.0
        for later in range(self.round, len(self.hand_sizes)):
            variance += float(15 + 2 * self.hand_sizes[later]) ** 2
        return 0.8 * math.sqrt(variance)

    def reward_unit(self) -> float:
        return 100.0

    def reopen_choices(self, seat: i64) -> None:
        if self.phase == BIDDING and not self.open_bids:
            self.have_bid = 0
            self.movers = self.everyone

    def facts(self, seat: i64) -> Facts:
        facts = super().facts(seat)
        facts["points_now"] = [
            None if bid is None else self.points(bid, self.tricks[bidder])
            for bidder, bid in enumerate(facts["bids"])
        ]
        return facts

    def deal_event(self) -> Event:
        return {
            "type": "dealt",
            "round": self.round,
            "hand_size": self.hand_size,
            "dealer": self.dealer(),
            "turned_up": None if self.turned_up == NONE else CARDS[self.turned_up],
        }

    def tell_bid(self, log: Log, seat: i64, bid: i64) -> None:
        if self.open_bids:
            log.tell({"type": "bid", "seat": seat, "bid": bid})
        else:
            log.whisper({"type": "bid", "seat": seat, "bid": None}, seat, {"bid": bid})
            if self.bids_shown():
                log.tell({"type": "bids_shown", "bids": listed(self.bids)})
        if self.phase == PLAYING and self.is_blind_round():
            self.show_own_cards(log)

    def tell_card(self, log: Log, seat: i64, card: i64) -> None:
        log.left(seat, CARD_OF[card])
        if self.to_follow != NONE and has(self.voids[seat], self.to_follow):
            log.holds_none_of(seat, of_colour(self.to_follow))
        log.tell({"type": "played", "seat": seat, "card": MOVES[card]})
        if self.trick_size == self.players:
            log.tell(self.trick_result())

    def trick_result(self) -> Event:
        return {"type": "trick_won", "seat": self.best_seat, "card": CARDS[self.best_card]}
