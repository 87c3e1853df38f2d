"""Monte Carlo search over sampled deals, for any game, with playouts by rule of thumb."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.bots.race import Race
from kibitz.core.bits import lowest
from kibitz.core.chance import Rng
from kibitz.core.dealer import Dealer
from kibitz.core.policy import Policy, pick
from kibitz.core.stack import Stack
from kibitz.core.state import State


@final
class Search:
    """With `pauses`, playouts end with the round."""

    def __init__(
        self, dealer: Dealer, seat: i64, moves: list[int], policy: Policy, pauses: bool, rng: Rng
    ) -> None:
        self.dealer = dealer
        self.seat = seat
        self.moves = vec[i64](moves)
        self.policy = policy
        self.rivals = policy
        """How the other seats are taken to play."""
        self.rng = rng
        self.luck = Rng(0)
        self.dealt = dealer.root.copy()
        self.trial = dealer.root.copy()
        self.trial.chance = self.luck
        self.trial.pauses = pauses
        self.buffer = Stack()
        self.race = Race(len(moves))

    def try_deal(self) -> None:
        """Deal the unseen cards once, and play every racing move out."""
        race, trial = self.race, self.trial
        self.dealer.deal_into(self.dealt, self.rng)
        self.dealt.reopen_choices(self.seat)
        luck = 1 + (self.rng.below(1 << 30) << 30 | self.rng.below(1 << 30))
        for at in range(race.racing.size):
            move = race.racing.items[at]
            self.luck.state = luck
            trial.copy_from(self.dealt)
            trial.play(self.seat, self.moves[move])
            self.play_out(trial)
            race.judge(move, trial, self.seat, 0.0)
        race.close_deal()

    def play_out(self, trial: State) -> None:
        while trial.movers:
            seat = lowest(trial.movers)
            policy = self.policy if seat == self.seat else self.rivals
            trial.play(seat, pick(policy, trial, seat, self.buffer, self.luck))
