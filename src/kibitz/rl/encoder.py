"""Turns what a seat knows into NumPy arrays."""

from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.core.encoding import BlockWriter
from kibitz.core.game import Game
from kibitz.core.match import Match, write_observation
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
        self._writer = self._new_writer()
        self._numbers, self._mask = _arrays(self._writer)
        self._actions = np.array([game.move_numbers[move] for move in game.moves_in_use])
        """Each action's move, by number."""

    def observe(self, match: Match, seat: int, moving: bool) -> Observation:
        write_observation(match, seat, moving, self._writer)
        return self._copied(self._numbers, self._mask)

    def encode(self, facts: Facts, legal: list[int]) -> Observation:
        """With buffers of its own, so that bots in several threads can share an encoder."""
        writer = self._new_writer()
        writer.write_view(facts, legal)
        return self._copied(*_arrays(writer))

    def space(self) -> spaces.Dict:
        sizes = [block.size for block in self._blocks]
        low = np.repeat([block.low for block in self._blocks], sizes).astype(_FLOAT)
        high = np.repeat([block.high for block in self._blocks], sizes).astype(_FLOAT)
        mask = spaces.Box(0, 1, self._actions.shape, np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def __reduce__(self) -> tuple[type["Encoder"], tuple[Game]]:
        # The writers are closures, which cannot be pickled.
        return Encoder, (self._game,)

    def _copied(self, numbers: NDArray[Any], mask: NDArray[Any]) -> Observation:
        return {"observation": numbers.astype(_FLOAT), "action_mask": mask[self._actions]}

    def _new_writer(self) -> BlockWriter:
        return BlockWriter(self._blocks, self._game.cards, len(self._game.moves))


def _arrays(writer: BlockWriter) -> tuple[NDArray[Any], NDArray[Any]]:
    """Not copies: they change with the writer's buffers."""
    # A vec is a buffer, though NumPy's types for Python 3.11 cannot say so.
    buffers: Any = writer.numbers.values, writer.mask
    return np.frombuffer(buffers[0], _DOUBLE), np.frombuffer(buffers[1], _FLAG)
