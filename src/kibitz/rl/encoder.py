"""Turns what a seat knows into NumPy arrays."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.chance import Rng
from kibitz.core.encoding import Numbers
from kibitz.core.game import Game
from kibitz.core.state import State
from kibitz.core.view import View, dealer_of

Observation = dict[str, NDArray[Any]]

_FLOAT = np.dtype(np.float32)
_FLAG = np.dtype(np.int8)


class Encoder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.observer = game.observer()
        self.moves = list(game.moves_in_use)
        blocks = self.observer.blocks
        ends = zip(blocks, accumulate(block.size for block in blocks), strict=True)
        self.slices = {block.name: slice(end - block.size, end) for block, end in ends}
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._numbers = Numbers(game.players)

    def observe(self, state: State, seat: int, legal: Sequence[str]) -> Observation:
        self._numbers.size = 0
        return self._written(state, seat, legal, self._numbers)

    def encode(self, view: View) -> Observation:
        """With buffers of its own, so that bots in several threads can share an encoder."""
        game = self._game
        if (
            not isinstance(view, View)
            or view.seat is None
            or (view.game.name, view.game.players) != (game.name, game.players)
        ):
            raise KibitzError(
                _(
                    "Only a seat's view of {game} with players = {players} can be encoded here.",
                    game=game.name,
                    players=game.players,
                )
            )
        if view.game != game and not self._actions.keys() >= set(view.game.moves_in_use):
            raise KibitzError(_("This view's rules have moves that this environment lacks."))
        # Any deal will do, as an observer reads no hidden card.
        state = dealer_of(view).deal(Rng(0))
        return self._written(state, view.seat, view.legal, Numbers(game.players))

    def box(self, copies: int = 1) -> spaces.Box:
        """The bounds of so many observations in a row."""
        blocks = self.observer.blocks * copies
        sizes = [block.size for block in blocks]
        low = np.repeat([block.low for block in blocks], sizes).astype(_FLOAT)
        high = np.repeat([block.high for block in blocks], sizes).astype(_FLOAT)
        return spaces.Box(low, high)

    def space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": self.box(), "action_mask": mask})

    def __reduce__(self) -> tuple[type["Encoder"], tuple[Game]]:
        # Compiled buffers cannot be pickled.
        return Encoder, (self._game,)

    def _written(self, state: State, seat: int, legal: Sequence[str], out: Numbers) -> Observation:
        self.observer.write_row(0, state, seat, out)
        mask = np.zeros(len(self.moves), _FLAG)
        for move in legal:
            mask[self._actions[move]] = 1
        return {"observation": dense(out, self.observer.width), "action_mask": mask}


def dense(numbers: Numbers, size: int) -> NDArray[np.float32]:
    """All rows, end to end, in a new array."""
    rows, count = np.zeros(size, _FLOAT), numbers.size
    values = array_of(numbers.values, np.float64, count).astype(_FLOAT)
    np.add.at(rows, array_of(numbers.places, np.int64, count), values)
    return rows


def array_of(buffer: Any, kind: type, count: int = -1) -> NDArray[Any]:
    """A vec as an array, with no copy. NumPy's types for Python 3.11 do not know it as a buffer."""
    return np.frombuffer(buffer, kind, count)
