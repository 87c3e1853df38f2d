"""All that a stopped run needs to go on: a network file with some more tensors."""

from typing import Any, NamedTuple

from kibitz.bots.network import Network, Weights, padded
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
    inherited: int = 0
    """The decisions that the network had learned from before this run."""
    duel: bool = False
    """Whether its only rival is the first of the league."""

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
    """The earlier selves in the league. The network that the run began with stays the first."""
    all_rules: bool = False

    def network(self, **notes: object) -> Network:
        training = self.progress.as_data() | notes
        return Network(self.game, self.table_sizes, self.weights, training, self.all_rules)


def checkpoint_path(network_path: str) -> str:
    return network_path + ".checkpoint"


def write_checkpoint(path: str, point: Checkpoint) -> None:
    more = {f"moment.{number}": tensor for number, tensor in enumerate(point.moments or [])}
    for number, weights in enumerate(point.earlier):
        more |= {f"earlier.{number}.{name}": tensor for name, tensor in weights.items()}
    write_network(path, point.network(), more)


def read_checkpoint(path: str) -> Checkpoint:
    network, more = read_with_more(path)
    weights, names = network.weights, sorted(network.weights)
    with damage_named(path):
        kinds = int, int, int, float, float, tuple, int, bool
        noted = {"inherited": 0, "duel": False} | network.training
        progress = Progress(
            *[kind(noted[name]) for kind, name in zip(kinds, Progress._fields, strict=True)]
        )
        count = sum(name.startswith("moment.") for name in more)
        # After the count of steps come two tensors for each of the network's.
        shapes = [(), *[weights[name].shape for name in names] * 2]
        moments = [padded(more[f"moment.{number}"], shapes[number]) for number in range(count)]
        earlier = [
            {name: padded(more[f"earlier.{number}.{name}"], weights[name].shape) for name in names}
            for number in range(max(1, (len(more) - count) // len(names)))
        ]
    game, sizes = network.game, network.table_sizes
    return Checkpoint(game, sizes, progress, weights, moments or None, earlier, network.all_rules)
