"""Wakes the other servers through PostgreSQL's NOTIFY. A signal is a hint, and may be lost."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

CHANNEL = "kibitz"
VISITS_CHANGED = 0
"""Stands where a table's new version would."""

TABLES_PER_SIGNAL = 150  # A payload has at most 8,000 bytes.
PAUSE_SECONDS = 0.25

# The limits last for this transaction. With them, a frozen server's locks soon fall away.
_SIGNAL = sa.text(
    "SELECT pg_notify(:channel, :payload),"
    " set_config('idle_in_transaction_session_timeout', '5s', true),"
    " set_config('statement_timeout', '7s', true)"
)


def is_shared(engine: sa.Engine) -> bool:
    """Whether servers on this database look out for each other."""
    return engine.driver == "psycopg"


def signal(connection: sa.Connection, sender: str, versions: Mapping[str, int]) -> None:
    """Call it before the transaction writes. The others hear of it at the commit."""
    if not is_shared(connection.engine):
        return
    words = [f"{table_id}:{version}" for table_id, version in versions.items()]
    for first in range(0, len(words) or 1, TABLES_PER_SIGNAL):
        payload = " ".join([sender, *words[first : first + TABLES_PER_SIGNAL]])
        connection.execute(_SIGNAL, {"channel": CHANNEL, "payload": payload})


class Listener:
    """Calls `heard`, from a thread of its own, with the versions that other servers signal."""

    def __init__(
        self, engine: sa.Engine, own_id: str, heard: Callable[[dict[str, int]], object]
    ) -> None:
        self._engine = engine
        self._own_id = own_id
        self._heard = heard
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(2 * PAUSE_SECONDS)

    def _run(self) -> None:
        import psycopg

        _arguments, settings = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(autocommit=True, **settings) as link:
                self._listen(link)
            self._closed.wait(PAUSE_SECONDS)

    def _listen(self, link: Any) -> None:
        link.execute(f"LISTEN {CHANNEL}")
        while not self._closed.is_set():
            for note in link.notifies(timeout=PAUSE_SECONDS):
                sender, _space, words = note.payload.partition(" ")
                pairs = [word.partition(":") for word in words.split()]
                versions = {pair[0]: int(pair[2]) for pair in pairs if pair[2].isdecimal()}
                if versions and sender != self._own_id and not self._closed.is_set():
                    self._heard(versions)
