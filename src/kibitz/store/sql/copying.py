"""Copies a SQLite store, even one that is in use: into another file, or into PostgreSQL."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.files import check_target, in_file, naming_os_errors, os_reason
from kibitz.base.held_files import retry_while_held, scratch_folder
from kibitz.base.text import _
from kibitz.store.sql.database import cause, file_url, is_postgres, opened, parse_url
from kibitz.store.sql.schema import FLEETING, REVISION, ledger, metadata

BATCH = 1000
LASTING = [table for table in metadata.sorted_tables if table not in FLEETING]

Complete = Callable[[sa.Engine], object]
"""Adds to a snapshot what belongs in the store, but still waits outside it."""
Watch = Callable[[int, int], object]
"""Is told how many of how many rows are done."""


def source_file(url: str) -> Path | None:
    """None if the URL is PostgreSQL's."""
    parts = parse_url(url)
    if is_postgres(parts):
        return None
    if parts.get_backend_name() != "sqlite" or parts.database in (None, "", ":memory:"):
        raise KibitzError(_("The database must be a file, as in sqlite:///kibitz.db."))
    return Path(str(parts.database))


def back_up(source: Path, target: Path, complete: Complete) -> bool:
    """The backup keeps the source's schema. Says whether that is ours, so it could be completed."""
    check_target(str(target))
    # SQLite would apply a log that another database left behind to the new one.
    for taken in target, f"{target}-wal", f"{target}-journal":
        if os.path.lexists(taken):
            raise _exists(taken)
    with _file_errors(target), scratch_folder(target.parent) as folder:
        draft = folder / "kibitz.db"
        is_current = _take_snapshot(source, draft) == REVISION
        if is_current:
            with opened(file_url(draft)) as engine:
                complete(engine)
            with closing(sqlite3.connect(draft)) as database:
                database.execute("PRAGMA journal_mode=DELETE")  # One file, readable anywhere.
        _publish(draft, target)
    return is_current


def copy_to_postgres(source: Path, url: str, complete: Complete, watch: Watch) -> dict[str, int]:
    """All or nothing. Gives the number of rows in each table."""
    if not is_postgres(parse_url(url)):
        raise KibitzError(_("The target must be PostgreSQL, as in postgresql://user@host/kibitz."))
    with scratch_folder() as folder:
        # A copy can be migrated and completed, and holds up no checkpoint of a running server.
        draft = folder / "kibitz.db"
        with _file_errors(folder.parent):
            _take_snapshot(source, draft)
        with opened(file_url(draft)) as snapshot, opened(url) as target:
            complete(snapshot)
            try:
                with snapshot.begin() as reader, target.begin() as writer:
                    return _transfer(reader, writer, watch)
            except (sa.exc.SQLAlchemyError, target.dialect.loaded_dbapi.Error, ValueError) as error:
                raise KibitzError(_("The copy failed: {reason}", reason=cause(error))) from None


