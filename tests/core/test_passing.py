"""What seats know once cards were passed face down, in any game."""

import random
from collections import Counter
from itertools import permutations

import pytest

from kibitz.core.bits import mask_of
from kibitz.core.log import Log
from kibitz.core.memory import cards_of


def fits(memory, places):
    """Whether the memory allows this deal, by trying every way to fill a reading's claims."""
    held = Counter((place, card) for place, cards in enumerate(places) for card in cards)
    if Counter(memory.known) - held:
        return False
    unknown = sorted((held - Counter(memory.known)).elements())

    def fill(rest, slots, pools):
        if not rest:
            return not slots
        place, card = rest[0]
        for slot in {slot for slot in slots if slot[1] == place and not slot[2] >> card & 1}:
            if pools[slot[0], card]:
                others = slots.copy()
                others.remove(slot)
                if fill(rest[1:], others, pools - Counter([(slot[0], card)])):
                    return True
        return False

    for reading in memory.readings:
        pools = Counter((at, card) for at, pool in enumerate(reading) for card in cards_of(pool[0]))
        claims = [(at, *claim) for at, pool in enumerate(reading) for claim in pool[1]]
        if fill(unknown, [claim[:3] for claim in claims for _ in range(claim[3])], pools):
            return True
    return False


def dealt(hands, stock):
    log = Log(len(hands))
    log.dealt(len(hands), stock, {seat: hand.copy() for seat, hand in enumerate(hands)}, True)
    return log


@pytest.mark.parametrize("seed", range(60))
def test_the_true_deal_fits_every_memory(seed):
    rng = random.Random(seed)
    players = rng.randint(2, 4)
    deck = [*range(4 * players), 52, 52, 52]
    rng.shuffle(deck)
    hands, stock = [deck[4 * seat : 4 * seat + 4] for seat in range(players)], deck[-3:]
    log = dealt(hands, stock)
    for _trick in range(3):
        seat = rng.randrange(players)
        log.shown(seat, rng.choice(hands[seat]))
        log.holds_none_of(seat, mask_of([c for c in deck[::2] if c not in hands[seat]]))
        gifts, step = [], rng.randrange(1, players)
        for giver in list(range(players)) * rng.randint(1, 2):
            card = hands[giver].pop(rng.randrange(len(hands[giver])))
            gifts.append((giver, (giver + step) % players, card))
        log.passed(gifts)
        for giver, receiver, card in gifts:
            hands[receiver].append(card)
            assert (receiver, card) in log.memory(giver).known
        for seat in range(players):
            log.left(seat, hands[seat].pop(rng.randrange(len(hands[seat]))))
        for seat in range(players + 1):
            assert fits(log.memory(seat), [*hands, stock])


def test_an_onlooker_allows_exactly_the_deals_that_passing_can_lead_to():
    log = dealt([[0, 1], [2, 3], [4, 5]], [])
    log.shown(0, 0)
    log.holds_none_of(1, mask_of([4, 5]))
    log.passed([(0, 1, 1), (1, 2, 2), (2, 0, 4)])
    memory, orders = log.memory(3), list(permutations(range(6)))

    def hands_of(order):
        return tuple(frozenset(order[at : at + 2]) for at in (0, 2, 4))

    # Each seat's second card moves on.
    possible = {
        hands_of((a, f, c, b, e, d))
        for a, b, c, d, e, f in orders
        if 0 in (a, b) and not {c, d} & {4, 5}
    }
    assert {hands for hands in map(hands_of, orders) if fits(memory, hands)} == possible
