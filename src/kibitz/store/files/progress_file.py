"""Keeps a learner's progress in the data folder, in one file for each game."""

import json
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from filelock import FileLock

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, read_text, write_text
from kibitz.base.json_text import parse_json
from kibitz.base.text import Joined, Text, _
from kibitz.coach.progress import Progress
from kibitz.core.game import Game
from kibitz.store.files.home import home

MOST_KIB = 8 * 1024
LOCK_SECONDS = 30

Result = TypeVar("Result")


class ProgressFile:
    """A file that cannot be read is left as it is. Learning goes on, and `trouble` says so."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path = home() / "progress" / f"{game.name}.json"
        self.progress = Progress(game)
        self.trouble: Text | None = None
        self.read()

    def read(self) -> bool:
        try:
            if os.path.exists(self.path):
                data = parse_json(read_text(self.path, MOST_KIB))
                self.progress = Progress(self.game, data or {})
        except KibitzError as error:
            advice = _("No progress is kept until you move this file away.")
            self.trouble = Joined([in_file(self.path, error.reason), advice])
            return False
        self.trouble = None
        return True

    def change(self, alter: Callable[[Progress], Result]) -> Result:
        with ExitStack() as held:
            # A folder that allows no lock may still take the file, or else writing says why not.
            with suppress(OSError, NotImplementedError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(self.path.with_suffix(".lock"), LOCK_SECONDS))
            may_write = self.read()  # Another Kibitz may have written meanwhile.
            result = alter(self.progress)
            if may_write:
                self._write()
        return result

    def _write(self) -> None:
        try:
            write_text(self.path, json.dumps(self.progress.as_data()) + "\n")
        except KibitzError as error:
            self.trouble = in_file(self.path, Joined([_("Not saved."), error.reason]))
