"""Playouts from a view with the best that Kibitz knows: a network, or else rules of thumb."""

from functools import cached_property
from math import inf
from time import perf_counter

from kibitz.bots.analysis import PLAYOUT_POLICY, seat_to_move
from kibitz.bots.lookahead import Lookahead
from kibitz.bots.net import first_scores, network_of
from kibitz.bots.network import answer, one_core, questions_for
from kibitz.bots.questions import Questions
from kibitz.core.chance import Rng
from kibitz.core.features import Features
from kibitz.core.view import View, dealer_of

WIDEST_WAVE = 256
"""More playouts at once would not be faster."""
# How sure a rule of thumb is taken to be, as the logarithm of each other move's odds.
PRIOR_WITHOUT_NETWORK = -1.0


class Evaluator:
    def __init__(self, view: View, rng: Rng) -> None:
        self.game, self.seat = view.game, seat_to_move(view)
        self.dealer = dealer_of(view)
        self.network = network_of(self.game)
        questions = questions_for(self.game) if self.network else Questions(Features(0, 0, 0))
        self.lookahead = Lookahead(
            self.dealer, self.seat, questions, self.game.rounds_are_deals, rng
        )
        if self.network is None:
            self.lookahead.policy = self.game.policy(PLAYOUT_POLICY)
            self.lookahead.rivals = self.game.policy(self.game.rival_policy)
        self.priors = self._priors(rng)
        """For each legal move, the logarithm of its odds against the favourite. Best first."""
        self._view = view
        self._dealer_leans = False

    def _priors(self, rng: Rng) -> dict[str, float]:
        game, state = self.game, self.dealer.deal(rng)
        scores = first_scores(game, self.network, state, self.seat, rng, PRIOR_WITHOUT_NETWORK)
        ranked = sorted(scores, key=lambda move: -scores[move])
        return {game.moves[move]: scores[move] - scores[ranked[0]] for move in ranked}

    @cached_property
    def _odds(self) -> dict[int, list[float]]:
        """They take time, and a clear choice needs no playout."""
        return self.game.odds(self._view)

    def deal_from(self, rng: Rng) -> None:
        """The next wave's deals depend on `rng` alone. A used dealer goes on from its last deal."""
        self.lookahead.rng, self.lookahead.dealer = rng, dealer_of(self._view)
        self._dealer_leans = False

    def play_wave(self, moves: list[str], deals: int, deadline: float = inf) -> bool:
        """Play each move out on so many deals. False if the clock ran out first."""
        lookahead = self.lookahead
        if not self._dealer_leans:
            lookahead.dealer.lean(self._odds)
            self._dealer_leans = True
        lookahead.begin(deals, [self.game.move_numbers[move] for move in moves])
        with one_core():
            while lookahead.ask():
                if perf_counter() > deadline:
                    return False
                assert self.network is not None
                answer(self.network.weights, lookahead.questions)
                lookahead.play()
        return True
