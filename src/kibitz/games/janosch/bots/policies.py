"""Janosch by rules of thumb. They read their own hand and what is public, nothing else."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest, next_member
from kibitz.core.cards import JOKER, SUITED, of_rank, rank_of, ranks_in
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, fill, row
from kibitz.core.state import State
from kibitz.games.janosch.cards import Cards, copies_of, jokers_in, minus, plus, size_of, with_one
from kibitz.games.janosch.notation import CALL, DRAW, LARGEST_HAND, TAKE
from kibitz.games.janosch.pack import RUN_STARTS, Pack
from kibitz.games.janosch.position import JanoschPosition

HIGHEST_CARD: Final = 13
LOW_CARD: Final = 3
MIDDLE_CARD: Final = 6
CERTAIN: Final = 1 << 12
"""Chances are fractions of this."""
WORST: Final = 1 << 40

# What Smart thinks a hand costs, in no particular unit.
# A *group* is what one turn can shed: a run, or all the cards of a rank.
GROUP: Final = 150
GROUP_LOW_POINT: Final = 90
GROUP_MIDDLE_POINT: Final = 35
POINT: Final = 18
POINT_A_RIVAL_CARD_GONE: Final = 6
TOP_GROUP_POINT: Final = 10
JOKER_HELD: Final = 40
CALLABLE: Final = 600
CALLABLE_SPARE_POINT: Final = 40
NEARLY_CALLABLE: Final = 60
NEARLY_SPARE_POINT: Final = 40
GIFT_LOW_POINT: Final = 35
GIFT_MATCH: Final = 150
HIDDEN_PICK_UP: Final = 10
# How Smart judges a call.
SETTLING: Final = 100
"""How quickly a rival's hidden cards get low, in thousandths."""
BEARABLE_LOSS: Final = 700
"""The expected loss to Asaf that a call is worth, in hundredths of a point."""


def heaviest_discard(pack: Pack, moves: Stack) -> i64:
    """Call if possible, else shed the most points and keep jokers."""
    best = moves.items[0]
    most: i64 = -WORST
    for index in range(moves.size):
        move = moves.items[index]
        if move == CALL:
            return CALL
        worth = pack.points_shed[move] - pack.highest_points * jokers_in(pack.cards_of[move][0])
        if worth > most:
            best, most = move, worth
    return best


class Poor(Policy):
    """Sheds the most points, draws blind, and calls as soon as it may."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        if table.laid == NONE:
            return heaviest_discard(table.pack, moves)
        return DRAW if moves.holds(DRAW) else moves.items[0]


class Average(Policy):
    """Like Poor, but takes a card that is low or makes a pair."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        if table.laid == NONE:
            return heaviest_discard(table.pack, moves)
        best = moves.items[0]
        fewest: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            card = move - TAKE
            if move == DRAW:
                points: i64 = LOW_CARD + 1
            elif card != JOKER and table.caller == NONE and pairs(table.hands[seat][0], card):
                points = min(table.pack.points[card], LOW_CARD)
            else:
                points = table.pack.points[card]
            if points < fewest:
                best, fewest = move, points
        return best


def pairs(hand: i64, card: i64) -> bool:
    return hand & of_rank(rank_of(card)) != 0


def run_cards(hand: i64) -> i64:
    starts = hand & hand >> 1 & hand >> 2 & RUN_STARTS
    return starts | starts << 1 | starts << 2


def run_makers(hand: i64) -> i64:
    """The cards that would make or lengthen a run without jokers."""
    below = hand >> 1 & hand >> 2 & RUN_STARTS
    between = (hand & hand >> 2 & RUN_STARTS) << 1
    above = (hand & hand >> 1 & RUN_STARTS) << 2
    return below | between | above


def group_cost(points: i64) -> i64:
    if points == 0:
        return 0
    low = min(points, LOW_CARD)
    return GROUP + GROUP_LOW_POINT * low + GROUP_MIDDLE_POINT * (min(points, MIDDLE_CARD) - low)


def grouped(pack: Pack, hand: Cards) -> tuple[i64, i64, i64]:
    """What a hand's groups cost, the points of its heaviest group, and all its points."""
    run = run_cards(hand[0] & SUITED)
    top = pack.points_of_mask(run)
    points = top
    cost = group_cost(top) - JOKER_HELD * jokers_in(hand[0])
    rest = minus(hand, (run, 0))
    ranks = ranks_in(rest[0] & SUITED)
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        group = pack.points[rank] * copies_of(rest, rank)
        cost += group_cost(group)
        points += group
        top = max(top, group)
    return cost, top, points


