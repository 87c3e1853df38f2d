"""Several servers on one PostgreSQL."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from clients import PATIENCE, Party, Socket, finish
from serving import Server

from kibitz.core.record import from_record

SILENCE = 2


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """They start at once on an empty database, so both try to migrate it."""
    db = postgres.new_database()
    servers = [Server(tmp_path_factory.mktemp(name), db=db, peer_seconds=SILENCE) for name in "ab"]
    with ExitStack() as running, ThreadPoolExecutor() as starters:
        yield list(starters.map(running.enter_context, servers))


@pytest.fixture
def split(pair):
    """Makes a table on the first server, and seats its people on the two servers in turn."""
    with ExitStack() as sockets:

        def make(*seats, **wanted):
            table = Party(pair[0], seats, **wanted)
            table.open = lambda server, token=None, **hello: sockets.enter_context(
                closing(Socket(server, table.id, token=token, extras=True, **hello))
            ).sync()
            tokens = [table.join() for seat in seats if seat == "human"]
            players = [table.open(pair[at % 2], token) for at, token in enumerate(tokens)]
            for player in players:
                until(player, "table", lambda told: all(one["present"] for one in told["seats"]))
            return table, players

        yield make


def until(socket, kind, such):
    told = socket.sync().latest.get(kind)
    return told if told and such(told) else socket.expect(kind, such)


def sql(server, statement, *values):
    import psycopg

    with psycopg.connect(server.db, autocommit=True) as database:
        return database.execute(statement, values).fetchall()


def play_out(socket):
    """Moves on each view, as the simplest client does. Returns the moves."""
    chance, moves, told = random.Random(1), [], socket.view
    while not told["over"]:
        if told["view"]["legal"] and told["n"] == len(moves):
            moves.append(chance.choice(told["view"]["legal"]))
            socket.send("move", n=told["n"], move=moves[-1])
        told = socket.expect("view")
    return moves


def test_moves_that_race_on_two_servers_are_each_played_once(pair, split):
    table, players = split("human", "human", game="knife-fight")
    with ThreadPoolExecutor() as threads:
        made = list(threads.map(play_out, players))
    record = pair[1].get(table.path + "/record")
    assert [[move for seat, move in record["moves"] if seat == at] for at in (0, 1)] == made
    assert from_record(record).scores == players[0].view["view"]["scores"]


def test_both_servers_show_each_move(split):
    _table, players = split("human", "human", "human", rules={"rounds": [3, 2]})
    with ThreadPoolExecutor() as threads:
        list(threads.map(play_out, players))
    turns = [
        [told["view"]["events"][-1]["n"] for told in player.heard if told["type"] == "view"]
        for player in players
    ]
    assert turns[0] == turns[1] == sorted(set(turns[0]))


def test_presence_chat_and_the_hosts_powers_cross_servers(pair, split):
    table, (ann, ben, cid) = split("human", "human", "human")
    host = table.open(pair[0], host=table.host_token)
    until(ben, "table", lambda told: told["spectators"] == 1)
    ann.do("chat", text="Hello")
    assert ben.expect("chat")["text"] == "Hello"
    cid.close()
    until(ben, "table", lambda told: not told["seats"][2]["present"])
    assert ben.refused("stand_in", seat=2) == "not_host"
    host.do("remove", person=ben.table["you"]["person"])
    ben.expect("error", code="removed")


def test_a_token_from_one_server_holds_on_the_other_at_once(pair, split):
    table = Party(pair[0], ("human", "smart", "smart"))
    assert pair[1].get(table.path)["phase"] == "lobby"
    with closing(Socket(pair[1], table.id, token=table.join())) as ann:
        assert ann.expect("view")["view"]["seat"] == 0
        finish(ann)


def test_a_change_that_no_signal_announced_is_caught_up(pair, split):
    table, (ann, ben) = split("human", "human", game="knife-fight")
    sql(
        pair[0],
        """WITH moved AS (INSERT INTO moves VALUES (%s, 1, 0, 0, %s, NULL))
        UPDATE tables SET version = version + 1 WHERE id = %s RETURNING id""",
        *(table.id, ann.view["view"]["legal"][0], table.id),
    )
    ann.expect("view", n=1)
    until(ben, "view", lambda told: told["view"]["to_move"] == [1])


def test_a_clock_runs_on_where_its_table_is_joined_late(pair, split):
    table, _players = split("human", "smart", game="knife-fight", clock=600)
    time.sleep(0.5)
    while not sql(pair[0], "SELECT 1 FROM visits WHERE presence LIKE '%%,615,%%'"):
        pass
    assert 0 < table.open(pair[1]).table["seconds_left"] < 614.7


def test_bots_and_clocks_go_on_when_their_server_dies(pair, split):
    table, (_ann, ben) = split("human", "human", "smart", rules={"rounds": [1]})
    table.open(pair[0], host=table.host_token).do("settings", clock=0.3)
    pair[0].kill()
    try:
        until(ben, "view", lambda told: told["over"])
        until(ben, "table", lambda told: not told["seats"][0]["present"])
        assert from_record(pair[1].get(table.path + "/record")).over
    finally:
        pair[0].start()


def test_a_server_that_is_asked_to_stop_hands_over_a_table_that_nobody_watches(pair, tmp_path):
    import psycopg

    with Server(tmp_path, db=pair[0].db, bot_delay=60) as leaving:
        table = Party(leaving, ("smart",) * 3)
        with psycopg.connect(pair[0].db, autocommit=True) as database:
            database.execute("LISTEN kibitz")
            while not sql(leaving, "SELECT 1 FROM visits WHERE table_id = %s", table.id):
                pass
            leaving.process.terminate()
            assert leaving.process.wait(PATIENCE) == 0
            while not sql(leaving, "SELECT 1 FROM tables WHERE id = %s AND finished", table.id):
                assert list(database.notifies(timeout=PATIENCE, stop_after=1))
    assert leaving.log.endswith("Stopped.\n")
