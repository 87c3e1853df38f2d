"""One server to a SQLite file, since servers can tell each other of moves only on PostgreSQL."""

import os
from typing import TYPE_CHECKING

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, os_reason
from kibitz.base.text import _
from kibitz.store.sql.database import sqlite_file

if TYPE_CHECKING:
    from filelock import BaseFileLock

WAIT_SECONDS = 5
"""A server that was just asked to stop may take so long."""


def claim(engine: sa.Engine) -> "BaseFileLock":
    """Held until it is released or its process ends. Raises KibitzError."""
    from filelock import FileLock, Timeout  # A browser has none.

    database = os.path.realpath(sqlite_file(engine))
    lock = FileLock(database + ".lock", WAIT_SECONDS, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        reason = _(
            "Another Kibitz server uses this file. Stop that one, or name another file with --db. "
            "Only PostgreSQL can be shared."
        )
        raise KibitzError(in_file(database, reason)) from None
    except OSError as error:
        raise KibitzError(in_file(lock.lock_file, os_reason(error))) from None
    return lock
