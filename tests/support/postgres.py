"""A throw-away PostgreSQL on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

PATIENCE = 60
# It waits for the end of its input, which comes even if the cluster's owner is killed.
SWEEPER = 'read _; "$0" stop --mode=immediate --pgdata="$1/data"; rm -rf "$1"'
# Most real databases sort as a dictionary does, which SQLite does not.
DICTIONARY_ORDER = ["--locale-provider=icu", "--icu-locale=en-US"]


def programs():
    """The folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in found), key=lambda at: float(at.parent.name), default=None)


def why_missing():
    """None if a cluster can be started here."""
    if os.name != "posix":
        return "The throw-away PostgreSQL needs Linux or macOS."
    if not programs():
        return "PostgreSQL is not installed: initdb is not on the PATH or in /usr/lib/postgresql."
    if not find_spec("psycopg"):
        return "psycopg is not installed: pip install 'kibitz[postgres]'."
    return None


class Postgres:
    """`with Postgres() as postgres:` starts one. It keeps its port and data on a restart.

    Keywords are PostgreSQL's settings, such as `fsync="off"`.
    """

    def __init__(self, **settings):
        if reason := why_missing():
            raise RuntimeError(reason)
        self.settings = settings
        self.password = secrets.token_hex(12)
        self.process = None
        self._databases = 0
        self._template = None
        # PostgreSQL refuses to run as root.
        self._account = {"user": "postgres", "group": "postgres", "extra_groups": []}
        if os.geteuid():
            self._account = {}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kibitz-postgres-"))
        if self._account:
            shutil.chown(self.folder, "postgres", "postgres")
        self._sweeper = self.spawn(
            "sh", "-c", SWEEPER, programs() / "pg_ctl", self.folder, stdin=subprocess.PIPE
        )
        try:
            self._make_cluster()
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            self._sweeper.communicate(timeout=PATIENCE)

    @property
    def log(self):
        return (self.folder / "postgres.log").read_text(encoding="utf-8", errors="replace")

    def url(self, database="postgres"):
        return f"postgresql://kibitz:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, migrated=False):
        """Its URL. It is empty, or has Kibitz's schema, which saves its server from migrating."""
        if migrated and not self._template:
            from kibitz.store.sql.database import open_database

            url = self.new_database()
            open_database(url).dispose()
            self._template = url.rpartition("/")[2]
        self._databases += 1
        name = f"kibitz_{self._databases}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {self._template if migrated else 'template1'}")
        return self.url(name)

    def drop_database(self, url):
        self.run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def run(self, statement):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True, connect_timeout=PATIENCE) as connection:
            connection.execute(statement)

    def start(self):
        """Returns when the database answers. If it runs already, nothing happens."""
        import psycopg

        if not self.process or self.process.poll() is not None:
            ours = {"listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
            settings = self.settings | ours | {"port": self.port}
            flags = [f"--{name}={value}" for name, value in settings.items()]
            self.process = self.spawn(programs() / "postgres", "-D", "data", *flags)
        deadline = time.monotonic() + PATIENCE
        while True:
            with suppress(psycopg.OperationalError):
                self.run("SELECT 1")
                return self
            assert self.process.poll() is None, self.log
            assert time.monotonic() < deadline, self.log
            time.sleep(0.02)

    def stop(self):
        """In immediate mode, like a crash: the next start has to recover."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def _make_cluster(self):
        """A password keeps this machine's other users out. SCRAM would slow every connection."""
        (self.folder / "password").write_text(self.password, encoding="utf-8")
        (self.folder / "password").chmod(0o644)  # Its folder is private.
        command = [programs() / "initdb", "--pgdata=data", "--no-sync", "--encoding=UTF8"]
        command += ["--locale=C", "--username=kibitz", "--pwfile=password", "--auth=md5"]
        made = (self.spawn(*command, *order).wait() == 0 for order in (DICTIONARY_ORDER, []))
        assert any(made), self.log

    def spawn(self, *command, stdin=subprocess.DEVNULL):
        with open(self.folder / "postgres.log", "ab") as log:
            return subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C must not reach the sweeper.
                **self._account,
            )
