"""`kibitz db backup` and `kibitz db copy`."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from clients import Socket, finish, mover
from counted import enter, everything, finished, rows
from databases import only_on, sql
from places import SAMPLES
from serving import Server
from systems import windows_lacks

from kibitz import KibitzError
from kibitz.base.held_files import scratch_folder
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.stats.waiting import waiting_for
from kibitz.store.files import inbox
from kibitz.store.sql import copying
from kibitz.store.sql.copying import LASTING, back_up, copy_to_postgres
from kibitz.terminal.cli.main import main

SECRET = "s3cret"


@pytest.fixture
def db(capsys, tmp_path, monkeypatch):
    """Runs `kibitz db ARGUMENTS` in this process, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["db", *map(str, arguments)], mods=False)
        printed = "".join(capsys.readouterr())
        assert stopped.value.code == code, printed
        return printed

    return run


@pytest.fixture
def source(home):
    """The data folder's database, with one match."""
    with closing(Statistics.open()) as stats:
        enter(stats, finished("Ann,Ben,Cy"))
        stats.catch_up()
    return home / "kibitz.db"


@pytest.fixture
def target(postgres):
    yield (url := postgres.new_database())
    postgres.drop_database(url)


def contents(url):
    with closing(Statistics.open(url)) as stats, stats.engine.connect() as connection:
        return {table.name: set(connection.execute(table.select())) for table in LASTING}


def filled(url):
    return {name for name, found in contents(url).items() if found} - {"ledger"}


def statistics(url):
    with closing(Statistics.open(url)) as stats:
        return everything(stats)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def nothing(*_arguments):
    pass


@pytest.fixture
def share(tmp_path):
    """A folder on the network. Elsewhere than on Windows it only begins with two slashes."""
    if os.name != "nt":
        yield Path(f"/{tmp_path}")
    elif "KIBITZ_TEST_SHARE" not in os.environ:
        pytest.skip(r"KIBITZ_TEST_SHARE names no network folder, such as \\nas\family.")
    else:
        with scratch_folder(os.environ["KIBITZ_TEST_SHARE"] + os.sep) as folder:
            yield folder


@pytest.mark.slow
def test_a_network_folder_takes_a_backup_and_serves_from_it(source, share, db, tmp_path):
    backup = share / "záloha 1.db"
    db("backup", backup)
    expected = contents(f"sqlite:///{source}")
    for number, spelled in enumerate([str(backup), backup.as_posix()]):
        assert contents(f"sqlite:///{spelled}") == expected
        with Server(tmp_path / "server", db=f"sqlite:///{spelled}"):
            db("backup", f"{number}.db", "--db", f"sqlite:///{spelled}")
        assert contents(f"sqlite:///{number}.db") == expected


@only_on("sqlite")
def test_a_match_in_play_goes_on_from_a_copy_of_a_running_server(
    server, party, db, target, postgres, tmp_path
):
    table = party("human", "human", "smart")
    ann, ben = table.seat("Žofie", "Ben\\")
    finish(ann, ben)
    mover(ann.do("start"), ben).move()
    mover(ann, ben)
    views, tokens = [ann.view, ben.view], table.tokens
    overview = server.post("/api/scoreboard/overview", tokens=tokens)

    db("backup", "backup.db", "--db", server.db)
    assert postgres.password not in db("copy", target, "--db", "sqlite:///backup.db")
    assert contents(target) == contents(f"sqlite:///{tmp_path / 'backup.db'}")
    assert sql(target, "SELECT * FROM servers") == sql(target, "SELECT * FROM visits") == []

    with Server(tmp_path / "moved", db=target) as moved:
        assert moved.post("/api/scoreboard/overview", tokens=tokens) == overview
        players = [Socket(moved, table.id, token=token) for token in tokens]
        assert [player.view for player in players] == views
        finish(*players)
        after = moved.post("/api/scoreboard/overview", tokens=tokens)
        assert after["matches"] == overview["matches"] + 1
        for player in players:
            player.close()


