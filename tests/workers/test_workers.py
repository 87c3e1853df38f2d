"""The worker process that the arena, the server and `kibitz join` share."""

import asyncio
import os
import time
from contextlib import closing

import psutil
import pytest
from systems import ON_WINDOWS, only_linux_has

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.core.registry import Origin
from kibitz.seats.bot_process import BotProcess
from kibitz.table.refusals import Refusal
from kibitz.workers.child import Setup, WorkerError
from kibitz.workers.executor import Workers
from kibitz.workers.worker import Worker, WorkerDiedError

REFUSE = "from kibitz.table.refusals import Refusal; raise Refusal('code', 'why', fatal=True)"
NOTING = """
import os

class Noting:
    def __init__(self):
        self.notes = open("notes.txt", "w")

    def choose(self, view):
        self.notes.write("asked")
        return view.legal[0]

class Leaving:
    def choose(self, view):
        os._exit(4)
"""


def test_an_error_comes_back_whole_and_a_death_is_named():
    with closing(Worker()) as worker:
        with pytest.raises(Refusal) as caught:
            worker.run(exec, REFUSE)
        assert vars(caught.value) == {"code": "code", "reason": "why", "fatal": True}
        with pytest.raises(WorkerDiedError, match="with the code 3"):
            worker.run(os._exit, 3)


def test_a_mod_that_is_gone_is_the_workers_failure(tmp_path):
    setup = Setup([Origin("gone", str(tmp_path / "gone.py"), "")])
    with closing(Worker(setup)) as worker, pytest.raises(WorkerError, match=r"gone\.py"):
        worker.run(os.getpid)


def test_a_worker_gives_way_to_its_parent_if_asked():
    lower = psutil.BELOW_NORMAL_PRIORITY_CLASS if ON_WINDOWS else min(19, os.nice(0) + 1)
    with closing(Worker(Setup(niceness=1))) as worker:
        assert psutil.Process(worker.run(os.getpid)).nice() == lower


@only_linux_has("RLIMIT_DATA, a limit on a process's memory")
def test_a_worker_keeps_to_its_setup_and_out_of_reach_of_ctrl_c():
    with closing(Worker(Setup(niceness=1, most_bytes=1 << 28))) as worker:
        assert worker.run(os.nice, 0) == min(19, os.nice(0) + 1)
        assert worker.run(os.getpgrp) != os.getpgrp()
        with pytest.raises(MemoryError):
            worker.run(bytearray, 1 << 29)


def test_a_job_that_overruns_is_killed_and_the_next_has_its_whole_time():
    async def overrun(workers):
        first = await workers.run(os.getpid)
        late, queued = workers.run(time.sleep, 60), workers.run(os.getpid)
        error, second = await asyncio.gather(late, queued, return_exceptions=True)
        assert isinstance(error, TimeoutError)
        assert not psutil.pid_exists(first)
        assert psutil.pid_exists(second)

    with closing(Workers(1, lambda: Worker(Setup()), seconds=0.5)) as workers:
        asyncio.run(overrun(workers))


def test_after_a_death_the_next_job_has_a_new_process():
    with closing(Workers(2, Worker)) as workers:
        for job in [workers.submit(time.sleep, 0.2) for _each in range(2)]:
            job.result()
        before = {child.pid for child in psutil.Process().children()}
        assert isinstance(workers.submit(os._exit, 1).exception(), WorkerDiedError)
        assert workers.submit(os.getpid).result() not in before


def test_a_joined_bots_files_are_written_and_its_exit_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(NOTING)
    view = kibitz.game("knife-fight").start(1).view(0)
    with closing(BotProcess("mine.py:Noting")) as bot:
        assert bot.choose(view) == view.legal[0]
    assert (tmp_path / "notes.txt").read_text() == "asked"
    bot = BotProcess("mine.py:Leaving")
    with closing(bot), pytest.raises(KibitzError, match="Leaving exits with the code 4"):
        bot.choose(view)
