"""The results that a copy of a database needs, though they have not reached that database yet."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, os_reason
from kibitz.base.held_files import scratch_folder
from kibitz.stats import intake
from kibitz.stats.statistics import database_errors, is_at_home
from kibitz.store.files import inbox


class Waiting(NamedTuple):
    at_home: bool
    folder: Path
    inbox_files: int

    def add_to(self, copy: sa.Engine) -> None:
        if self.at_home:
            with database_errors():
                intake.drain_inbox(copy, self.folder)
                intake.read_saved_games_once(copy)


@contextmanager
def waiting_for(database: Path) -> Iterator[Waiting]:
    """Enter it before copying: a server may store an inbox file and delete it at any moment.

    The inbox stays as it is, for the database itself.
    """
    at_home, inbox_files = is_at_home(database), 0
    with scratch_folder() as folder:
        for path in inbox.files() if at_home else ():
            try:
                with suppress(FileNotFoundError):
                    shutil.copy(path, folder)
                    inbox_files += 1
            except OSError as error:
                raise KibitzError(in_file(error.filename or folder, os_reason(error))) from None
        yield Waiting(at_home, folder, inbox_files)
