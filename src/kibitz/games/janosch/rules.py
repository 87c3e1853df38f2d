"""The rules of Janosch."""

import math
from typing import Final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import DIFFERENT, NONE, card_at, count, has, lowest, next_member, with_card
from kibitz.core.cards import CARDS, SUITED, names_of, rank_of, ranks_in
from kibitz.core.chance import Chance
from kibitz.core.log import Log
from kibitz.core.stack import Stack, copy_row, fill, listed
from kibitz.games.janosch.notation import (
    CALL,
    CARDS_OF,
    DISCARDS,
    DRAW,
    HAND_SIZE,
    JOKER_PAIR,
    PACK,
    RUN_MOVES,
    RUN_STARTS,
    SET_MOVES,
    SHORTEST_RUN,
    TAKE,
    jokers_in,
    minus,
    plus,
    points_of,
    run_index,
    set_index,
    suits_with,
)
from kibitz.games.janosch.position import JanoschPosition, names_in


def add_each(cards: i64, first_move: i64, moves: Stack) -> None:
    while cards:
        moves.push(first_move + lowest(cards))
        cards &= cards - 1


def add_sets(real: i64, jokers: i64, moves: Stack) -> None:
    repeated = real & (real >> 13 | real >> 26 | real >> 39)
    ranks = ranks_in(real if jokers else repeated)
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        held = suits_with(real, rank)
        suits = held
        while suits:
            fewest: i64 = 0 if suits & (suits - 1) else 1
            for joining in range(fewest, jokers + 1):
                moves.push(SET_MOVES[set_index(rank, suits, joining)])
            suits = (suits - 1) & held
    if jokers == 2:
        moves.push(JOKER_PAIR)


def add_runs(real: i64, jokers: i64, moves: Stack) -> None:
    firsts = real if jokers else real & real >> 1 & real >> 2 & RUN_STARTS
    while firsts:
        first = lowest(firsts)
        firsts &= firsts - 1
        reach = min(HAND_SIZE, 13 - rank_of(first))
        above = real >> first & ((1 << reach) - 2)
        chosen = above
        while chosen:
            add_runs_around(first, chosen | 1, jokers, moves)
            chosen = (chosen - 1) & above


def add_runs_around(first: i64, shape: i64, jokers: i64, moves: Stack) -> None:
    """The runs whose real cards are just `shape`, a mask that counts from the card `first`."""
    span: i64 = 2
    while shape >> span:
        span += 1
    spare = jokers - (span - count(shape))
    rank = rank_of(first)
    for below in range(min(spare, rank) + 1):
        for beyond in range(min(spare - below, 13 - rank - span) + 1):
            length = below + span + beyond
            if length >= SHORTEST_RUN:
                moves.push(RUN_MOVES[run_index(first - below, length, shape << below)])


# What is tallied for each seat.
CALLS: Final = 0
ASAFS: Final = 1


