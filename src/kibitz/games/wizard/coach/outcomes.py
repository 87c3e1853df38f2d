"""The figures that the coach takes from a playout of Wizard."""

from kibitz.games.wizard.notation import BOMB, CARD_OF, CARDS, WIZARD, colour_of
from kibitz.games.wizard.position import CARD_BITS, SEAT_SHIFT
from kibitz.games.wizard.rules import WizardState

# Besides these, a card's name is 1 if it takes a trick for the seat.
MADE, OVER, UNDER, TRICKS, THIS_TRICK, POINTS = "made", "over", "under", "tricks", "trick", "points"
RIVALS_POINTS, BID_CHANGED = "rivals' points", "bid changed"
WIZARD_TRICKS, TRUMP_TRICKS, OTHER_TRICKS = "tricks by wizards", "tricks by trumps", "other tricks"
OVER_BY = [f"over by {seat}" for seat in range(6)]
UNDER_BY = [f"under by {seat}" for seat in range(6)]
THIS_TRICK_BY = [f"trick by {seat}" for seat in range(6)]
LED = {card: f"{card} led" for card in CARDS}
"""The seat leads this card to a later trick, and takes that."""

WIZARDS, JESTERS = ("Z", "DR", "SH"), ("N", "FA", "BO", "SH")
"""The cards that take nearly any trick, and those that lose nearly any."""


def outcomes(start: WizardState, end: WizardState, seat: int) -> dict[str, float]:
    bids, tricks, players, played = end.bids, end.tricks, end.players, end.played.items
    bid, taken = int(bids[seat]), int(tricks[seat])
    points = [int(end.points(bids[one], tricks[one])) for one in range(players)]
    found: dict[str, float] = {
        MADE if taken == bid else OVER if taken > bid else UNDER: 1,
        TRICKS: taken,
        POINTS: points[seat],
        RIVALS_POINTS: (sum(points) - points[seat]) / (players - 1),
    }
    for other in range(players):
        if other != seat and bids[other] != tricks[other]:
            found[(OVER_BY if tricks[other] > bids[other] else UNDER_BY)[other]] = 1
    if 0 <= start.bids[seat] != bid:
        found[BID_CHANGED] = 1
    first, size = start.played.size - start.trick_size, end.played.size
    for at in range(first, size, players):
        cards = [CARD_OF[played[at + step] & CARD_BITS] for step in range(players)]
        if BOMB in cards:
            continue
        # Whoever takes a trick leads the next.
        taker = played[at + players] >> SEAT_SHIFT if at + players < size else end.best_seat
        leader = played[at] >> SEAT_SHIFT
        own, best = cards[(seat - leader) % players], cards[(taker - leader) % players]
        by_trump = best < WIZARD and colour_of(best) == end.trump
        if at == first:
            found[THIS_TRICK if taker == seat else THIS_TRICK_BY[taker]] = 1
        elif taker == leader == seat:
            found[LED[CARDS[own]]] = 1
        if taker == seat:
            found[CARDS[own]] = 1
            kind = WIZARD_TRICKS if CARDS[own] in WIZARDS else OTHER_TRICKS
            kind = TRUMP_TRICKS if by_trump else kind
            found[kind] = found.get(kind, 0) + 1
    return found
