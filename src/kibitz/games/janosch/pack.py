"""The cards that some rules play with: what they count, and which discards they make."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.bits import DIFFERENT, NONE, count, lowest, mask_of
from kibitz.core.cards import ACES, JOKER, SUITED, names_of, numbers_of, rank_of, ranks_in
from kibitz.core.stack import Stack, row
from kibitz.core.state import Rules
from kibitz.games.janosch.cards import (
    Cards,
    CardsRow,
    gathered,
    jokers_in,
    jokers_mask,
    suits_with,
)
from kibitz.games.janosch.notation import (
    FIRST_FURTHER_DISCARD,
    JOKERS_A_PACK,
    MOVES,
    SHORTEST_RUN,
    USUAL_HAND,
    discards_by_move,
    is_discard,
)

HIGHEST_POINTS: Final = {"ten": 10, "rising": 13}
"""What a king counts, by `face_values`."""
RUN_STARTS: Final = ACES * ((1 << 11) - 1)
"""Ace to jack: the cards with two more of their suit above them."""


def set_index(rank: i64, suits: i64, twins: i64, jokers: i64) -> i64:
    """`suits` and `twins` are masks of suits. Jokers alone count as rank 0."""
    return ((twins * 5 + jokers) * 13 + rank) * 16 + suits


def run_index(start: i64, length: i64, real: i64) -> i64:
    """`start` is the card that the run begins with or stands for, `real` its places' mask."""
    return (1 << length | real) * 52 + start