@mypyc_attr(allow_interpreted_subclasses=True)
class JanoschState(JanoschPosition):
    # Dealing

    def start(self, chance: Chance) -> None:
        self.starter = 0
        self.playing = self.everyone
        fill(self.out_after, 0)
        super().start(chance)

    def deal(self) -> None:
        self.shuffle_into_stock(PACK)
        for seat in range(self.players):
            hand: i64 = 0
            if has(self.playing, seat):
                for _card in range(i64(HAND_SIZE)):
                    hand = with_card(hand, self.stock.pop())
            self.hands[seat] = hand
        fill(self.shown, 0)
        self.offer = self.stock.pop()
        self.laid = NONE
        self.caller = NONE
        self.turns = 0
        self.movers = 1 << self.starter
        log = self.log
        if log is not None:
            card = CARDS[self.offer]
            log.tell({"type": "dealt", "round": self.round, "seat": self.starter, "card": card})
            self.brief(log)

    def shuffle_into_stock(self, cards: i64) -> None:
        stock = self.stock
        stock.size = 0
        while cards:
            stock.push(card_at(lowest(cards)))
            cards &= cards - 1
        self.chance.shuffle(stock)
        self.buried = 0

    def reshuffle(self) -> None:
        turns_up = not self.keeps_last_discard
        cards = plus(self.buried, CARDS_OF[self.offer]) if turns_up else self.buried
        self.shuffle_into_stock(cards)
        if turns_up:
            self.offer = self.stock.pop()
        log = self.log
        if log is not None:
            log.shuffled(self.players, self.stock.to_list())
            card = CARDS[self.offer] if turns_up else None
            log.tell({"type": "reshuffled", "cards": names_in(cards), "card": card})

    # A turn

    def add_legal(self, seat: i64, moves: Stack) -> None:
        if self.laid != NONE:
            moves.push(DRAW)
            add_each(self.takeable(self.offer), TAKE, moves)
            return
        hand = self.hands[seat]
        add_each(hand & DIFFERENT, 0, moves)
        add_sets(hand & SUITED, jokers_in(hand), moves)
        add_runs(hand & SUITED, jokers_in(hand), moves)
        if self.may_call(seat):
            moves.push(CALL)

    def may_call(self, seat: i64) -> bool:
        return self.caller == NONE and points_of(self.hands[seat]) <= self.call_limit

    def play(self, seat: i64, move: i64) -> None:
        if move < DRAW:
            self.discard(seat, move)
            return
        if move == DRAW:
            self.draw(seat)
        elif move == CALL:
            self.call(seat)
        else:
            self.take(seat, move - TAKE)
        self.end_turn(seat)

    def discard(self, seat: i64, move: i64) -> None:
        self.hands[seat] = minus(self.hands[seat], CARDS_OF[move])
        self.shown[seat] = minus(self.shown[seat], CARDS_OF[move])
        self.laid = move
        log = self.log
        if log is not None:
            log.tell({"type": "discarded", "seat": seat, "cards": names_of(DISCARDS[move])})
            for card in DISCARDS[move]:
                log.left(seat, card)

    def draw(self, seat: i64) -> None:
        card = self.stock.pop()
        self.hands[seat] = with_card(self.hands[seat], card)
        self.bury(CARDS_OF[self.offer])
        log = self.log
        if log is not None:
            log.whisper({"type": "drew", "seat": seat}, seat, {"card": CARDS[card]})
            log.moved(self.players, seat, card, 1 << seat)

    def take(self, seat: i64, card: i64) -> None:
        self.hands[seat] = with_card(self.hands[seat], card)
        self.shown[seat] = with_card(self.shown[seat], card)
        self.bury(minus(CARDS_OF[self.offer], 1 << card))
        log = self.log
        if log is not None:
            log.tell({"type": "took", "seat": seat, "card": CARDS[card]})
            log.entered(seat, card)

    def bury(self, rest_of_offer: i64) -> None:
        self.buried = plus(self.buried, rest_of_offer)
        self.offer = self.laid
        self.laid = NONE

    def call(self, seat: i64) -> None:
        self.caller = seat
        log = self.log
        if log is not None:
            log.tell({"type": "called", "seat": seat})

    def end_turn(self, seat: i64) -> None:
        self.turns += 1
        following = next_member(self.playing, seat)
        if self.round_ends_before(following):
            self.end_round(following)
            return
        self.movers = 1 << following
        if self.stock.size == 0:
            self.reshuffle()

    def round_ends_before(self, seat: i64) -> bool:
        if self.caller == NONE:
            return self.turns >= self.max_turns
        return seat == self.caller or not self.final_turns

    # Scoring

    def hand_points(self, seat: i64) -> i64:
        return points_of(self.hands[seat])

    def round_winner(self) -> i64:
        """The caller, or on Asaf the lowest other hand. NONE if nobody has called."""
        winner = self.caller
        if winner == NONE:
            return NONE
        to_beat = self.hand_points(winner) + (1 if self.asaf_on_tie else 0)
        seat = next_member(self.playing, winner)
        while seat != self.caller:
            points = self.hand_points(seat)
            if points < to_beat:
                winner, to_beat = seat, points
            seat = next_member(self.playing, seat)
        return winner

    def round_points(self, seat: i64, asaf: bool) -> i64:
        if seat != self.caller:
            return self.hand_points(seat)
        return self.hand_points(seat) + self.penalty if asaf else 0

    def add_points(self, seat: i64, points: i64) -> bool:
        """Raise a total, and tell whether it was halved."""
        total = self.scores[seat] + points
        halved = self.halving and points > 0 and (total == 100 or total == 200)
        self.scores[seat] = total // 2 if halved else total
        return halved

    def end_round(self, following: i64) -> None:
        winner = self.round_winner()
        if self.caller != NONE:
            self.count_up(self.caller, CALLS)
            if winner != self.caller:
                self.count_up(self.caller, ASAFS)
        halved: i64 = 0
        out: i64 = 0
        for seat in range(self.players):
            if has(self.playing, seat):
                if self.add_points(seat, self.round_points(seat, winner != self.caller)):
                    halved |= 1 << seat
                if self.scores[seat] >= self.score_limit:
                    out |= 1 << seat
        copy_row(self.shown, self.hands)
        log = self.log
        if log is not None:
            self.tell_result(log, winner, halved, out)
        too_few = count(self.playing & ~out) < 2 if self.elimination else out != 0
        last = too_few or self.round + 1 >= self.max_rounds
        if not last:
            self.eliminate(out)
            self.starter = self.next_starter(winner, following)
        self.finish_round(last)

    def eliminate(self, out: i64) -> None:
        self.playing &= ~out
        for seat in range(self.players):
            if has(out, seat):
                self.out_after[seat] = self.round + 1

    def next_starter(self, winner: i64, following: i64) -> i64:
        if self.caller != NONE and not self.winner_starts:
            return next_member(self.playing, self.caller)
        seat = following if winner == NONE else winner
        return seat if has(self.playing, seat) else next_member(self.playing, seat)

    def tell_result(self, log: Log, winner: i64, halved: i64, out: i64) -> None:
        asaf = winner != self.caller
        seats = list(range(self.players))
        line = {
            "points": [
                int(self.round_points(seat, asaf)) if has(self.playing, seat) else None
                for seat in seats
            ],
            "scores": listed(self.scores),
            "caller": None if self.caller == NONE else int(self.caller),
            "asaf": asaf,
            "winner": None if winner == NONE else int(winner),
            "halved": [seat for seat in seats if has(halved, seat)],
            "out": [seat for seat in seats if has(out, seat)],
        }
        log.close_round(line, {"hands": [names_of(self.hand(seat)) for seat in seats]})
        self.brief(log)

    # Results

    def merit(self, seat: i64) -> i64:
        return -self.scores[seat]

    def spread(self) -> float:
        highest: i64 = 0
        for seat in range(self.players):
            if has(self.playing, seat):
                highest = max(highest, self.scores[seat])
        rounds_left = min(1 + (self.score_limit - highest) // 8, self.max_rounds - self.round)
        return 9.0 * math.sqrt(float(rounds_left))

    def ahead(self, seat: i64, rival: i64) -> bool:
        mine, theirs = self.out_after[seat], self.out_after[rival]
        if mine == theirs:
            return self.merit(seat) > self.merit(rival)
        return mine == 0 or 0 < theirs < mine
