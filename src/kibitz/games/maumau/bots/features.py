"""Mau-Mau for a network. Cards are told by their powers, and suits by how many are held."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has
from kibitz.core.cards import of_rank, of_suit, rank_of, same_ranks, suit_of
from kibitz.core.features import Features, Sheet
from kibitz.core.stack import row
from kibitz.core.state import State
from kibitz.games.maumau.bots.policies import LONGEST_RUN, Smart, run_after, turn_keepers
from kibitz.games.maumau.notation import (
    DRAW,
    FIRST_ROUND,
    FIRST_WISH,
    POINTS,
    WISHING,
    card_of,
    plays_card,
)
from kibitz.games.maumau.rules import MauMauState

RIVALS_TOLD: Final = 3
A_RIVAL: Final = 11
A_PLAY: Final = 37


class MauMauFeatures(Features):
    def __init__(self) -> None:
        super().__init__(1, 129, 3 + A_PLAY)
        self.smart = Smart()
        self.ratings = row(4)
        self.order = row(4)
        self.unseen: i64 = 0
        """The different cards that are neither held nor in the pile."""

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        table = cast(MauMauState, state)
        hand, top = table.held(seat), table.pile.top()
        self.unseen = table.pack & ~(table.piled | hand)
        self.order_suits(table, hand)
        out.one_of(table.phase, 6)
        out.one_of(table.seats_in_play() - 2, 3)
        out.one_of(table.sizes[seat] - 1, 7)
        out.share(table.sizes[seat], 6)
        out.share(table.hand_points(seat), 30)
        out.share(table.owed, 4)
        out.share(table.stock.size, 20)
        out.flag(table.stock.size <= 2)
        out.share(table.pile.size, 20)
        out.flag(table.called_mau)
        out.flag(table.opener == seat)
        out.flag(table.opener != NONE)
        out.share(table.out.size, 2)
        out.flag(has(table.wilds, top))
        out.share(count(hand & table.fitting()), 3)
        self.describe_power(table, seat, table.penalty_cards, out)
        self.describe_power(table, seat, table.skips, out)
        self.describe_power(table, seat, table.wilds, out)
        self.describe_power(table, seat, table.reversers | table.round_cards, out)
        for place in range(4):
            self.describe_suit(table, seat, self.order[place], out)
        rival = seat
        for told in range(RIVALS_TOLD):
            if told < table.seats_in_play() - 1:
                rival = table.next_seat(rival)
                self.describe_rival(table, rival, out)
            else:
                out.skip(A_RIVAL)

    def order_suits(self, table: MauMauState, hand: i64) -> None:
        for suit in range(4):
            cards = of_suit(suit) & ~table.wilds
            self.ratings[suit] = (count(hand & cards) << 4 | count(self.unseen & cards)) << 2 | suit
        for suit in range(4):
            before: i64 = 0
            for other in range(4):
                if self.ratings[other] > self.ratings[suit]:
                    before += 1
            self.order[before] = suit

    def describe_power(self, table: MauMauState, seat: i64, cards: i64, out: Sheet) -> None:
        out.one_of(table.count_held(seat, cards) - 1, 3)
        out.share(count(self.unseen & cards), 3)
        out.flag(self.unseen & cards == 0)

    def describe_suit(self, table: MauMauState, seat: i64, suit: i64, out: Sheet) -> None:
        cards = of_suit(suit) & ~table.wilds
        own, unseen = table.held(seat) & cards, self.unseen & cards
        out.flag(suit == table.current_suit())
        out.one_of(count(own), 4)
        out.share(count(own), 3)
        out.flag(own & table.penalty_cards != 0)
        out.flag(own & table.skips != 0)
        out.share(count(unseen), 6)
        out.flag(unseen & table.penalty_cards != 0)
        out.flag(unseen & table.skips != 0)
        out.share(count(own & same_ranks(table.held(seat) & ~cards)), 2)

    def describe_rival(self, table: MauMauState, rival: i64, out: Sheet) -> None:
        size = table.sizes[rival]
        out.one_of(size - 1, 6)
        out.share(size, 6)
        for place in range(4):
            out.share(min(table.suit_room[4 * rival + self.order[place]], size), size)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        table = cast(MauMauState, state)
        out.one_of(NONE if plays_card(move) else move - DRAW, 3)
        if not plays_card(move):
            out.skip(A_PLAY)
            return
        card = card_of(move)
        suit = (move - FIRST_WISH) & 3 if FIRST_WISH <= move < FIRST_ROUND else suit_of(card)
        rest = table.held(seat) if table.phase == WISHING else table.held_besides(seat, card)
        keepers = turn_keepers(table)
        run = run_after(card, rest, keepers, table.wilds, LONGEST_RUN) if has(keepers, card) else 0
        out.flag(has(table.penalty_cards, card))
        out.flag(has(table.skips, card))
        out.flag(has(table.wilds, card))
        out.flag(has(table.reversers, card))
        out.flag(has(table.round_cards, card))
        out.flag(FIRST_ROUND <= move < DRAW)
        out.share(POINTS[rank_of(card)], 20)
        out.flag(suit != table.current_suit())
        out.share(run, 2)
        out.flag(run == table.sizes[seat] - 1)
        out.share(self.smart.suit_worth(table, seat, suit, rest), 60)
        self.describe_rest(table, card, suit, rest, out)
        self.describe_answers(table, seat, card, suit, out)

    def describe_rest(
        self, table: MauMauState, card: i64, suit: i64, rest: i64, out: Sheet
    ) -> None:
        plain = rest & ~table.wilds
        following = plain & of_suit(suit)
        out.one_of(count(following), 4)
        out.flag(following & table.penalty_cards != 0)
        out.flag(following & table.skips != 0)
        out.share(count(rest & of_rank(rank_of(card))), 2)
        out.share(count(following & same_ranks(plain & ~following)), 2)
        suits: i64 = 0
        for other in range(4):
            suits |= of_suit(other) if plain & of_suit(other) else 0
        out.share(count(suits), 39)
        out.share(count(self.unseen & (suits | same_ranks(plain))), count(self.unseen))
        keepers = turn_keepers(table)
        out.share(count(plain & ~keepers), 3)
        out.share(count(same_ranks(plain)), 16)

    def describe_answers(
        self, table: MauMauState, seat: i64, card: i64, suit: i64, out: Sheet
    ) -> None:
        """What the rivals could put on this card."""
        unseen = self.unseen & ~table.wilds
        same_suit, same_rank = unseen & of_suit(suit), unseen & of_rank(rank_of(card))
        out.share(count(same_suit), 6)
        out.share(count(same_suit | same_rank), count(self.unseen))
        out.one_of(count(same_rank), 4)
        out.flag(same_suit & table.penalty_cards != 0)
        out.flag(same_suit & table.skips != 0)
        rival = table.next_seat(seat)
        room = min(table.suit_room[4 * rival + suit], table.sizes[rival])
        out.flag(room == 0)
        out.share(room, table.sizes[rival])
        out.share(room * count(same_suit), count(self.unseen))
        rooms: i64 = 0
        for other in range(4):
            if same_rank & of_suit(other):
                rooms += min(table.suit_room[4 * rival + other], table.sizes[rival])
        out.share(rooms, count(self.unseen) // 2)
        for _later in range(RIVALS_TOLD - 1):
            rival = rival if rival == seat else table.next_seat(rival)
            size = 0 if rival == seat else table.sizes[rival]
            out.share(min(table.suit_room[4 * rival + suit], size), size)