def unseen_by(table: JanoschPosition, seat: i64) -> Cards:
    seen = plus(plus(table.hands[seat], table.buried), table.pack.cards_of[table.offer])
    if table.laid != NONE:
        seen = plus(seen, table.pack.cards_of[table.laid])
    for rival in range(table.players):
        if rival != seat:
            seen = plus(seen, table.shown[rival])
    return minus(table.pack.cards, seen)


class Risk:
    """Estimates how likely a rival is to beat a call."""

    def __init__(self) -> None:
        # By points: the chances for a card just drawn, and for one that a rival chose to keep.
        self.fresh = row(HIGHEST_CARD + 1)
        self.kept = row(HIGHEST_CARD + 1)
        self.at_most = row(LARGEST_HAND * HIGHEST_CARD)
        self.highest: i64 = 0

    def bearable(self, table: JanoschPosition, seat: i64, unseen: Cards) -> bool:
        self.weigh_cards(table.pack, unseen, table.turns // count(table.playing))
        points = table.pack.points_of(table.hands[seat])
        beating = points if table.asaf_on_tie else points - 1
        safe: i64 = CERTAIN
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                is_next = rival == next_member(table.playing, seat)
                safe -= safe * self.rival_within(table, rival, beating, is_next) // CERTAIN
        return (CERTAIN - safe) * (table.penalty + points) * 100 <= BEARABLE_LOSS * CERTAIN

    def weigh_cards(self, pack: Pack, unseen: Cards, laps: i64) -> None:
        self.highest = pack.highest_points
        fresh, kept = self.fresh, self.kept
        fill(fresh, 0)
        fresh[0] = jokers_in(unseen[0])
        for rank in range(i64(13)):
            fresh[pack.points[rank]] += copies_of(unseen, rank)
        all_kept: i64 = 1
        for points in range(self.highest + 1):
            dislike = 1000 + SETTLING * laps * points * points // 4
            kept[points] = fresh[points] * 1000 * CERTAIN // dislike
            all_kept += kept[points]
        all_fresh = size_of(unseen)
        for points in range(self.highest + 1):
            fresh[points] = fresh[points] * CERTAIN // all_fresh
            kept[points] = kept[points] * CERTAIN // all_kept

    def rival_within(self, table: JanoschPosition, rival: i64, limit: i64, is_next: bool) -> i64:
        """The chance that a rival shows no more than `limit` points."""
        hidden = size_of(table.hands[rival]) - size_of(table.shown[rival])
        _cost, top, shown = grouped(table.pack, table.shown[rival])
        if not table.final_turns:
            return self.within(limit - shown, hidden, min(hidden, 1))
        on_offer = cheapest(table.pack, table.takeable(table.offer)) if is_next else self.highest
        chance = self.after_pick_up(limit - shown + top, hidden, on_offer) if top else 0
        if hidden:
            chance = max(chance, self.after_pick_up(limit - shown, hidden - 1, on_offer))
        return chance

    def after_pick_up(self, room: i64, hidden: i64, on_offer: i64) -> i64:
        return max(self.within(room - on_offer, hidden, 0), self.within(room, hidden + 1, 1))

    def within(self, room: i64, cards: i64, drawn: i64) -> i64:
        """The chance that so many hidden cards, some just drawn, add up to `room` at most."""
        if room < 0:
            return 0
        if room >= cards * self.highest:
            return CERTAIN
        at_most = self.at_most
        for total in range(room + 1):
            at_most[total] = CERTAIN
        for card in range(cards):
            chances = self.fresh if card < drawn else self.kept
            for total in range(room, -1, -1):
                chance: i64 = 0
                for points in range(min(total, self.highest) + 1):
                    chance += chances[points] * at_most[total - points]
                at_most[total] = chance // CERTAIN
        return at_most[room]


def cheapest(pack: Pack, cards: i64) -> i64:
    return 0 if has(cards, JOKER) else pack.points[lowest(ranks_in(cards))]


class Smart(Policy):
    """Plans discard and pick-up together, by what the hand will cost after both."""

    def __init__(self) -> None:
        self.risk = Risk()
        self.unseen: Cards = (0, 0)
        self.call_limit: i64 = 0
        self.point_cost: i64 = 0
        # In a final turn: the fewest and most points with which this seat may beat the caller.
        self.is_final = False
        self.surely_beating: i64 = 0
        self.maybe_beating: i64 = 0
        self.penalty: i64 = 0

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        self.look_around(table, seat)
        if table.laid != NONE:
            return self.best_pick_up(table, table.hands[seat], moves)
        if moves.holds(CALL) and self.risk.bearable(table, seat, self.unseen):
            return CALL
        return self.best_discard(table, seat, moves)

    def look_around(self, table: JanoschPosition, seat: i64) -> None:
        self.unseen = unseen_by(table, seat)
        self.call_limit = table.call_limit
        pack = table.pack
        fewest = pack.hand_size
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                fewest = min(fewest, size_of(table.hands[rival]))
        self.point_cost = POINT + POINT_A_RIVAL_CARD_GONE * (pack.hand_size - fewest)
        self.is_final = table.caller != NONE
        if self.is_final:
            shown = table.shown[table.caller]
            hidden = size_of(table.hands[table.caller]) - size_of(shown)
            most = min(table.call_limit, pack.points_of(shown) + hidden * pack.highest_points)
            margin: i64 = 0 if table.asaf_on_tie else 1
            self.surely_beating = min(most, pack.points_of(shown) + hidden) - margin
            self.maybe_beating = most - margin
            self.penalty = table.penalty

    def best_pick_up(self, table: JanoschPosition, hand: Cards, moves: Stack) -> i64:
        best = moves.items[0]
        least: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            if move == DRAW:
                cost = self.draw_cost(table, hand, table.laid)
            else:
                cost = self.cost(table.pack, with_one(hand, move - TAKE))
            if cost < least:
                best, least = move, cost
        return best

    def best_discard(self, table: JanoschPosition, seat: i64, moves: Stack) -> i64:
        following = next_member(table.playing, seat)
        best = moves.items[0]
        least: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            if move == CALL:
                continue
            cost = self.pick_up_cost(
                table, minus(table.hands[seat], table.pack.cards_of[move]), move
            )
            if following != table.caller:
                cost += gift(table.pack, table.takeable(move), table.shown[following])
            if cost < least:
                best, least = move, cost
        return best

    def pick_up_cost(self, table: JanoschPosition, hand: Cards, discard: i64) -> i64:
        least = self.draw_cost(table, hand, discard)
        on_offer = table.takeable(table.offer)
        while on_offer:
            least = min(least, self.cost(table.pack, with_one(hand, lowest(on_offer))))
            on_offer &= on_offer - 1
        return least

    def draw_cost(self, table: JanoschPosition, hand: Cards, discard: i64) -> i64:
        """The mean cost of the hand that a discard has left, with an unseen card."""
        pack, unseen = table.pack, self.unseen
        groups, top, points = grouped(pack, hand)
        total = jokers_in(unseen[0]) * self.price(groups - JOKER_HELD, top, points)
        slap_rank = table.slap_rank(discard, hand)
        if slap_rank != NONE:
            total += copies_of(unseen, slap_rank) * self.price(groups, top, points)
            unseen = minus(unseen, (of_rank(slap_rank), of_rank(slap_rank)))
        makers = run_makers(hand[0] & SUITED) & unseen[0]
        others = minus(unseen, (makers, makers))
        while makers:
            card = lowest(makers)
            total += self.cost(pack, with_one(hand, card)) * (1 + (unseen[1] >> card & 1))
            makers &= makers - 1
        loose = minus(hand, (run_cards(hand[0] & SUITED), 0))
        for rank in range(i64(13)):
            added = pack.points[rank]
            group = added * copies_of(loose, rank)
            grown = groups + group_cost(group + added) - group_cost(group)
            price = self.price(grown, max(top, group + added), points + added)
            total += copies_of(others, rank) * price
        return total // size_of(self.unseen) - HIDDEN_PICK_UP

    def cost(self, pack: Pack, hand: Cards) -> i64:
        groups, top, points = grouped(pack, hand)
        return self.price(groups, top, points)

    def price(self, groups: i64, top: i64, points: i64) -> i64:
        if self.is_final:
            return self.final_price(points)
        cost = groups + self.point_cost * points - TOP_GROUP_POINT * top
        spare = self.call_limit - points
        if spare >= 0:
            return cost - CALLABLE - CALLABLE_SPARE_POINT * spare
        if spare + top >= 0:
            return cost - NEARLY_CALLABLE - NEARLY_SPARE_POINT * (spare + top)
        return cost

    def final_price(self, points: i64) -> i64:
        """Own points less the caller's likely penalty, in hundredths."""
        if points > self.maybe_beating:
            return 100 * points
        doubt = self.maybe_beating - self.surely_beating + 1
        beaten = min(doubt, self.maybe_beating - points + 1)
        return 100 * points - 100 * self.penalty * beaten // doubt


def gift(pack: Pack, takeable: i64, shown_by_next: Cards) -> i64:
    """How much a discard may help the next seat."""
    cost = GIFT_LOW_POINT * max(0, MIDDLE_CARD - 1 - cheapest(pack, takeable))
    known = shown_by_next[0] & SUITED
    if ranks_in(takeable) & ranks_in(known) or takeable & run_makers(known):
        cost += GIFT_MATCH
    return cost
