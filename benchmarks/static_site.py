"""The site in Chromium: scripts/bench static_site [size] [start] [hints] [memory] [--game NAME]

Times are by the clock. The CPU time beside them tells more on a busy machine.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import psutil
from _timing import machine
from playwright.sync_api import sync_playwright

sys.path += [str(Path(__file__).parents[1] / place) for place in ("tests/support", "scripts")]

from browser_python import BrowserPython  # type: ignore[import-not-found]
from browsing import Person, launch  # type: ignore[import-not-found]
from engine_samples import advised  # type: ignore[import-not-found]
from static_host import StaticHost, build_site  # type: ignore[import-not-found]
from tooling import site_downloads

GAMES = ("wizard", "mau-mau", "janosch", "knife-fight")
PATIENCE_MS = 600_000
# As Pyodide's manual has it, in a worker like ours.
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.unpackArchive(await (await fetch("numpy.zip")).arrayBuffer(), "wheel");
python.runPython("import numpy");
postMessage("");"""
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => document.write("<h1>ready</h1>");
</script>"""


def cpu_seconds() -> float:
    """Of this process and the browser."""
    own, seconds = psutil.Process(), 0.0
    for process in [own, *own.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    cpu, began = cpu_seconds(), perf_counter()
    work(*arguments)
    return perf_counter() - began, cpu_seconds() - cpu


def compared(ours: list[float], theirs: list[float]) -> str:
    """Each list has the time and the CPU time."""
    ratios = f"{ours[0] / theirs[0]:.2f} times (CPU {ours[1] / theirs[1]:.2f})"
    return f"{ours[0]:.2f} s against {theirs[0]:.2f} s, {ratios}"


def size(folder: Path) -> None:
    sizes = {path: path.stat().st_size for path in folder.rglob("*") if path.is_file()}
    networks = sum(size for path, size in sizes.items() if path.name.startswith("networks."))
    licences = sum(size for path, size in sizes.items() if folder / "licences" in path.parents)
    rest = sum(sizes.values()) - networks - licences
    print(f"size: {rest / 1e6:.1f} MB if the host compresses nothing", end="")
    print(f", and {networks / 1e6:.1f} MB of networks")


def first_deal(person: Any, game: str) -> None:
    page = person.page
    page.goto(person.server.url)
    page.locator(f"[data-game={game}]").get_by_text("Play the computer").tap()
    page.wait_for_selector(".hand .card", timeout=PATIENCE_MS)


def bare_start(person: Any, url: str) -> None:
    person.page.goto(url)
    person.page.wait_for_selector("h1", timeout=PATIENCE_MS)


def start(browser: Any, host: Any, game: str, runs: int, scratch: Path) -> None:
    bare = Path(shutil.copytree(site_downloads.pyodide(), scratch / "bare"))
    shutil.make_archive(str(bare / "numpy"), "zip", site_downloads.libraries(), "numpy")
    (bare / "worker.js").write_text(BARE_WORKER, encoding="utf-8")
    (bare / "index.html").write_text(BARE_PAGE, encoding="utf-8")
    person, ours, theirs = Person(browser, host), [], []
    with StaticHost(bare) as peer, person.context:
        for _visit in range(1 + runs):
            ours.append(in_new_tab(person, first_deal, game))
            theirs.append(in_new_tab(person, bare_start, peer.url))
    later = [[median(times) for times in zip(*side[1:], strict=True)] for side in (ours, theirs)]
    print(f"start: to {game}'s first deal on a later visit, and a bare Pyodide with NumPy")
    print(f"  {compared(*later)}; medians of {runs}. The first visit: {ours[0][0]:.1f} s")


def in_new_tab(person: Any, visit: Callable[[Any, str], None], what: str) -> tuple[float, float]:
    person.page.close()
    person.page = person.new_tab()
    person.page.wait_for_timeout(1000)  # Until the last tab's process has gone.
    return timed(visit, person, what)


def hints(browser: Any, host: Any, count: int) -> None:
    print(f"hints: in the browser and natively, means of {count}")
    with browser.new_page() as page:
        python = BrowserPython(page, host.folder, host.url)
        python.add("engine_samples")
        for game in GAMES:
            pairs = [
                (timed(python.call, advised, game, number), timed(advised, game, number))
                for number in range(1 + count)
            ][1:]  # The first pays for imports.
            means = [
                [sum(t) / count for t in zip(*side, strict=True)]
                for side in zip(*pairs, strict=True)
            ]
            print(f"  {game:12}{compared(*means)}", flush=True)


def memory(browser: Any, host: Any, game: str) -> None:
    person = Person(browser, host)
    with person.context:
        first_deal(person, game)
        while not person.has("dialog.result"):
            person.step()
            person.page.wait_for_timeout(300)
        person.tap("Review the last match")
        person.page.wait_for_selector(".review .summary", timeout=PATIENCE_MS)
        children = psutil.Process().children(recursive=True)
        tabs = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
        held = max((tab.memory_full_info() for tab in tabs), key=lambda held: held.rss)
    print(f"memory: the tab's process after a first visit, a match of {game} and its review")
    print(f"  {held.uss / 1e6:.0f} MB of its own, and {held.rss / 1e6:.0f} MB with what it shares")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench static_site", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["size", "start", "hints", "memory"])
    parser.add_argument("--game", choices=GAMES, default="wizard")
    parser.add_argument("--runs", type=int, default=7)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(folder := Path(scratch, "site"))
        browser = launch(playwright)
        print(f"Chromium {browser.version}. {machine()}")
        with StaticHost(folder) as host:
            if "size" in asked.parts:
                size(folder)
            if "start" in asked.parts:
                start(browser, host, asked.game, asked.runs, Path(scratch))
            if "hints" in asked.parts:
                hints(browser, host, asked.runs)
            if "memory" in asked.parts:
                memory(browser, host, asked.game)


if __name__ == "__main__":
    main()
