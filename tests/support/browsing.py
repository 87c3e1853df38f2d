"""A person at the page, in a real Chromium: for the tests, and for the README's pictures."""

import json
import os
import re
import shutil
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

# Not localhost, which browsers trust: on a family's network the page is plain http.
HOST = "cards.test"
PHONE = (360, 740)
SIZES = [PHONE, (844, 390), (820, 1180), (1280, 800)]
# The headless shell draws no browser window around each page, which saves much time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
CUT_OFF = r"^(WebSocket connection to .* failed|Failed to load resource: net::ERR_)"
CORNER = {"x": 12, "y": 16}
MOST_TAPS = 400
# In one look, so that the page cannot change halfway: a selector, "" to wait, or null when done.
NEXT_TAP = """(before) => {
    const has = (selector) => document.querySelector(selector);
    if (has("dialog") || !has(`.board[data-n="${before}"]`)) return null;
    if (has(".armed, .pending") || !has(".asking")) return "";
    if (has("[data-move=call]")) return "[data-move=call]";
    if (has(".hand .fits") && !has(".hand .picked")) return ".hand .fits";
    const offer = has(".offer[data-move]:not(.standing)");
    return offer ? `.offer[data-move="${offer.dataset.move}"]` : "";
}"""
# The page drops input that comes too soon after a change. To save the wait, each tap and key is
# stamped a second late, as if the person had looked first.
UNHURRIED = """for (const type of ["pointerdown", "click", "keydown"])
    addEventListener(type, (event) => {
        const value = performance.now() + (window.hurried ? 0 : 1000);
        Object.defineProperty(event, "timeStamp", { value });
    }, true);"""

expect.set_options(timeout=30_000)


def chromium_path():
    return os.environ.get("KIBITZ_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    only_us = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=chromium_path(), args=[only_us, "--no-proxy-server"]
    )


def listed(heading):
    """Selects one of the home page's lists of tables or pads."""
    return f"h2:text-is('{heading}') + .tables"


class Person:
    """One device, which remembers `stored`. `errors` collects what its console complains of."""

    def __init__(self, browser, server, size=PHONE, locale="en", still=True, stored=(), **options):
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
        self.context.add_init_script(UNHURRIED)
        # Playwright's own `storage_state` would load a further page, which costs as much as ours.
        items = {f"kibitz.{key}": json.dumps(value) for key, value in dict(stored).items()}
        storing = f"Object.assign(localStorage, {json.dumps(items)})"
        self._storing = items and self.context.add_init_script(
            f"if (origin === {json.dumps(self.address)}) {storing}"
        )
        self.errors = []
        self.page = self.new_tab()

    def excuse(self, complaint):
        """Forget the browser's own reports of a failure that the test brought about."""
        self.errors[:] = [error for error in self.errors if not re.search(complaint, error)]

    def hurry(self):
        """Until the page loads again, taps and keys count at the time when they really come."""
        self.page.evaluate("window.hurried = true")
        return self

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda question: question.accept())
        return page

    def visit(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        if self._storing:
            self._storing.close()
            self._storing = None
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

    def button(self, name):
        """In the open dialog if that has one, as dialogs come last."""
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def await_moves(self, count):
        expect(self.page.locator(".board")).to_have_attribute("data-n", str(count))

    def card(self, code):
        return self.page.locator(f'.hand [data-card="{code}#0"]')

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
        card.tap(position=CORNER)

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
        """Returns when the move is made, or a dialog has come in the way."""
        before = self.moves_made()
        for _attempt in range(MOST_TAPS):
            target = self.page.evaluate(NEXT_TAP, before)
            if target is None:
                return
            if target:
                with suppress(PlaywrightTimeout):  # A round's result has covered it.
                    self.page.locator(target).last.tap(position=CORNER, timeout=2000)
            self.page.wait_for_timeout(80)
        raise AssertionError("No tap makes a move.")
