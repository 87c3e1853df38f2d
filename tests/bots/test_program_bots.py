"""Bots that are programs: how they are named and spoken to, and what happens when they fail."""

import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from places import ROOT

import kibitz
from kibitz.arena import referee
from kibitz.arena.chunk import play_chunk
from kibitz.arena.entrant import Entrant
from kibitz.arena.plan import Plan
from kibitz.bots.user import command_of, is_network, short_name
from kibitz.seats.bot_process import BotProcess
from kibitz.table.seating import read_seat
from kibitz.terminal.cli.flags import listed_players
from kibitz.workers import programs

pytestmark = pytest.mark.slow

WIZARD = kibitz.game("wizard", players=3, rounds=[2])
FLAGS = "wizard --set rounds=2 --seed 5"
SOURCE = """
import json, os, random, subprocess, sys, time

def with_child():
    child = subprocess.Popen([sys.executable, "-IS", "-c", "import time; time.sleep(200)"])
    with open("pids.new", "w") as file:
        print(os.getpid(), child.pid, os.getppid(), file=file)
    os.replace("pids.new", "pids")

def flood(stream, text):
    while True:
        os.write(stream, text * 5000)

for line in sys.stdin:
    told = json.loads(line)
    with open(f"lines-{os.getpid()}", "a") as file:
        file.write(line)
    if len(told["view"]["hand"]) == 2 and told["view"]["phase"] != "play":
        rng = random.Random(told["seed"])
    answer = {"type": "move", "n": told["n"], "move": rng.choice(told["view"]["legal"])}
    if told["n"] == 1 and sys.argv[1:]:
        exec(sys.argv[1])
    print(json.dumps(answer), flush=True)
"""


def program(code=""):
    return f'exec:"{sys.executable}" -IS "my bot, 1.py"' + f' "{code}"' * bool(code)


@pytest.fixture(autouse=True)
def bot_file(tmp_path, monkeypatch):
    (tmp_path / "my bot, 1.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    yield
    while programs._idle:
        for process in programs._idle.popitem()[1]:
            process._close()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def all_have_ended(folder):
    for pid in (folder / "pids").read_text().split()[:2]:
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def test_a_command_is_taken_apart_with_no_shell(monkeypatch):
    typed = """exec:node 'my bot, 1.py' --w="1,2" $HOME;x #1 n.safetensors"""
    assert listed_players(f"smart,{typed}, poor") == ["smart", typed, "poor"]
    assert command_of(typed)[1:] == ["my bot, 1.py", "--w=1,2", "$HOME;x", "#1", "n.safetensors"]
    assert (short_name(typed), is_network(typed)) == ("my bot, 1", False)
    assert command_of("exec:./my bot, 1.py") == ["./my bot, 1.py"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_of(r'exec:"C:\A (x86)\b.exe" \\c\d') == [r"C:\A (x86)\b.exe", r"\\c\d"]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("exec:", "Write a program like"), ("exec:a 'b", "not closed"), ("exec:./gone", "no such")],
)
def test_a_program_that_cannot_start_is_named(typed, complaint):
    with pytest.raises(kibitz.KibitzError, match=f"{typed} cannot be loaded.*{complaint}"):
        Entrant.of(typed).maker()


def test_each_seat_has_one_process_for_all_matches(tmp_path):
    play_chunk(Plan(WIZARD, [*map(Entrant, [program(), program(), "poor"])], 6, 1), range(6))
    first, second = tmp_path.glob("lines-*")
    for path in first, second:
        lines = [*map(json.loads, path.read_text().splitlines())]
        assert [(one["n"], one["match"]) for one in lines] == [(n, n // 3 + 1) for n in range(18)]
        assert len({(one["match"], one["seed"], one["view"]["seat"]) for one in lines}) == 6
        assert {*lines[0]} == {"type", "n", "over", "match", "view", "seed"}
        assert kibitz.View.from_dict(lines[0]["view"]).legal


def test_a_run_repeats_with_any_jobs_and_prints_reach_the_user(capfd):
    bots = [program("print('thinking', file=sys.stderr)"), "poor", "smart"]
    one, two = (kibitz.compare(WIZARD, bots, 18, 1, jobs)["players"] for jobs in (1, 2))
    assert one == two
    assert "thinking" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("1/0", "exits with the code 1"),
        ("with_child(); os._exit(4)", "exits with the code 4"),
        ("os.close(1); time.sleep(99)", "closes its output"),
        ("print('hello')", 'writes hello where {"type":"move","n":1,"move":"..."} is due'),
        ("answer['move'] = 7", '"move": 7} where'),
        ("answer['move'] = 'bid:9'", 'makes an illegal move: "bid:9"'),
        ("print(json.dumps(answer))", 'where {"type":"move","n":2,'),
        ("flood(1, b'x')", "over 1 MiB to stdout"),
        ("flood(1, bytes([255, 27, 10]))", "writes \ufffd? where"),
        ("flood(2, b'x')", "over 1 MiB to stderr"),
    ],
)
def test_a_failing_program_is_named_with_its_match(code, complaint, capsys):
    with pytest.raises(kibitz.KibitzError) as caught:
        play_chunk(Plan(WIZARD, [*map(Entrant, ["poor", program(code), "poor"])], 1, 1), range(1))
    assert f"The bot {program(code)} " in str(caught.value)
    assert complaint in str(caught.value)
    assert caught.value.match.to_move == [1]
    assert ("ZeroDivisionError" in capsys.readouterr().err) == (code == "1/0")


