"""Turns what a seat knows into NumPy arrays."""

from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.core.game import Game
from kibitz.core.state import Facts

Observation = dict[str, NDArray[Any]]

_FLOAT = np.dtype(np.float32)
_FLAG = np.dtype(np.int8)


class Encoder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._blocks = game.blocks()
        *starts, size = accumulate((block.size for block in self._blocks), initial=0)
        placed = list(zip(self._blocks, starts, strict=True))
        self.slices = {block.name: slice(at, at + block.size) for block, at in placed}
        self._writers = [(block.write, at) for block, at in placed]
        # Setting single items is much faster in the standard library's arrays than in NumPy's.
        self._zeros = array("f", [0.0] * size)
        self._move_count = len(game.moves)

    def encode(self, facts: Facts, legal: Iterable[int]) -> Observation:
        numbers = self._zeros[:]
        for write, at in self._writers:
            write(numbers, at, facts)
        mask = bytearray(self._move_count)
        for move in legal:
            mask[move] = 1
        return {
            "observation": np.frombuffer(numbers, _FLOAT),
            "action_mask": np.frombuffer(mask, _FLAG),
        }

    def space(self) -> spaces.Dict:
        sizes = [block.size for block in self._blocks]
        low = np.repeat([block.low for block in self._blocks], sizes).astype(_FLOAT)
        high = np.repeat([block.high for block in self._blocks], sizes).astype(_FLOAT)
        mask = spaces.Box(0, 1, (self._move_count,), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def __reduce__(self) -> tuple[type["Encoder"], tuple[Game]]:
        # The writers are closures, which cannot be pickled.
        return Encoder, (self._game,)
