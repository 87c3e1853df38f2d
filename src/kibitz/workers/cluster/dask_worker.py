"""A Dask worker's part in a run.

Each of its threads hands tasks to a watched process, as the local pool does. So a bot can hang or
crash without harm to the cluster, and no run meets the modules of another.
"""

import os
import pickle
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from distributed import Reschedule

from kibitz.workers.cluster.file_bundle import unpack
from kibitz.workers.worker import DONE, Worker, packed

MOST_PRINTED_BYTES = 1 << 20
_IDLE_SECONDS = 30.0
"""Ends the processes of a run whose client never called `leave`."""

Reply = tuple[bytes, bytes, bool, dict[str, bytes]]
"""The answer, what was printed, whether earlier prints are left out, and the records by name."""

_lock = threading.Lock()
_idle: dict["_RunProcess", threading.Timer] = {}
_ended: deque[str] = deque(maxlen=100)


class _RunProcess:
    """A process that serves one run, with a folder for its copies, records and prints."""

    def __init__(self, run: str, environment: dict[str, str], below: str) -> None:
        self.run = run
        self.is_ready = False
        self._folder = Path(tempfile.mkdtemp(prefix="kibitz-", dir=below)).resolve()
        self._records = self._folder / "records"
        self._records.mkdir()
        self._prints = open(self._folder / "prints", "a+b", buffering=0)  # noqa: SIM115
        self._is_cut = False
        environment = {**environment, "PYTHONIOENCODING": "utf-8"}
        self.worker = Worker(crash_log=True, environment=environment, prints=self._prints)

    def play(self, bundle: bytes, message: bytes, check: Callable[[], None]) -> Reply:
        def meanwhile() -> None:
            check()
            if os.fstat(self._prints.fileno()).st_size > MOST_PRINTED_BYTES:
                self._drop_prints()
                self._is_cut = True

        if not self.is_ready:
            arguments = pickle.loads(bundle), str(self._folder / "files"), str(self._records)
            answer = self.worker.answer(packed(unpack, arguments), meanwhile=meanwhile)
            self.is_ready = answer == DONE
        if self.is_ready:
            answer = self.worker.answer(message, meanwhile=meanwhile)
        return answer, *self._take_prints(), self._take_records()

    def _take_prints(self) -> tuple[bytes, bool]:
        first = self._prints.seek(max(0, self._prints.seek(0, os.SEEK_END) - MOST_PRINTED_BYTES))
        taken = self._prints.read(MOST_PRINTED_BYTES), self._is_cut or first > 0
        self._drop_prints()
        self._is_cut = False
        return taken

    def _drop_prints(self) -> None:
        self._prints.truncate(0)
        self._prints.seek(0)  # On Windows the process does not append, but shares this position.

    def _take_records(self) -> dict[str, bytes]:
        records = {path.name: path.read_bytes() for path in sorted(self._records.glob("*.json"))}
        for name in records:
            (self._records / name).unlink()
        return records

    def close(self) -> None:
        self.worker.close()
        self._prints.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def play(host: Any, run: str, environment: dict[str, str], bundle: bytes, message: bytes) -> Reply:
    """`host` is the Dask worker."""
    key = host.get_current_task()

    def check() -> None:
        # Dask stops no running task. It only marks one that nobody waits for any more.
        state = getattr(host.state.tasks.get(key), "state", "cancelled")
        if state == "cancelled" or host.status.name in ("closing", "closed"):
            raise Reschedule

    def attempt(process: _RunProcess) -> tuple[Reply, bool]:
        try:
            reply = process.play(bundle, message, check)
        except BaseException:
            process.close()
            raise
        _keep_idle(process)
        return reply, process.worker.was_killed

    below = host.local_directory
    reply, killed = attempt(_take(run) or _RunProcess(run, environment, below))
    # A machine that shuts down may end the process before its worker. That is no bot's fault.
    return attempt(_RunProcess(run, environment, below))[0] if killed else reply


def _take(run: str) -> _RunProcess | None:
    with _lock:
        process = next((process for process in _idle if process.run == run), None)
        if process:
            _idle.pop(process).cancel()
        return process


def _keep_idle(process: _RunProcess) -> None:
    with _lock:
        if process.is_ready and process.worker.is_alive and process.run not in _ended:
            timer = _idle[process] = threading.Timer(_IDLE_SECONDS, _expire, [process])
            timer.daemon = True
            timer.start()
            return
    process.close()


def _expire(process: _RunProcess) -> None:
    with _lock:
        was_idle = _idle.pop(process, None)
    if was_idle:
        process.close()


def leave(run: str) -> None:
    with _lock:
        _ended.append(run)
    while process := _take(run):
        process.close()
