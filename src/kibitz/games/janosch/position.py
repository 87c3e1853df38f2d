"""Where the cards of a Janosch match lie, and what each seat may know of that."""

from typing import Final, cast

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import DIFFERENT, NONE, members
from kibitz.core.cards import JOKER, names_of, numbers_of
from kibitz.core.log import Log
from kibitz.core.stack import Stack, copy_row, listed, row
from kibitz.core.state import Facts, Rules, State
from kibitz.games.janosch.cards import (
    Cards,
    CardsRow,
    gathered,
    minus,
    names_in,
    numbers_in,
    size_of,
)
from kibitz.games.janosch.pack import pack_of


def _by_rank(card: int) -> int:
    return -1 if card == JOKER else card % 13 * 4 + card // 13


@mypyc_attr(allow_interpreted_subclasses=True)
class JanoschPosition(State):
    """The stock is the hidden place after the hands."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.pack: Final = pack_of(rules)
        self.slap_down: bool = rules["slap_down"]
        self.call_limit: i64 = rules["call_limit"]
        self.final_turns: bool = rules["final_turns"]
        self.asaf_on_tie: bool = rules["asaf_on_tie"]
        self.penalty: i64 = rules["penalty"]
        self.takes_any_of_set: bool = rules["take_from_set"] == "any"
        self.keeps_last_discard: bool = rules["reshuffle"] == "keep_last"
        self.winner_starts: bool = rules["starter"] == "winner"
        self.score_limit: i64 = rules["score_limit"]
        self.elimination: bool = rules["elimination"]
        self.halving: bool = rules["halving"]
        self.rebate_is_fifty: bool = rules["rebate"] == "fifty"
        self.rebate_every: i64 = rules["rebate_every"]
        self.max_turns: i64 = rules["max_turns"]
        self.max_rounds: i64 = rules["max_rounds"]

        self.hands: Final = CardsRow(self.players)
        self.shown: Final = CardsRow(self.players)
        """The cards of each hand that everyone has seen."""
        self.stock = Stack()
        self.buried: Cards = (0, 0)
        self.offer: i64 = NONE
        """The previous discard, as a move."""
        self.laid: i64 = NONE
        """The discard just made, while its seat has yet to pick up."""
        self.caller: i64 = NONE
        self.turns: i64 = 0
        self.starter: i64 = 0
        self.playing: i64 = self.everyone
        self.out_after = row(self.players)
        """After how many rounds the match went on without a seat. 0 while it plays."""

    def takeable(self, discard: i64) -> i64:
        """The different cards that may be taken from a discard, as a mask."""
        if self.takes_any_of_set and self.pack.rank_shed[discard] != NONE:
            return self.pack.cards_of[discard][0] & DIFFERENT
        return self.pack.ends_of[discard]

    def slap_rank(self, discard: i64, kept: Cards) -> i64:
        """The rank that is slapped down if it is drawn after this discard, or NONE."""
        return self.pack.rank_shed[discard] if self.slap_down and kept[0] else NONE

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        source = cast(JanoschPosition, other)
        self.hands.copy_from(source.hands)
        self.shown.copy_from(source.shown)
        copy_row(self.out_after, source.out_after)
        self.stock.copy_from(source.stock)
        self.buried = source.buried
        self.offer = source.offer
        self.laid = source.laid
        self.caller = source.caller
        self.turns = source.turns
        self.starter = source.starter
        self.playing = source.playing

    def hand(self, seat: i64) -> list[int]:
        return sorted(numbers_in(self.hands[seat]), key=_by_rank)

    def facts(self, seat: i64) -> Facts:
        discards = self.pack.discards
        return {
            "hand_sizes": [size_of(self.hands[each]) for each in range(self.players)],
            "shown": [names_in(self.shown[each]) for each in range(self.players)],
            "stock_size": self.stock.size,
            "offer": names_of(discards[self.offer]),
            "takeable": names_of(members(self.takeable(self.offer))),
            "laid": [] if self.laid == NONE else names_of(discards[self.laid]),
            "buried": names_in(self.buried),
            "caller": None if self.caller == NONE else int(self.caller),
            "turns": self.turns,
            "starter": self.starter,
            "out_after": listed(self.out_after),
        }

    def restore(self, facts: Facts) -> None:
        self.playing = 0
        for seat in range(self.players):
            self.shown[seat] = gathered(numbers_of(facts["shown"][seat]))
            self.out_after[seat] = facts["out_after"][seat]
            if self.out_after[seat] == 0:
                self.playing |= 1 << seat
        self.offer = self.pack.discard_named(facts["offer"])
        self.laid = self.pack.discard_named(facts["laid"]) if facts["laid"] else NONE
        self.buried = gathered(numbers_of(facts["buried"]))
        self.caller = NONE if facts["caller"] is None else facts["caller"]
        self.turns = facts["turns"]
        self.starter = facts["starter"]

    def put(self, place: i64, card: i64) -> None:
        if place == self.players:
            self.stock.push(card)
        else:
            self.hands.add(place, card)

    def limited_place(self) -> i64:
        return self.caller

    def spare_weight(self) -> i64:
        if self.caller == NONE:
            return 0
        return self.call_limit - self.pack.points_of(self.hands[self.caller])

    def weight(self, card: i64) -> i64:
        return self.pack.points[card]

    def brief(self, log: Log) -> None:
        log.forget_cards()
        seats = members(self.playing)
        hidden = {seat: numbers_in(minus(self.hands[seat], self.shown[seat])) for seat in seats}
        log.dealt(self.players, self.stock.to_list(), hidden, True)
        for seat in seats:
            for card in numbers_in(self.shown[seat]):
                log.entered(seat, card)
