"""Janosch by rules of thumb. They read their own hand and what is public, nothing else."""

from typing import Final, cast

from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has, lowest, next_member, with_card
from kibitz.core.cards import JOKER, SUITED, of_rank, rank_of, ranks_in
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, fill, row
from kibitz.core.state import State
from kibitz.games.janosch.notation import (
    CALL,
    CARDS_OF,
    DRAW,
    FIRST_JOKER,
    HAND_SIZE,
    HIGHEST_POINTS,
    PACK,
    POINTS,
    POINTS_OF,
    RUN_STARTS,
    TAKE,
    jokers_in,
    minus,
    plus,
    points_of,
    suits_with,
)
from kibitz.games.janosch.position import JanoschPosition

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


def heaviest_discard(moves: Stack) -> i64:
    """Call if possible, else shed the most points and keep jokers."""
    best = moves.items[0]
    most: i64 = -WORST
    for index in range(moves.size):
        move = moves.items[index]
        if move == CALL:
            return CALL
        worth = POINTS_OF[move] - HIGHEST_POINTS * jokers_in(CARDS_OF[move])
        if worth > most:
            best, most = move, worth
    return best


class Poor(Policy):
    """Sheds the most points, draws blind, and calls as soon as it may."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        if cast(JanoschPosition, state).laid == NONE:
            return heaviest_discard(moves)
        return DRAW if moves.holds(DRAW) else moves.items[0]


class Average(Policy):
    """Like Poor, but takes a card that is low or makes a pair."""

    def choose(self, state: State, seat: i64, moves: Stack, rng: Rng) -> i64:
        table = cast(JanoschPosition, state)
        if table.laid == NONE:
            return heaviest_discard(moves)
        best = moves.items[0]
        fewest: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            card = move - TAKE
            if move == DRAW:
                points: i64 = LOW_CARD + 1
            elif card != JOKER and table.caller == NONE and pairs(table.hands[seat], card):
                points = min(POINTS[card], LOW_CARD)
            else:
                points = POINTS[card]
            if points < fewest:
                best, fewest = move, points
        return best


def pairs(hand: i64, card: i64) -> bool:
    return hand & of_rank(rank_of(card)) != 0


def copies_of(hand: i64, rank: i64) -> i64:
    # Each hexadecimal digit is the number of bits in its own index.
    suits = suits_with(hand, rank)
    return (0x32212110 >> (suits & 7) * 4 & 3) + (suits >> 3)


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


def grouped(hand: i64) -> tuple[i64, i64, i64]:
    """What a hand's groups cost, the points of its heaviest group, and all its points."""
    run = run_cards(hand & SUITED)
    top = points_of(run)
    points = top
    cost = group_cost(top) - JOKER_HELD * jokers_in(hand)
    rest = hand & SUITED & ~run
    ranks = ranks_in(rest)
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        group = POINTS[rank] * copies_of(rest, rank)
        cost += group_cost(group)
        points += group
        top = max(top, group)
    return cost, top, points


def unseen_by(table: JanoschPosition, seat: i64) -> i64:
    seen = plus(plus(table.hands[seat], table.buried), CARDS_OF[table.offer])
    if table.laid != NONE:
        seen = plus(seen, CARDS_OF[table.laid])
    for rival in range(table.players):
        if rival != seat:
            seen = plus(seen, table.shown[rival])
    return minus(PACK, seen)


