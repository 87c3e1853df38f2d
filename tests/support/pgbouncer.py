"""A throw-away PgBouncer in transaction mode, before a throw-away PostgreSQL."""

import shutil
import socket
import time
from contextlib import contextmanager, suppress

from postgres import PATIENCE

SETTINGS = """
[databases]
* = host=127.0.0.1 port={upstream}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = md5
auth_file = users.txt
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


def program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooled(postgres, url):
    """Gives the same database's URL through the pooler."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    files = {
        "pgbouncer.ini": SETTINGS.format(upstream=postgres.port, port=port),
        "users.txt": f'"kibitz" "{postgres.password}"\n',
    }
    for name, text in files.items():
        (postgres.folder / name).write_text(text, encoding="utf-8")
        (postgres.folder / name).chmod(0o644)  # Its folder is private.
    process = postgres.spawn(program(), "pgbouncer.ini")
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            assert process.poll() is None, postgres.log
            assert time.monotonic() < deadline, postgres.log
            time.sleep(0.02)
        yield url.replace(f":{postgres.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait(PATIENCE)


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
