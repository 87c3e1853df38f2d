"""Opens a database, and brings its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from kibitz.base.errors import KibitzError
from kibitz.base.extras import need_extra
from kibitz.base.platform import IN_BROWSER
from kibitz.base.text import _, printable
from kibitz.store.sql.schema import NEVER_RELEASED, REVISION

OLDEST_SQLITE = (3, 35)
"""The first that knows RETURNING."""
_FILE_NAME = "PRAGMA database_list"
_MIGRATION_LOCK = 0x4B69_6269
# Left to the system, a network that swallows packets would hold a connection for many minutes.
_POSTGRES_DEFAULTS = {
    "application_name": "kibitz",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
}


def file_url(path: Path) -> str:
    """The URL of a SQLite file, which is made if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # It holds the hands of matches in play.
    except OSError as error:
        raise KibitzError(_("The database cannot be opened: {reason}", reason=error)) from None
    return sa.URL.create("sqlite", database=str(path)).render_as_string()


def parse_url(url: str) -> sa.URL:
    """The parser's own errors can quote a password. So can the driver's, if an @ splits one."""
    try:
        parts = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        parts = None
    if parts is None or (parts.host and "@" in f"{parts.host}{parts.database}"):
        raise KibitzError(
            _(
                "A database's URL looks like sqlite:///kibitz.db or "
                "postgresql://user:password@host/kibitz. In a password, write @ as %40."
            )
        )
    return parts


def is_postgres(url: sa.URL) -> bool:
    return url.drivername in ("postgres", "postgresql", "postgresql+psycopg")


def open_database(url: str) -> sa.Engine:
    """Raises KibitzError, which never shows the URL's password."""
    try:
        engine = _engine(parse_url(url))
        if not _is_current(engine):
            migrate(engine)
    except (sa.exc.SQLAlchemyError, ImportError, ValueError) as error:
        reason = _("The database cannot be opened: {reason}", reason=cause(error))
        raise KibitzError(reason) from None
    return engine


@contextmanager
def opened(url: str) -> Iterator[sa.Engine]:
    engine = open_database(url)
    try:
        yield engine
    finally:
        engine.dispose()


def begin_writing(engine: sa.Engine) -> AbstractContextManager[sa.Connection]:
    """For a transaction that reads before it writes. On SQLite it waits for other writers first."""
    return engine.execution_options(exclusive=True).begin()


def migrate(engine: sa.Engine) -> None:
    """All or nothing, and one process at a time."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    with begin_writing(engine) as connection:
        if engine.dialect.name == "postgresql":
            _check_encoding(connection)
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise KibitzError(_("A newer Kibitz wrote this database. Install that one.")) from None


def _engine(url: sa.URL) -> sa.Engine:
    if is_postgres(url):
        need_extra("postgres", "psycopg")
        url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
        # Behind a pooler, the next transaction may get a connection that lacks the statement.
        unprepared = {"prepare_threshold": None}
        return sa.create_engine(
            url, hide_parameters=True, pool_pre_ping=True, pool_size=8, connect_args=unprepared
        )
    engine = sa.create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise KibitzError(_("The database must be a file, as in sqlite:///kibitz.db."))
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            reason = _(
                "Kibitz needs SQLite {needed} or later, and this Python has {found}.",
                needed=".".join(map(str, OLDEST_SQLITE)),
                found=sqlite3.sqlite_version,
            )
            raise KibitzError(reason)
        sa.event.listen(engine, "connect", _prepare_sqlite)
        sa.event.listen(engine, "begin", _begin_sqlite)
    return engine


def sqlite_file(engine: sa.Engine) -> str:
    """Its whole path, however the URL spells it."""
    with engine.connect() as connection:
        return str(connection.exec_driver_sql(_FILE_NAME).all()[0].file)


def _check_encoding(connection: sa.Connection) -> None:
    """Any other could not hold every name."""
    encoding = connection.scalar(sa.text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise KibitzError(_("The database's encoding must be UTF8, not {name}.", name=encoding))


def _is_current(engine: sa.Engine) -> bool:
    """Asked without Alembic, whose import takes longer than most commands."""
    with engine.connect() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return False
        revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision in NEVER_RELEASED:
        raise KibitzError(
            _(
                "This database is from before Kibitz's first release, and cannot be opened. "
                "Move it away to start a new one."
            )
        )
    return bool(revision == REVISION)


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return printable(str(getattr(error, "orig", error)).strip().partition("\n")[0])


def _prepare_sqlite(connection: Any, _record: object) -> None:
    # Left to itself, the driver begins no transaction for a read or a change of schema.
    connection.isolation_level = None
    if IN_BROWSER:
        return
    _make_private(connection.execute(_FILE_NAME).fetchone()[2])
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # On macOS a plain sync stops in the disk's cache.


def _make_private(database: str) -> None:
    """They hold the hands of matches in play. Files that SQLite adds later copy this mode."""
    for path in (Path(database + ending) for ending in ("", "-wal", "-shm")):
        with suppress(OSError):  # It is not there, or is another user's to decide on.
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def _begin_sqlite(connection: sa.Connection) -> None:
    exclusive = connection.get_execution_options().get("exclusive")
    driver: Any = connection.connection.driver_connection
    if exclusive:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        driver.execute("BEGIN")