class Risk:
    """Estimates how likely a rival is to beat a call."""

    def __init__(self) -> None:
        # By points: the chances for a card just drawn, and for one that a rival chose to keep.
        self.fresh = row(HIGHEST_POINTS + 1)
        self.kept = row(HIGHEST_POINTS + 1)
        self.at_most = row(6 * HIGHEST_POINTS)

    def bearable(self, table: JanoschPosition, seat: i64, unseen: i64) -> bool:
        self.weigh_cards(unseen, table.turns // count(table.playing))
        points = points_of(table.hands[seat])
        beating = points if table.asaf_on_tie else points - 1
        safe: i64 = CERTAIN
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                is_next = rival == next_member(table.playing, seat)
                safe -= safe * self.rival_within(table, rival, beating, is_next) // CERTAIN
        return (CERTAIN - safe) * (table.penalty + points) * 100 <= BEARABLE_LOSS * CERTAIN

    def weigh_cards(self, unseen: i64, laps: i64) -> None:
        fresh, kept = self.fresh, self.kept
        fill(fresh, 0)
        fresh[0] = jokers_in(unseen)
        for rank in range(i64(13)):
            fresh[POINTS[rank]] += copies_of(unseen, rank)
        all_kept: i64 = 1
        for points in range(i64(HIGHEST_POINTS + 1)):
            dislike = 1000 + SETTLING * laps * points * points // 4
            kept[points] = fresh[points] * 1000 * CERTAIN // dislike
            all_kept += kept[points]
        all_fresh = count(unseen)
        for points in range(i64(HIGHEST_POINTS + 1)):
            fresh[points] = fresh[points] * CERTAIN // all_fresh
            kept[points] = kept[points] * CERTAIN // all_kept

    def rival_within(self, table: JanoschPosition, rival: i64, limit: i64, is_next: bool) -> i64:
        """The chance that a rival shows no more than `limit` points."""
        hidden = count(table.hands[rival]) - count(table.shown[rival])
        _cost, top, shown = grouped(table.shown[rival])
        if not table.final_turns:
            return self.within(limit - shown, hidden, min(hidden, 1))
        on_offer = cheapest(table.takeable(table.offer)) if is_next else HIGHEST_POINTS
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
        if room >= cards * HIGHEST_POINTS:
            return CERTAIN
        at_most = self.at_most
        for total in range(room + 1):
            at_most[total] = CERTAIN
        for card in range(cards):
            chances = self.fresh if card < drawn else self.kept
            for total in range(room, -1, -1):
                chance: i64 = 0
                for points in range(min(total, HIGHEST_POINTS) + 1):
                    chance += chances[points] * at_most[total - points]
                at_most[total] = chance // CERTAIN
        return at_most[room]


def cheapest(cards: i64) -> i64:
    return 0 if cards & FIRST_JOKER else POINTS[lowest(ranks_in(cards))]


class Smart(Policy):
    """Plans discard and pick-up together, by what the hand will cost after both."""

    def __init__(self) -> None:
        self.risk = Risk()
        self.unseen: i64 = 0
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
            return self.best_pick_up(table.hands[seat], moves)
        if moves.holds(CALL) and self.risk.bearable(table, seat, self.unseen):
            return CALL
        return self.best_discard(table, seat, moves)

    def look_around(self, table: JanoschPosition, seat: i64) -> None:
        self.unseen = unseen_by(table, seat)
        self.call_limit = table.call_limit
        fewest: i64 = HAND_SIZE
        for rival in range(table.players):
            if rival != seat and has(table.playing, rival):
                fewest = min(fewest, count(table.hands[rival]))
        self.point_cost = POINT + POINT_A_RIVAL_CARD_GONE * (HAND_SIZE - fewest)
        self.is_final = table.caller != NONE
        if self.is_final:
            shown = table.shown[table.caller]
            hidden = count(table.hands[table.caller]) - count(shown)
            most = min(table.call_limit, points_of(shown) + hidden * HIGHEST_POINTS)
            margin: i64 = 0 if table.asaf_on_tie else 1
            self.surely_beating = min(most, points_of(shown) + hidden) - margin
            self.maybe_beating = most - margin
            self.penalty = table.penalty

    def best_pick_up(self, hand: i64, moves: Stack) -> i64:
        best = moves.items[0]
        least: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            cost = self.draw_cost(hand) if move == DRAW else self.cost(with_card(hand, move - TAKE))
            if cost < least:
                best, least = move, cost
        return best

    def best_discard(self, table: JanoschPosition, seat: i64, moves: Stack) -> i64:
        following = next_member(table.playing, seat)
        on_offer = table.takeable(table.offer)
        best = moves.items[0]
        least: i64 = WORST
        for index in range(moves.size):
            move = moves.items[index]
            if move == CALL:
                continue
            cost = self.pick_up_cost(minus(table.hands[seat], CARDS_OF[move]), on_offer)
            if following != table.caller:
                cost += gift(table.takeable(move), table.shown[following])
            if cost < least:
                best, least = move, cost
        return best

    def pick_up_cost(self, hand: i64, on_offer: i64) -> i64:
        least = self.draw_cost(hand)
        while on_offer:
            least = min(least, self.cost(with_card(hand, lowest(on_offer))))
            on_offer &= on_offer - 1
        return least

    def draw_cost(self, hand: i64) -> i64:
        """The mean cost of the hand with an unseen card."""
        groups, top, points = grouped(hand)
        total = jokers_in(self.unseen) * self.price(groups - JOKER_HELD, top, points)
        makers = run_makers(hand & SUITED) & self.unseen
        others = self.unseen & ~makers
        while makers:
            total += self.cost(hand | makers & -makers)
            makers &= makers - 1
        loose = hand & ~run_cards(hand & SUITED)
        for rank in range(i64(13)):
            added = POINTS[rank]
            group = added * copies_of(loose, rank)
            grown = groups + group_cost(group + added) - group_cost(group)
            price = self.price(grown, max(top, group + added), points + added)
            total += copies_of(others, rank) * price
        return total // count(self.unseen) - HIDDEN_PICK_UP

    def cost(self, hand: i64) -> i64:
        groups, top, points = grouped(hand)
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


def gift(takeable: i64, shown_by_next: i64) -> i64:
    """How much a discard may help the next seat."""
    cost = GIFT_LOW_POINT * max(0, MIDDLE_CARD - 1 - cheapest(takeable))
    known = shown_by_next & SUITED
    if ranks_in(takeable) & ranks_in(known) or takeable & run_makers(known):
        cost += GIFT_MATCH
    return cost
