"""Deals the cards that a seat has not seen afresh, in a way that fits its memory."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import NONE, count, has
from kibitz.core.chance import CARD_NUMBERS, Rng
from kibitz.core.memory import Memory, Reading, cards_of
from kibitz.core.stack import Stack, fill, row
from kibitz.core.state import State

# Filling the narrowest slots first favours some deals. Random swaps even that out.
SWAPS_A_BARRED_SLOT: Final = 4
SWAPS_A_LIMITED_SLOT: Final = 60
SWAPS_A_LEANING_SLOT: Final = 8
TRIES_AT_A_LIMIT: Final = 200
FINE: Final = 1 << 20


@final
class Layout:
    """One reading as a row of slots, each with a card. A pool's slots lie together."""

    def __init__(self, reading: Reading, root: State) -> None:
        cards: list[int] = []
        slots: list[tuple[int, int]] = []
        pool_starts: list[int] = []
        pool_ends: list[int] = []
        for layers, claims in reading:
            start = len(cards)
            cards += cards_of(layers)
            by_narrowness = sorted([(-int(count(claim[1])), claim) for claim in claims])
            for _narrowness, (place, barred, size) in by_narrowness:
                slots += [(place, barred)] * min(size, len(cards))
            if len(slots) != len(cards):
                raise ValueError("the unseen cards do not match their places")
            pool_starts += [start] * (len(cards) - start)
            pool_ends += [len(cards)] * (len(cards) - start)
        self.cards = vec[i64](cards)
        self.places = vec[i64]([slot[0] for slot in slots])
        self.barred = vec[i64]([slot[1] for slot in slots])
        self.pool_start = vec[i64](pool_starts)
        self.pool_end = vec[i64](pool_ends)
        self.visited = row(len(cards))
        self.root = root
        self.limited_place = root.limited_place()
        self.spare = root.spare_weight()
        self.odds = vec[float]()
        """For each slot and card, how likely that is. Empty if all are alike."""
        self.leaning_slots = Stack()
        self.barred_slots = Stack()
        self.limited_slots = Stack()
        for slot in range(len(self.cards)):
            if self.barred[slot]:
                self.barred_slots.push(slot)
            if self.places[slot] == self.limited_place:
                self.limited_slots.push(slot)

    def lean(self, odds: dict[int, list[float]]) -> None:
        by_slot: list[float] = []
        for slot in range(len(self.cards)):
            own = odds.get(self.places[slot], [])
            by_slot += own + [1.0] * (CARD_NUMBERS - len(own))
            if own:
                self.leaning_slots.push(slot)
        self.odds = vec[float](by_slot)

    def mix(self, rng: Rng) -> bool:
        """Give every slot a card that it may hold. False if that cannot be done."""
        for _try in range(TRIES_AT_A_LIMIT):
            if not self.fill_slots(rng):
                return False
            if self.limited_slots.size == 0 or self.keep_limit(rng):
                return True
            if self.barred_slots.size == 0:
                return False
            # With bars it matters which slot gets the lightest cards first.
            rng.shuffle(self.limited_slots)
        return False

    def fill_slots(self, rng: Rng) -> bool:
        for slot in range(len(self.cards)):
            end = self.pool_end[slot]
            other = slot + rng.below(end - slot)
            if has(self.barred[slot], self.cards[other]):
                other = self.pick_allowed(slot, rng)
            if other != NONE:
                self.swap(slot, other)
            else:
                fill(self.visited, 0)
                if not self.trade(slot, slot):
                    return False
        self.stir(self.barred_slots, SWAPS_A_BARRED_SLOT, 1 << 40, rng)
        self.stir(self.leaning_slots, SWAPS_A_LEANING_SLOT, 1 << 40, rng)
        return True

    def swap(self, slot: i64, other: i64) -> None:
        card = self.cards[slot]
        self.cards[slot] = self.cards[other]
        self.cards[other] = card

    def pick_allowed(self, slot: i64, rng: Rng) -> i64:
        picked: i64 = NONE
        seen: i64 = 0
        for other in range(slot, self.pool_end[slot]):
            if not has(self.barred[slot], self.cards[other]):
                seen += 1
                if rng.below(seen) == 0:
                    picked = other
        return picked

    def trade(self, slot: i64, unfilled: i64) -> bool:
        """Find the slot a card, if need be from a filled slot that can find itself another."""
        self.visited[slot] = 1
        for other in range(unfilled, self.pool_end[slot]):
            if not has(self.barred[slot], self.cards[other]):
                self.swap(unfilled, other)
                self.swap(slot, unfilled)
                return True
        for other in range(self.pool_start[slot], unfilled):
            usable = not self.visited[other] and not has(self.barred[slot], self.cards[other])
            # A successful trade leaves the other slot's old card at `unfilled`.
            if usable and self.trade(other, unfilled):
                self.swap(slot, unfilled)
                return True
        return False

    def may_swap(self, slot: i64, other: i64) -> bool:
        return not (
            has(self.barred[slot], self.cards[other]) or has(self.barred[other], self.cards[slot])
        )

    def favours_swap(self, slot: i64, other: i64, rng: Rng) -> bool:
        """The Metropolis rule: many swaps by it make each deal as likely as its odds say."""
        if self.leaning_slots.size == 0:
            return True
        odds, here, there = self.odds, slot * CARD_NUMBERS, other * CARD_NUMBERS
        now = odds[here + self.cards[slot]] * odds[there + self.cards[other]]
        swapped = odds[here + self.cards[other]] * odds[there + self.cards[slot]]
        return float(rng.below(FINE)) * now < swapped * FINE

    def weight_gained(self, slot: i64, other: i64) -> i64:
        if self.places[slot] != self.limited_place or self.places[other] == self.limited_place:
            return 0
        return self.root.weight(self.cards[other]) - self.root.weight(self.cards[slot])

    def stir(self, slots: Stack, swaps_each: i64, spare: i64, rng: Rng) -> None:
        for _swap in range(slots.size * swaps_each):
            slot = slots.items[rng.below(slots.size)]
            start = self.pool_start[slot]
            other = start + rng.below(self.pool_end[slot] - start)
            gained = self.weight_gained(slot, other)
            allowed = gained <= spare and self.may_swap(slot, other)
            if allowed and self.favours_swap(slot, other, rng):
                spare -= gained
                self.swap(slot, other)

    def keep_limit(self, rng: Rng) -> bool:
        spare = self.spare
        for index in range(self.limited_slots.size):
            spare -= self.root.weight(self.cards[self.limited_slots.items[index]])
        for index in range(self.limited_slots.size):
            slot = self.limited_slots.items[index]
            for other in range(self.pool_start[slot], self.pool_end[slot]):
                gained = self.weight_gained(slot, other)
                if spare < 0 and gained < 0 and self.may_swap(slot, other):
                    spare -= gained
                    self.swap(slot, other)
        self.stir(self.limited_slots, SWAPS_A_LIMITED_SLOT, spare, rng)
        return spare >= 0


@final
class Dealer:
    """`root` is a restored state. It gets the cards that the seat knows, and stays so."""

    def __init__(self, root: State, memory: Memory) -> None:
        for place, card in memory.known:
            root.put(place, card)
        self.root = root
        self.layouts = [Layout(reading, root) for reading in memory.readings]

    def lean(self, odds: dict[int, list[float]]) -> None:
        """From now on favour deals by these odds: for a place, a weight for each card."""
        for layout in self.layouts:
            layout.lean(odds)

    def deal_into(self, state: State, rng: Rng) -> None:
        layout = self.mixed_layout(rng)
        state.copy_from(self.root)
        for slot in range(len(layout.cards)):
            state.put(layout.places[slot], layout.cards[slot])
        state.guess(rng)

    def deal(self, rng: Rng) -> State:
        state = self.root.copy()
        self.deal_into(state, rng)
        return state

    def mixed_layout(self, rng: Rng) -> Layout:
        while self.layouts:
            index = rng.below(len(self.layouts))
            if self.layouts[index].mix(rng):
                return self.layouts[index]
            del self.layouts[index]
        raise ValueError("no deal fits the view")
