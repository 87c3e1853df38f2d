"""`--cluster`, with a real scheduler and two workers on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from places import ROOT
from systems import windows_lacks, wine_lacks

import kibitz
from kibitz.arena.entrant import Entrant
from kibitz.arena.plan import Plan
from kibitz.arena.run import Run
from kibitz.bots.network_file import read_network
from kibitz.terminal.cli.main import main
from kibitz.workers.cluster import client, file_bundle
from kibitz.workers.pool import Pool

pytestmark = pytest.mark.slow

ON_LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
# An idle Dask spends its time on watching itself.
THRIFTY = {
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "60s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__GIL__ENABLED": "False",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "OPENBLAS_NUM_THREADS": "1",
}
WIZARD = "wizard --set rounds=2 --seed 5"
BOTS = """
import os, random, re, socket, sys, time
from habits import PLACE

class Steady:
    def choose(self, view):
        print("thinking")
        return random.choice([view.legal[PLACE], *{*view.legal}][:2])

class Faulty:
    def __init__(self, code):
        self.code = code

    def choose(self, view):
        os.write(1, b"aloud")
        return eval(self.code) if len(view.hand) == 1 else view.legal[0]

class Calling:
    '''Its tenth game in a process calls the test, and waits to be let go.'''
    games = 0

    def __init__(self, port):
        Calling.games += 1
        if Calling.games == 10:
            try:
                with socket.create_connection(("127.0.0.1", port)) as line:
                    line.sendall(b"%10d" % os.getpid())
                    line.recv(1)
            except OSError:
                pass

    def choose(self, view):
        return view.legal[0]
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Dask:
    """Processes that start when a test needs them, and again if a test has ended them."""

    def __init__(self, folder):
        self.folder, self.scheduler, self.workers = folder, None, {}
        (folder / "habits.py").write_text("raise ValueError('A stale copy beside the workers.')")

    def _start(self, command, ready, **environment):
        environment["DASK_TEMPORARY_DIRECTORY"] = str(self.folder)
        log = self.folder / f"{os.urandom(4).hex()}.log"
        with log.open("w") as file:
            process = psutil.Popen(
                [sys.executable, "-m", *f"distributed.cli.{command} {ON_LOOPBACK}".split()],
                cwd=self.folder,
                stderr=file,
                env=os.environ | THRIFTY | environment,
            )
        process.is_ready = lambda: ready in log.read_text() or process.poll() is not None
        process.address = lambda: "tcp://" + log.read_text().split("tcp://")[1].split()[0]
        return process

    def add_worker(self, name, **environment):
        command = f"dask_worker {self.address} --nthreads 1 --no-nanny"
        # As Dask's nanny would set it.
        self.workers[name] = self._start(command, "Registered", PYTHONHASHSEED="66", **environment)

    def mend(self, workers=2):
        if self.scheduler is None or self.scheduler.poll() is not None:
            self.close()
            self.scheduler = self._start("dask_scheduler --port 0", "Scheduler at")
            until(self.scheduler.is_ready)
            self.address = self.scheduler.address()
        self.workers = {name: one for name, one in self.workers.items() if one.poll() is None}
        while len(self.workers) < workers:
            self.add_worker(os.urandom(4))
        until(lambda: all(worker.is_ready() for worker in self.workers.values()))

    def players(self):
        alive = [worker for worker in self.workers.values() if worker.poll() is None]
        return [child for worker in alive for child in worker.children()]

    def end_workers(self):
        while self.workers:
            end(self.workers.popitem()[1])

    def close(self):
        self.end_workers()
        if self.scheduler:
            end(self.scheduler)


def end(process):
    with suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    dask = Dask(tmp_path_factory.mktemp("dask"))
    yield dask
    dask.close()


@pytest.fixture
def dask(shared):
    shared.mend()
    return shared


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs a command here, and gives what it prints. On a cluster the user's files are gone."""
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "habits.py").write_text("PLACE = 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.setattr(
        "kibitz.arena.pool_options.all_cores", lambda: 1
    )  # A cluster uses all of its own.
    monkeypatch.setattr(sys, "path", [*sys.path])
    connect, hidden = client.Cluster.connect, {}

    def connect_without_files(cluster):
        for path in [*tmp_path.rglob("*.py"), *tmp_path.rglob("*.safetensors")]:
            hidden[path] = path.read_bytes()
            path.unlink()
        connect(cluster)

    def run(command, *more, code=0):
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as ended:
            main([*command.split(), *more])
        signal.signal(signal.SIGTERM, handler)
        while hidden:
            Path.write_bytes(*hidden.popitem())
        printed = capfd.readouterr()
        assert ended.value.code == code, printed.err
        return printed

    monkeypatch.setattr(client.Cluster, "connect", connect_without_files)
    return run


