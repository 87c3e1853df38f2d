"""Janosch for a network. A move is told by the hand that it leaves, and by what it gives away."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest, next_member
from kibitz.core.cards import SUITED, of_rank, ranks_in, same_ranks
from kibitz.core.features import ONE, Features, Sheet
from kibitz.core.state import State
from kibitz.games.janosch.bots.policies import (
    CERTAIN,
    Smart,
    cheapest,
    gift,
    grouped,
    run_makers,
)
from kibitz.games.janosch.cards import Cards, copies_of, jokers_in, minus, size_of, with_one
from kibitz.games.janosch.notation import CALL, DRAW, TAKE, is_discard
from kibitz.games.janosch.position import JanoschPosition

RIVALS_TOLD: Final = 3
A_RIVAL: Final = 14
A_HAND: Final = 20
A_GIFT: Final = 9
A_CALL: Final = 4


class JanoschFeatures(Features):
    def __init__(self) -> None:
        super().__init__(1, 121, 7 + A_HAND + A_GIFT + A_CALL)
        self.smart = Smart()
        self.cost: i64 = 0
        """What `smart` makes of the hand. A move's cost is told as the change in that."""
        self.following: i64 = 0

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        table, smart = cast(JanoschPosition, state), self.smart
        pack = table.pack
        hand, on_offer = table.hands[seat], table.takeable(table.offer)
        smart.look_around(table, seat)
        if table.laid == NONE:
            self.cost = smart.cost(pack, hand)
        else:
            self.cost = smart.draw_cost(table, hand, table.laid)
        self.following = next_member(table.playing, seat)
        laps = table.turns // count(table.playing)
        out.flag(table.laid != NONE)
        out.flag(table.caller != NONE)
        out.one_of(count(table.playing) - 2, 3)
        out.share(laps, 8)
        out.one_of(laps // 2, 6)
        out.share(table.stock.size, 40)
        self.describe_hand(table, hand, out)
        for rank in range(i64(13)):
            out.share(copies_of(hand, rank), 2)
            out.share(copies_of(smart.unseen, rank), 4)
        out.share(jokers_in(smart.unseen[0]), 2)
        out.share(pack.points_of(smart.unseen), 7 * size_of(smart.unseen))
        out.one_of(cheapest(pack, on_offer), 7)
        out.flag(ranks_in(on_offer) & ranks_in(hand[0]) != 0)
        out.flag(on_offer & run_makers(hand[0] & SUITED) != 0)
        out.share(pack.points_shed[table.offer], 20)
        out.share(cheapest(pack, table.takeable(table.offer)), 10)
        out.share(size_of(pack.cards_of[table.offer]) - 1, 2)
        out.flag(
            table.laid != NONE and ranks_in(on_offer) & ranks_in(pack.cards_of[table.laid][0]) != 0
        )
        out.share(0 if table.laid == NONE else cheapest(pack, table.takeable(table.laid)), 10)
        out.share(pack.points_of(table.shown[seat]), 10)
        out.share(size_of(table.shown[seat]), 3)
        out.share(smart.surely_beating if smart.is_final else 0, 5)
        out.share(smart.maybe_beating if smart.is_final else 0, 5)
        rival = seat
        for told in range(RIVALS_TOLD):
            if told < count(table.playing) - 1:
                rival = next_member(table.playing, rival)
                self.describe_rival(table, rival, out)
            else:
                out.skip(A_RIVAL)

    def describe_hand(self, table: JanoschPosition, hand: Cards, out: Sheet) -> None:
        groups, top, points = grouped(table.pack, hand)
        held, unseen = hand[0], self.smart.unseen[0]
        out.one_of(size_of(hand), 6)
        out.share(points, 25)
        out.share(min(points, 10), 5)
        out.flag(points <= table.call_limit)
        out.flag(points - top <= table.call_limit)
        out.share(top, 15)
        out.share(min(points - top, 12), 6)
        out.share(groups, 1500)
        out.share(jokers_in(held), 1)
        out.share(count(ranks_in(held)), 3)
        out.share(size_of(hand) - jokers_in(held) - count(ranks_in(held)), 2)
        out.share(count(run_makers(held & SUITED) & unseen), 2)
        out.share(count(unseen & same_ranks(held)), 8)
        near = held & SUITED & (held >> 1 | held >> 2)
        out.share(count(near) * (1 + jokers_in(held)), 2)
        out.share(count(held & 7 * of_rank(0)), 2)

    def describe_rival(self, table: JanoschPosition, rival: i64, out: Sheet) -> None:
        shown, size = table.shown[rival], size_of(table.hands[rival])
        _groups, top, points = grouped(table.pack, shown)
        out.one_of(size - 1, 5)
        out.one_of(size - size_of(shown), 4)
        out.share(points, 15)
        out.share(points - top, 8)
        out.flag(points + size - size_of(shown) <= table.call_limit)
        out.share(jokers_in(shown[0]), 1)
        out.flag(table.caller == rival)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        table, smart = cast(JanoschPosition, state), self.smart
        pack, hand = table.pack, table.hands[seat]
        out.one_of(NONE if is_discard(move) else min(move, TAKE) - DRAW, 3)
        if move == CALL:
            out.skip(4 + A_HAND + A_GIFT)
            self.describe_call(table, seat, out)
            return
        if is_discard(move):
            hand = minus(hand, pack.cards_of[move])
            cost = drawn = smart.draw_cost(table, hand, move)
            on_offer = table.takeable(table.offer)
            while on_offer:
                cost = min(cost, smart.cost(pack, with_one(hand, lowest(on_offer))))
                on_offer &= on_offer - 1
        else:
            hand = hand if move == DRAW else with_one(hand, move - TAKE)
            cost, drawn = self.cost if move == DRAW else smart.cost(pack, hand), self.cost
        out.share(cost - self.cost, 400)
        out.share(drawn - cost, 400)
        out.flag(cost < drawn)
        out.share(pack.points_of(hand) - pack.points_of(table.hands[seat]), 10)
        self.describe_hand(table, hand, out)
        if is_discard(move):
            self.describe_gift(table, seat, move, out)
        else:
            out.skip(A_GIFT)
        out.skip(A_CALL)

    def describe_gift(self, table: JanoschPosition, seat: i64, discard: i64, out: Sheet) -> None:
        pack, shed = table.pack, table.pack.cards_of[discard]
        takeable, known = table.takeable(discard), table.shown[self.following]
        out.share(size_of(shed) - 1, 2)
        out.share(jokers_in(shed[0]), 1)
        out.share(count(shed[0] & table.shown[seat][0]), 1)
        if self.following == table.caller:
            out.skip(A_GIFT - 3)
            return
        out.share(gift(pack, takeable, known), 150)
        out.share(cheapest(pack, takeable), 10)
        out.flag(jokers_in(takeable) > 0)
        out.flag(ranks_in(takeable) & ranks_in(known[0]) != 0)
        out.share(count(self.smart.unseen[0] & same_ranks(takeable)), 3)
        out.flag(ranks_in(takeable) & ranks_in(pack.cards_of[table.offer][0]) != 0)

    def describe_call(self, table: JanoschPosition, seat: i64, out: Sheet) -> None:
        risk, points = self.smart.risk, table.pack.points_of(table.hands[seat])
        out.flag(risk.bearable(table, seat, self.smart.unseen))
        beating = points if table.asaf_on_tie else points - 1
        worst: i64 = 0
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                worst = max(
                    worst, risk.rival_within(table, rival, beating, rival == self.following)
                )
        out.put(2 * ONE * worst // CERTAIN)
        out.flag(worst == 0)
        out.share(points, 5)
