"""Where Mau-Mau's cards lie, and what a seat may know of that."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, count, has, highest, mask_of, members, next_member
from kibitz.core.cards import CARDS, SUITS, names_of, numbers_of, of_rank, of_suit, rank_of, suit_of
from kibitz.core.log import Log
from kibitz.core.stack import Stack, copy_row, listed, row
from kibitz.core.state import Facts, Rules, State
from kibitz.games.maumau import penalty_king
from kibitz.games.maumau.notation import (
    FACING_PENALTY,
    FACING_SKIP,
    JUST_DREW,
    NORMAL,
    PHASES,
    cards_ranked,
    packs_in_play,
    ranks_in_pack,
    red_seven_in,
)

# By suit, with the ace above the king.
_SHOWN_AT: Final = [card + 12 if card % 13 == 0 else card - 1 for card in range(52)]


@mypyc_attr(allow_interpreted_subclasses=True)
class MauMauPosition(State):
    """The hidden places are the hands, the stock, and a card that was just drawn."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.packs: i64 = packs_in_play(rules)
        self.pack: i64 = 0
        for rank in ranks_in_pack(rules):
            self.pack |= cards_ranked(rank)
        king = penalty_king.king_in(rules)
        self.penalty_king = king
        self.penalty_rank = cards_ranked(rules["draw_rank"])
        self.penalty_cards = self.penalty_rank | king
        self.skips = cards_ranked(rules["skip_rank"]) & ~king
        self.wilds = cards_ranked(rules["wild_rank"]) & ~king
        self.again_cards = cards_ranked(rules["again_rank"]) & ~king
        reverses = rules["direction_change"] and (self.players > 2 or rules["reverse_skips"])
        self.reversers = cards_ranked(rules["reverse_rank"] if reverses else "none") & ~king
        self.round_cards = cards_ranked(rules["ace_round"])
        self.banned_last = cards_ranked(rules["last_card_ban"])
        heart = red_seven_in(rules)
        self.red_seven: i64 = 0 if heart is None else mask_of(numbers_of([heart]))
        self.wild_on_wild: bool = rules["wild_on_wild"]
        self.several_at_once: bool = rules["several_cards"]
        self.draws_until_fit: bool = rules["draw_until_fit"]
        self.stock_place: i64 = self.players
        self.drawn_place: i64 = self.players + 1

        self.layers: Final = row(self.players * self.packs)
        """Each hand as a mask a pack: the cards held at least once, at least twice, and so on."""
        self.sizes: Final = row(self.players)
        self.stock: Final = Stack()
        self.pile: Final = Stack()
        self.piled: i64 = 0
        """The different cards in the pile."""
        self.turn: i64 = 0
        self.phase: i64 = NORMAL
        self.direction: i64 = 1
        self.wish: i64 = NONE
        self.owed: i64 = 0
        self.drawn: i64 = NONE
        """The card that may still be played. It counts as part of the mover's hand."""
        self.called_mau = False
        self.promised = False
        """Whether the mover owes another card of the top card's rank."""
        self.opener: i64 = NONE
        """Who opened the ace round."""
        self.in_play: i64 = self.everyone
        """The seats that hold cards."""
        self.out: Final = Stack()
        self.waiting: i64 = 0
        """The seats in `out` that the red seven can still bring back."""
        self.waiting_on_wild: i64 = 0
        self.red_seven_played = False
        """Whether it was, in this turn."""
        self.moves_made: i64 = 0
        self.suit_room: Final = row(4 * self.players)
        """The most cards of each suit that each seat holds, if it draws only when stuck."""

    def copy_from(self, other: State) -> None:
        assert isinstance(other, MauMauPosition)
        State.copy_from(self, other)
        copy_row(self.layers, other.layers)
        copy_row(self.sizes, other.sizes)
        copy_row(self.suit_room, other.suit_room)
        self.stock.copy_from(other.stock)
        self.pile.copy_from(other.pile)
        self.out.copy_from(other.out)
        self.piled = other.piled
        self.turn = other.turn
        self.phase = other.phase
        self.direction = other.direction
        self.wish = other.wish
        self.owed = other.owed
        self.drawn = other.drawn
        self.called_mau = other.called_mau
        self.promised = other.promised
        self.waiting = other.waiting
        self.waiting_on_wild = other.waiting_on_wild
        self.red_seven_played = other.red_seven_played
        self.opener = other.opener
        self.in_play = other.in_play
        self.moves_made = other.moves_made

    # Hands

    def hand_size(self, seat: i64) -> i64:
        return self.sizes[seat]

    @final
    def held(self, seat: i64) -> i64:
        """The different cards in a hand."""
        return self.layers[seat * self.packs]

    def held_besides(self, seat: i64, card: i64) -> i64:
        """The different cards that a hand keeps if it gives up this one."""
        at = seat * self.packs
        twins = self.layers[at + 1] if self.packs > 1 else 0
        return self.layers[at] & ~(1 << card) | twins

    def count_held(self, seat: i64, cards: i64) -> i64:
        """How many of these cards a hand has, twins included."""
        total: i64 = 0
        for at in range(seat * self.packs, (seat + 1) * self.packs):
            found = self.layers[at] & cards
            if not found:
                break
            total += count(found)
        return total

    @final
    def add_card(self, seat: i64, card: i64) -> None:
        at = seat * self.packs
        while has(self.layers[at], card):
            at += 1
        self.layers[at] |= 1 << card
        self.sizes[seat] += 1

    @final
    def remove_card(self, seat: i64, card: i64) -> None:
        at = (seat + 1) * self.packs - 1
        while not has(self.layers[at], card):
            at -= 1
        self.layers[at] ^= 1 << card
        self.sizes[seat] -= 1

    # The table

    def next_seat(self, seat: i64) -> i64:
        """The next seat that holds cards, in the direction of play."""
        return next_among(self.in_play, seat, self.direction)

    def leave_play(self, seat: i64) -> None:
        self.in_play &= ~(1 << seat)
        self.out.push(seat)

    def seats_in_play(self) -> i64:
        """Those that hold cards or wait."""
        return count(self.in_play | self.waiting)

    @final
    def current_suit(self) -> i64:
        return suit_of(self.pile.top()) if self.wish == NONE else self.wish

    @final
    def can_draw(self) -> bool:
        return self.stock.size > 0 or self.pile.size > 1

    @final
    def fitting(self) -> i64:
        """All cards that could go on the pile now."""
        top = self.pile.top()
        same_rank = of_rank(rank_of(top))
        if self.phase == FACING_PENALTY and self.penalty_king:
            answers = penalty_king.answers(top, self.penalty_rank, self.penalty_king)
            return answers if self.opener == NONE else answers & same_rank
        is_facing = self.phase == FACING_PENALTY or self.phase == FACING_SKIP
        if is_facing or self.opener != NONE or self.promised:
            return same_rank
        fits = same_rank | of_suit(self.current_suit())
        if has(self.wilds, top) and not self.wild_on_wild:
            return fits & ~self.wilds
        return fits | self.wilds

    def allowed_for(self, seat: i64) -> i64:
        return self.fitting() & ~barred(self, seat)

    def drop_demands(self) -> None:
        self.phase = NORMAL
        self.owed = 0
        self.drawn = NONE
        self.opener = NONE
        self.called_mau = False
        self.promised = False
        self.waiting = 0
        self.waiting_on_wild = 0
        self.red_seven_played = False

    @final
    def announce(self, kind: str, seat: i64) -> None:
        if self.log is not None:
            self.log.tell({"type": kind, "seat": seat})

    def place_played_from(self) -> i64:
        return self.drawn_place if self.phase == JUST_DREW else self.turn

    @final
    def discard(self, card: i64) -> None:
        self.pile.push(card)
        self.piled |= 1 << card

    def stock_all_cards(self) -> None:
        self.stock.size = 0
        for _pack in range(self.packs):
            self.stock.push_members(self.pack)

    # Views and samples

    def hand(self, seat: i64) -> list[int]:
        cards: list[int] = []
        for at in range(seat * self.packs, (seat + 1) * self.packs):
            cards += members(self.layers[at])
        return sorted(cards, key=_SHOWN_AT.__getitem__)

    def facts(self, seat: i64) -> Facts:
        room = listed(self.suit_room)
        sees_drawn = seat == self.turn and self.drawn != NONE
        facts: Facts = {
            "turn": self.turn,
            "phase": PHASES[self.phase],
            "direction": self.direction,
            "pile": names_of(self.pile.to_list()),
            "wish": None if self.wish == NONE else SUITS[self.wish],
            "owed": self.owed,
            "drawn": CARDS[self.drawn] if sees_drawn else None,
            "called_mau": self.called_mau,
            "ace_round_opener": None if self.opener == NONE else int(self.opener),
            "hand_sizes": listed(self.sizes),
            "stock_size": self.stock.size,
            "out": self.out.to_list(),
            "moves_made": self.moves_made,
            "suit_room": [room[start : start + 4] for start in range(0, len(room), 4)],
        }
        if self.several_at_once:
            facts["promised"] = self.promised
        if self.red_seven:
            facts["waiting"] = members(self.waiting)
            facts["waiting_on_wild"] = members(self.waiting_on_wild)
            facts["red_seven_played"] = self.red_seven_played
        return facts

    def restore(self, facts: Facts) -> None:
        self.turn = facts["turn"]
        self.phase = PHASES.index(facts["phase"])
        self.direction = facts["direction"]
        for card in numbers_of(facts["pile"]):
            self.discard(card)
        self.wish = NONE if facts["wish"] is None else SUITS.index(facts["wish"])
        self.owed = facts["owed"]
        self.called_mau = facts["called_mau"]
        opener = facts["ace_round_opener"]
        self.opener = NONE if opener is None else opener
        self.out.refill(facts["out"])
        for index in range(self.out.size):
            self.in_play &= ~(1 << self.out.items[index])
        if self.several_at_once:
            self.promised = facts["promised"]
        if self.red_seven:
            self.waiting = mask_of(facts["waiting"])
            self.waiting_on_wild = mask_of(facts["waiting_on_wild"])
            self.red_seven_played = facts["red_seven_played"]
        self.moves_made = facts["moves_made"]
        for at in range(4 * self.players):
            self.suit_room[at] = facts["suit_room"][at >> 2][at & 3]

    def put(self, place: i64, card: i64) -> None:
        if place == self.stock_place:
            self.stock.push(card)
        elif place == self.drawn_place:
            self.drawn = card
            self.add_card(self.turn, card)
        else:
            self.add_card(place, card)

    def brief(self, log: Log) -> None:
        log.forget_cards()
        hands = {seat: self.hand(seat) for seat in range(int(self.players))}
        if self.over:
            # The hands were laid open for scoring.
            log.shuffled(self.stock_place, self.stock.to_list())
            for seat, hand in hands.items():
                for card in hand:
                    log.entered(seat, card)
            return
        undealt = self.stock.to_list()
        if self.drawn != NONE:
            hands[self.turn].remove(self.drawn)
            undealt.append(self.drawn)
        log.dealt(self.stock_place, undealt, hands, True)
        if self.drawn != NONE:
            log.moved(self.stock_place, self.drawn_place, self.drawn, 1 << self.turn)
        if self.opener != NONE:
            log.holds_one_of(self.opener, self.round_cards)
        drew_a_fit = self.draws_until_fit and self.drawn != NONE and self.can_draw()
        if self.called_mau or self.promised or drew_a_fit:
            log.holds_one_of(self.place_played_from(), self.fitting())


# These run at every move. Compiled, only functions and final methods are inlined.


def next_among(seats: i64, seat: i64, direction: i64) -> i64:
    if direction > 0:
        return next_member(seats, seat)
    below = seats & ((1 << seat) - 1)
    return highest(below if below else seats)


def barred(table: MauMauPosition, seat: i64) -> i64:
    """The cards that `last_card_ban` keeps the seat from playing now."""
    return table.banned_last if table.banned_last and table.sizes[seat] == 1 else i64(0)
