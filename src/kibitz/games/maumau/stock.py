"""Drawing cards, and making a new stock of the pile."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE
from kibitz.core.cards import names_of
from kibitz.core.state import Rules
from kibitz.games.maumau.position import MauMauPosition

# What is tallied for each seat.
CARDS_DRAWN: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class MauMauStock(MauMauPosition):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.early_reshuffle: bool = rules["early_reshuffle"]

    @final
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

    @final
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

    def keep_drawn(self, seat: i64) -> None:
        """The card just drawn becomes one of the hand like any other."""
        if self.log is not None:
            self.log.moved(self.drawn_place, seat, self.drawn, 1 << seat)
        self.drawn = NONE