def figures(printed):
    return {key: value for key, value in json.loads(printed.out).items() if key != "timing"}


@pytest.fixture
def midway():
    """Gives players, of whom one has `action(its process)` done in the midst of a run."""
    server, threads = socket.create_server(("127.0.0.1", 0)), []
    server.settimeout(60)

    def arrange(action):
        def answer():
            with server:
                line, _address = server.accept()
            with line:
                action(psutil.Process(int(line.recv(10))))

        threads.append(threading.Thread(target=answer))
        threads[0].start()
        return f"--players mine.py:Calling({server.getsockname()[1]}),smart,poor --games 60"

    yield arrange
    threads[0].join()


def test_a_cluster_without_workers_is_an_error(shared, run, monkeypatch):
    shared.mend(workers=0)
    shared.end_workers()
    monkeypatch.setattr(client, "SECONDS_WITHOUT_WORKERS", 0)
    printed = run(f"tournament {WIZARD} --cluster {shared.address}", code=2)
    assert printed == ("", f"Error: The cluster at {shared.address} has no workers.\n")


@wine_lacks("a list of the sockets on which a process listens")
def test_nothing_listens_beyond_loopback_with_the_manuals_flags(dask):
    assert (ROOT / "docs" / "arena.md").read_text(encoding="utf-8").count(ON_LOOPBACK) == 2
    for process in [dask.scheduler, *dask.workers.values()]:
        listening = [one for one in process.net_connections() if one.status == "LISTEN"]
        assert {one.laddr.ip for one in listening} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "command",
    [
        f"arena {WIZARD} --players smart,random,poor --versus poor --games 4",
        f"tournament {WIZARD} --players random,poor,average,smart --table 3 --format knockout",
    ],
)
def test_a_seed_gives_the_local_result_and_records(command, dask, run, tmp_path):
    there = run(f"{command} --json --save there --cluster {dask.address}")
    assert figures(there) == figures(run(f"{command} --json --save here --jobs 1"))
    assert there.err == ""
    records = [{p.name: p.read_bytes() for p in Path(at).iterdir()} for at in ("here", "there")]
    assert records[0] == records[1] != {}
    until(lambda: not dask.players())


def test_the_sequential_test_stops_at_the_same_game(dask, run):
    command = f"arena {WIZARD} --players smart,average,poor --sprt --json"
    there = figures(run(f"{command} --cluster {dask.address}"))
    assert there == figures(run(f"{command} --jobs 1"))
    assert 64 < there["games"] < 10_000


def test_a_bot_travels_with_its_imports_and_is_never_stale(dask, run, tmp_path):
    command = f"arena {WIZARD} --json --games 12 --players mine.py:Steady,poor,poor"
    before = figures(run(f"{command} --cluster {dask.address}"))
    (tmp_path / "habits.py").write_text("PLACE = -1")
    there, here = run(f"{command} --cluster {dask.address}"), run(f"{command} --jobs 1")
    assert before != figures(there) == figures(here)
    assert there.err.splitlines() == here.err.splitlines() != []


def test_a_mod_a_package_and_a_whole_path_travel(dask, run, tmp_path):
    (tmp_path / "tax.py").write_bytes((ROOT / "examples" / "royal_tax.py").read_bytes())
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "__init__.py").write_text("")
    (tmp_path / "club" / "bots.py").write_text("from mine import Steady")
    command = "arena royal-tax --mod tax.py --seed 1 --games 4 --json --players"
    players = f"club.bots:Steady,{tmp_path / 'mine.py'}:Steady"
    there = run(command, players, "--cluster", dask.address)
    assert figures(there) == figures(run(command, players))


