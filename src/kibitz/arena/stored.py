"""The files from which a stopped run or tournament goes on."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from kibitz import __version__
from kibitz.arena.entrant import Entrant
from kibitz.base.errors import KibitzError
from kibitz.base.files import FilePath, in_file, naming_errors, read_text, write_text
from kibitz.base.text import _, printable
from kibitz.bots.user import is_users
from kibitz.core.game import Game

FORMAT_VERSION = 1
MOST_KIB = 64 * 1024


def heading(game: Game, seed: int) -> dict[str, Any]:
    """What every result states, so that it can be repeated."""
    # Many JSON readers round numbers of over 53 bits.
    safe_seed = seed if seed.bit_length() <= 53 else str(seed)
    return {
        "version": __version__,
        "game": game.name,
        "rules": game.written_rules,
        "seed": safe_seed,
    }


def write(path: FilePath, kind: str, game: Game, seed: int, fields: dict[str, Any]) -> None:
    data = {f"kibitz_{kind}": FORMAT_VERSION, **heading(game, seed), **fields}
    lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in data.items()]
    with naming_errors(path):
        write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


@contextmanager
def reading(path: FilePath, kind: str) -> Iterator[dict[str, Any]]:
    """A file's data. Whatever does not fit while it is taken apart is an error that names it."""
    from kibitz.base.json_text import parse_json

    try:
        data = parse_json(read_text(path, MOST_KIB))
        if data[f"kibitz_{kind}"] > FORMAT_VERSION:
            raise KibitzError(_("The file has a newer format. Install a newer Kibitz."))
        yield data
    except KibitzError as error:
        raise KibitzError(in_file(path, error.reason)) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        reason = _("The file is damaged, or not from {command}.", command=f"kibitz {kind}")
        raise KibitzError(in_file(path, reason)) from None


def entrants(names: Sequence[str], typed: Sequence[str]) -> list[Entrant]:
    for name in names:
        if is_users(name) and name not in typed:
            reason = _(
                "A file cannot load the bot {bot}. Name the players on the command line again.",
                bot=printable(name),
            )
            raise KibitzError(reason)
    return [Entrant.of(name) for name in names]
