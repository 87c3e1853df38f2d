"""Steps many matches for a learner outside, and writes what it sees of them."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, u8

from kibitz.core.bits import NONE
from kibitz.core.chance import Rng, derive
from kibitz.core.encoding import Numbers, Observer
from kibitz.core.log import Log
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, row
from kibitz.core.standing import lead, match_reward
from kibitz.core.state import State
from kibitz.rl.seated_match import FIRST_POLICY, LEARNER, SeatedMatch


@final
class Episode:
    """One table's matches. With no `rivals` the learner has every seat."""

    def __init__(self, state: State, rivals: list[Policy], keeps_log: bool, seed: int) -> None:
        self.state = state
        self.match = SeatedMatch(state, [LEARNER] * state.players, rivals)
        self.keeps_log = keeps_log
        self.deals = Rng(derive(seed, "deals"))
        self.luck = Rng(derive(seed, "luck"))
        self.seat: i64 = 0
        """The seat that is asked, or that was last."""
        self.paid = vec[float]([0.0] * state.players)
        self.rounds_paid: i64 = 0

    def start(self) -> None:
        state, match = self.state, self.match
        for seat in range(state.players):
            self.paid[seat] = 0.0
        self.rounds_paid = 0
        while True:
            if match.policies:
                own = self.deals.below(state.players)
                for step in range(1, state.players):
                    match.seats[(own + step) % state.players] = FIRST_POLICY + step - 1
                match.seats[own] = LEARNER
            state.log = Log(state.players) if self.keeps_log else None
            state.start(self.deals)
            self.play_rivals()
            if not state.over:  # Else it has ended before the learner's first turn.
                return

    def play(self, move: i64) -> bool:
        """False if the move was illegal, and a random one was made in its place."""
        legal = self.match.legal
        is_legal = legal.holds(move)
        self.state.play(self.seat, move if is_legal else legal.items[self.luck.below(legal.size)])
        self.play_rivals()
        return is_legal

    def play_rivals(self) -> None:
        seat = self.match.play_to_question(self.luck, True)
        if seat != NONE:
            self.seat = seat

    def pay(self, seat: i64, by_round: bool) -> float:
        """What a seat has earned since it was last paid."""
        state, before = self.state, self.paid[seat]
        self.paid[seat] = match_reward(state, seat)
        if by_round:
            self.paid[seat] += lead(state, seat) / state.reward_unit()
        return self.paid[seat] - before


@final
class Episodes:
    """Each step writes a row for each table into the same buffers, which NumPy reads."""

    def __init__(
        self, tables: list[Episode], observer: Observer, moves: list[int], by_round: bool
    ) -> None:
        count, players = len(tables), tables[0].state.players
        self.tables = tables
        self.observer = observer
        self.by_round = by_round
        self.moves = vec[i64](moves)
        """By action."""
        self.actions = row(max(moves) + 1, NONE)
        """By move."""
        for action, move in enumerate(moves):
            self.actions[move] = action

        self.numbers = Numbers(players)
        self.allowed = Stack()
        """The places of the 1s in all the action masks."""
        self.seats = row(count)
        self.ended = vec[u8]([0] * count)
        self.illegal = vec[u8]([0] * count)
        self.own_rewards = vec[float]([0.0] * count)
        """For the seat that has just moved."""
        self.rewards = vec[float]([0.0] * (count * players))
        self.scores = row(count * players)

    def reset(self) -> None:
        self.numbers.size = self.allowed.size = 0
        for index in range(len(self.tables)):
            self.start(index, self.tables[index])
            self.show(index, self.tables[index])

    def step(self, actions: list[int]) -> None:
        """A table whose match has ended passes over its action, and starts the next."""
        self.numbers.size = self.allowed.size = 0
        for index in range(len(self.tables)):
            table = self.tables[index]
            if table.state.over:
                self.start(index, table)
            else:
                self.play(index, table, self.moves[actions[index]])
            self.show(index, table)

    def start(self, index: i64, table: Episode) -> None:
        table.start()
        self.illegal[index] = 0
        self.reward(index, table, table.seat, False)

    def play(self, index: i64, table: Episode, move: i64) -> None:
        mover = table.seat
        self.illegal[index] = 0 if table.play(move) else 1
        self.reward(index, table, mover, table.state.over or table.state.round > table.rounds_paid)
        table.rounds_paid = table.state.round

    def reward(self, index: i64, table: Episode, mover: i64, is_due: bool) -> None:
        first = index * table.state.players
        for seat in range(table.state.players):
            self.rewards[first + seat] = table.pay(seat, self.by_round) if is_due else 0.0
            self.scores[first + seat] = table.state.scores[seat]
        self.own_rewards[index] = self.rewards[first + mover]

    def show(self, index: i64, table: Episode) -> None:
        self.seats[index] = table.seat
        self.ended[index] = 1 if table.state.over else 0
        self.observer.write_row(index, table.state, table.seat, self.numbers)
        legal, first = table.match.legal, index * len(self.moves)
        for at in range(legal.size):
            self.allowed.push(first + self.actions[legal.items[at]])
