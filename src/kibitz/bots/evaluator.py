"""Playouts from a view with the best that Kibitz knows: a network, or else rules of thumb."""

from collections.abc import Callable, Mapping
from math import inf
from time import perf_counter
from typing import TypeVar

from kibitz.bots.analysis import PLAYOUT_POLICY, seat_to_move
from kibitz.bots.lookahead import Lookahead
from kibitz.bots.net import first_thought, shipped_network
from kibitz.bots.network import answer, one_core, questions_for
from kibitz.bots.questions import Questions
from kibitz.core.chance import Rng
from kibitz.core.features import Features
from kibitz.core.policy import pick
from kibitz.core.stack import Stack
from kibitz.core.view import View, dealer_of

WIDEST_WAVE = 256
"""More playouts at once would not be faster."""
# How sure a rule of thumb is taken to be, as the logarithm of each other move's odds.
THUMBS_DOUBT = -1.0
# Evidence counts by its deals, but playouts err in ways that no number of deals mends.
DEALS_FOR_A_STEP_OF_INSTINCT = 3.0
MOST_TELLING_DEALS = 1000
ERRORS_OF_HOPE = 2.5

Move = TypeVar("Move")


def conviction(instinct: float, gap: float, error: float, deals: int) -> float:
    """How much speaks for a move, against the one that its playouts lead by `gap`.

    `instinct` is the logarithm of the odds between the two. Above 0 the move is the better.
    """
    scatter = error * deals**0.5 + 1e-9
    telling = 1 / (1 / deals + 1 / MOST_TELLING_DEALS)
    return float(instinct + gap / scatter * telling / DEALS_FOR_A_STEP_OF_INSTINCT)


def sifted(
    racing: list[Move],
    leader: Move,
    instincts: Mapping[Move, float],
    gap: Callable[[Move, Move], tuple[float, float, int]],
) -> tuple[Move, list[Move]]:
    """The new leader, and the moves that may yet be best. `gap` has its error and its deals."""

    def case_for(move: Move, against: Move, errors: float = 0.0) -> float:
        size, error, deals = gap(move, against)
        return conviction(instincts[move] - instincts[against], size + errors * error, error, deals)

    best = max(racing, key=lambda move: case_for(move, leader))
    return best, [m for m in racing if m == best or case_for(m, best, ERRORS_OF_HOPE) > 0]


class Evaluator:
    def __init__(self, view: View, rng: Rng) -> None:
        self.game, self.seat = view.game, seat_to_move(view)
        self.dealer = dealer_of(view)
        self.network = shipped_network(self.game)
        questions = questions_for(self.game) if self.network else Questions(Features(0, 0, 0))
        self.lookahead = Lookahead(
            self.dealer, self.seat, questions, self.game.rounds_are_deals, rng
        )
        if self.network is None:
            self.lookahead.policy = self.game.policy(PLAYOUT_POLICY)
            self.lookahead.rivals = self.game.policy(self.game.rival_policy)
        self.instincts = self._instincts(rng)
        """For each legal move, the logarithm of its odds against the favourite. Best first."""
        self._unleaned: View | None = view

    def _instincts(self, rng: Rng) -> dict[str, float]:
        state, names, questions = self.dealer.deal(rng), self.game.moves, self.lookahead.questions
        legal = state.legal(self.seat).to_list()
        if self.network is None:
            favourite = pick(self.game.policy(PLAYOUT_POLICY), state, self.seat, Stack(), rng)
            scores = [0.0 if move == favourite else THUMBS_DOUBT for move in legal]
        else:
            first_thought(self.network, questions, state, self.seat)
            scores = list(questions.scores)
        ranked = sorted(zip(scores, legal, strict=True), key=lambda pair: -pair[0])
        return {names[move]: score - ranked[0][0] for score, move in ranked}

    def play_wave(self, moves: list[str], deals: int, deadline: float = inf) -> bool:
        """Play each move out on so many deals. False if the clock ran out first."""
        if self._unleaned is not None:
            self.dealer.lean(self.game.odds(self._unleaned))
            self._unleaned = None
        lookahead = self.lookahead
        lookahead.begin(deals, [self.game.move_numbers[move] for move in moves])
        with one_core():
            while lookahead.ask():
                if perf_counter() > deadline:
                    return False
                assert self.network is not None
                answer(self.network.weights, lookahead.questions)
                lookahead.play()
        return True
