"""Playouts in which a network moves for every seat. They run in lockstep, a wave at a time."""

from typing import Final, final

from mypy_extensions import i64

from kibitz.bots.questions import Questions
from kibitz.bots.race import Race
from kibitz.core.bits import NONE, lowest
from kibitz.core.chance import Rng
from kibitz.core.dealer import Dealer
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack
from kibitz.core.standing import final_reward
from kibitz.core.state import State

ANSWERS_A_CALL: Final = 8
STEPS_AN_ANSWER: Final = 5


@final
class Playout:
    def __init__(self, state: State, pauses: bool) -> None:
        self.luck = Rng(0)
        self.state = state
        state.chance = self.luck
        state.pauses = pauses
        self.choices: i64 = 0
        """How many the searching seat has had since its first move."""
        self.asked: i64 = NONE
        self.outlook = 0.0
        """Where the playout was cut short, the reward that the network expects."""


@final
class Lookahead:
    """Call `begin`, then `ask` and `play` around each answer until nothing is asked."""

    def __init__(
        self, dealer: Dealer, seat: i64, questions: Questions, pauses: bool, rng: Rng
    ) -> None:
        self.dealer = dealer
        self.seat = seat
        self.questions = questions
        self.pauses = pauses
        self.rng = rng
        self.horizon: i64 = 1 << 30
        """The seat's further choice at which the network's value stands for the rest."""
        self.policy: Policy | None = None
        self.rivals: Policy | None = None
        """These two rules of thumb, if set, play the own and the other seats instead."""
        self.steps: i64 = 0
        self.answers: i64 = 0
        self.dealt = dealer.root.copy()
        self.playouts: list[Playout] = []
        self.running: list[Playout] = []
        self.buffer = Stack()

    def begin(self, deals: i64, moves: list[int]) -> None:
        while len(self.playouts) < deals * len(moves):
            self.playouts.append(Playout(self.dealer.root.copy(), self.pauses))
        self.running = self.playouts[: deals * len(moves)]
        at: i64 = 0
        for _deal in range(deals):
            self.dealer.deal_into(self.dealt, self.rng)
            self.dealt.reopen_choices(self.seat)
            luck = 1 + (self.rng.below(1 << 30) << 30 | self.rng.below(1 << 30))
            for move in moves:
                playout = self.playouts[at]
                playout.luck.state = luck
                playout.choices = 0
                playout.state.copy_from(self.dealt)
                playout.state.play(self.seat, move)
                at += 1

    def ask(self) -> bool:
        self.questions.clear()
        self.running = [playout for playout in self.running if self.play_to_question(playout)]
        return len(self.running) > 0

    def play_to_question(self, playout: Playout) -> bool:
        state, legal = playout.state, self.buffer
        while state.movers and playout.choices < self.horizon:
            seat = lowest(state.movers)
            legal.size = 0
            state.add_legal(seat, legal)
            policy = self.policy if seat == self.seat else self.rivals
            self.steps += 1
            if legal.size == 1:
                state.play(seat, legal.items[0])
            elif policy is not None:
                state.play(seat, policy.choose(state, seat, legal, playout.luck))
            else:
                playout.asked = self.questions.ask(state, seat, legal)
                return True
        return False

    def play(self) -> None:
        questions = self.questions
        self.answers += len(self.running) + ANSWERS_A_CALL
        for playout in self.running:
            seat, asked = lowest(playout.state.movers), playout.asked
            if seat == self.seat:
                playout.choices += 1
                if playout.choices == self.horizon:
                    playout.outlook = questions.values[asked]
                    continue
            playout.state.play(seat, questions.moves.items[questions.best(asked)])

    def work(self) -> i64:
        """About the time used so far, in network answers."""
        return self.answers + self.steps // STEPS_AN_ANSWER

    def report(self, race: Race, deals: i64, one_deal: bool) -> None:
        """Enter the wave's results in the race, whose racing moves it must have played."""
        at: i64 = 0
        for _deal in range(deals):
            for place in range(race.racing.size):
                playout = self.playouts[at]
                state, move = playout.state, race.racing.items[place]
                at += 1
                if one_deal:
                    earned = playout.outlook if state.movers else final_reward(state, self.seat)
                    race.enter(move, earned / 2.0, 0.0)
                else:
                    to_come = playout.outlook * state.reward_unit() if state.movers else 0.0
                    race.judge(move, state, self.seat, to_come)
            race.close_deal()
