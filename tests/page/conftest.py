import os
from typing import NamedTuple

import pytest
from browsing import Person, chromium_path, launch
from clients import Party, Socket, mover
from places import ROOT
from playwright.sync_api import sync_playwright
from serving import Server
from systems import UNDER_WINE

NODE_MODULES = ROOT / "node_modules"
MOST_DEALS = 200
# Only the colours depend on the theme, so the second run looks at nothing else.
AUDIT = """async () => {
    const found = [];
    const runs = { light: {}, dark: { runOnly: ["color-contrast", "link-in-text-block"] } };
    for (const [theme, options] of Object.entries(runs)) {
        document.documentElement.dataset.theme = theme;
        for (const animation of document.getAnimations()) animation.cancel();
        const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
        for (const { id, nodes } of violations)
            found.push(...nodes.map((node) => `${theme} ${id} ${node.html.slice(0, 150)}`));
    }
    return found;
}"""


def require(present, advice):
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@pytest.fixture(scope="package")
def node_modules():
    installed = all((NODE_MODULES / name).is_dir() for name in ("axe-core", "preact"))
    require(installed, "needs axe-core and preact: run `npm install --no-package-lock`")
    return NODE_MODULES


@pytest.fixture(scope="package")
def browser():
    advice = "needs Chromium: `apt install chromium fonts-dejavu-core`, or set KIBITZ_CHROMIUM"
    require(chromium_path(), "Wine lacks Chromium." if UNDER_WINE else advice)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared, so a test that kills it must start it again."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="package")
def idle_server(tmp_path_factory):
    """No match is left in play on it, which would keep the coach from a position like it."""
    with Server(tmp_path_factory.mktemp("idle")) as running:
        yield running


@pytest.fixture
def person(browser, server):
    """Makes devices. None may log an error, or ask anything of another site."""
    people, asked = [], []

    def make(on=server, **options):
        made = Person(browser, on, **options)
        people.append(made)
        made.context.on("request", lambda request: asked.append((request.url, made.address)))
        return made

    yield make
    for made in people:
        made.context.close()
    assert [error for made in people for error in made.errors] == []
    assert [url for url, ours in asked if not url.removeprefix("blob:").startswith(ours)] == []


@pytest.fixture
def party(server):
    """Makes tables. Players whose page does not matter sit at them through a bare socket."""
    parties = []

    def make(*seats, on=server, **wanted):
        parties.append(Party(on, seats or ("human",) * 3, **wanted))
        return parties[-1]

    yield make
    for made in parties:
        made.close()


@pytest.fixture
def device(person):
    """Opens a table's page for someone who has joined it. The first to join is its host."""

    def make(table, number=0, prefs=(), **options):
        held = {"token": table.tokens[number]} | ({} if number else {"host": table.host_token})
        stored = {"passes": [[table.id, held]], "prefs": dict(prefs)}
        return person(on=table.server, stored=stored, **options).visit(f"t/{table.id}")

    return make


@pytest.fixture
def audit(node_modules):
    """Checks the page once `ready` is on it. All that it finds is reported at the end."""
    source = (node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
    found = []

    def check(one, ready):
        one.page.wait_for_selector(ready)
        if not one.page.evaluate("'axe' in window"):
            one.page.evaluate(source)
        found.extend(f"{ready}: {violation}" for violation in one.page.evaluate(AUDIT))

    yield check
    assert not found, "\n".join(found)


class Turn(NamedTuple):
    """Somebody is to move. `own` is a second connection to their seat, which shows the truth."""

    player: Person
    own: Socket
    rivals: list[Socket]
    table: Party
    view: dict


@pytest.fixture
def turn(party, device):
    """Deals until the mover's view after `moves` is `such`, and opens that player's page.

    A Wizard deal in which the dealer chooses trump is passed over: it has one move more.
    """

    def make(game="mau-mau", rules=None, such=lambda view: True, moves=0, **options):
        names = ["Ann", "Ben", "Cy"][: 3 if game == "wizard" else 2]
        for _deal in range(MOST_DEALS):
            table = party(*["human"] * len(names), game=game, rules=rules)
            sockets = table.seat(*names)
            usual_start = game != "wizard" or "bid:0" in mover(*sockets).view["view"]["legal"]
            for _move in range(moves):
                mover(*sockets).move()
            own = mover(*sockets)
            view = own.view["view"]
            if usual_start and such(view):
                player = device(table, sockets.index(own), **options)
                player.await_turn()
                return Turn(player, own, [s for s in sockets if s is not own], table, view)
            table.close()
        pytest.fail("No deal fits.")

    return make
