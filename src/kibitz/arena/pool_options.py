"""Where a run is played: in this process, in workers or on a cluster."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple

from kibitz.arena.entrant import Entrant
from kibitz.arena.faults import BotError
from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.workers import crash_log
from kibitz.workers.pool import Pool, all_cores, worker_pool


class PoolOptions(NamedTuple):
    """What --jobs and --cluster say."""

    jobs: int | None = None
    cluster: str | None = None

    def pool(
        self,
        tasks: Iterable[object],
        game: Game,
        bots: Sequence[Entrant],
        move_time: float | None,
        save: str | None,
    ) -> AbstractContextManager[Pool]:
        """No more processes start than there are `tasks`, and with none no cluster is called."""
        jobs = len([*islice(tasks, self.jobs or all_cores())])
        if self.cluster and jobs:
            from kibitz.workers.cluster.client import cluster_pool

            names = [bot.name for bot in bots]
            return cluster_pool(self.cluster, self.jobs, game, names, save, (BotError,))
        return _local_pool(max(1, jobs), bots, move_time)


def _local_pool(
    jobs: int, bots: Sequence[Entrant], move_time: float | None
) -> AbstractContextManager[Pool]:
    """A user's file always runs in a worker. So does an object, if it must keep to a clock."""
    if jobs == 1 and not any(bot.is_users and (bot.given is None or move_time) for bot in bots):
        return worker_pool(0)
    if crash_log.current:
        guard = 'if __name__ == "__main__":'
        raise KibitzError(_("Workers import this script. Call Kibitz under {line}", line=guard))
    in_script = any(getattr(bot.given, "__module__", "") == "__main__" for bot in bots)
    return worker_pool(jobs, getattr(sys.modules["__main__"], "__file__", "") if in_script else "")