def test_training_makes_the_local_network_which_travels_too(dask, run, monkeypatch):
    monkeypatch.setattr("kibitz.train.curve.draw", lambda *arguments: None)  # Takes seconds.
    # Exams are never sent to a cluster, and a narrow network travels as a wide one does.
    monkeypatch.setattr("kibitz.train.run.EXAMINERS", ())
    monkeypatch.setattr("kibitz.train.learner.HIDDEN", (16, 16, 8, 8))
    monkeypatch.setattr("kibitz.train.learner._OPTIONS_STEP", 4096)  # JAX then compiles once.
    train = "train wizard --players 3 --set rounds=2 --seed 1 --decisions 14000 --jobs 2"
    run(f"{train} --save there.safetensors --cluster {dask.address}")
    run(f"{train} --save here.safetensors")
    here, there = (read_network(f"{name}.safetensors") for name in ("here", "there"))
    assert there.training["lessons"] > 2, "a lesson must be played with learned weights"
    assert all(there.weights[name].tobytes() == one.tobytes() for name, one in here.weights.items())
    command = f"arena {WIZARD} --json --games 3 --players there.safetensors,poor,poor"
    assert figures(run(f"{command} --cluster {dask.address}")) == figures(run(command))


@pytest.mark.parametrize("code", ["1/0", "os._exit(4)", "re.match('(a*)*b', 'a' * 99)"])
def test_a_failing_bot_ends_as_it_does_here(code, dask, run, tmp_path):
    clock = "--move-time 0.5" if "match" in code else ""
    command = f"arena {WIZARD} --games 3 {clock} --save games --players"
    outcomes = []
    for place in ["--cluster", dask.address], []:
        printed = run(command, f'poor,mine.py:Faulty("{code}"),poor', *place, code=1)
        (path,) = (tmp_path / "games").iterdir()
        outcomes.append((printed.err.replace(path.name, ""), path.read_text()))
        path.unlink()
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][0].startswith("aloudaloudaloudError: The bot")
    assert all(worker.poll() is None for worker in dask.workers.values())


def test_ctrl_c_ends_the_work_and_the_run_goes_on_anywhere(dask, run, midway):
    def interrupt(player):
        signal.raise_signal(signal.SIGTERM)  # It counts as Ctrl-C, and no shell ignores it.
        until(lambda: not dask.players())

    command = f"arena {WIZARD} --json {midway(interrupt)}"
    stopped = run(f"{command} --jobs 1 --cluster {dask.address}", code=130)
    assert 0 < figures(stopped)["games"] < 60
    assert stopped.err.endswith(f"--cluster {dask.address}\n")
    until(lambda: not dask.players())
    assert figures(run(f"{command} --resume")) == figures(run(command))


def test_a_run_begun_here_goes_on_there(dask, run):
    game, bots = kibitz.game("wizard", players=3, rounds=[2]), ["smart", "random", "poor"]
    begun = Run(Plan(game, [*map(Entrant, bots)], 1100, 5))
    next(begun.play(Pool()))
    begun.store("run.json")
    resumed = figures(run(f"arena --resume run.json --json --cluster {dask.address}"))
    assert resumed["players"] == kibitz.compare(game, bots, games=1100, seed=5)["players"]


@pytest.mark.parametrize(
    "victim",
    [pytest.param("player", marks=windows_lacks("a way to tell a kill from an exit")), "worker"],
)
def test_a_process_killed_halfway_changes_nothing(victim, dask, run, midway):
    def kill(player):
        if victim == "player":
            player.kill()
        else:
            end(next(worker for worker in dask.workers.values() if worker.pid == player.ppid()))

    command = f"arena {WIZARD} --json {midway(kill)}"
    there = run(f"{command} --cluster {dask.address}")
    assert (figures(there), there.err) == (figures(run(command)), "")


