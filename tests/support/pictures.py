"""Plays a little in the terminal app and on the page, and saves docs/pictures. Needs Chromium."""

import asyncio
import base64
import io
import os
from tempfile import TemporaryDirectory

from browsing import Person, launch
from places import ROOT
from playwright.sync_api import sync_playwright
from rich.console import Console
from serving import Server

import kibitz
from kibitz.seats import local_games
from kibitz.store.files import saved_games
from kibitz.terminal.app.app import Kibitz

FOLDER = ROOT / "docs" / "pictures"
TERMINAL = '<pre style="font:15px/17px DejaVu Sans Mono,monospace;margin:0;float:left">{code}</pre>'
PHONES = [
    ("wizard", 4, {"rounds": [7]}, "en", 2),
    ("mau-mau", 3, {"preset": "family", "hand_size": 7}, "de", 0),
    ("janosch", 3, {}, "cs", 1),
    ("knife-fight", 2, {}, "en", 2),
]


async def terminal_html():
    match, bot = kibitz.game("wizard", rounds=[5, 9]).start(seed=12), kibitz.bot("smart", seed=1)
    names, seats = ["North", "East", "South", "West"], ["human"] + ["smart"] * 3
    while True:
        view = match.view(match.to_move[0])
        facts = view.to_dict()
        if view.seat == 0 and len(facts["trick"]) == 3 and facts["round"] and facts["played"]:
            break
        match.play(view.seat, bot.choose(view))
    seat = local_games.seat_at(match, seats, names, saved_games.new_path("wizard"))
    async with Kibitz("en", seat).run_test() as pilot:
        await pilot.pause()
        console = Console(record=True, width=80, file=io.StringIO(), color_system="truecolor")
        for strip in pilot.app.screen._compositor.render_strips():
            for segment in strip:
                console.out(segment.text, style=segment.style, end="", highlight=False)
            console.out()
    return console.export_html(inline_styles=True, code_format=TERMINAL)


def phone_html(browser, server, game, players, rules, language, moves):
    table = server.post(
        "/api/tables", game=game, rules=rules, seats=["human"] + ["smart"] * (players - 1)
    )
    person = Person(browser, server, locale=language).sit(table, "", hosting=True)
    for _ in range(moves):
        person.await_turn()
        person.move()
    person.await_turn()
    person.page.wait_for_timeout(1600)
    picture = base64.b64encode(person.page.screenshot()).decode()
    return f'<img style="border-radius:18px" src="data:image/png;base64,{picture}">'


def save(browser, html, name):
    page = browser.new_page(viewport={"width": 1600, "height": 800})
    page.set_content(f'<div style="display:inline-flex;gap:14px">{html}</div>')
    page.locator("div").screenshot(path=FOLDER / name, omit_background=True)


def main():
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["KIBITZ_HOME"] = home
        terminal = asyncio.run(terminal_html())
        with sync_playwright() as playwright, Server(home) as server:
            browser = launch(playwright)
            save(browser, terminal, "terminal.png")
            save(browser, "".join(phone_html(browser, server, *p) for p in PHONES), "phones.png")


if __name__ == "__main__":
    main()
