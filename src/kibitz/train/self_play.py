"""Many matches in lockstep, so that a network makes a move in each of them at once."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from kibitz.bots.questions import Questions
from kibitz.core.bits import NONE, lowest
from kibitz.core.chance import Rng
from kibitz.core.policy import Policy
from kibitz.core.stack import Stack, fill, row
from kibitz.core.standing import final_reward, lead_over_best, win_chance
from kibitz.core.state import State
from kibitz.rl.seated_match import LEARNER, SeatedMatch

FADING: Final = 0.8
"""How much of a later surprise is put down to the decision before it."""


@final
class SelfPlayMatch:
    def __init__(
        self, state: State, seats: list[int], policies: list[Policy], one_deal: bool
    ) -> None:
        self.state = state
        self.match = SeatedMatch(state, seats, policies)
        """Its first policy also teaches."""
        self.one_deal = one_deal
        self.spread = 1.0
        self.leads = vec[float]([0.0] * len(seats))
        self.latest = row(len(seats), NONE)
        """Each seat's last decision in this round."""
        self.asked: i64 = NONE

    def reward(self, seat: i64) -> float:
        """For the round that has ended."""
        state = self.state
        if self.one_deal:
            return final_reward(state, seat)
        return (lead_over_best(state, seat, self.spread) - self.leads[seat]) / state.reward_unit()


@final
class Experience:
    """The learner's decisions, in the order in which they were made."""

    def __init__(self) -> None:
        self.chosen = Stack()
        self.advised = Stack()
        self.following = Stack()
        """The same seat's next decision in the round, or NONE."""
        self.log_chances = vec[float]()
        self.values = vec[float]()
        self.rewards = vec[float]()

    def note(self, chosen: i64, log_chance: float, value: float, before: i64) -> i64:
        if before != NONE:
            self.following.items[before] = self.chosen.size
        self.chosen.push(chosen)
        self.following.push(NONE)
        self.log_chances = append(self.log_chances, log_chance)
        self.values = append(self.values, value)
        self.rewards = append(self.rewards, 0.0)
        return self.chosen.size - 1

    def advantages(self) -> vec[float]:
        """How much better than expected each decision turned out."""
        found = self.rewards[:]
        for decision in range(self.chosen.size - 1, -1, -1):
            later = self.following.items[decision]
            if later != NONE:
                found[decision] = self.values[later] + FADING * found[later]
            found[decision] -= self.values[decision]
        return found


@final
class SelfPlayMatches:
    """Call `ask`, have the networks answer, call `play`, and again, until nothing is asked."""

    def __init__(self, tables: list[SelfPlayMatch], questions: list[Questions], rng: Rng) -> None:
        self.tables = tables
        self.questions = questions
        self.rng = rng
        self.is_taught = False
        self.explores = True
        """Whether the learner draws its moves by their odds. An earlier self plays its best."""
        self.enough: i64 = 0
        """The decisions after which no further match begins."""
        self.plenty: i64 = 1 << 60
        """The decisions after which no further round begins."""
        self.experience = Experience()
        self.wins: list[float] = []
        """The learner's share of each finished match."""
        for table in tables:
            self.start(table)

    def start(self, table: SelfPlayMatch) -> None:
        table.state.pauses = not table.one_deal
        table.state.start(self.rng)
        self.begin_round(table)

    def begin_round(self, table: SelfPlayMatch) -> None:
        fill(table.latest, NONE)
        table.spread = table.state.spread()
        for seat in range(table.state.players):
            table.leads[seat] = lead_over_best(table.state, seat, table.spread)

    def ask(self) -> bool:
        for questions in self.questions:
            questions.clear()
        self.tables = [table for table in self.tables if self.play_to_question(table)]
        return len(self.tables) > 0

    def play_to_question(self, table: SelfPlayMatch) -> bool:
        match, state = table.match, table.state
        while state.movers or self.go_on(table):
            seat = match.play_to_question(self.rng, False)
            if seat != NONE:
                sitting, legal = match.seats[seat], match.legal
                table.asked = self.questions[sitting].ask(state, seat, legal)
                if sitting == LEARNER and self.is_taught:
                    self.advise(match.policies[0].choose(state, seat, legal, self.rng), legal)
                return True
        return False

    def advise(self, move: i64, legal: Stack) -> None:
        for index in range(legal.size):
            if legal.items[index] == move:
                self.experience.advised.push(index)

    def go_on(self, table: SelfPlayMatch) -> bool:
        """Reward the round that has ended, and say whether another begins."""
        state, experience = table.state, self.experience
        for seat in range(state.players):
            if table.latest[seat] != NONE:
                experience.rewards[table.latest[seat]] = table.reward(seat)
            if state.over and table.match.seats[seat] == LEARNER:
                self.wins.append(win_chance(state, seat))
        # Finished matches count too, or rules that leave the learner no choice would never end.
        done = experience.chosen.size + len(self.wins)
        if done >= (self.enough if state.over else self.plenty):
            return False
        if state.over:
            self.start(table)
        else:
            state.deal()
            self.begin_round(table)
        return True

    def play(self) -> None:
        for table in self.tables:
            seat, asked = lowest(table.state.movers), table.asked
            questions = self.questions[table.match.seats[seat]]
            learns = table.match.seats[seat] == LEARNER
            explores = learns and self.explores
            index = questions.drawn(asked, self.rng) if explores else questions.best(asked)
            if learns:
                table.latest[seat] = self.experience.note(
                    index - questions.firsts.items[asked],
                    questions.scores[index] - questions.log_total(asked),
                    questions.values[asked],
                    table.latest[seat],
                )
            table.state.play(seat, questions.moves.items[index])
