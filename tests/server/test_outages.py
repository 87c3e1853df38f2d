"""A database that is down, a disk that is full, and what the host sees of it."""

import platform
import sys
import time
from contextlib import closing

import pytest
from clients import PATIENCE, Party, finish, mover
from postgres import Postgres
from prometheus_client.parser import text_string_to_metric_families
from serving import Server


def metrics(server):
    families = text_string_to_metric_families(server.get("/metrics"))
    return {
        (one.name, *one.labels.values()): one.value for kind in families for one in kind.samples
    }


@pytest.fixture
def fragile(database_kind, request, tmp_path):
    """A server, with a call that breaks its database and one that mends it."""
    if database_kind == "postgresql":
        request.getfixturevalue("postgres")  # It skips where there is none.
        with Postgres() as own, Server(tmp_path, db=own.new_database()) as server:
            yield server, own.stop, own.start
        return
    if sys.platform != "linux":
        pytest.skip(f"{platform.system()} lacks a limit on the size of a process's files.")
    import resource

    with Server(tmp_path) as server:

        def allow(size=resource.RLIM_INFINITY):
            limits = size, resource.RLIM_INFINITY
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)

        yield server, lambda: allow((tmp_path / "kibitz.db-wal").stat().st_size), allow


def test_moves_are_refused_during_an_outage_and_play_goes_on_after_it(fragile):
    server, fail, mend = fragile
    with closing(Party(server)) as table, closing(Party(server, clock=1)) as timed:
        players, (slow, *_others) = table.seat("Ann", "Ben", "Cid"), timed.seat("Dee", "Eve", "Flo")
        player = mover(*players)
        before = player.view
        fail()
        player.send("move", n=0, move=before["view"]["legal"][0])
        assert "disk is full" in player.expect("error", code="unavailable")["message"]
        status, answer = server.request("GET", "/api/health")
        assert (status, answer["ready"], answer["code"]) == (503, False, "unavailable")
        assert metrics(server)["kibitz_database_up",] == 0
        assert server.request("POST", "/api/tables", {"game": "wizard"})[0] == 503
        time.sleep(slow.table["seconds_left"])
        stuck = slow.view
        mend()
        assert player.expect("view") == before
        assert slow.expect("table")["seconds_left"] > 0.5
        assert slow.latest["view"] == stuck
        assert server.get("/api/health") == {"ready": True}
        finish(*players)
        slow.expect("view")
    assert server.log.count("The database has failed") == server.log.count("works again") == 1


def test_metrics_and_the_log_tell_of_play_but_give_no_way_in(server, party):
    before = metrics(server)
    table = party()
    players = table.seat("Ann", "Ben", "Cid")
    assert mover(*players).refused("move", n=0, move="nonsense") == "illegal_move"
    moves = sum(finish(*players))
    gained = {name: value - before.get(name, 0) for name, value in metrics(server).items()}
    assert gained["kibitz_moves_total",] >= moves
    assert gained["kibitz_matches_finished_total", "wizard"] >= 1
    assert gained["kibitz_refusals_total", "illegal_move"] == 1
    assert metrics(server)["kibitz_sockets",] >= 3
    deadline = time.monotonic() + PATIENCE
    while f"Table {table.id[:5]}: match 1, wizard, ended." not in server.log:
        assert time.monotonic() < deadline
    password = server.db.partition("@")[0].rpartition(":")[2] if "@" in server.db else table.id
    for secret in (table.id, table.host_token, password, *table.tokens):
        assert secret not in server.log + server.get("/metrics")
