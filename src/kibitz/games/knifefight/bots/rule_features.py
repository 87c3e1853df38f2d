"""What a network for all rules is told besides: the rules, and counts that suit any pack."""

from typing import cast

from mypy_extensions import i64

from kibitz.core.bits import count
from kibitz.core.features import Sheet
from kibitz.core.state import State
from kibitz.games.knifefight.bots.features import KnifeFightFeatures, of_value
from kibitz.games.knifefight.bots.policies import wound_taken
from kibitz.games.knifefight.notation import VALUES, value_of
from kibitz.games.knifefight.position import SWAPPING, KnifeFightPosition, bleed_of


def spare_damage(table: KnifeFightPosition, seat: i64) -> i64:
    """How much more the seat can take before it bleeds faster."""
    damage = table.damage[seat]
    return bleed_of(damage, table.bleed_divisor) * table.bleed_divisor - damage


class KnifeFightRuleFeatures(KnifeFightFeatures):
    def __init__(self) -> None:
        super().__init__()
        self.append_version(7 + VALUES + 2 * 4, 2)

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        super().of_view(state, seat, out)
        table = cast(KnifeFightPosition, state)
        unseen = table.unseen(1 - seat)
        out.one_of(count(table.pack) // 13 - 1, 4)
        out.share(2, table.bleed_divisor)
        out.share(min(table.bleed_divisor, 12), 8)
        out.share(min(table.bleed_divisor, 60), 40)
        for value in range(i64(VALUES)):
            out.share(7 * of_value(unseen, value), count(unseen))
        for whose in (seat, 1 - seat):
            out.flag(table.damage[whose] == 0)
            out.share(min(spare_damage(table, whose), 13), 8)
            out.share(min(spare_damage(table, whose), 60), 40)
            out.share(table.round if whose == seat else table.scores[whose], 30)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        """The chances that either seat bleeds faster after this card."""
        super().of_move(state, seat, move, out)
        table, race = cast(KnifeFightPosition, state), self.smart.race
        own: i64 = 0
        rivals: i64 = 0
        if table.phase != SWAPPING:
            for value in range(i64(VALUES)):
                if wound_taken(value_of(move), value, race.worst) > spare_damage(table, seat):
                    own += self.smart.odds[value]
                dealt = wound_taken(value, value_of(move), race.rivals_worst)
                if dealt > spare_damage(table, 1 - seat):
                    rivals += self.smart.odds[value]
        out.share(own, self.all_odds)
        out.share(rivals, self.all_odds)
