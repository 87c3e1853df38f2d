"""Uses the zip as a family would, in a fresh Wine, with Linux's Chromium as the phone."""

import shutil
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from browsing import Person, chromium_path, launch
from clients import Party, Socket, mover
from coached import advice, ask, workers
from playwright.sync_api import sync_playwright
from serving import Server
from tooling import wine
from tooling.environment import ROOT, SetUpError, say
from tooling.windows_python import windows_python
from wine_window import Window

from kibitz.core.record import from_record

FOLDER = ROOT / "build" / "wine" / "zip"
MOST_STEPS = 3000
SLOWEST_HINT = 1.5
HINT_RULES = {"wizard": {"rounds": [7]}, "mau-mau": None, "janosch": None}
HINTS_A_GAME = 3

Question = dict[str, object]


def try_zip(archive: Path) -> None:
    """Raises SetUpError, or AssertionError where the server answers wrongly."""
    if not chromium_path():
        raise SetUpError("this needs Chromium. On Debian, run: sudo apt install chromium")
    shutil.rmtree(FOLDER, ignore_errors=True)
    with wine.running(FOLDER) as prefix, TemporaryDirectory() as scratch:
        # Windows 10 has it, so the zip does not.
        shutil.copy(windows_python() / "ucrtbase.dll", prefix.drive / "windows" / "system32")
        shutil.unpack_archive(archive, unpacked := prefix.user_folder / "Stažené soubory")
        with Window(prefix, unpacked / "Kibitz" / "Kibitz.cmd") as window:
            say(f"the zip has started, and opened {window.opened}")
            play_master(window)
            for stop in window.press_ctrl_c, window.end_task:
                check_stop(window, stop)
            questions = [open_question(window, game) for game in [*HINT_RULES] * (1 + HINTS_A_GAME)]
            window.press_ctrl_c()
            shutil.copy(window.database, scratch)
            with Server(scratch) as linux:
                compare_hints(window.start(), linux, questions)


def play_master(window: Window) -> None:
    table = Party(window, ["human", "master", "master"], rules={"rounds": [1, 2, 3]})
    with sync_playwright() as playwright:
        person = Person(launch(playwright), window)
        person.page.goto(window.opened)
        person.sees("Play on this computer")
        person.sit({"id": table.id}, "Žofie")
        for _step in range(MOST_STEPS):
            if person.has("dialog.result"):
                break
            person.step()
        person.sees("Žofie", ".podium")
        assert not person.errors, person.errors
    match = from_record(window.get(table.path + "/record"))
    assert match.over
    say(f"Chromium has played Wizard against two of master. The scores: {match.scores}")


def check_stop(window: Window, stop: Callable[[], None]) -> None:
    """It comes straight after a move is confirmed, while the coach's worker lives."""
    with closing(Party(window)) as table:
        players = table.seat("Ann", "Ben", "Cy")
        ask(window, "overview", game="wizard")
        assert len(window.programs()) > 1
        player = mover(*players)
        view = player.move().view
        stop()
    with closing(
        Socket(window.start(), table.id, token=table.tokens[players.index(player)])
    ) as back:
        assert back.view["view"] == view["view"]
    say(f"{stop.__name__}: the server and its workers have ended, and the last move is kept")


def open_question(server: Server, game: str) -> Question:
    with closing(Party(server, ["human", "smart", "smart"], game, HINT_RULES[game])) as table:
        (own,) = table.seat("Ann")
        while mover(own) and len(own.view["view"]["legal"]) < 2:
            own.move()
        return advice(table, own) if mover(own) else open_question(server, game)


def compare_hints(window: Window, linux: Server, questions: list[Question]) -> None:
    """Both have the same tables. Each game's first hint loads its network, and is not counted."""
    sides = {
        window: window.programs,
        linux: lambda: [psutil.Process(linux.process.pid), *workers(linux)],
    }
    clock, processor = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, 0.0)
    agreed = 0
    for number, question in enumerate(questions, -len(HINT_RULES)):
        advised = set()
        for server in [window, linux][:: 1 if number % 2 else -1]:
            used, began = _processor_time(sides[server]()), time.perf_counter()
            advised.add(ask(server, "advice", **question)["ranking"][0]["move"])
            if number >= 0:
                clock[server] += time.perf_counter() - began
                processor[server] += _processor_time(sides[server]()) - used
        agreed += number >= 0 and len(advised) == 1
    count = len(questions) - len(HINT_RULES)
    say(f"{agreed} of {count} hints advise the same move as on Linux")
    for name, seconds in ("on the clock", clock), ("of the processor", processor):
        ratio = seconds[window] / seconds[linux]
        times = f"{seconds[window] / count:.2f} s, and {seconds[linux] / count:.2f} s on Linux"
        say(f"a hint takes, {name}, {times}: {ratio:.2f} times")
    if max(each[window] / each[linux] for each in (clock, processor)) > SLOWEST_HINT:
        raise SetUpError(f"a hint must take at most {SLOWEST_HINT} times as long as on Linux.")


def _processor_time(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
