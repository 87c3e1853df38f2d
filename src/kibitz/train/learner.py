"""Changes a network's weights by what its play has shown. Only this file needs JAX."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kibitz.bots.network import Weights, forward, shapes
from kibitz.core.features import ONE, Features
from kibitz.train.league import Rollout

HIDDEN = (256, 128, 64, 32)
BATCH = 1024
CLIP = 0.2
VALUE_WEIGHT = 2.0
LABEL_SMOOTHING = 0.08
"""The share of a taught move's weight that the other moves get, so that they are still tried."""
SURE, SURE_ONE_IN = -0.015, 3
"""Above this logarithm of its chance a move teaches little, so only a sample of those is used."""
_OPTIONS_STEP = 1024

_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class StepSettings(NamedTuple):
    rate: float
    entropy_weight: float
    """The weight of the bonus for keeping several moves in play."""
    imitation: float
    """1 to copy the teacher, 0 to learn from rewards."""


def first_weights(features: Features, seed: int) -> Weights:
    rng, weights = np.random.default_rng(seed), {}
    for name, shape in shapes(features.view_width, features.move_width, HIDDEN).items():
        spread = 0 if len(shape) == 1 else 0.01 if shape[1] == 1 else (2 / shape[0]) ** 0.5
        weights[name] = rng.normal(0, spread, shape).astype(np.float32)
    return weights


class Learner:
    def __init__(self, weights: Weights, moments: list[Any] | None = None) -> None:
        self._weights = jax.tree.map(jnp.array, weights)
        self._moments = _OPTIMISER.init(self._weights)
        if moments is not None:
            self._moments = jax.tree.unflatten(jax.tree.structure(self._moments), moments)
        self._most_options = 0

    @property
    def weights(self) -> Weights:
        return {name: np.array(tensor) for name, tensor in self._weights.items()}

    @property
    def moments(self) -> list[Any]:
        """What the optimiser remembers."""
        return [np.array(tensor) for tensor in jax.tree.leaves(self._moments)]

    def learn(self, rollout: Rollout, settings: StepSettings, seed: int) -> None:
        """One pass of proximal policy optimisation."""
        for batch in self._batches(rollout, seed):
            self._weights, self._moments = _step(self._weights, self._moments, batch, settings)

    def _batches(self, rollout: Rollout, seed: int) -> Iterator[dict[str, Any]]:
        rng = np.random.default_rng(seed)
        weights = np.where((rollout.log_chances > SURE) & (not rollout.taught), SURE_ONE_IN, 1)
        order = rng.permutation(np.flatnonzero(rng.random(len(weights)) * weights < 1))
        decisions = len(order)
        if not decisions:
            return
        firsts = np.cumsum(rollout.counts) - rollout.counts
        advantages = rollout.advantages / (rollout.advantages.std() + 1e-6)
        for rows in np.resize(order, (max(1, round(decisions / BATCH)), BATCH)):
            counts = rollout.counts[rows]
            starts, options = np.cumsum(counts) - counts, int(counts.sum())
            # Each new shape is compiled anew, so moves are padded. The padding has an owner too.
            padded = max(self._most_options, -(-options // _OPTIONS_STEP) * _OPTIONS_STEP)
            self._most_options = padded
            owners = np.full(padded, BATCH, np.int32)
            owners[:options] = np.arange(BATCH).repeat(counts)
            places = np.zeros(padded, np.int64)
            places[:options] = (firsts[rows] - starts).repeat(counts) + np.arange(options)
            yield {
                "views": rollout.views.take(rows, axis=0),
                "options": rollout.options.take(places, axis=0),
                "owners": owners,
                "counts": counts,
                "chosen": (starts + rollout.chosen[rows]).astype(np.int32),
                "log_chances": rollout.log_chances[rows],
                "advantages": advantages[rows],
                "returns": rollout.returns[rows],
                "weights": (weights[rows] / weights[rows].sum()).astype(np.float32),
            }


def _loss(weights: Any, batch: dict[str, Any], settings: StepSettings) -> Any:
    owners = batch["owners"]

    def to_moves(rows: Any) -> Any:
        return rows.at[owners].get(mode="fill", fill_value=0, indices_are_sorted=True)

    def summed(by_move: Any) -> Any:
        return jax.ops.segment_sum(by_move, owners, BATCH, indices_are_sorted=True)

    views, options = batch["views"] * (1 / ONE), batch["options"] * (1 / ONE)
    scores, values = forward(weights, views, options, to_moves, jax.nn.relu)
    tops = jax.ops.segment_max(jax.lax.stop_gradient(scores), owners, BATCH, True)
    scores = jnp.where(owners < BATCH, scores - to_moves(tops), 0)
    log_chances = scores - to_moves(jnp.log(summed(jnp.exp(scores))))
    entropy = -summed(jnp.exp(log_chances) * log_chances)
    chosen, advantages = log_chances[batch["chosen"]], batch["advantages"]
    ratio = jnp.exp(jnp.minimum(chosen - batch["log_chances"], 2.0))
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 1 - CLIP, 1 + CLIP) * advantages)
    likeness = (1 - LABEL_SMOOTHING) * chosen + LABEL_SMOOTHING * summed(log_chances) / batch[
        "counts"
    ]
    merit = settings.imitation * likeness + (1 - settings.imitation) * (
        gain + settings.entropy_weight * entropy
    )
    return (VALUE_WEIGHT * (values - batch["returns"]) ** 2 - merit) @ batch["weights"]


@jax.jit
def _step(
    weights: Any, moments: Any, batch: dict[str, Any], settings: StepSettings
) -> tuple[Any, Any]:
    changes, moments = _OPTIMISER.update(
        jax.grad(_loss)(weights, batch, settings), moments, weights
    )
    return jax.tree.map(lambda old, change: old - settings.rate * change, weights, changes), moments
