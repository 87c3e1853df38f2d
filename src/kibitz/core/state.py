"""The small mutable state that play, search and training share."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from kibitz.core.bits import NONE, has
from kibitz.core.chance import Chance, Rng
from kibitz.core.log import Log, copy_json
from kibitz.core.stack import Stack, copy_row, fill, row

Rules = dict[str, Any]
Facts = dict[str, Any]

TALLIES_A_SEAT: Final = 4

_NO_CHANCE: Final = Chance()


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """A match at one moment. Moves and cards are numbers, and `play` trusts its caller.

    Places 0 to `players` - 1 are the hands. A game numbers its other hidden places from there.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.players: i64 = rules["players"]
        self.everyone: i64 = (1 << self.players) - 1
        self.chance: Chance = _NO_CHANCE
        self.log: Log | None = None
        """Playouts keep no log, and so make no events."""
        self.pauses = False
        """Whether to stop, with nobody to move, where the next round would be dealt."""
        self.extras: dict[str, Any] = {}
        """JSON data that a subclass keeps. Copies and samples have it, and every view shows it."""
        self.movers: i64 = 0
        self.over = False
        self.round: i64 = 0
        """How many rounds are finished."""
        self.stop_after: i64 = 0
        """The number of rounds after which the players agreed to stop, if they did."""
        self.scores = row(self.players)
        self.tallies = row(self.players * TALLIES_A_SEAT)
        """What a game counts for its statistics. Playouts do not copy them."""
        self.buffer = Stack()

    # Playing

    def start(self, chance: Chance) -> None:
        self.chance = chance
        self.over = False
        self.round = 0
        fill(self.scores, 0)
        fill(self.tallies, 0)
        self.extras.clear()
        self.deal()

    def deal(self) -> None:
        """Begin a round."""
        raise NotImplementedError

    def add_legal(self, seat: i64, moves: Stack) -> None:
        """Push the legal moves of a seat that is to move."""
        raise NotImplementedError

    def play(self, seat: i64, move: i64) -> None:
        raise NotImplementedError

    def finish_round(self, last: bool) -> None:
        self.round += 1
        self.over = last or self.round == self.stop_after
        if self.over or self.pauses:
            self.movers = 0
        else:
            self.deal()

    def legal(self, seat: i64) -> Stack:
        """The legal moves, in a buffer that the next call reuses."""
        self.buffer.size = 0
        if has(self.movers, seat):
            self.add_legal(seat, self.buffer)
        return self.buffer

    # Results

    def merit(self, seat: i64) -> i64:
        """How a seat stands, in the game's points. Higher is better."""
        return self.scores[seat]

    def spread(self) -> float:
        """Between rounds: the lead in merit that makes a seat about 2.7 times likelier to win."""
        return 20.0

    def reward_unit(self) -> float:
        """The merit that a network counts as 1. It must not change during a match."""
        return 20.0

    @final
    def count_up(self, seat: i64, index: i64) -> None:
        self.tallies[seat * TALLIES_A_SEAT + index] += 1

    def tally(self, seat: i64, index: i64) -> i64:
        return self.tallies[seat * TALLIES_A_SEAT + index]

    def ahead(self, seat: i64, rival: i64) -> bool:
        return self.merit(seat) > self.merit(rival)

    def rank(self, seat: i64) -> i64:
        """How many seats finish ahead of this one. The winners have rank 0."""
        better: i64 = 0
        for rival in range(self.players):
            if self.ahead(rival, seat):
                better += 1
        return better

    def winners(self) -> list[int]:
        if not self.over:
            return []
        return [seat for seat in range(self.players) if self.rank(seat) == 0]

    # Copying

    def copy(self) -> "State":
        twin = type(self)(self.rules)
        twin.chance = self.chance
        twin.copy_from(self)
        copy_row(twin.tallies, self.tallies)
        return twin

    def copy_from(self, other: "State") -> None:
        """Become like another state under the same rules, but keep own chance and log."""
        self.movers = other.movers
        self.over = other.over
        self.round = other.round
        self.stop_after = other.stop_after
        copy_row(self.scores, other.scores)
        if len(other.extras) or len(self.extras):
            self.extras = copy_json(other.extras)

    # Views and samples

    def hand(self, seat: i64) -> list[int]:
        """The cards that a seat sees in its hand, in the order in which to show them."""
        raise NotImplementedError

    def facts(self, seat: i64) -> Facts:
        """What a seat, or with NONE a spectator, may know besides its hand, as JSON data."""
        raise NotImplementedError

    def restore(self, facts: Facts) -> None:
        """Set up a new state from `facts`, with every hidden place empty."""
        raise NotImplementedError

    def put(self, place: i64, card: i64) -> None:
        """Add a card to a hidden place of a restored state."""
        raise NotImplementedError

    def guess(self, rng: Rng) -> None:
        """Once all cards are put, make up whatever else the view did not show."""

    def reopen_choices(self, seat: i64) -> None:
        """Undo what rivals chose unseen at the same time as the seat, so that they choose anew."""

    def limited_place(self) -> i64:
        """A place whose cards are known to weigh no more than `spare_weight`, or NONE."""
        return NONE

    def spare_weight(self) -> i64:
        """What the cards yet to be put in the limited place may weigh together."""
        return 0

    def weight(self, card: i64) -> i64:
        return 0

    def brief(self, log: Log) -> None:
        """Tell seats that remember nothing where the hidden cards may be."""
        raise NotImplementedError
