"""What the host of a server sees of it: Prometheus metrics, and the log."""

import logging
import os
import sys
import threading
from contextlib import suppress
from queue import Full, Queue

from prometheus_client import Counter, Gauge, Histogram

from kibitz.store.sql.changes import ChangedRows

TAG_LETTERS = 5
UNWRITTEN_LINES = 1_000
LAST_WORDS_SECONDS = 1

MOVES = Counter("kibitz_moves", "Moves that this server stored.")
MATCHES = Counter("kibitz_matches_finished", "Matches that ended on this server.", ["game"])
CONFLICTS = Counter("kibitz_conflicts", "Changes tried again, as another server came first.")
REFUSALS = Counter("kibitz_refusals", "Errors that clients were sent.", ["code"])
BOT_FAILURES = Counter("kibitz_bot_failures", "Moves that a rule of thumb made for a failed bot.")
SOCKETS = Gauge("kibitz_sockets", "Open WebSockets.")
TABLES = Gauge("kibitz_tables_in_memory", "Tables that this server holds in memory.")
DATABASE_UP = Gauge("kibitz_database_up", "1 while the database takes changes, else 0.")
WRITE_SECONDS = Histogram("kibitz_write_seconds", "How long a change waited until it was stored.")

log = logging.getLogger(__name__)


def note(change: ChangedRows) -> None:
    """Count and log a change that is stored."""
    tag, match = change.table_id[:TAG_LETTERS], change.match  # The whole id is an invitation.
    if change.move:
        MOVES.inc()
    if not change.version:
        log.info("Table %s opened.", tag)
    if match and match.ended:
        MATCHES.labels(match.game).inc()
    if match:
        event = "ended" if match.ended else "began"
        log.info("Table %s: match %d, %s, %s.", tag, match.number, match.game, event)


def start_log() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[_Unblocking()])
    if not sys.stderr.isatty():  # In a terminal, the QR code should stay in sight.
        logging.getLogger("kibitz").setLevel(logging.INFO)


class _Unblocking(logging.Handler):
    """Drops lines that standard error does not take, so that a stuck pipe stops no table."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Queue[str | None] = Queue(UNWRITTEN_LINES)
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self._lines.put_nowait(self.format(record))

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._writer.join(LAST_WORDS_SECONDS)
        super().close()

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="replace"))
