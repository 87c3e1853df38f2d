"""The rules of Janosch."""

import math
from typing import Final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, count, has, lowest, next_member
from kibitz.core.cards import CARDS, JOKER, SUITED, names_of, of_rank, rank_of
from kibitz.core.chance import Chance
from kibitz.core.log import Log
from kibitz.core.stack import Stack, fill, listed
from kibitz.games.janosch.cards import Cards, jokers_in, names_in, plus, with_one, without_one
from kibitz.games.janosch.notation import CALL, DRAW, FIRST_SET, TAKE, is_discard
from kibitz.games.janosch.position import JanoschPosition

FIXED_REBATE: Final = 50
HIGHEST_REBATED_TOTAL: Final = 200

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
        self.shuffle_into_stock(self.pack.cards)
        for seat in range(self.players):
            hand: Cards = (0, 0)
            if has(self.playing, seat):
                for _card in range(self.pack.hand_size):
                    hand = with_one(hand, self.stock.pop())
            self.hands[seat] = hand
            self.shown[seat] = (0, 0)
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

    def shuffle_into_stock(self, cards: Cards) -> None:
        stock = self.stock
        stock.size = 0
        stock.push_members(cards[0] & SUITED)
        for _joker in range(jokers_in(cards[0])):
            stock.push(JOKER)
        stock.push_members(cards[1])
        self.chance.shuffle(stock)
        self.buried = (0, 0)

    def reshuffle(self) -> None:
        turns_up = not self.keeps_last_discard
        cards = plus(self.buried, self.pack.cards_of[self.offer]) if turns_up else self.buried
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
            self.add_takes(moves)
            return
        self.pack.add_discards(self.hands[seat], moves)
        if self.may_call(seat):
            moves.push(CALL)

    def add_takes(self, moves: Stack) -> None:
        if self.offer < FIRST_SET:  # The usual case, and quicker: a single's move is its card.
            moves.push(TAKE + self.offer)
            return
        takeable = self.takeable(self.offer)
        while takeable:
            moves.push(TAKE + lowest(takeable))
            takeable &= takeable - 1

    def may_call(self, seat: i64) -> bool:
        return self.caller == NONE and self.pack.is_within(self.hands[seat], self.call_limit)

    def play(self, seat: i64, move: i64) -> None:
        if is_discard(move):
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
        cards = self.pack.cards_of[move]
        self.hands.remove(seat, cards)
        self.shown.remove(seat, cards)
        self.laid = move
        log = self.log
        if log is not None:
            spelled = self.pack.discards[move]
            log.tell({"type": "discarded", "seat": seat, "cards": names_of(spelled)})
            for card in spelled:
                log.left(seat, card)

    def draw(self, seat: i64) -> None:
        card = self.stock.pop()
        slap_rank = self.slap_rank(self.laid, self.hands[seat]) if self.slap_down else NONE
        if slap_rank != NONE and card != JOKER and rank_of(card) == slap_rank:
            self.slap(seat, card)
        else:
            self.hands.add(seat, card)
            log = self.log
            if log is not None:
                self.tell_draw(log, seat, card, slap_rank)
        self.bury(self.pack.cards_of[self.offer])

    def slap(self, seat: i64, card: i64) -> None:
        self.laid = self.pack.set_of(with_one(self.pack.cards_of[self.laid], card))
        log = self.log
        if log is not None:
            log.tell({"type": "slapped", "seat": seat, "card": CARDS[card]})
            log.left(self.players, card)

    def tell_draw(self, log: Log, seat: i64, card: i64, slap_rank: i64) -> None:
        log.whisper({"type": "drew", "seat": seat}, seat, {"card": CARDS[card]})
        source = self.players
        if slap_rank != NONE:
            # No slap-down proves something of this card alone, so it passes a place of its own.
            source = self.players + 1
            log.moved(self.players, source, card, 1 << seat)
            log.holds_none_of(source, of_rank(slap_rank))
        log.moved(source, seat, card, 1 << seat)

    def take(self, seat: i64, card: i64) -> None:
        self.hands.add(seat, card)
        self.shown.add(seat, card)
        self.bury(without_one(self.pack.cards_of[self.offer], card))
        log = self.log
        if log is not None:
            log.tell({"type": "took", "seat": seat, "card": CARDS[card]})
            log.entered(seat, card)

    def bury(self, rest_of_offer: Cards) -> None:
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
        return self.pack.points_of(self.hands[seat])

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
        return self.hand_points(seat) + self.penalty if asaf else i64(0)

    def add_points(self, seat: i64, points: i64) -> bool:
        """Raise a total, and tell whether it earned the rebate."""
        total = self.scores[seat] + points
        rebate = self.rebate_at(total) if points > 0 else 0
        self.scores[seat] = total - rebate
        return rebate > 0

    def rebate_at(self, total: i64) -> i64:
        """What is taken off a total that has just risen to this."""
        if not self.halving or total % self.rebate_every or not 0 < total <= HIGHEST_REBATED_TOTAL:
            return 0
        return FIXED_REBATE if self.rebate_is_fifty else total // 2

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
        self.shown.copy_from(self.hands)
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

    def reward_unit(self) -> float:
        return 32.0

    def ahead(self, seat: i64, rival: i64) -> bool:
        mine, theirs = self.out_after[seat], self.out_after[rival]
        if mine == theirs:
            return self.merit(seat) > self.merit(rival)
        return mine == 0 or 0 < theirs < mine
