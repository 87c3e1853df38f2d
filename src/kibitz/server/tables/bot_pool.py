"""Where bots think. Worker processes import this module, so it stays light."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from kibitz.bots.ladder import RULES_OF_THUMB, bot
from kibitz.core.mod_loading import load_again
from kibitz.core.registry import Origin, origins
from kibitz.core.view import View
from kibitz.server.net.shares import Share
from kibitz.table.state import STAND_IN

PATIENCE_SECONDS = 60
ATTEMPTS = 2
NICENESS = 5
COST_OF_MOVE = 5
"""In socket messages, as a share counts."""

log = logging.getLogger(__name__)


class BotPool:
    """A pool of processes, which start when they are first needed."""

    def __init__(self, processes: int, unwatched: Share, note_failure: Callable[[], None]) -> None:
        self._note_failure = note_failure
        self._processes = processes
        self._unwatched = unwatched
        self._spare = asyncio.Semaphore(max(1, processes // 2))
        self._free = asyncio.Semaphore(processes)
        self._pool: ProcessPoolExecutor | None = None

    async def choose_unwatched(self, name: str, view: View) -> str:
        """However many such tables there are, they must not hold up those of people."""
        if turn := self._unwatched.turn(COST_OF_MOVE):
            await turn
        if name in RULES_OF_THUMB:
            return await self.choose(name, view)
        async with self._spare:
            return await self.choose(name, view)

    async def choose(self, name: str, view: View) -> str:
        """The bot's move. If it fails, the log names it and a rule of thumb moves instead."""
        # These are done sooner than a view is sent, and must not queue behind a search.
        if name in RULES_OF_THUMB or len(view.legal) == 1:
            return _choose(name if name in RULES_OF_THUMB else STAND_IN, view)
        # Patience runs only once a process is free, so on a busy server a bot takes longer.
        async with self._free:
            return await self._search(name, view)

    async def _search(self, name: str, view: View) -> str:
        for _attempt in range(ATTEMPTS):
            pool = self._pool = self._pool or self._new_pool()
            try:
                thought = asyncio.wrap_future(pool.submit(_choose, name, view))
                return await asyncio.wait_for(thought, PATIENCE_SECONDS)
            except BrokenExecutor:
                log.warning("A process died while the bot %s was thinking.", name)
                if self._pool is pool:
                    self.close()
            except Exception as error:
                log.error("The bot %s failed: %r", name, error)
                break
        log.error("%s moves in place of the bot %s.", STAND_IN, name)
        self._note_failure()
        return _choose(STAND_IN, view)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    def _new_pool(self) -> ProcessPoolExecutor:
        spawning = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._processes, spawning, prepare_worker, (NICENESS, origins()))


def _choose(name: str, view: View) -> str:
    return bot(name).choose(view)


def prepare_worker(niceness: int, mods: list[Origin]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)  # People's moves come first.
    threading.Thread(target=_die_with_server, daemon=True).start()
    load_again(mods)


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
