"""All that a stopped run needs to go on: a network file with some more tensors."""

from typing import Any, NamedTuple

from kibitz.bots.network import Network, Weights
from kibitz.bots.network_file import damage_named, read_with_more, write_network
from kibitz.core.game import Game


class Progress(NamedTuple):
    seed: int
    lessons: int = 0
    """How many rollouts it has learned from."""
    decisions: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    exams: tuple[dict[str, Any], ...] = ()

    def as_data(self) -> dict[str, Any]:
        times = {"seconds": round(self.seconds, 1), "cpu_seconds": round(self.cpu_seconds, 1)}
        return {**self._asdict(), **times, "exams": list(self.exams)}


class Checkpoint(NamedTuple):
    game: Game
    table_sizes: list[int]
    progress: Progress
    weights: Weights
    moments: list[Any] | None
    earlier: list[Weights]
    """The earlier selves in the league."""


def checkpoint_path(network_path: str) -> str:
    return network_path + ".checkpoint"


def write_checkpoint(path: str, point: Checkpoint) -> None:
    more = {f"moment.{number}": tensor for number, tensor in enumerate(point.moments or [])}
    for number, weights in enumerate(point.earlier):
        more |= {f"earlier.{number}.{name}": tensor for name, tensor in weights.items()}
    network = Network(point.game, point.table_sizes, point.weights, point.progress.as_data())
    write_network(path, network, more)


def read_checkpoint(path: str) -> Checkpoint:
    network, more = read_with_more(path)
    with damage_named(path):
        kinds = int, int, int, float, float, tuple
        noted = [network.training[name] for name in Progress._fields]
        progress = Progress(*[kind(value) for kind, value in zip(kinds, noted, strict=True)])
        count = sum(name.startswith("moment.") for name in more)
        moments = [more[f"moment.{number}"] for number in range(count)]
        selves = max(1, (len(more) - count) // len(network.weights))
        earlier = [
            {name: more[f"earlier.{number}.{name}"] for name in network.weights}
            for number in range(selves)
        ]
    weights = network.weights
    return Checkpoint(
        network.game, network.table_sizes, progress, weights, moments or None, earlier
    )
