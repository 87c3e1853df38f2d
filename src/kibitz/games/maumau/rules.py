"""The rules of Mau-Mau: dealing, legal moves, the cards' powers and the order of turns."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, has, lowest
from kibitz.core.cards import CARDS, SUITS, suit_of
from kibitz.core.log import Log
from kibitz.core.stack import Stack, fill
from kibitz.core.state import Rules
from kibitz.games.maumau.house import ace_round, draw_until_fit, red_seven, several_cards
from kibitz.games.maumau.notation import (
    DRAW,
    FACING_PENALTY,
    FACING_SKIP,
    FIRST_MORE,
    FIRST_ROUND,
    FIRST_WISH,
    JUST_DREW,
    MAU,
    NORMAL,
    PASS,
    TOOK_PENALTY,
    WISHING,
    card_of,
    plays_card,
    wish_move,
)
from kibitz.games.maumau.position import barred, next_among
from kibitz.games.maumau.scoring import MauMauScoring


@mypyc_attr(allow_interpreted_subclasses=True)
class MauMauState(MauMauScoring):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.cards_dealt: i64 = rules["hand_size"]
        self.plain_upcard: bool = rules["plain_upcard"]
        self.penalty_step: i64 = rules["penalty_cards"]
        self.king_penalty: i64 = rules["king_penalty"]
        self.stack_penalty: bool = rules["stack_penalty"]
        self.play_after_penalty: bool = rules["play_after_penalty"]
        self.answer_skip: bool = rules["answer_skip"]
        self.first_wish: bool = rules["first_wish"]
        self.free_draw: bool = rules["free_draw"]
        self.play_drawn: bool = rules["play_drawn"]
        self.mau_penalty: i64 = rules["mau_penalty"]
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
        if not self.plain_upcard:
            self.use_power(starter, card)
        self.begin_turn(starter)
        if self.first_wish and has(self.wilds, card) and not self.plain_upcard:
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

    # Legal moves

    def add_legal(self, seat: i64, moves: Stack) -> None:
        if self.phase == WISHING:
            for suit in range(4):
                moves.push(wish_move(self.pile.top(), suit))
            return
        at_hand = 1 << self.drawn if self.phase == JUST_DREW else self.held(seat)
        playable = at_hand & self.fitting() & ~barred(self, seat)
        cards = playable
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if has(self.wilds, card):
                for suit in range(4):
                    moves.push(wish_move(card, suit))
            else:
                moves.push(card)
                if has(self.round_cards, card) and ace_round.may_lead(self, seat):
                    moves.push(FIRST_ROUND + card)
        if self.several_at_once:
            several_cards.add_promises(self, seat, playable, moves)
        if self.called_mau:
            return
        if self.mau_penalty and playable and self.sizes[seat] == 2:
            moves.push(MAU)
        if not playable or not (self.promised or self.must_play()):
            moves.push(self.way_out())

    @final
    def must_play(self) -> bool:
        """Whether the mover has to play a card if it holds one that fits."""
        if self.phase == NORMAL:
            return not (self.free_draw and self.can_draw())
        return self.phase == TOOK_PENALTY and not self.free_draw

    @final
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
        elif plays_card(move):
            self.play_card(seat, move)
        elif move == MAU:
            self.call_mau(seat)
        elif self.phase == FACING_PENALTY:
            self.take_penalty(seat)
        elif move == DRAW:
            self.draw_instead(seat)
        else:
            self.pass_turn(seat)
        if self.log is not None:
            # Again, as a blurred memory forgets them.
            ace_round.prove(self)
            several_cards.prove(self)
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

    @final
    def play_card(self, seat: i64, move: i64) -> None:
        card, more = card_of(move), move >= FIRST_MORE
        self.wish = (move - FIRST_WISH) & 3 if FIRST_WISH <= move < FIRST_ROUND else NONE
        ends_round = self.sizes[seat] == 1 and not self.red_seven and self.is_last_to_go()
        if self.log is not None:
            self.tell_played(self.log, seat, card, ends_round)
        self.remove_card(seat, card)
        self.discard(card)
        self.drawn = NONE
        if self.suit_room[4 * seat + suit_of(card)]:
            self.suit_room[4 * seat + suit_of(card)] -= 1
        self.promised = False
        if more:
            several_cards.promise(self)
        elif move >= FIRST_ROUND or self.opener == seat:
            ace_round.lead(self, seat, move >= FIRST_ROUND)
        if self.mau_penalty and self.sizes[seat] == 1 and not self.called_mau:
            self.announce("forgot_mau", seat)
            self.draw_cards(seat, self.mau_penalty)
        self.called_mau = False
        if has(self.red_seven, card):
            self.red_seven_played = True
        if more:
            self.owed += penalty_of(self, card)
        elif ends_round:
            self.owed += penalty_of(self, card)
            self.go_out(seat, card)
            self.end_round(seat, seat, has(self.wilds, card))
        else:
            self.use_power(seat, card)
            if self.sizes[seat] == 0:
                self.go_out(seat, card)
            if (
                has(self.again_cards, card)
                and self.sizes[seat]
                and not (self.owed or self.skip_next)
            ):
                self.move_again(seat)
            else:
                self.end_turn(seat)

    def tell_played(self, log: Log, seat: i64, card: i64, ends_round: bool) -> None:
        log.left(self.place_played_from(), card)
        wish = None if self.wish == NONE else SUITS[self.wish]
        event = {"type": "played", "seat": seat, "card": CARDS[card], "wish": wish}
        if wish and ends_round:
            event["ends_round"] = True
        log.tell(event)

    def go_out(self, seat: i64, last_card: i64) -> None:
        if self.red_seven:
            red_seven.wait(self, seat, last_card)
        else:
            self.leave_play(seat)
            self.announce("went_out", seat)

    @final
    def draw_instead(self, seat: i64) -> None:
        self.note_no_card_played(seat)
        if not self.play_drawn:
            self.draw_cards(seat, 1)
            self.end_turn(seat)
            return
        self.drawn = self.draw_card(seat, self.drawn_place)
        self.phase = JUST_DREW
        cards: list[int] | None = None if self.log is None else [self.drawn]
        if self.draws_until_fit:
            draw_until_fit.draw_on(self, seat, cards)
        if cards is not None:
            self.tell_drawn(seat, cards)

    def pass_turn(self, seat: i64) -> None:
        if self.phase == JUST_DREW:
            self.keep_drawn(seat)
        elif self.phase != FACING_SKIP:
            self.note_no_card_played(seat)
        self.announce("skipped" if self.phase == FACING_SKIP else "passed", seat)
        self.end_turn(seat)

    def note_no_card_played(self, seat: i64) -> None:
        if self.opener == NONE:
            self.suit_room[4 * seat + self.current_suit()] = 0
        if self.log is not None and self.must_play():
            self.log.holds_none_of(seat, self.allowed_for(seat))

    # Powers

    def use_power(self, seat: i64, card: i64) -> None:
        """Let a card that was played or turned up act: on `owed`, `skip_next` or `direction`."""
        self.owed += penalty_of(self, card)
        if self.owed:
            return
        if has(self.skips, card):
            self.skip_next = True
        elif has(self.reversers, card):
            if self.seats_in_play() == 2:
                self.skip_next = True
            else:
                self.direction = -self.direction
                self.announce("reversed", seat)

    # Turns

    def move_again(self, seat: i64) -> None:
        self.announce("moves_again", seat)
        self.begin_turn(seat)

    @final
    def end_turn(self, seat: i64) -> None:
        if self.red_seven:
            self.end_turn_past_waiting(seat)
        else:
            self.begin_turn(next_among(self.in_play, seat, self.direction))

    def end_turn_past_waiting(self, seat: i64) -> None:
        # A round that ends deals the next, which must not inherit the skip.
        this_round, skips, self.skip_next = self.round, self.skip_next, False
        following = red_seven.settle_waits(self, seat)
        if self.round == this_round:
            self.skip_next = skips
            self.begin_turn(following)

    @final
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
                self.end_turn(seat)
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
            self.end_turn(seat)


def penalty_of(state: MauMauState, card: i64) -> i64:
    if not has(state.penalty_cards, card):
        return 0
    return state.king_penalty if has(state.penalty_king, card) else state.penalty_step
