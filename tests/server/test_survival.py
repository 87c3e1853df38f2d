"""Kills, dead workers, a failing database, and clients that misbehave."""

import json
import shutil
import socket
import time
from contextlib import closing, suppress

import psutil
import pytest
from clients import PATIENCE, Party, Socket, finish, mover
from coached import workers
from console_events import ask_to_stop, close_window, press_ctrl_c
from databases import only_on, sql
from places import SAMPLES
from serving import Server
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from kibitz.core.record import from_record
from kibitz.store.sql.schema import metadata

pytestmark = pytest.mark.slow

# How to make a database refuse one table's moves, and how to undo that.
BREAK_MOVES = {
    "sqlite": (
        "CREATE TRIGGER broken BEFORE INSERT ON moves WHEN new.table_id = '{id}' "
        "BEGIN INSERT INTO missing VALUES (1); END",
        "DROP TRIGGER broken",
    ),
    "postgresql": (
        "CREATE FUNCTION broken() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER broken BEFORE INSERT ON moves FOR EACH ROW WHEN (new.table_id = '{id}') "
        "EXECUTE FUNCTION broken()",
        "DROP FUNCTION broken CASCADE",
    ),
}


def edit_json(server, table, column, where, **news):
    ((text,),) = sql(server.db, f"SELECT {column} FROM {table} WHERE {where}")
    edited = json.dumps(json.loads(text) | news)
    sql(server.db, f"UPDATE {table} SET {column} = :edited WHERE {where}", edited=edited)


@pytest.fixture(scope="module")
def strict(database_kind, new_server):
    """A server that forgets idle tables at once, and whose limits are easy to reach."""
    limits = {"heartbeat_seconds": 0.05, "silence_seconds": 2, "cache_seconds": 0.01}
    limits |= {"sockets_per_table": 2, "waiting_per_table": 1, "transfer_seconds": 1e-6}
    with new_server(database_kind, **limits) as running:
        yield running


def test_after_a_kill_every_table_goes_on_as_it_was(server, party):
    table, lobby, old = party(rules={"rounds": [1, 2, 3]}), party(), party()
    players = table.seat("Ann", "Ben", "Cid")
    while len(players[0].view["view"]["sheet"]) < 1 or players[0].view["n"] < 4:
        mover(*players).move()
    players[0].do("chat", text="Back soon").do("stop", stopping=True)
    views, before = [player.view for player in players], players[0].table
    lobby.join("Dee")
    finish(*old.seat("Ann", "Ben", "Cid"))
    last_view = old.sockets[0].view
    forgotten = party()
    sql(server.db, "UPDATE tables SET touched = 0 WHERE id = :id", id=forgotten.id)

    server.kill()
    # As if a later release dealt differently from the same seed.
    edit_json(server, "matches", "record", f"table_id = '{table.id}'", seed=5)
    server.start()

    players = [table.connect(token, host=table.host_token, extras=True) for token in table.tokens]
    assert [player.view for player in players] == views
    assert players[0].table == before
    assert players[0].latest["chat"]["text"] == "Back soon"
    finish(*players)
    assert len(players[0].view["view"]["sheet"]) == 2
    assert server.post(lobby.path + "/seats")["seat"] == 1
    assert old.connect(old.tokens[0]).view == last_view
    assert server.request("GET", forgotten.path)[1]["code"] == "no_table"


def test_a_search_holds_up_no_table_survives_its_worker_and_ends_with_the_server(server, party):
    slow = party("human", "search@0.3s", game="knife-fight")
    slow.connect().sync()  # Else the first search is begun unwatched, and then once more.
    (ann,) = slow.seat("Ann")
    ann.expect("view", lambda told: told["view"]["to_move"] == [0])
    assert workers(server)
    for worker in workers(server):
        worker.kill()
    for _turn in range(3):  # Some turns are Ann's alone, and in some the bot has no choice.
        if "died while" not in server.log:
            assert mover(ann.move()) is ann
        while ann.view["view"]["to_move"] != [0]:
            ann.expect("view")
    assert "died while the bot search@0.3s" in server.log

    (worker,) = workers(server)
    worker.suspend()
    try:
        waiting = party("human", "search@100", game="knife-fight")
        waiting.connect().sync()  # A search that is begun again would get another worker.
        (ben,) = waiting.seat("Ben")
        finish(*party("human", "smart", "smart").seat("Cid"))
        assert ben.view["view"]["to_move"] == [0, 1]
    finally:
        worker.resume()

    server.restart()
    with suppress(psutil.NoSuchProcess):
        assert worker.status() == psutil.STATUS_ZOMBIE


def test_a_bot_that_fails_twice_is_replaced_for_that_move_in_plain_sight(tmp_path):
    with Server(tmp_path) as server:
        table = Party(server, ["human", "search@5s"], game="knife-fight")
        (ann,) = table.seat("Ann")
        while ann.view["view"]["to_move"] != [0]:
            with suppress(psutil.NoSuchProcess):
                for worker in workers(server):
                    worker.kill()
        assert "smart moves in place of the bot search@5s" in server.log
        assert "kibitz_bot_failures_total 1.0" in server.get("/metrics")
        table.close()


def test_a_move_that_cannot_be_stored_is_refused_and_nobody_hears_of_it(
    server, party, database_kind
):
    table = party()
    players = table.seat("Ann", "Ben", "Cid")
    player, views = mover(*players), [player.view for player in players]
    damage, repair = BREAK_MOVES[database_kind]
    sql(server.db, damage.format(id=table.id))
    try:
        assert player.refused("move", n=0, move=player.view["view"]["legal"][0]) == "unavailable"
    finally:
        sql(server.db, repair)
    assert [player.view for player in players] == views
    assert table.connect(table.tokens[0]).view == views[0]
    finish(*players)