@pytest.mark.parametrize("sample", ["store-3.db"])
def test_an_older_store_is_copied_with_its_inbox_and_stays_as_it_was(db, target, home, sample):
    inbox.folder().mkdir(parents=True)
    shutil.copy(SAMPLES / sample, home / "kibitz.db")
    shutil.copy(SAMPLES / "inbox-1-match.result", inbox.folder())
    before = files_in(home)
    assert "Copied: 1 table and" in db("copy", target)
    assert "lacks the results that wait" in db("backup", "old.db")
    assert files_in(home) == before
    assert statistics(target) == statistics(None)
    with closing(sqlite3.connect("old.db")) as old:
        assert old.execute("SELECT * FROM alembic_version").fetchall() == [(sample[6],)]


def test_a_backup_is_one_private_file_with_the_results_that_wait(db, source, home, tmp_path):
    inbox.post(finished("Ann,Di,Ed", 1))
    before, folder = files_in(home), tmp_path / "Zálohy #1 %20"
    folder.mkdir()
    db("backup", folder / "one.db")
    assert files_in(home) == before
    assert [path.name for path in folder.iterdir()] == ["one.db"]
    assert os.name == "nt" or (folder / "one.db").stat().st_mode & 0o777 == 0o600
    shutil.move(folder / "one.db", "one.db")
    assert statistics("sqlite:///one.db") == statistics(None)


def test_the_inbox_belongs_only_to_the_data_folders_database(db, source):
    shutil.copy(source, "club.db")
    inbox.post(finished("Di,Ed,Flo", 1))
    db("backup", "backup.db", "--db", "sqlite:///club.db")
    with closing(Statistics.open("sqlite:///backup.db")) as stats:
        assert set(rows(stats)) == {"Ann", "Ben", "Cy"}


def test_a_result_that_a_server_takes_from_the_inbox_meanwhile_is_not_lost(source, tmp_path):
    inbox.post(finished("Ann,Di,Ed", 1))
    with waiting_for(source) as waiting:

        def complete(copy):
            statistics(None)
            assert not any(inbox.folder().iterdir())
            waiting.add_to(copy)

        back_up(source, tmp_path / "backup.db", complete)
    with closing(Statistics.open(f"sqlite:///{tmp_path / 'backup.db'}")) as stats:
        assert stats.overview(EVERYTHING)["matches"] == 2


def test_a_copy_is_of_one_moment_while_somebody_writes(source, target, monkeypatch):
    monkeypatch.setattr(copying, "BATCH", 7)
    writing, done = threading.Event(), threading.Event()

    def write():
        with closing(sqlite3.connect(source)) as database:
            database.execute("PRAGMA synchronous=OFF")
            for number in range(20_000):
                with database:
                    database.execute("INSERT INTO moves VALUES ('t', 1, ?, 0, 'Z', NULL)", [number])
                    database.execute("INSERT INTO sitters VALUES ('h', 't', ?, 0)", [number])
                if number > 20:
                    writing.set()
                if done.wait(0.0005):
                    return

    steps = []
    with ThreadPoolExecutor(1) as thread:
        writer = thread.submit(write)
        assert writing.wait(30)
        try:
            counts = copy_to_postgres(source, target, nothing, lambda at, _all: steps.append(at))
        finally:
            done.set()
        writer.result()
    copied = contents(target)
    assert 20 < len(copied["moves"]) == len(copied["sitters"]) == counts["moves"]
    assert max(after - before for before, after in zip([0, *steps], steps, strict=False)) == 7


