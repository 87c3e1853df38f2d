"""The short forms of the server's trials in benchmarks/, and proof that their checks can fail."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from random import Random

import pytest
from clients import PATIENCE
from databases import sql
from places import ROOT
from serving import Server
from systems import only_linux_has

from kibitz.server.limits import Limits

sys.path.append(str(ROOT / "benchmarks"))
crowd, endurance, floods, kills = map(import_module, ["crowd", "endurance", "floods", "kills"])
ProbedServer = import_module("_tables").ProbedServer

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="macOS lacks 127.0.0.2.")
linux_memory = only_linux_has("Linux's measure of a process's memory")

SHORT_KINDS = [
    kills.Kind("wizard", ["human", "human", "human", "smart"], {"rounds": [1, 2]}),
    kills.Kind("knife-fight", ["human"] * 2, {"suits": 1}),
    kills.Kind("wizard", ["human"] * 3, {"rounds": [1]}, clock=0.1),
    kills.Kind("wizard", ["smart"] * 3, {"rounds": [1, 2, 3, 4]}),
]


def test_no_move_is_lost_when_a_server_is_killed_and_the_database_crashes(postgres, tmp_path):
    db = postgres.new_database(migrated=True)
    servers = [Server(tmp_path / name, db=db, peer_seconds=1, **kills.LIMITS) for name in "ab"]
    with ExitStack() as running, ThreadPoolExecutor() as starters:
        list(starters.map(running.enter_context, servers))
        running.callback(postgres.start)
        trial = kills.Trial(servers, postgres, Random(1), patience=2 * PATIENCE, longest_pause=0.1)
        assert kills.run(trial, SHORT_KINDS, kills=1, restarts=1) == []

        players = trial.tables[0]
        players[0].confirmed.append(players[0].confirmed[-1])
        players[1].confirmed[0] = "another"
        players[2].seen.add(0)
        assert len(kills.check_table(servers[0], players)) == 3
        players[0].matches += 1
        assert kills.check_statistics(trial)
        chores = [name for name, _is_kept in trial.chores]
        assert len(set(chores)) == len(kills.CHORES)
        sql(db, "DELETE FROM profile_items")
        assert "second_device: it is lost or doubled." in kills.check_chores(trial)
    finished = 4 + chores.count("shared_phone")
    assert sql(db, "SELECT count(*) FROM tables WHERE finished") == [(finished,)]


@many_addresses
def test_a_flooder_gets_no_more_than_its_share_and_the_others_play_on(server):
    # Tables of bots would keep the shared server busy, and are in test_shares.py.
    names = [name for name in floods.FLOODS if name != "tables of bots"]
    with ThreadPoolExecutor(1) as pool:
        outcomes = asyncio.run(floods.run(server, names, 1, 0.25, pool))
    faults = [floods.faults_in_counts(one, Limits.address_per_second) for one in outcomes]
    assert faults == [[] for _name in names]
    assert all(one.delays for one in outcomes)


@pytest.mark.parametrize("game", floods.GAMES)
def test_a_cheat_changes_nothing_and_learns_nothing_hidden(server, game):
    tried = floods.cheat(server, game, Random(1), most_moves=2)
    assert tried.faults == []
    assert tried.checked > 30


SLOW_MOVES = """
import time
from kibitz.server.tables.open_tables import OpenTables
from kibitz.server.tables.served_table import ServedTable

get, submit, known = OpenTables.get, ServedTable.submit, set()

def get_and_note(tables, table_id):
    known.add(table_id)
    return get(tables, table_id)

def look_at_every_table(*given):
    until = time.thread_time() + 0.0001 * len(known)
    while time.thread_time() < until:
        pass
    return submit(*given)

OpenTables.get, ServedTable.submit = get_and_note, look_at_every_table
"""

LEAK = """
from kibitz.server import monitoring

kept = []
monitoring.note = lambda rows: rows.result and kept.append([bytes(1000) for _each in range(500)])
"""


def faulty(folder, fault, *flags, **limits):
    server = ProbedServer(folder, *flags, **limits)
    probes = f"import runpy\nrunpy.run_path({str(server.script)!r}, run_name='__main__')"
    server.script = folder / "faulty.py"
    server.script.write_text(fault + probes, encoding="utf-8")
    return server


@pytest.mark.slow
@linux_memory
def test_a_crowd_shows_moves_that_look_at_every_table_and_memory_that_does_not(tmp_path):
    with faulty(tmp_path / "a", SLOW_MOVES) as small, faulty(tmp_path / "b", SLOW_MOVES) as large:
        few, many = asyncio.run(crowd.measure(crowd.Crowd(small, 10), crowd.Crowd(large, 100), 0.5))
    assert {"moving", "memory"} & set(crowd.outgrown(few, many)) == {"moving"}
    assert "memory" in crowd.outgrown(few, many._replace(memory=[2 * few.memory[0]]))


@pytest.mark.slow
@linux_memory
def test_short_matches_leave_nothing_behind_but_a_planted_leak(tmp_path):
    limits = endurance.LIMITS | {"cache_seconds": 0.01, "heartbeat_seconds": 0.3}
    with faulty(tmp_path, LEAK, "--open-scoreboard", **limits) as server:
        outcome = asyncio.run(endurance.measure(server, 6, 3, PATIENCE))
    assert endurance.growth(outcome, "blocks")[0] == pytest.approx(500, rel=0.2)
    assert endurance.growth(outcome, "heap")[0] == pytest.approx(520_000, rel=0.2)
    assert [fault.split(":")[0] for fault in endurance.faults_of(outcome)] == ["Memory leaks"] * 2

    level = [reading | {"blocks": 1000, "heap": 1000, "garbage": 0} for reading in outcome.memory]
    assert endurance.faults_of(outcome._replace(memory=level)) == []
    level[0]["garbage"] = 1000
    assert len(endurance.faults_of(outcome._replace(memory=level, counted=1, left_behind=1))) == 3
