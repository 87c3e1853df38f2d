"""Asks a test server's coach as the page does, and holds its processes still."""

import json
from contextlib import contextmanager, suppress

import psutil


def ask(server, call, **body):
    return server.post(f"/api/coach/{call}", **body)


def refusal(server, call, **body):
    status, answer = server.request("POST", f"/api/coach/{call}", body)
    assert status != 200, answer
    return answer["code"]


def review(server, **body):
    """Every line of the answer."""
    return [json.loads(line) for line in ask(server, "review", **body).splitlines()]


def advice(table, socket, person=0):
    return {"table": table.id, "token": table.tokens[person], "n": socket.view["n"]}


def workers(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess, OSError):  # Wine says the latter of one that is ending.
            found += [child] * ("kibitz.workers" in " ".join(child.cmdline()))
    return found


@contextmanager
def frozen_coach(server):
    """A coach that is as slow as can be. No bot on this server may have searched before."""
    ask(server, "overview", game="wizard")
    frozen = workers(server)
    for worker in frozen:
        worker.suspend()
    try:
        yield frozen
    finally:
        for worker in frozen:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