def test_a_copy_that_fails_leaves_nothing_and_a_second_one_is_refused(db, source, target):
    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copy_to_postgres(source, target, nothing, interrupt)
    assert filled(target) == set()

    sql(f"sqlite:///{source}", "INSERT INTO sitters VALUES ('h', 't', 1 << 40, 0)")
    assert "out of range" in db("copy", target, code=2)
    sql(f"sqlite:///{source}", "UPDATE sitters SET match_number = 1, table_id = char(0)")
    assert "NUL" in db("copy", target, code=2)
    sql(f"sqlite:///{source}", "DELETE FROM sitters")

    sql(
        target,
        "CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';"
        "CREATE TRIGGER lose BEFORE INSERT ON seats FOR EACH ROW WHEN (new.seat = 1) "
        "EXECUTE FUNCTION lose()",
    )
    assert "2 of 3 rows arrived in the table seats" in db("copy", target, code=2)
    sql(target, "DROP FUNCTION lose CASCADE")
    assert filled(target) == set()

    assert "Copied: 0 tables and 1 finished match." in db("copy", target)
    assert "already holds data" in db("copy", target, code=2)
    assert contents(target) == contents(f"sqlite:///{source}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("copy postgresql://kibitz:{secret}@{at}/postgres", "authentication failed"),
        ("copy postgresql://kibitz@{at}/postgres?password={secret}", "authentication failed"),
        ("copy postgresql://kibitz:a@{secret}@{at}/postgres", "%40"),
        ("copy postgresql://kibitz:{secret}/postgres", "looks like"),
        ("copy kibitz:{secret}@{at}", "looks like"),
        ("copy sqlite:///other.db", "must be PostgreSQL"),
        ("copy sqlite:///other.db postgresql://kibitz:{secret}@{at}/postgres", "extra argument"),
        ("copy postgresql://{at}/a --db postgresql://kibitz:{secret}@{at}/b", "pg_dump"),
        ("postgresql://kibitz:{secret}@{at}/postgres", "No such command"),
        ("backup new.db --db postgresql://kibitz:{secret}@{at}/postgres", "pg_dump"),
        ("backup postgresql://kibitz:{secret}@{at}/postgres", "after --db"),
    ],
    ids=range(11),
)
def test_a_wrong_url_is_refused_without_its_password(db, source, postgres, arguments, cause):
    typed = arguments.format(secret=SECRET, at=f"127.0.0.1:{postgres.port}")
    printed = db(*typed.split(), code=2)
    assert cause in printed
    assert SECRET not in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("taken.db", "taken.db: This file exists"),
        ("home/kibitz.db", "This file exists"),
        ("stale.db", "stale.db-wal: This file exists"),
        ("home", "This is a folder"),
        ("no/new.db", "no such file or folder"),
        ("new.db --db sqlite:///missing.db", "missing.db: There is no such file"),
        ("new.db --db sqlite:///taken.db", "taken.db: The database cannot be opened"),
        ("new.db --db sqlite:///torn.db", "torn.db: The database cannot be opened"),
        ("new.db --db sqlite:///stale.db-wal", "not a database of Kibitz"),
        ("new.db --db sqlite://", "must be a file"),
    ],
)
def test_a_backup_that_cannot_be_changes_no_file(db, source, tmp_path, arguments, cause):
    Path("taken.db").write_text("Something else")
    Path("stale.db-wal").touch()
    whole = source.read_bytes()
    Path("torn.db").write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"x"))
    before = files_in(tmp_path)
    assert cause in db("backup", *arguments.split(), code=2)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_not_replaced(source, tmp_path, monkeypatch, has_links):
    def refuse(*_paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    late, free = tmp_path / "late.db", tmp_path / "free.db"
    with pytest.raises(KibitzError, match="exists"):
        back_up(source, late, lambda _copy: late.write_text("Theirs"))
    back_up(source, free, nothing)
    assert late.read_text() == "Theirs"
    assert contents(f"sqlite:///{free}") == contents(f"sqlite:///{source}")


def test_a_full_disk_is_named_and_leaves_no_half_backup(source, tmp_path):
    def overfill(copy):
        with copy.begin() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count=1")
            connection.exec_driver_sql("INSERT INTO merges VALUES ('a', zeroblob(100000))")

    with pytest.raises(KibitzError, match=r"new\.db: The disk is full"):
        back_up(source, tmp_path / "new.db", overfill)
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@windows_lacks("a limit on the size of a process's files")
def test_a_write_that_fails_halfway_leaves_no_half_backup(source, tmp_path):
    script = (
        "import resource; from kibitz.terminal.cli.main import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)); main()"
    )
    command = [sys.executable, "-B", "-c", script, "db", "backup", "new.db"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (2, "Error: new.db: The copy failed: disk I/O error\n")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
