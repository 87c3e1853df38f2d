"""What a network for all rules is told besides: the rules, the totals and the further rivals."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has
from kibitz.core.features import Sheet
from kibitz.core.state import State
from kibitz.games.janosch.bots.features import JanoschFeatures
from kibitz.games.janosch.bots.policies import grouped
from kibitz.games.janosch.cards import Cards, copies_of, minus, size_of, with_one
from kibitz.games.janosch.notation import CALL, DRAW, TAKE, USUAL_HAND, is_discard
from kibitz.games.janosch.rules import JanoschState

A_HAND: Final = 7


class JanoschRuleFeatures(JanoschFeatures):
    def __init__(self) -> None:
        super().__init__()
        self.append_version(14 + 16 + A_HAND, A_HAND + 3)

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        super().of_view(state, seat, out)
        table = cast(JanoschState, state)
        self.describe_rules(table, out)
        self.describe_table(table, seat, out)
        self.describe_margins(table, seat, table.hands[seat], out)

    def describe_rules(self, table: JanoschState, out: Sheet) -> None:
        """The classic rules give zeros."""
        out.share(table.call_limit - 5, 12)
        out.share(min(table.call_limit, 12) - 5, 4)
        out.flag(not table.final_turns)
        out.flag(table.asaf_on_tie)
        out.share(table.penalty - 30, 40)
        out.share(min(table.penalty, 30) - 30, 25)
        out.flag(table.takes_any_of_set)
        out.share(table.pack.hand_size - USUAL_HAND, 2)
        out.flag(table.pack.cards[1] != 0)
        out.flag(table.pack.highest_points > 10)
        out.flag(table.slap_down)
        out.flag(table.elimination)
        out.flag(table.halving)
        out.share(max(0, 8 - (table.max_turns - table.turns) // count(table.playing)), 4)

    def describe_table(self, table: JanoschState, seat: i64, out: Sheet) -> None:
        fewest: i64 = 99
        could_call: i64 = 0
        best: i64 = 1 << 30
        worst: i64 = 0
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                size, shown = size_of(table.hands[rival]), table.shown[rival]
                least = table.pack.points_of(shown) + 2 * (size - size_of(shown))
                fewest = min(fewest, size)
                could_call += 1 if least <= table.call_limit else 0
                best, worst = min(best, table.scores[rival]), max(worst, table.scores[rival])
        own, rebate = table.scores[seat], table.rebate_every
        out.share(count(table.playing) - 2, 5)
        out.one_of(fewest - 1, 6)
        out.share(could_call, 2)
        out.share(size_of(table.hands[self.following]), 5)
        out.share(best - own, 50)
        out.flag(table.scores[self.following] == best)
        out.share(max(0, 40 + own - table.score_limit), 30)
        out.share(max(0, 40 + worst - table.score_limit), 30)
        to_rebate = rebate - own % rebate
        near = to_rebate <= 40 and table.rebate_at(own + to_rebate) > 0
        out.flag(near)
        out.share(to_rebate if near else 0, 20)
        out.share(table.rebate_at(own + to_rebate) if near else 0, 50)

    def describe_margins(self, table: JanoschState, seat: i64, hand: Cards, out: Sheet) -> None:
        _groups, top, points = grouped(table.pack, hand)
        over, total = points - table.call_limit, table.scores[seat] + points
        out.share(over, 20)
        out.share(max(-6, min(over, 6)), 4)
        out.share(max(-8, min(over - top, 8)), 5)
        out.share(max(0, size_of(hand) - 4), 2)
        out.share(table.rebate_at(total) if points else 0, 50)
        out.share(table.rebate_at(total + table.penalty) if over <= 0 else 0, 50)
        out.flag(total >= table.score_limit)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        super().of_move(state, seat, move, out)
        table = cast(JanoschState, state)
        hand, laid = table.hands[seat], table.laid if move == DRAW else NONE
        if is_discard(move):
            hand, laid = minus(hand, table.pack.cards_of[move]), move
        elif move >= TAKE:
            hand = with_one(hand, move - TAKE)
        self.describe_margins(table, seat, hand, out)
        rank, unseen = NONE if laid == NONE else table.slap_rank(laid, hand), self.smart.unseen
        out.share(0 if rank == NONE else 12 * copies_of(unseen, rank), size_of(unseen))
        out.share(table.penalty if move == CALL else 0, 40)
        out.share(count(table.playing) - 2 if move == CALL else 0, 4)
