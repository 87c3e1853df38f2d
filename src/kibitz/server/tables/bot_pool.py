"""Where bots think. Worker processes import this module, so it stays light."""

import asyncio
import logging
from collections.abc import Callable

from kibitz.bots.ladder import LEVELS, RULES_OF_THUMB, TOP_LEVEL, bot
from kibitz.core.registry import origins
from kibitz.core.view import View
from kibitz.server.jobs import StartJobs, in_processes
from kibitz.server.net.shares import Share
from kibitz.table.state import STAND_IN
from kibitz.workers.child import Setup
from kibitz.workers.worker import WorkerDiedError

MOST_SECONDS = 60
"""From when a process is free, so on a busy server a bot takes longer."""
ATTEMPTS = 2
NICENESS = 5
"""People's moves come first."""
COST_OF_MOVE = 5
"""In socket messages, as a share counts."""
QUICK_BOTS = {*RULES_OF_THUMB, *LEVELS} - {TOP_LEVEL}
"""These are done sooner than a view is sent, and must not queue behind a search."""

log = logging.getLogger(__name__)


class BotPool:
    """A pool of processes, which start when they are first needed."""

    def __init__(
        self,
        processes: int,
        unwatched: Share,
        note_failure: Callable[[], None],
        start_jobs: StartJobs = in_processes,
    ) -> None:
        self._note_failure = note_failure
        self._unwatched = unwatched
        self._spare = asyncio.Semaphore(max(1, processes // 2))
        self._workers = start_jobs(processes, Setup(origins(), niceness=NICENESS), MOST_SECONDS)

    async def choose_unwatched(self, name: str, view: View) -> str:
        """However many such tables there are, they must not hold up those of people."""
        if turn := self._unwatched.turn(COST_OF_MOVE):
            await turn
        if name in QUICK_BOTS:
            return await self.choose(name, view)
        async with self._spare:
            return await self.choose(name, view)

    async def choose(self, name: str, view: View) -> str:
        """The bot's move. If it fails, the log names it and a rule of thumb moves instead."""
        if name in QUICK_BOTS or len(view.legal) == 1:
            return _choose(name if name in QUICK_BOTS else STAND_IN, view)
        for _attempt in range(ATTEMPTS):
            try:
                return await self._workers.run(_choose, name, view)
            except WorkerDiedError:
                log.warning("A process died while the bot %s was thinking.", name)
            except Exception as error:
                log.error("The bot %s failed: %r", name, error)
                break
        log.error("%s moves in place of the bot %s.", STAND_IN, name)
        self._note_failure()
        return _choose(STAND_IN, view)

    def close(self) -> None:
        self._workers.close()


def _choose(name: str, view: View) -> str:
    return bot(name).choose(view)
