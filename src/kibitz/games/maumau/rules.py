"""The rules of Mau-Mau: dealing, legal moves, the cards' powers and scoring."""

import math
from typing import Final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, has, lowest
from kibitz.core.cards import CARDS, SUITS, names_of, of_rank, rank_of, suit_of
from kibitz.core.stack import Stack, fill, listed
from kibitz.core.state import Rules
from kibitz.games.maumau.notation import (
    DRAW,
    FACING_PENALTY,
    FACING_SKIP,
    FIRST_ROUND,
    FIRST_WISH,
    JUST_DREW,
    MAU,
    NORMAL,
    PASS,
    PENALTY_STEP,
    POINTS,
    TOOK_PENALTY,
    WISHING,
    card_of,
    wish_move,
)
from kibitz.games.maumau.position import MauMauPosition

# What is tallied for each seat.
CARDS_DRAWN: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class MauMauState(MauMauPosition):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.cards_dealt: i64 = rules["hand_size"]
        self.stack_penalty: bool = rules["stack_penalty"]
        self.play_after_penalty: bool = rules["play_after_penalty"]
        self.final_penalty: bool = rules["final_penalty"]
        self.answer_skip: bool = rules["answer_skip"]
        self.first_wish: bool = rules["first_wish"]
        self.free_draw: bool = rules["free_draw"]
        self.play_drawn: bool = rules["play_drawn"]
        self.early_reshuffle: bool = rules["early_reshuffle"]
        self.mau_penalty: i64 = rules["mau_penalty"]
        self.play_to_end: bool = rules["play_to_end"]
        self.card_points: bool = rules["card_points"]
        self.wild_doubles: bool = rules["wild_doubles"]
        self.points_limit: i64 = rules["points_limit"]
        self.move_limit: i64 = rules["move_limit"]
        self.skip_next = False
        """Set by a card's power, and used up within the same move."""

    def deal(self) -> None:
        self.clear_table()
        self.chance.shuffle(self.stock)
        for seat in range(self.players):
            for _card in range(self.cards_dealt):
                self.add_card(seat, self.stock.pop())
        fill(self.suit_room, self.cards_dealt)
        starter = self.starter()
        card = self.stock.pop()
        self.discard(card)
        log = self.log
        if log is not None:
            log.tell({"type": "dealt", "seat": starter, "round": self.round, "card": CARDS[card]})
        self.use_power(starter, card)
        self.begin_turn(starter)
        if self.first_wish and has(self.wilds, card):
            self.phase = WISHING
        if log is not None:
            self.brief(log)

    def starter(self) -> i64:
        return self.round % self.players

    def clear_table(self) -> None:
        fill(self.layers, 0)
        fill(self.sizes, 0)
        self.stock_all_cards()
        self.pile.size = 0
        self.piled = 0
        self.out.size = 0
        self.in_play = self.everyone
        self.direction = 1
        self.wish = NONE
        self.moves_made = 0
        self.drop_demands()

    def drop_demands(self) -> None:
        self.phase = NORMAL
        self.owed = 0
        self.drawn = NONE
        self.opener = NONE
        self.called_mau = False

    # Legal moves

    def add_legal(self, seat: i64, moves: Stack) -> None:
        if self.phase == WISHING:
            for suit in range(4):
                moves.push(wish_move(self.pile.top(), suit))
            return
        playable = self.fitting() & (
            1 << self.drawn if self.phase == JUST_DREW else self.held(seat)
        )
        cards = playable
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if has(self.wilds, card):
                for suit in range(4):
                    moves.push(wish_move(card, suit))
            else:
                moves.push(card)
                if has(self.round_cards, card) and self.may_lead_ace_round(seat):
                    moves.push(FIRST_ROUND + card)
        if self.called_mau:
            return
        if self.mau_penalty and playable and self.sizes[seat] == 2:
            moves.push(MAU)
        if not playable or not self.must_play():
            moves.push(self.way_out())

    def may_lead_ace_round(self, seat: i64) -> bool:
        if self.opener != NONE and self.opener != seat:
            return False
        return self.count_held(seat, self.round_cards) >= 2

    def must_play(self) -> bool:
        """Whether the mover has to play a card if it holds one that fits."""
        if self.phase == NORMAL:
            return not (self.free_draw and self.can_draw())
        return self.phase == TOOK_PENALTY and not self.free_draw

    def way_out(self) -> i64:
        """The move of a seat that plays no card."""
        if self.phase == FACING_PENALTY or (self.phase == NORMAL and self.can_draw()):
            return DRAW
        return PASS

    # Moves

    def play(self, seat: i64, move: i64) -> None:
        this_round = self.round
        self.moves_made += 1
        if self.phase == WISHING:
            self.wish_first(seat, (move - FIRST_WISH) & 3)
        elif move < DRAW:
            self.play_card(seat, move)
        elif move == MAU:
            self.call_mau(seat)
        elif self.phase == FACING_PENALTY:
            self.take_penalty(seat)
        elif move == DRAW:
            self.draw_instead(seat)
        else:
            self.pass_turn(seat)
        self.prove_opener()  # Again, as a blurred memory forgets it.
        if self.moves_made >= self.move_limit and self.round == this_round:
            self.score_round(False)

    def wish_first(self, seat: i64, suit: i64) -> None:
        self.wish = suit
        self.phase = NORMAL
        if self.log is not None:
            self.log.tell({"type": "wished", "seat": seat, "wish": SUITS[suit]})

    def call_mau(self, seat: i64) -> None:
        self.called_mau = True
        if self.log is not None:
            self.log.holds_one_of(self.place_played_from(), self.fitting())
        self.announce("called_mau", seat)

    def play_card(self, seat: i64, move: i64) -> None:
        card = card_of(move)
        self.wish = (move - FIRST_WISH) & 3 if FIRST_WISH <= move < FIRST_ROUND else NONE
        ends_round = self.sizes[seat] == 1 and (not self.play_to_end or self.seats_in_play() == 2)
        log = self.log
        if log is not None:
            log.left(self.place_played_from(), card)
            wish = None if self.wish == NONE else SUITS[self.wish]
            event = {"type": "played", "seat": seat, "card": CARDS[card], "wish": wish}
            if wish and ends_round:
                event["ends_round"] = True
            log.tell(event)
        self.remove_card(seat, card)
        self.discard(card)
        self.drawn = NONE
        if self.suit_room[4 * seat + suit_of(card)]:
            self.suit_room[4 * seat + suit_of(card)] -= 1
        if move >= FIRST_ROUND or self.opener == seat:
            self.lead_ace_round(seat, move >= FIRST_ROUND)
        if self.mau_penalty and self.sizes[seat] == 1 and not self.called_mau:
            self.announce("forgot_mau", seat)
            self.draw_cards(seat, self.mau_penalty)
        self.called_mau = False
        if ends_round:
            self.end_round_with(seat, card)
            return
        self.use_power(seat, card)
        if self.sizes[seat] == 0:
            self.go_out(seat)
        self.begin_turn(self.next_seat(seat))

    def lead_ace_round(self, seat: i64, goes_on: bool) -> None:
        if not goes_on:
            self.announce("ace_round_closed", seat)
        elif self.opener == NONE:
            self.announce("ace_round_opened", seat)
        self.opener = seat if goes_on else NONE
        self.prove_opener()

    def prove_opener(self) -> None:
        if self.log is not None and self.opener != NONE:
            self.log.holds_one_of(self.opener, self.round_cards)

    def draw_instead(self, seat: i64) -> None:
        self.note_no_card_played(seat)
        if not self.play_drawn:
            self.draw_cards(seat, 1)
            self.begin_turn(self.next_seat(seat))
            return
        self.drawn = self.draw_card(seat, self.drawn_place)
        self.phase = JUST_DREW
        if self.log is not None:
            self.tell_drawn(seat, [self.drawn])

    def pass_turn(self, seat: i64) -> None:
        if self.phase == JUST_DREW:
            if self.log is not None:
                self.log.moved(self.drawn_place, seat, self.drawn, 1 << seat)
            self.drawn = NONE
        elif self.phase != FACING_SKIP:
            self.note_no_card_played(seat)
        self.announce("skipped" if self.phase == FACING_SKIP else "passed", seat)
        self.begin_turn(self.next_seat(seat))

    def note_no_card_played(self, seat: i64) -> None:
        if self.opener == NONE:
            self.suit_room[4 * seat + self.current_suit()] = 0
        if self.log is not None and self.must_play():
            self.log.holds_none_of(seat, self.fitting())

    # Powers

    def use_power(self, seat: i64, card: i64) -> None:
        """Let a card that was played or turned up act: on `owed`, `skip_next` or `direction`."""
        if has(self.penalty_cards, card):
            self.owed += PENALTY_STEP
        elif has(self.skips, card):
            self.skip_next = True
        elif has(self.reversers, card):
            if self.seats_in_play() == 2:
                self.skip_next = True
            else:
                self.direction = -self.direction
                self.announce("reversed", seat)

    def begin_turn(self, seat: i64) -> None:
        """Give a seat the turn, and make it suffer what it cannot answer."""
        self.turn = seat
        self.movers = 1 << seat
        self.phase = NORMAL
        if self.skip_next:
            self.skip_next = False
            if self.answer_skip:
                self.phase = FACING_SKIP
            else:
                self.announce("skipped", seat)
                self.begin_turn(self.next_seat(seat))
        elif self.owed and self.stack_penalty:
            self.phase = FACING_PENALTY
        elif self.owed:
            self.take_penalty(seat)

    def take_penalty(self, seat: i64) -> None:
        self.draw_cards(seat, self.owed)
        self.owed = 0
        if self.play_after_penalty:
            self.phase = TOOK_PENALTY
        else:
            self.begin_turn(self.next_seat(seat))

    # The stock

    def draw_cards(self, seat: i64, wanted: i64) -> None:
        """Make a seat draw. Cards that do not exist are forgiven."""
        cards: list[int] | None = None if self.log is None else []
        while wanted > 0 and self.can_draw():
            card = self.draw_card(seat, seat)
            wanted -= 1
            if cards is not None:
                cards.append(card)
        if cards is not None:
            self.tell_drawn(seat, cards)

    def draw_card(self, seat: i64, place: i64) -> i64:
        if self.stock.size == 0:
            self.reshuffle()
        card = self.stock.pop()
        self.count_up(seat, CARDS_DRAWN)
        for at in range(4 * seat, 4 * seat + 4):
            self.suit_room[at] = min(self.suit_room[at], self.sizes[seat]) + 1
        self.add_card(seat, card)
        if self.log is not None:
            self.log.moved(self.stock_place, place, card, 1 << seat)
        if self.early_reshuffle and self.stock.size == 0 and self.pile.size > 1:
            self.reshuffle()
        return card

    def reshuffle(self) -> None:
        top = self.pile.pop()
        self.stock.copy_from(self.pile)
        self.pile.size = 0
        self.piled = 0
        self.discard(top)
        if self.log is not None:
            cards = sorted(self.stock.to_list())
            self.log.shuffled(self.stock_place, cards)
            self.log.tell({"type": "reshuffled", "cards": names_of(cards)})
        self.chance.shuffle(self.stock)

    def tell_drawn(self, seat: i64, cards: list[int]) -> None:
        if self.log is not None:
            event = {"type": "drew", "seat": seat, "count": len(cards)}
            self.log.whisper(event, seat, {"cards": names_of(cards)})

    def announce(self, kind: str, seat: i64) -> None:
        if self.log is not None:
            self.log.tell({"type": kind, "seat": seat})

    # The end of a round

    def go_out(self, seat: i64) -> None:
        self.in_play &= ~(1 << seat)
        self.out.push(seat)
        self.announce("went_out", seat)

    def end_round_with(self, seat: i64, card: i64) -> None:
        self.go_out(seat)
        if self.final_penalty and has(self.penalty_cards, card):
            self.draw_cards(self.next_seat(seat), self.owed + PENALTY_STEP)
        self.score_round(self.wild_doubles and has(self.wilds, card))

    def hand_points(self, seat: i64) -> i64:
        """What the cards left in a hand cost."""
        if not self.card_points:
            return self.sizes[seat]
        points: i64 = 0
        cards = self.held(seat)
        while cards:
            rank = rank_of(lowest(cards))
            worth: i64 = POINTS[rank]
            points += worth * self.count_held(seat, of_rank(rank))
            cards &= ~of_rank(rank)
        return points

    def score_round(self, doubled: bool) -> None:
        self.drop_demands()
        factor: i64 = 2 if doubled else 1
        last = False
        for seat in range(self.players):
            self.scores[seat] += factor * self.hand_points(seat)
            last = last or self.scores[seat] >= self.points_limit
        log = self.log
        if log is not None:
            seats = list(range(int(self.players)))
            line = {
                "points": [int(factor * self.hand_points(each)) for each in seats],
                "scores": listed(self.scores),
                "out": self.out.to_list(),
                "doubled": doubled,
            }
            log.close_round(line, {"hands": [names_of(self.hand(each)) for each in seats]})
        self.finish_round(last)
        if self.over and log is not None:
            self.brief(log)

    def merit(self, seat: i64) -> i64:
        return -self.scores[seat]

    def spread(self) -> float:
        a_round: i64 = 20 if self.card_points else 3
        highest: i64 = 0
        for seat in range(self.players):
            highest = max(highest, self.scores[seat])
        rounds_left = 1 + 2 * (self.points_limit - highest) // a_round
        return 0.6 * float(a_round) * math.sqrt(float(rounds_left))

    def ahead(self, seat: i64, rival: i64) -> bool:
        if self.points_limit == 0:
            for index in range(self.out.size):
                gone = self.out.items[index]
                if gone in (seat, rival):
                    return gone != rival
        return self.merit(seat) > self.merit(rival)
