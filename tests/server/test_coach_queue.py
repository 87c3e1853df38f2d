"""The coach's work is bounded and queued, and no move waits for it."""

import asyncio
import json
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from clients import PATIENCE, Party, finish, mover
from coached import advice, ask, frozen_coach, refusal, review, workers
from serving import Server

from kibitz.server.coach import queue as coach_queue
from kibitz.server.coach.queue import CoachQueue, Urgency
from kibitz.server.limits import Limits
from kibitz.table.refusals import Refusal

pytestmark = pytest.mark.slow


def await_code(server, code):
    """A position at no table fails at once if it is let in, so this needs no worker."""
    deadline = time.monotonic() + PATIENCE
    while refusal(server, "position", table="none", match=1, move=0) != code:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_moves_pass_a_stuck_coach_and_who_hangs_up_frees_their_place(
    database_kind, new_server, party
):
    with new_server(database_kind, coach_processes=1, coach_queue=1, review_choices=4) as server:
        table = party("human", "smart", "smart", on=server)
        (ann,) = table.seat("Ann")
        finish(ann)
        mover(ann.do("start"))
        assert workers(server) == []
        past = {"table": table.id, "token": table.tokens[0], "match": 1}
        with frozen_coach(server) as (worker,):
            assert worker.nice() > psutil.Process(server.process.pid).nice()
            for call, body in (("advice", advice(table, ann)), ("review", past)):
                with closing(HTTPConnection("127.0.0.1", server.port)) as waiting:
                    waiting.request("POST", f"/api/coach/{call}", json.dumps(body))
                    await_code(server, "coach_busy")
                    mover(ann).move()
                await_code(server, "no_table")
            searching = party("human", "master@20", "net", "smart", on=server)
            finish(*searching.seat("Ben"))
        assert review(server, **past, everybody=True)[-1]["code"] == "too_large"

        worker.kill()
        assert refusal(server, "overview", game="wizard") == "coach_failed"
        assert ask(server, "overview", game="wizard")["lessons"]


def test_a_job_that_overruns_loses_its_process(tmp_path):
    with Server(tmp_path, coach_seconds=0.001) as server:
        assert refusal(server, "overview", game="wizard") == "coach_failed"
        assert psutil.wait_procs(workers(server), PATIENCE)[1] == []
        assert "TimeoutError" in server.log


class Noting:
    """In place of a process, it notes its jobs."""

    jobs = []

    def __init__(self, seconds, start_jobs):
        pass

    async def run(self, job, name):
        self.jobs.append(name)
        await asyncio.sleep(0.01)
        return job(name)


@pytest.fixture
def jobs(monkeypatch):
    monkeypatch.setattr(coach_queue, "Worker", Noting)
    monkeypatch.setattr(Noting, "jobs", [])
    return Noting.jobs


def test_hints_go_first_and_work_that_nobody_awaits_is_dropped(jobs):
    async def crowd():
        queue = CoachQueue(Limits(coach_processes=1))
        asked = {"first": Urgency.REVIEW, "review": Urgency.REVIEW, "dropped": Urgency.HINT}
        asked |= {"lesson": Urgency.PAGE, "hint": Urgency.HINT}
        tasks = {job: asyncio.create_task(queue.ask(rank, str, job)) for job, rank in asked.items()}
        await asyncio.sleep(0)
        tasks.pop("first").cancel()
        tasks.pop("dropped").cancel()
        await asyncio.gather(*tasks.values())

    asyncio.run(crowd())
    assert jobs == ["first", "hint", "lesson", "review"]


def test_puzzles_leave_a_process_free(jobs):
    async def crowd():
        queue = CoachQueue(Limits(coach_processes=2))
        puzzles = [queue.ask(Urgency.PUZZLE, str, "puzzle") for _each in range(2)]
        await asyncio.gather(*puzzles, queue.ask(Urgency.HINT, str, "hint"))

    asyncio.run(crowd())
    assert jobs == ["puzzle", "hint", "puzzle"]


def test_the_cache_forgets_what_was_used_longest_ago(jobs):
    async def repeat():
        queue = CoachQueue(Limits(coach_cache=2))
        for job in "abacab":
            assert await queue.ask_cached(job, Urgency.HINT, str, job) == job

    asyncio.run(repeat())
    assert jobs == list("abcb")


def test_nobody_takes_more_than_their_share_and_reviews_leave_room_for_hints():
    queue = CoachQueue(Limits(coach_queue=4, coach_queue_share=2, coach_per_minute=3))

    def hint(*askers):
        try:
            with queue.admitted(*askers):
                return "admitted"
        except Refusal as refused:
            return refused.code

    def review_begins(*askers):
        with queue.in_line(Urgency.REVIEW, *askers) as let_in:
            return let_in.is_set()

    with queue.in_line(Urgency.REVIEW, "ann", "table"):
        assert not review_begins("ben", "table")
        with queue.admitted("ann"):
            assert hint("ann") == "too_fast"
            assert not review_begins("cy")
            assert hint("cy") == "admitted"
        assert review_begins("cy")
    assert [hint("ann") for _each in range(2)] == ["admitted", "too_fast"]


def test_reviews_beyond_a_share_wait_their_turn_and_leave_room_for_hints(tmp_path):
    def ask_for_review():
        connection = held.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
        connection.request("POST", "/api/coach/review", json.dumps(past))
        return connection.getresponse()

    with Server(tmp_path, coach_processes=1) as server, ExitStack() as held:
        table = held.enter_context(closing(Party(server, ("human", "smart", "smart"))))
        finish(*table.seat("Ann"))
        past = {"table": table.id, "token": table.tokens[0], "match": 1}
        with frozen_coach(server):
            answers = [ask_for_review() for _each in range(14)]
            assert all(json.loads(one.readline()) == {"waiting": True} for one in answers[6:])
            await_code(server, "no_table")
            answers.pop(7).close()
        reviews = [json.loads(one.read().splitlines()[-1]) for one in answers]
        assert [len(one["players"]) for one in reviews] == [1] * 13


def test_the_line_for_reviews_has_an_end():
    queue = CoachQueue(Limits(coach_queue_share=1))
    with ExitStack() as held:
        for _each in range(11):
            held.enter_context(queue.in_line(Urgency.REVIEW, "ann"))
        with pytest.raises(Refusal, match="too much at once"):
            held.enter_context(queue.in_line(Urgency.REVIEW, "ann"))
        assert held.enter_context(queue.in_line(Urgency.REVIEW, "ben")).is_set()
