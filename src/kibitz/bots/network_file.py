"""Networks as safetensors files, which hold numbers and text and can run no code."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256

import numpy as np

from kibitz.base.errors import KibitzError
from kibitz.base.files import FilePath, in_file, os_reason, write_bytes
from kibitz.base.text import _, quoted
from kibitz.bots.network import Network, padded, questions_for, shapes
from kibitz.core.game import Game
from kibitz.core.registry import make_game
from kibitz.modding.features import CardFeatures

FORMAT = "1"
MOST_MIB = 64
_DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, RecursionError)
_KINDS = {"F16": "<f2", "F32": "<f4", "F64": "<f8", "I32": "<i4", "I64": "<i8"}


def write_network(
    path: FilePath, network: Network, more: Mapping[str, np.ndarray] | None = None
) -> None:
    """All or nothing. `more` are further tensors, such as a checkpoint's."""
    from safetensors.numpy import save

    tensors = {**network.weights, **(more or {})}
    notes = {
        "kibitz": FORMAT,
        "game": network.game.name,
        "rules": json.dumps(network.game.rules),
        "table_sizes": json.dumps(network.table_sizes),
        "all_rules": json.dumps(network.all_rules),
        "features": str(questions_for(network.game).features.version),
        "training": json.dumps(network.training),
        "sha256": _checksum(tensors),
        **mod_marks(network.game),
    }
    with damage_named(path):
        write_bytes(path, save(tensors, notes))


def mod_marks(game: Game) -> dict[str, str]:
    """A new game can be edited, so its networks note how it played and what its code was."""
    features = questions_for(game).features
    if not isinstance(features, CardFeatures):
        return {}
    return {"mod_play": features.survey.fingerprint, "mod_code": features.survey.code}


def read_network(path: FilePath, name: str = "") -> Network:
    """Raises KibitzError, with the file's `name` or path, unless it holds a network that plays."""
    return read_with_more(path, name)[0]


def read_with_more(path: FilePath, called: str = "") -> tuple[Network, dict[str, np.ndarray]]:
    with damage_named(called or path):
        notes, tensors = _opened(path)
        if "kibitz" not in notes:
            raise KibitzError(_("This is not a network of Kibitz."))
        if notes["kibitz"] != FORMAT:
            raise _too_new("kibitz", notes)
        if notes.get("sha256", _checksum(tensors)) != _checksum(tensors):
            raise ValueError("sha256")
        game = make_game(notes["game"], json.loads(notes["rules"]))
        features, marks = questions_for(game).features, mod_marks(game)
        if notes.get("mod_play") != marks.get("mod_play"):
            reason = _("The mod has changed since this training. Remove the file and train again.")
            raise KibitzError(reason)
        widths = {str(version): pair for version, pair in features.widths.items()}
        if notes["features"] not in widths:
            raise _too_new("features", notes)
        hidden = tuple(
            len(tensors[f"{name}.bias"]) for name in ("view", "thought", "move", "choice")
        )
        weights, today = {}, shapes(features.view_width, features.move_width, hidden)
        for name, shape in shapes(*widths[notes["features"]], hidden).items():
            tensor = tensors.pop(name).astype(np.float32)
            if tensor.shape != shape or not (abs(tensor) < 1e4).all():
                raise ValueError(name)
            weights[name] = padded(tensor, today[name])
        sizes = [game.resized(size).players for size in json.loads(notes["table_sizes"])]
        if game.players not in sizes:
            raise ValueError("table_sizes")
        training, all_rules = {**json.loads(notes["training"])}, notes.get("all_rules") == "true"
        is_edited = notes.get("mod_code") != marks.get("mod_code")
        return Network(game, sizes, weights, training, all_rules, is_edited), tensors


def _opened(path: FilePath) -> tuple[dict[str, str], dict[str, np.ndarray]]:
    if os.path.isdir(path):
        raise KibitzError(_("This is a folder, not a file."))
    if not os.path.getsize(path):
        raise KibitzError(_("The file is empty."))
    if os.path.getsize(path) > MOST_MIB << 20:
        raise KibitzError(
            _("The file is larger than the limit of {size} KiB.", size=MOST_MIB << 10)
        )
    # Read by hand, since the library does not run in a browser.
    with open(path, "rb") as file:
        content = file.read()
    header_end = 8 + int.from_bytes(content[:8], "little")
    header, numbers = json.loads(content[8:header_end]), memoryview(content)[header_end:]
    notes, tensors, at = header.pop("__metadata__", None) or {}, {}, 0
    if not all(isinstance(note, str) for note in notes.values()):
        raise ValueError("__metadata__")
    for name, about in sorted(header.items(), key=lambda item: item[1]["data_offsets"]):
        start, end = about["data_offsets"]
        if not at == start <= end:
            raise ValueError(name)
        flat = np.frombuffer(numbers[start:end], _KINDS[about["dtype"]])
        tensors[name], at = flat.reshape(about["shape"]).copy(), end
    if at != len(numbers):
        raise ValueError("length")
    return notes, tensors


def _too_new(key: str, notes: dict[str, str]) -> KibitzError:
    reason = _(
        "This network needs another version of Kibitz: its {key} is {value}.",
        key=key,
        value=quoted(notes[key]),
    )
    return KibitzError(reason)


def _checksum(tensors: Mapping[str, np.ndarray]) -> str:
    return sha256(b"".join(tensors[name].tobytes() for name in sorted(tensors))).hexdigest()


@contextmanager
def damage_named(path: FilePath) -> Iterator[None]:
    try:
        yield
    except KibitzError as error:
        raise KibitzError(in_file(path, error.reason)) from None
    except OSError as error:
        raise KibitzError(in_file(path, os_reason(error))) from None
    except _DAMAGE:
        reason = _("The file is damaged, or not from {command}.", command="kibitz train")
        raise KibitzError(in_file(path, reason)) from None