@only_on("postgresql")
def test_memory_is_only_a_cache_when_two_servers_share_a_database(server, party, tmp_path):
    table = party("human", "human", game="knife-fight")
    ann, _ben = table.seat("Ann", "Ben")
    with Server(tmp_path, db=server.db) as second:
        ben = Socket(second, table.id, token=table.tokens[1]).sync()
        twin = Socket(second, table.id, token=table.tokens[0]).sync()
        move = twin.view["view"]["legal"][0]
        ann.move()
        assert twin.do("move", n=0, move=move).view == ann.view
        ben.move()
    stored = sql(server.db, "SELECT number, seat FROM moves WHERE table_id = :id", id=table.id)
    assert sorted(stored) == [(0, 0), (1, 1)]


def test_a_database_of_the_first_release_still_opens(tmp_path):
    known = json.loads((SAMPLES / "store-3.json").read_text(encoding="utf-8"))
    shutil.copy(SAMPLES / "store-3.db", tmp_path / "kibitz.db")
    with Server(tmp_path, keep_days=100_000) as server:
        ann = Socket(server, known["id"], token=known["token"], extras=True)
        assert (ann.view["n"], ann.view["view"]["hand"]) == (known["n"], known["hand"])
        finish(ann)
        assert {line["matches"] for line in ann.table["tally"]} == {2}
        assert from_record(server.get(f"/api/tables/{known['id']}/record?match=1")).over


def test_tokens_are_neither_stored_nor_logged(server, party):
    table = party()
    (ann,) = table.seat("Ann")
    secrets = [*table.tokens, table.host_token, ann.do("transfer").latest["transfer"]["code"]]
    kept = b"".join(path.read_bytes() for path in server.folder.glob("*.*"))
    kept += repr([sql(server.db, f"SELECT * FROM {name}") for name in metadata.tables]).encode()
    assert table.id.encode() in kept
    assert not any(secret.encode() in kept for secret in secrets)


def test_a_client_that_floods_and_never_reads_is_dropped_and_nobody_else_waits(strict, party):
    table = party("human", "human", game="knife-fight", on=strict)
    token, hello = table.join("Ann"), {"type": "hello", "token": table.join("Ben")}
    protocol = ClientProtocol(parse_uri(strict.socket_url(table.id)))
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.settimeout(PATIENCE)
        deaf.connect(("127.0.0.1", strict.port))
        protocol.send_request(protocol.connect())
        deaf.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(deaf.recv(1024))
        for message in [hello, *[{"type": "move", "n": -1, "move": ""}] * 10_000]:
            protocol.send_text(json.dumps(message).encode())
        deaf.sendall(b"".join(protocol.data_to_send()))
        ann = table.connect(token, extras=True)
        assert ann.move().view["n"] == 1
        while ann.latest["table"]["seats"][1]["present"]:
            ann.expect("ping")
            ann.send("pong")
        with pytest.raises(ConnectionError):
            deaf.sendall(bytes(10_000_000))


def test_an_oversized_message_closes_its_socket(party):
    watcher = party().connect().sync()
    watcher.send("chat", text="x" * 20_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        watcher.receive()


def test_the_heartbeat_notices_a_silent_socket_and_an_idle_table_is_read_again(strict, party):
    table, idle = party(on=strict), party(on=strict)
    silent, ben = table.seat("Ann", "Ben")
    while ben.latest["table"]["seats"][0]["present"]:
        ben.expect("ping")
        ben.send("pong")
    with pytest.raises(ConnectionClosed):
        silent.expect("view")
    edit_json(strict, "tables", "state", f"id = '{idle.id}'", match=7)
    assert strict.get(idle.path)["match"] == 7


def test_a_table_limits_its_onlookers_but_not_its_players(strict, party):
    table = party("human", "smart", "smart", on=strict)
    table.connect().sync()
    table.connect().sync()
    table.connect().expect("error", code="server_full")
    ann, _waiting = table.seat("Ann", "Ben")
    assert strict.request("POST", table.path + "/seats", {"wait": True})[0] == 409
    code = ann.do("transfer").latest["transfer"]["code"]
    assert strict.request("POST", table.path + "/transfers", {"code": code})[0] == 403


def test_a_server_limits_its_tables_and_sockets_and_stops_when_asked(
    database_kind, new_server, party, monkeypatch
):
    monkeypatch.setenv("KIBITZ_LIMITS", "tables=1 sockets=1")
    with new_server(database_kind, new_tables_per_hour=2) as server:
        table = party(on=server)
        answers = [server.request("POST", "/api/tables", {"game": "wizard"}) for _try in range(2)]
        codes = [(status, body["code"]) for status, body in answers]
        assert codes == [(429, "server_full"), (429, "too_fast")]
        table.connect().sync()
        table.connect().expect("error", code="server_full")
        ask_to_stop(server.process)
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("stop", [press_ctrl_c, close_window])
def test_ctrl_c_or_a_closed_window_ends_the_workers_and_loses_no_move(stop, new_server):
    with new_server("sqlite") as server, closing(Party(server)) as table:
        players = table.seat("Ann", "Ben", "Cy")
        server.post("/api/coach/overview", game="wizard")
        started = workers(server)
        assert started
        mover(*players).move()
        view = players[0].view
        stop(server.process)
        server.process.wait(PATIENCE)
        for worker in started:
            with suppress(psutil.NoSuchProcess):
                deadline = time.monotonic() + PATIENCE
                while worker.status() != psutil.STATUS_ZOMBIE:
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
        server.start()
        assert table.connect(table.tokens[0]).view["view"] == view["view"]
