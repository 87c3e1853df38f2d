"""Positions that wait for a network, which is fast only when it answers many at once."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kibitz.core.chance import Rng
from kibitz.core.dealer import FINE
from kibitz.core.features import Features, Sheet
from kibitz.core.stack import Stack
from kibitz.core.state import State

ROUNDING: Final = 1e-4
"""Closer scores are equal, so that no processor's rounding picks between moves that are alike."""


@final
class Questions:
    """Questions are known by their number, and all their moves by one running index."""

    def __init__(self, features: Features) -> None:
        self.features = features
        self.views = Sheet(features.view_width)
        self.options = Sheet(features.move_width)
        self.moves = Stack()
        self.firsts = Stack()
        self.counts = Stack()
        self.scores = vec[float]()
        """For each move, the logarithm of its chance to be played, up to a constant."""
        self.values = vec[float]()
        """For each question, the reward that the seat can expect."""

    def clear(self) -> None:
        self.views.rows = self.options.rows = 0
        self.moves.size = self.firsts.size = self.counts.size = 0

    def ask(self, state: State, seat: i64, legal: Stack) -> i64:
        self.firsts.push(self.moves.size)
        self.counts.push(legal.size)
        self.views.begin_row()
        self.features.of_view(state, seat, self.views)
        for index in range(legal.size):
            self.moves.push(legal.items[index])
            self.options.begin_row()
            self.features.of_move(state, seat, legal.items[index], self.options)
        return self.counts.size - 1

    def answer(self, scores: list[float], values: list[float]) -> None:
        self.scores = vec[float](scores)
        self.values = vec[float](values)

    def best(self, question: i64) -> i64:
        best = first = self.firsts.items[question]
        for index in range(first + 1, first + self.counts.items[question]):
            if self.scores[index] > self.scores[best] + ROUNDING:
                best = index
        return best

    def log_total(self, question: i64) -> float:
        """What a move's score must be less to be the logarithm of its chance."""
        first, top = self.firsts.items[question], self.scores[self.best(question)]
        total = 0.0
        for index in range(first, first + self.counts.items[question]):
            total += math.exp(self.scores[index] - top)
        return top + math.log(total)

    def drawn(self, question: i64, rng: Rng) -> i64:
        """A move by the network's own odds."""
        first, log_total = self.firsts.items[question], self.log_total(question)
        left = (float(rng.below(FINE)) + 0.5) / FINE
        for index in range(first, first + self.counts.items[question]):
            left -= math.exp(self.scores[index] - log_total)
            if left < 0.0:
                return index
        return self.best(question)
