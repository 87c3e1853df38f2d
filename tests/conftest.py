import gc
import os
import re
import signal
import subprocess
import sys

import pytest
from postgres import Postgres, why_missing

from kibitz.base.user_code import module_in
from kibitz.core import registry

SLOW_FIXTURES = {"kibitz_command", "server", "new_server", "browser", "postgres", "database_kind"}
SLOW_FIXTURES |= {"site_folder"}
KIND_IN_NAME = r"\[(sqlite|postgresql)\]|(sqlite|postgresql)-"
# These hold the longest tests. Begun last, one of them would keep every other core waiting.
FIRST_FOLDERS = ["site", "train", "project", "page"]


def pytest_configure():
    gc.set_threshold(50_000)  # As `kibitz` does.
    # The cores are taken, so the threads that numpy starts in each process would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def deals_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("deals") / "test"
    path.write_text("")
    os.environ["KIBITZ_TEST_DEALS"] = str(path)
    return path


@pytest.fixture(scope="session", autouse=True)
def jax_compiles_once(tmp_path_factory):
    os.environ["JAX_COMPILATION_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "jax")
    os.environ["JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS"] = "0"


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_reaches_children():
    """A shell makes its background jobs ignore it, and they would hand that down."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def same_deals_every_time(deals_file, request):
    """Tells the test servers, which several tests may share, whose cards they deal."""
    on_any_database = re.sub(KIND_IN_NAME, "", request.node.name)
    deals_file.write_text(on_any_database, encoding="utf-8")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, and speaks English."""
    monkeypatch.setenv("KIBITZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def mods_are_forgotten(monkeypatch):
    for game in map(registry.game_class, registry.game_names()):
        monkeypatch.setattr(game, "presets", game.presets)
    monkeypatch.setattr(registry, "_games", registry._games.copy())
    monkeypatch.setattr(registry, "_mods", {})
    monkeypatch.setattr(registry, "typed_files", [])
    module_in.cache_clear()


@pytest.fixture(scope="session")
def postgres():
    """Shared by tests and their servers, so a test that stops it must start it again."""
    if reason := why_missing():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with Postgres(fsync="off", autovacuum="off", shared_buffers="16MB") as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def database_kind(request):
    """A test that depends on it runs on both. `databases.only_on` picks one."""
    return request.param


@pytest.fixture
def database_url(database_kind, request, tmp_path):
    """A database without data, of each kind. PostgreSQL's has the schema already."""
    if database_kind == "sqlite":
        yield f"sqlite:///{tmp_path / 'kibitz.db'}"
        return
    postgres = request.getfixturevalue("postgres")
    url = postgres.new_database(migrated=True)
    yield url
    postgres.drop_database(url)


@pytest.fixture
def kibitz_command(tmp_path):
    """Runs `kibitz ARGUMENTS` as a real process in the test's folder. None may show a traceback."""

    def run(arguments, typed="", code=0, **environment):
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "kibitz",
                *(arguments.split() if type(arguments) is str else arguments),
            ],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr
        return done.stdout if code == 0 else done.stderr

    return run


def pytest_collection_modifyitems(items):
    """A test that starts Kibitz as a process, a browser or a database is slow without saying so."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    places = {folder: place for place, folder in enumerate(FIRST_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


def pytest_collection_finish():
    gc.freeze()  # The tests and what they import stay, so no search for garbage need visit them.


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Tests wait for browsers, servers and clocks, so with one worker each, cores would idle."""
    if "PYTEST_XDIST_AUTO_NUM_WORKERS" not in os.environ and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0)) + 1
    return None