def test_a_worker_with_another_version_is_named_even_if_late(shared, run, midway, tmp_path):
    shared.mend(workers=1)
    old = str(shared.folder / "old")
    os.mkdir(old)
    Path(old, "kibitz.py").write_text("__version__ = '0.0.1'")

    def replace_workers(player):
        shared.end_workers()
        shared.add_worker("old", PYTHONPATH=old)

    command = f"arena {WIZARD} {midway(replace_workers)} --jobs 1 --cluster {shared.address}"
    try:
        late, early = run(command, code=2).err, run(command, code=2).err
        worker = shared.workers["old"].address()
        complaint = f"{worker} has Kibitz 0.0.1, and this is Kibitz {kibitz.__version__}."
        assert complaint in late
        assert complaint in early
        assert "Go on with" in late
        with client.Client(shared.address, set_as_default=False) as direct:
            direct.run(exec, "import sys; sys.modules['kibitz'] = None")
            assert f"{worker} has no Kibitz, and this is" in run(command, code=2).err
            # Cured, it spares the next test a start.
            direct.run(exec, f"import sys; del sys.modules['kibitz']; sys.path.remove({old!r})")
    except BaseException:
        shared.end_workers()
        raise


def test_a_cluster_that_goes_away_costs_no_game(shared, run, midway, home):
    shared.mend(workers=1)
    command = f"arena {WIZARD} --json {midway(lambda player: end(shared.scheduler))}"
    printed = run(f"{command} --jobs 1 --cluster {shared.address}", code=2)
    error, advice = printed.err.splitlines()
    assert error == f"Error: The connection to the cluster at {shared.address} is lost."
    (kept,) = (home / "arena").iterdir()
    assert str(kept) in advice
    assert json.loads(kept.read_text())["totals"]["games"] == 9
    assert figures(run(f"{command} --resume")) == figures(run(command))


@pytest.mark.parametrize("listens", [False, True])
def test_a_port_that_is_closed_or_silent_is_an_error(listens, run, monkeypatch, home):
    monkeypatch.setattr(client, "SECONDS_TO_CONNECT", 0.1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        printed = run(f"arena wizard --cluster {address}", code=2)
    assert printed == ("", f"Error: No Dask scheduler answers at {address}.\n")
    assert not home.exists()


@pytest.mark.parametrize("typed", ["", "127.0.0.1", "127.0.0.1:99999", "http://127.0.0.1:1", ":1"])
def test_a_malformed_address_is_refused(typed, run):
    assert "takes a scheduler's address" in run("train wizard --cluster", typed, code=2).err


def test_without_dask_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'install "distributed>=' in run("arena wizard --cluster 127.0.0.1:1", code=2).err


def test_a_local_run_imports_no_dask():
    script = (
        "import sys, kibitz.terminal.cli.main as m; sys.modules['distributed'] = None; m.main()"
    )
    command = [sys.executable, "-c", script, *f"arena {WIZARD} --games 4 --json".split()]
    assert json.loads(subprocess.check_output(command, timeout=60))["games"] == 4


def test_only_what_a_bot_imports_is_packed_and_only_so_much(tmp_path, monkeypatch):
    files = {
        "bot.py": "import json, numpy, kibitz\ndef later():\n    from club.deep import one",
        "club/__init__.py": "import beside",
        "club/book.txt": "",
        "beside.py": "import bot",
    }
    left = dict.fromkeys(["other.py", "json.py", "numpy.py", "notes.txt", "club/.env"], "")
    (tmp_path / "club").mkdir()
    for name, text in (files | left).items():
        (tmp_path / name).write_text(text)
    arguments = kibitz.game("wizard"), [f"{tmp_path / 'bot.py'}:Bot"], None
    packed = {Path(path) for path, _content in file_bundle.pack(*arguments).files.values()}
    assert packed == {tmp_path / name for name in files}
    monkeypatch.setattr(file_bundle, "MOST_MIB", 1)
    (tmp_path / "club" / "book.txt").write_bytes(bytes(1 << 20))
    with pytest.raises(kibitz.KibitzError, match=r"book\.txt: .* limit of 1 MiB"):
        file_bundle.pack(*arguments)


def test_a_program_goes_to_the_cluster_with_the_files_that_it_names(dask, run, tmp_path):
    (tmp_path / "my program.py").write_text(
        "import json, sys, habits\n"
        "for told in map(json.loads, sys.stdin):\n"
        "    move = told['view']['legal'][habits.PLACE]\n"
        "    print(json.dumps({'type': 'move', 'n': told['n'], 'move': move}), flush=True)\n"
    )
    players = f'exec:"{sys.executable}" "{tmp_path / "my program.py"}",smart,poor'
    command = f"arena {WIZARD} --games 6 --jobs 1 --json --players"
    there = run(command, players, "--cluster", dask.address)
    assert figures(there) == figures(run(command, players))
