"""A trained network, and how it scores moves with NumPy."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib import import_module
from operator import matmul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.base.errors import KibitzError
from kibitz.base.platform import IN_BROWSER
from kibitz.base.text import _
from kibitz.bots.questions import Questions
from kibitz.core.features import ONE, Sheet
from kibitz.core.game import Game

Weights = dict[str, NDArray[np.float32]]

LAYERS = ("view", "thought", "context", "move", "choice", "score", "value")
"""Each has the tensors NAME.weight and NAME.bias."""


def shapes(view: int, move: int, hidden: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """Every tensor's shape, from the widths of the features and of the four hidden layers."""
    seen, thought, option, choice = hidden
    sizes = (
        (view, seen),
        (seen, thought),
        (thought, option),
        (move, option),
        (option, choice),
        (choice, 1),
        (thought, 1),
    )
    found: dict[str, tuple[int, ...]] = {}
    for name, size in zip(LAYERS, sizes, strict=True):
        found |= {f"{name}.weight": size, f"{name}.bias": size[1:]}
    return found


def padded(tensor: NDArray[np.float32], shape: tuple[int, ...]) -> NDArray[np.float32]:
    """With zeros appended, so that further inputs change nothing."""
    wider = np.zeros(shape, tensor.dtype)
    wider[tuple(slice(size) for size in tensor.shape)] = tensor
    return wider


def forward(
    weights: Mapping[str, Any],
    views: Any,
    options: Any,
    to_moves: Callable[[Any], Any],
    relu: Callable[[Any], Any],
    product: Callable[[Any, Any], Any] = matmul,
) -> tuple[Any, Any]:
    """Each move's score and each position's value, in NumPy or in JAX.

    `to_moves` repeats a position's row for each of its moves.
    """

    def layer(name: str, inputs: Any) -> Any:
        outputs = product(inputs, weights[f"{name}.weight"])
        outputs += weights[f"{name}.bias"]
        return outputs

    thought = relu(layer("thought", relu(layer("view", views))))
    option = layer("move", options)
    option += to_moves(layer("context", thought))
    scores = layer("score", relu(layer("choice", relu(option))))
    return scores[:, 0], layer("value", thought)[:, 0]


def rows_of(sheet: Sheet) -> NDArray[np.int16]:
    """Not a copy: the rows change with the sheet."""
    numbers: Any = sheet.numbers
    return np.frombuffer(numbers, np.int16, sheet.rows * sheet.width).reshape(-1, sheet.width)


def counts_of(questions: Questions) -> NDArray[np.int64]:
    counts: Any = questions.counts.items
    return np.frombuffer(counts, np.int64, questions.counts.size)


def answer(weights: Weights, questions: Questions) -> None:
    counts = counts_of(questions)
    scores, values = forward(
        weights,
        _as_floats(questions.views),
        _as_floats(questions.options),
        lambda rows: rows.repeat(counts, axis=0),
        lambda rows: np.maximum(rows, _ZERO, out=rows),
        _product_in_browser if IN_BROWSER else matmul,
    )
    questions.answer(scores.tolist(), values.tolist())


_ZERO, _STEP = np.float32(0), np.float32(1 / ONE)


def _as_floats(sheet: Sheet) -> NDArray[np.float32]:
    rows = rows_of(sheet).astype(np.float32)
    rows *= _STEP
    return rows


def _product_in_browser(inputs: NDArray[np.float32], weights: NDArray[np.float32]) -> Any:
    """The site's build makes that module, from `scripts/tooling/site_product.c`."""
    outputs = np.empty((len(inputs), weights.shape[1]), np.float32)
    multiply = import_module("kibitz.bots._product").multiply
    multiply(inputs, weights, outputs, len(inputs), *weights.shape)
    return outputs


@contextmanager
def one_core() -> Iterator[None]:
    """On matrices this small, the BLAS library's own threads only stand in each other's way."""
    with nullcontext() if IN_BROWSER else _thread_pools().limit(limits=1):
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class Network(NamedTuple):
    game: Game
    """The rules under which it learned."""
    table_sizes: list[int]
    weights: Weights
    training: dict[str, Any]
    """How it was made."""
    all_rules: bool = False
    """Whether it also learned random rules and table sizes, and so plays them all."""
    mod_is_edited: bool = False
    """Whether its mod has other code by now, with which random matches go as before."""


def questions_for(game: Game) -> Questions:
    features = type(game).features
    if features is None:
        raise KibitzError(_("{game} has no features that a network could learn.", game=game.title))
    return Questions(features())
