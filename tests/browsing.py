"""A person at the page, in a real Chromium: for the tests, and for the README's pictures."""

import os
import shutil

from playwright.sync_api import expect

# Not localhost, which browsers trust: on a family's network the page is plain http.
HOST = "cards.test"
PHONE = (360, 740)
SIZES = [PHONE, (844, 390), (820, 1180), (1280, 800)]
NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]

expect.set_options(timeout=30_000)


def chromium_path():
    return os.environ.get("KIBITZ_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    only_us = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=chromium_path(), args=[only_us, "--no-proxy-server"]
    )


class Person:
    """One device. `errors` collects whatever its console complains of."""

    def __init__(self, browser, server, size=PHONE, locale="en", still=True, **options):
        self.server = server
        self.address = f"http://{HOST}:{server.port}"
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=locale,
            has_touch=True,
            reduced_motion="reduce" if still else "no-preference",
            **options,
        )
        self.context.set_default_timeout(30_000)
        self.errors = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda question: question.accept())
        return page

    def visit(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        self.page.wait_for_selector("main")
        return self

    def sit(self, table, name, hosting=False):
        """Open the invitation, type a name and sit down."""
        if hosting:
            self.visit().remember("passes", [[table["id"], {"host": table["host_token"]}]])
        self.visit(f"t/{table['id']}")
        self.page.locator(".join input").fill(name)
        self.page.locator(".join button").tap()
        expect(self.page.locator(".join")).to_have_count(0)
        return self

    def remember(self, key, value):
        store = "([key, value]) => localStorage.setItem(`kibitz.${key}`, JSON.stringify(value))"
        self.page.evaluate(store, [key, value])
        return self

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.tap()

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def moves_made(self):
        return int(self.page.locator(".board").get_attribute("data-n"))

    def hand(self):
        return self.page.locator(".hand .card").evaluate_all(
            "(cards) => cards.map((card) => card.dataset.card)"
        )

    def tap_card(self, card):
        """On its corner, which shows however the fan covers it."""
        card.tap(position={"x": 12, "y": 16})

    def await_turn(self):
        self.page.wait_for_selector(".asking")

    def step(self):
        """Dismiss a round's result, or make a move by tapping, if either is due."""
        page = self.page
        if self.has("dialog:not(.result) footer .primary"):
            page.locator("dialog footer .primary").tap()
        elif self.has(".asking") and not self.has("dialog"):
            self.move()
        else:
            page.wait_for_timeout(40)

    def move(self):
        page, before = self.page, self.moves_made()
        offers = ".offer[data-move]:not(.standing)"
        # The page takes a tap right after a move for the second half of a double tap.
        while self.moves_made() == before and not self.has("dialog"):
            if self.has(".armed, .pending") or not self.has(".asking"):
                pass
            elif self.has("[data-move=call]"):
                page.locator("[data-move=call]").tap()
            elif self.has(".hand .fits") and not self.has(".hand .picked"):
                self.tap_card(page.locator(".hand .fits").last)
            else:
                page.locator(offers).first.tap()
            page.wait_for_timeout(80)
