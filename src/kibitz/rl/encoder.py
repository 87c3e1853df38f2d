"""Turns what a seat knows into NumPy arrays."""

from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.core.encoding import BlockWriter, flags
from kibitz.core.game import Game
from kibitz.core.state import Facts

Observation = dict[str, NDArray[Any]]

_DOUBLE = np.dtype(np.float64)
_FLOAT = np.dtype(np.float32)
_FLAG = np.dtype(np.int8)


class Encoder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._blocks = game.blocks()
        *starts, _size = accumulate((block.size for block in self._blocks), initial=0)
        placed = list(zip(self._blocks, starts, strict=True))
        self.slices = {block.name: slice(at, at + block.size) for block, at in placed}
        self._writer = BlockWriter(self._blocks)
        self._move_count = len(game.moves)

    def encode(self, facts: Facts, legal: list[int]) -> Observation:
        # A vec is a buffer, though NumPy's types for Python 3.11 cannot say so.
        numbers: Any = self._writer.numbers(facts)
        return {
            "observation": np.frombuffer(numbers, _DOUBLE).astype(_FLOAT),
            "action_mask": np.frombuffer(flags(self._move_count, legal), _FLAG),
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
