"""A search bot for any game: it plays every move out on the same samples, and takes the best."""

import random

import kibitz


class OwnSearch:
    def __init__(self, playouts=1000, seed=None):
        self.playouts, self.rng = playouts, random.Random(seed)

    def choose(self, view):
        if len(view.legal) == 1:
            return view.legal[0]
        samples = max(1, self.playouts // len(view.legal))
        values = kibitz.play_out(view, samples, seed=self.rng.getrandbits(64))
        return max(values, key=lambda move: sum(values[move]))
