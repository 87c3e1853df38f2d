"""Knife Fight for a network. Cards are told by their values alone."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, lowest, without_card
from kibitz.core.cards import SUITED, of_rank
from kibitz.core.features import ONE, Features, Sheet
from kibitz.core.state import State
from kibitz.games.knifefight.bots.policies import CERTAIN, Smart, worst_wound, wound_taken
from kibitz.games.knifefight.notation import REFLECT, SWAP, VALUES, value_of
from kibitz.games.knifefight.position import SWAPPING, KnifeFightPosition, bleed_of

A_CLASH: Final = 8


def of_value(cards: i64, value: i64) -> i64:
    return count(cards & (~SUITED if value == REFLECT else of_rank(value - 1)))


class KnifeFightFeatures(Features):
    def __init__(self) -> None:
        super().__init__(1, 124, 2 + VALUES + A_CLASH)
        self.smart = Smart()
        self.all_odds: i64 = 0
        self.unhurt: i64 = 0
        """The chance to win if this round wounds nobody."""

    def of_view(self, state: State, seat: i64, out: Sheet) -> None:
        table, race, rival = cast(KnifeFightPosition, state), self.smart.race, 1 - seat
        race.look_at(table, seat)
        self.smart.expect(table, rival)
        self.unhurt = race.chance(0, 0, 0, 0)
        self.all_odds = 0
        for value in range(i64(VALUES)):
            self.all_odds += self.smart.odds[value]
            out.share(of_value(table.hands[seat], value), 1)
            out.share(of_value(table.unseen(seat) & ~table.hands[seat], value), 2)
            out.share(of_value(table.unseen(rival), value), 2)
        out.one_of(table.phase, 3)
        out.one_of(NONE if table.face_up[rival] == NONE else value_of(table.face_up[rival]), VALUES)
        out.one_of(count(table.hands[seat]) - 1, 3)
        out.one_of(table.round, 6)
        out.share(self.unhurt, CERTAIN)
        out.share(race.deck - race.rivals_deck, 6)
        self.describe_seat(table, seat, race.deck, out)
        self.describe_seat(table, rival, race.rivals_deck, out)

    def describe_seat(self, table: KnifeFightPosition, seat: i64, deck: i64, out: Sheet) -> None:
        damage, divisor = table.damage[seat], table.bleed_divisor
        bleed = bleed_of(damage, divisor)
        rounds = (max(deck, 0) + bleed) // (1 + bleed)
        out.share(deck, 20)
        out.share(damage, 10)
        out.one_of(bleed, 5)
        out.one_of(bleed * divisor - damage, 3)
        out.one_of(rounds, 7)
        out.share(rounds, 10)
        out.share(rounds * (1 + bleed) - deck, 3)
        out.share(worst_wound(table.wounds[seat]), 8)
        out.share(count(table.wounds[seat]), 3)
        for more in range(1, i64(7)):
            hurt = bleed_of(damage + 2 * more - 1, divisor)
            out.share(min((max(deck, 0) + hurt) // (1 + hurt), 12), 6)

    def of_move(self, state: State, seat: i64, move: i64, out: Sheet) -> None:
        table, smart, race = cast(KnifeFightPosition, state), self.smart, self.smart.race
        value = value_of(move - SWAP if table.phase == SWAPPING else move)
        out.flag(table.phase == SWAPPING)
        out.share(value, 10)
        out.one_of(value, VALUES)
        if table.phase == SWAPPING or self.all_odds == 0:
            out.skip(A_CLASH)
            return
        taken: i64 = 0
        dealt: i64 = 0
        hurt: i64 = 0
        hurting: i64 = 0
        for rivals in range(i64(VALUES)):
            odds = smart.odds[rivals]
            own_wound = wound_taken(value, rivals, race.worst)
            rivals_wound = wound_taken(rivals, value, race.rivals_worst)
            taken += odds * own_wound
            dealt += odds * rivals_wound
            hurt += odds if own_wound > 0 else 0
            hurting += odds if rivals_wound > 0 else 0
        out.share(taken, 2 * self.all_odds)
        out.share(dealt, 2 * self.all_odds)
        out.share(hurt, self.all_odds)
        out.share(hurting, self.all_odds)
        gain = smart.worth(move, table.hands[seat]) // self.all_odds - self.unhurt
        out.put(8 * ONE * gain // CERTAIN)
        rest = without_card(table.hands[seat], move)
        out.share(of_value(rest, value), 1)
        lower: i64 = 0
        while rest:
            lower += 1 if value_of(min(lowest(rest), 52)) < value else 0
            rest &= rest - 1
        out.share(lower, 2)
        out.flag(lower == 0)