def _take_snapshot(source: Path, draft: Path) -> str:
    """Gives the revision of its schema. The source's writers do not wait for it."""
    with naming_os_errors(source):
        source.open("rb").close()
    source = source.resolve()
    readable = source if _opens_in_place(source) else _copy_files(source, draft.parent)
    # A reader leaves a log behind where there was none, and a writer empties one that is there.
    mode = "ro" if os.path.exists(f"{readable}-wal") else "rw"
    with closing(sqlite3.connect(f"{sqlite_uri(readable)}?mode={mode}", uri=True)) as database:
        try:
            revision = _revision(database)
        except sqlite3.Error as error:
            raise _unreadable(source, error) from None
        if revision is None:
            raise KibitzError(in_file(source, _("This is not a database of Kibitz.")))
        draft.touch(0o600)  # It holds the hands of matches in play.
        try:
            database.execute("VACUUM INTO ?", [sqlite_uri(draft.absolute())])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
                raise _unreadable(source, error) from None
            raise
    return revision


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` would name the computer of a network share as a host, which SQLite refuses."""
    spelled = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{spelled.removeprefix('/')}"


def _opens_in_place(source: Path) -> bool:
    """Even to read, SQLite must make a log and its index, unless a running server has them."""
    is_in_use = all(os.path.exists(f"{source}{end}") for end in ("-wal", "-shm"))
    return is_in_use or all(os.access(path, os.W_OK) for path in (source, source.parent))


def _copy_files(source: Path, private_folder: Path) -> Path:
    copy, before = private_folder.absolute() / "source.db", _stamps(source)
    for end in before:
        if not os.access(f"{source}{end}", os.R_OK):
            raise KibitzError(in_file(f"{source}{end}", _("Permission is denied.")))
        shutil.copyfile(f"{source}{end}", f"{copy}{end}")
    if _stamps(source) != before:
        raise KibitzError(in_file(source, _("The database changed while it was read. Try again.")))
    return copy


def _stamps(source: Path) -> dict[str, tuple[int, int]]:
    """For each file of a database, by the end of its name, what a write would change."""
    stamps = {}
    for end in "", "-wal", "-journal":
        with suppress(FileNotFoundError):
            status = os.stat(f"{source}{end}")
            stamps[end] = status.st_size, status.st_mtime_ns
    return stamps


def _revision(database: sqlite3.Connection) -> str | None:
    names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if not names >= {"alembic_version", "tables", "moves"}:
        return None
    return str(database.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def _unreadable(source: Path, error: sqlite3.Error) -> KibitzError:
    reason = _("The database cannot be opened: {reason}", reason=cause(error))
    return KibitzError(in_file(source, reason))


def _exists(path: Path | str) -> KibitzError:
    return KibitzError(in_file(path, _("This file exists. Name another.")))


@contextmanager
def _file_errors(written: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise KibitzError(in_file(written, os_reason(error))) from None
    except (sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        reason = _("The copy failed: {reason}", reason=cause(error))
        if getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
            reason = _("The disk is full.")
        raise KibitzError(in_file(written, reason)) from None


def _publish(draft: Path, target: Path) -> None:
    """Unlike a rename, a link fails if somebody else took the name meanwhile."""
    with open(draft, "rb+") as file:
        os.fsync(file.fileno())
    try:
        os.link(draft, target)
    except OSError:  # Or the file system has no links, as on a memory stick.
        if os.path.lexists(target):
            raise _exists(target) from None
        retry_while_held(os.rename, draft, target)


def _transfer(reader: sa.Connection, writer: sa.Connection, watch: Watch) -> dict[str, int]:
    quoted = writer.dialect.identifier_preparer.format_table
    everything = ", ".join(map(quoted, LASTING))
    _check_is_empty(writer)  # Before the lock too, for which a busy database's servers would wait.
    writer.exec_driver_sql(f"LOCK TABLE {everything} IN EXCLUSIVE MODE")
    _check_is_empty(writer)
    writer.execute(ledger.delete())
    counts, done = {table.name: _count(reader, table) for table in LASTING}, 0
    for table in LASTING:
        for rows in reader.execute(table.select()).partitions(BATCH):
            _add_rows(writer, table, rows)
            done += len(rows)
            watch(done, sum(counts.values()))
        if (arrived := _count(writer, table)) != counts[table.name]:
            raise KibitzError(
                _(
                    "Nothing was copied: {arrived} of {count} rows arrived in the table {table}.",
                    arrived=arrived,
                    count=counts[table.name],
                    table=table.name,
                )
            )
    writer.exec_driver_sql(f"ANALYZE {everything}")  # Or the first queries are planned blindly.
    return counts


def _check_is_empty(connection: sa.Connection) -> None:
    """The ledger's one row comes with the schema."""
    filled = (sa.exists(table.select()) for table in LASTING if table is not ledger)
    if connection.scalar(sa.select(sa.or_(*filled))):
        raise KibitzError(_("The target already holds data. Copy into a new, empty database."))


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def _add_rows(connection: sa.Connection, table: sa.Table, rows: Sequence[sa.Row[Any]]) -> None:
    quoting = connection.dialect.identifier_preparer
    columns = ", ".join(map(quoting.format_column, table.c))
    statement = f"COPY {quoting.format_table(table)} ({columns}) FROM STDIN"
    driver: Any = connection.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)
