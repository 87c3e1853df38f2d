"""The SQLite file of a server: who may read it, who may use it, and what a wrong clock does."""

import os
import sqlite3
import stat
import time
from types import SimpleNamespace

import pytest
from clients import Party, Socket, finish
from databases import sql
from serving import Server
from systems import windows_lacks

from kibitz import KibitzError
from kibitz.store.sql import expiry
from kibitz.store.sql.database import open_database

pytestmark = pytest.mark.slow

DAY = 86_400


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.glob("x.db*")}


@windows_lacks("POSIX file modes")
@pytest.mark.parametrize("was_open", [False, True])
def test_every_file_of_the_store_is_private(tmp_path, was_open):
    url, mask = f"sqlite:///{tmp_path / 'x.db'}", os.umask(0o022)
    try:
        if was_open:
            with Server(tmp_path, db=url) as server:
                Party(server)
            for name in modes(tmp_path):
                (tmp_path / name).chmod(0o644 if name != "x.db.lock" else 0o600)
        with Server(tmp_path, db=url) as server:
            Party(server)
            names = ["x.db", "x.db-wal", "x.db-shm", "x.db.lock"]
            assert modes(tmp_path) == dict.fromkeys(names, 0o600)
    finally:
        os.umask(mask)


def test_a_second_server_on_one_file_is_refused_until_the_first_has_gone(tmp_path, kibitz_command):
    with Server(tmp_path, db=f"sqlite:///{tmp_path / 'x.db'}") as server:
        table = Party(server)
        said = kibitz_command("serve --port 0 --db sqlite:///./x.db", code=2)
        assert "Another Kibitz server uses this file" in said
        kibitz_command("stats --db sqlite:///x.db")
        server.restart()
        assert server.get(table.path)["phase"] == "lobby"


def test_a_commit_reaches_the_disk_on_macos_too(tmp_path):
    assert sql(f"sqlite:///{tmp_path / 'x.db'}", "PRAGMA fullfsync") == [(1,)]


def test_too_old_a_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(KibitzError, match=r"needs SQLite 3\.35"):
        open_database(f"sqlite:///{tmp_path / 'x.db'}")


def begin_match(server):
    table = Party(server, ["human", "smart", "smart"])
    table.join("Ann")
    return table


def let_days_pass(server, days):
    server.kill()
    sql(server.db, "UPDATE tables SET touched = touched - :by", by=days * DAY)
    server.start()


@pytest.mark.parametrize("days", [31, 20_000])
def test_no_jump_of_the_clock_deletes_a_match_in_play(new_server, database_kind, days):
    with new_server(database_kind) as server:
        playing, lobby = begin_match(server), Party(server)
        let_days_pass(server, days)
        assert server.request("GET", lobby.path)[1]["code"] == "no_table"
        ann = Socket(server, playing.id, token=playing.tokens[0])
        assert finish(ann) != [0]
        ann.close()


def test_a_full_server_gives_up_only_the_match_that_was_left_longest(new_server, database_kind):
    with new_server(database_kind, tables=2) as server:
        first = begin_match(server)
        let_days_pass(server, 10)
        second = begin_match(server)
        assert server.request("POST", "/api/tables", {"game": "wizard"})[1]["code"] == "server_full"
        let_days_pass(server, 31)
        Party(server)
        assert [server.request("GET", one.path)[0] for one in (first, second)] == [404, 200]


def test_a_match_goes_once_a_server_has_seen_it_lie_for_long_enough(tmp_path, monkeypatch):
    with Server(tmp_path) as server:
        table = begin_match(server)
    clock = SimpleNamespace(time=time.time, monotonic=lambda: days * DAY)
    monkeypatch.setattr(expiry, "time", clock)
    engine, watch, found = open_database(server.db), expiry.Expiry(), {}
    with engine.connect() as link:
        for days in (5, 34, 36):
            found[days] = [table_id for table_id, _version in watch.expired(link, 30 * DAY, ())]
    engine.dispose()
    assert found == {5: [], 34: [], 36: [table.id]}
