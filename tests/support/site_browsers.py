"""Plays on a built site whose host has stopped, in Chromium, Firefox and WebKit."""

import argparse
import json
import time
from pathlib import Path

from layout_browsers import BROWSERS
from static_host import PREFIX, StaticHost

PATIENCE_SECONDS = 600
SHORT = {
    "wizard": {"rounds": [1, 2]},
    "mau-mau": {"hand_size": 2, "move_limit": 15},
    "janosch": {"call_limit": 50, "max_rounds": 2},
    "knife-fight": {"suits": 1, "bleed_divisor": 1},
}
# Clicks the first of `targets` that is there, unless `goal` is. A target is a selector and a text.
STEP = """([goal, targets]) => {
    if (document.querySelector(goal)) return true;
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    for (const [selector, text] of targets) {
        const all = [...top.querySelectorAll(selector)];
        const found = all.find((one) => !text || one.textContent.trim() === text);
        if (found) return found.click(), false;
    }
    return false;
}"""
MOVES = [
    ["dialog:not(.result) footer .primary", ""],
    [".asking [data-move=call]", ""],
    [".board:has(.asking):not(:has(.hand .picked)) .hand .fits", ""],
    [".asking .offer[data-move]:not(.standing)", ""],
]
STORE = "([key, value]) => localStorage.setItem(key, value)"


class Visit:
    def __init__(self, window, pictures):
        self.window, self.pictures = window, pictures

    def reach(self, goal, *targets, picture=""):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.window.run(STEP, [goal, targets]):
            if time.monotonic() > deadline:
                shown = self.window.run("() => document.body.innerText")
                raise SystemExit(f"{goal} never came. The page says:\n{shown}")
            time.sleep(0.5)
        if picture and self.pictures:
            time.sleep(0.5)
            self.window.save(f"{self.pictures}-{picture}.png")

    def remember(self, key, value):
        self.window.run(STORE, [f"kibitz {PREFIX} {key}", json.dumps(value)])

    def home(self):
        self.reach(".home", ["[aria-label=Close]", ""], ["[aria-label='All games']", ""])

    def match(self, game):
        self.remember(f"rules.{game}", SHORT[game])
        self.reach(".asking", [f"[data-game={game}] .primary", ""], picture=game)
        self.reach("dialog.result", *MOVES, picture=f"{game}-result")

    def review(self):
        self.reach(".review .summary", ["button", "Review the last match"], picture="review")

    def pad(self):
        self.remember("pad.names", ["Ann", "Ben", "Cy"])
        self.reach(".pad-setup", ["[data-game=wizard] button", "Score pad"])
        self.reach(".pad-key", ["button", "Start"])
        self.reach(".pad-desk.finished", [".pad-key:not(.barred)", ""], picture="pad")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="as scripts/site has built it")
    parser.add_argument("--browsers", nargs="+", choices=BROWSERS, default=list(BROWSERS))
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    asked = parser.parse_args()
    if asked.pictures:
        asked.pictures.mkdir(parents=True, exist_ok=True)
    for browser in asked.browsers:
        with BROWSERS[browser]() as window:
            visit = Visit(window, asked.pictures and asked.pictures / browser)
            window.resize(360, 640)
            with StaticHost(asked.folder) as host:
                window.open(host.url)
                visit.reach(".site-state", picture="start")
                visit.reach("[data-copy=kept][data-ready=true]", picture="ready")
            window.open(f"{host.url}index.html")
            for game in list(SHORT)[: None if browser == "chromium" else 1]:
                visit.match(game)
                print(f"{browser}: finished {game}", flush=True)
                if game == "wizard":
                    visit.review()
                    print(f"{browser}: reviewed it", flush=True)
                visit.home()
            visit.pad()
            print(f"{browser}: scored a pad", flush=True)


if __name__ == "__main__":
    main()
