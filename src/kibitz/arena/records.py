"""The folder of `--save`, which holds the records of one run."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kibitz.base.outputs import Tell, clear_folder
from kibitz.core.game import Game
from kibitz.core.record import to_record

_OF_A_GAME = r"game-\d{6,}(-versus)?\.json|table-[\d-]+-match-\d+\.json"
_OF_A_FAULT = r"fault-.+\.json"


class Start(NamedTuple):
    """How a game begins, which tells one run's record from another's of the same name."""

    game: Game
    seed: int
    seats: list[str]

    def is_in(self, path: Path) -> bool:
        # A finished record has no seed, but it has the shuffles that came of it.
        own = {**to_record(self.game.start(self.seed)), "seats": self.seats}
        try:
            record = json.loads(path.read_bytes())
            record["shuffles"] = record["shuffles"][: len(own["shuffles"])]
            return all(record[key] == own[key] for key in ("game", "rules", "seats", "shuffles"))
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return False


def move_others(folder: str, own: Callable[[str], Start | None] | None, tell: Tell) -> None:
    """`own` is for a run that goes on: it gives the start of its game for a file's name."""

    def is_anothers(path: Path) -> bool:
        if not re.fullmatch(_OF_A_GAME, path.name):
            return own is None and bool(re.fullmatch(_OF_A_FAULT, path.name))
        start = own(path.name) if own else None
        return not (start and start.is_in(path))

    clear_folder(folder, is_anothers, tell)