@final
class Pack:
    """It never changes, and all states under the same rules share it: see `pack_of`."""

    def __init__(self, hand_size: i64, decks: i64, highest_points: i64) -> None:
        self.hand_size = hand_size
        self.highest_points = highest_points
        self.cards: Cards = (
            SUITED | jokers_mask(JOKERS_A_PACK * decks),
            SUITED if decks > 1 else 0,
        )
        self.points: Final = vec[i64](
            [min(card % 13 + 1, highest_points) for card in range(52)] + [0]
        )

        self.discards = discards_by_move(hand_size, decks)
        """By move: its cards as spelled."""
        further = self.discards[FIRST_FURTHER_DISCARD:]
        self.moves = MOVES + [" ".join(names_of(cards)) for cards in further]
        self.move_numbers = {name: move for move, name in enumerate(self.moves)}
        self.cards_of: Final = CardsRow(len(self.moves))
        self.ends_of: Final = row(len(self.moves))
        self.points_shed: Final = row(len(self.moves))
        self.rank_shed: Final = row(len(self.moves), NONE)
        """By move: the rank of a single or a set. NONE for a run, and for jokers alone."""
        self.longest: i64 = max(hand_size, USUAL_HAND)
        self.set_moves: Final = row(set_index(0, 0, 16 if decks > 1 else 1, 0), NONE)
        self.run_moves: Final = row(run_index(0, self.longest + 1, 0), NONE)
        for move, spelled in enumerate(self.discards):
            if spelled:
                self.index_discard(move, spelled)

    def index_discard(self, move: i64, spelled: list[int]) -> None:
        cards = gathered(spelled)
        self.cards_of[move] = cards
        self.ends_of[move] = 1 << i64(spelled[0]) | 1 << i64(spelled[-1])
        self.points_shed[move] = self.points_of(cards)
        ranks = ranks_in(cards[0] & SUITED)
        if ranks & (ranks - 1):
            real = mask_of([at for at, card in enumerate(spelled) if card != JOKER])
            self.run_moves[run_index(lowest(cards[0]) - lowest(real), len(spelled), real)] = move
        else:
            self.rank_shed[move] = lowest(ranks)
            self.set_moves[self.index_of_set(cards)] = move

    def index_of_set(self, cards: Cards) -> i64:
        rank = max(0, lowest(ranks_in(cards[0] & SUITED)))
        suits, twins = suits_with(cards[0], rank), suits_with(cards[1], rank)
        return set_index(rank, suits, twins, jokers_in(cards[0]))

    # What cards count

    def points_of(self, cards: Cards) -> i64:
        points = self.points_of_mask(cards[0] & SUITED)
        return points + self.points_of_mask(cards[1]) if cards[1] else points

    def points_of_mask(self, suited: i64) -> i64:
        points: i64 = 0
        while suited:
            points += self.points[lowest(suited)]
            suited &= suited - 1
        return points

    def is_within(self, cards: Cards, limit: i64) -> bool:
        # Most hands have a card that is too high by itself, which is quicker to see.
        if limit < self.highest_points and ranks_in(cards[0] & SUITED) >> limit:
            return False
        return self.points_of(cards) <= limit

    def points_in(self, names: list[str]) -> int:
        return self.points_of(gathered(numbers_of(names)))

    # Discards

    def discard_named(self, names: list[str]) -> i64:
        move = self.move_numbers[" ".join(names)]
        if not is_discard(move):
            raise KeyError(names)
        return move

    def set_of(self, cards: Cards) -> i64:
        """The move that discards these cards of one rank."""
        return self.set_moves[self.index_of_set(cards)]

    def discards_of(self, numbers: list[int]) -> list[int]:
        """Every discard that consists of just these cards, in whatever order."""
        wanted = sorted(numbers)
        if not 0 < len(wanted) <= self.longest:
            return []
        mask = gathered(wanted)[0]
        alike = [move for move in range(len(self.moves)) if self.cards_of[move][0] == mask]
        return [move for move in alike if sorted(self.discards[move]) == wanted]

    def add_discards(self, hand: Cards, moves: Stack) -> None:
        jokers = jokers_in(hand[0])
        moves.push_members(hand[0] & DIFFERENT)
        self.add_sets(hand[0] & SUITED, hand[1], jokers, moves)
        self.add_runs(hand[0] & SUITED, jokers, moves)

    def add_sets(self, real: i64, twins: i64, jokers: i64, moves: Stack) -> None:
        repeated = real & (real >> 13 | real >> 26 | real >> 39) | twins
        ranks = ranks_in(real if jokers else repeated)
        while ranks:
            rank = lowest(ranks)
            ranks &= ranks - 1
            held = suits_with(real, rank)
            suits = held
            while suits:
                fewest: i64 = 0 if suits & (suits - 1) else 1
                for joining in range(fewest, jokers + 1):
                    moves.push(self.set_moves[set_index(rank, suits, 0, joining)])
                if twins:
                    self.add_sets_with_twins(rank, suits, suits_with(twins, rank), jokers, moves)
                suits = (suits - 1) & held
        for joining in range(2, jokers + 1):
            moves.push(self.set_moves[set_index(0, 0, 0, joining)])

    def add_sets_with_twins(
        self, rank: i64, suits: i64, held_twice: i64, jokers: i64, moves: Stack
    ) -> None:
        twins = suits & held_twice
        while twins:
            for joining in range(jokers + 1):
                moves.push(self.set_moves[set_index(rank, suits, twins, joining)])
            twins = (twins - 1) & suits & held_twice

    def add_runs(self, real: i64, jokers: i64, moves: Stack) -> None:
        firsts = real & real >> 1 & real >> 2 & RUN_STARTS
        if jokers:  # Then any card may start a run whose next real card they can reach.
            for gap in range(jokers + 1):
                firsts |= real & real >> (gap + 1)
        while firsts:
            first = lowest(firsts)
            firsts &= firsts - 1
            reach = min(self.longest, 13 - rank_of(first))
            above = real >> first & ((1 << reach) - 2)
            chosen = above
            while chosen:
                self.add_runs_around(first, chosen | 1, jokers, moves)
                chosen = (chosen - 1) & above

    def add_runs_around(self, first: i64, shape: i64, jokers: i64, moves: Stack) -> None:
        """The runs whose real cards are just `shape`, a mask that counts from the card `first`."""
        span: i64 = 2
        while shape >> span:
            span += 1
        spare = min(jokers - (span - count(shape)), self.longest - span)
        rank = rank_of(first)
        for below in range(min(spare, rank) + 1):
            for beyond in range(min(spare - below, 13 - rank - span) + 1):
                length = below + span + beyond
                if length >= SHORTEST_RUN:
                    moves.push(self.run_moves[run_index(first - below, length, shape << below)])


_PACKS: Final[dict[tuple[int, int, int], Pack]] = {}


def pack_of(rules: Rules) -> Pack:
    """Built when first asked for, as the largest has about 10,000 discards."""
    key = (rules["hand_size"], rules["decks"], HIGHEST_POINTS[rules["face_values"]])
    if key not in _PACKS:
        _PACKS[key] = Pack(key[0], key[1], key[2])
    return _PACKS[key]