def test_the_first_answer_may_take_longer(monkeypatch):
    monkeypatch.setattr(referee, "SECONDS_FOR_FIRST_ANSWER", 60)
    plan = Plan(WIZARD, [*map(Entrant, [program(), "poor", "poor"])], 1, 1, move_time=1e-9)
    with pytest.raises(kibitz.KibitzError, match="longer than the limit") as caught:
        play_chunk(plan, range(1))
    assert caught.value.match.view(0).to_dict()["bids"][0] is not None


def test_one_that_hangs_is_stopped_with_its_children_and_its_record(kibitz_command, tmp_path):
    bot = program("with_child(); print(json.dumps(answer)); next(sys.stdin)")
    arguments = f"arena {FLAGS} --jobs 1 --move-time 1 --save games --players".split()
    said = kibitz_command([*arguments, f"poor,{bot},poor"], code=1)
    assert f"{bot} takes longer than the limit of 1 s. Does it" in said
    (path,) = (tmp_path / "games").iterdir()
    assert kibitz.load(path).to_move == [json.loads(path.read_text())["fault"]["seat"]] == [1]
    until(lambda: all_have_ended(tmp_path))


def test_at_a_table_one_that_never_reads_is_stopped(monkeypatch):
    monkeypatch.setattr(
        programs, "view_message", lambda *_: {"more than a pipe holds": "x" * 2**21}
    )
    bot = programs.maker(f'exec:"{sys.executable}" -c "import time; time.sleep(99)"', 0.2)(1)
    with pytest.raises(kibitz.KibitzError, match=r"limit of 0\.2 s"):
        bot.choose(WIZARD.start(1).view(0))


@pytest.mark.parametrize("ending", ["interrupt", "kill"])
def test_nothing_outlives_a_run(ending, tmp_path):
    if ending == "interrupt" and sys.platform == "win32":
        pytest.skip("Windows lacks pty and termios")
    players = program("with_child(); time.sleep(200)") + ",poor,poor"
    command = [sys.executable, *f"-m kibitz arena {FLAGS} --jobs 1 --players".split(), players]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        until((tmp_path / "pids").exists)
        assert not all_have_ended(tmp_path)
        run.send_signal(signal.SIGINT) if ending == "interrupt" else run.kill()
    until(lambda: all_have_ended(tmp_path))


def test_a_joining_program_plays_and_may_write_its_files_but_a_broken_one_is_refused(tmp_path):
    match = WIZARD.start(1)
    view = match.view(match.to_move[0])
    (tmp_path / "my bot, 1.py").write_text(SOURCE + "open('farewell', 'w').close()")
    with closing(BotProcess(program())) as bot:
        assert bot.choose(view) in view.legal
    assert (tmp_path / "farewell").exists()
    with pytest.raises(kibitz.KibitzError, match="exits with the code 2"):
        programs.load_for_table(f'exec:"{sys.executable}" -IS gone.py')


def test_only_the_command_line_starts_a_program(kibitz_command, tmp_path):
    players = ["--players", f"poor,poor,{program('sys.exit(3)')}"]
    for command, keep, code in ("play", "--save", 2), ("tournament", "--state", 1):
        said = kibitz_command([command, *FLAGS.split(), keep, command, *players], code=code)
        assert "exits with the code 3" in said
        before = {*tmp_path.glob("lines-*")}
        assert "players" in kibitz_command([command, "--resume", command], code=2)
        assert before == {*tmp_path.glob("lines-*")}
    for by_name in kibitz.bot, read_seat:
        with pytest.raises(kibitz.KibitzError, match="no bot"):
            by_name(program())


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_example_plays_as_the_one_in_python_does():
    game, stem = kibitz.game("wizard", players=3, rounds=[3, 9]), ROOT / "examples" / "ten_lines"
    js, py = (
        play_chunk(Plan(game, [*map(Entrant, [bot, "poor", "poor"])], 12, 1), range(12)).sums
        for bot in (f'exec:node "{stem}.js"', f"{stem}.py:TenLines")
    )
    assert js == py
