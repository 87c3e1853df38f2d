"""The static site in Chromium. The engine takes seconds to start, so each test is a long story."""

import gzip
import json
import re
import shutil
from collections import Counter
from threading import Event

import pytest
from browsing import Person, listed
from places import ROOT, SAMPLES
from playwright.sync_api import expect
from static_host import PREFIX, StaticHost

RULES = {"rules.wizard": {"players": 3, "rounds": [3]}}
START_MS = 120_000
MOST_STEPS = 1000
KEPT = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .map(({ url }) => new URL(url).pathname)"""
EDITION = "() => document.querySelector('script[src]').src.split('/').at(-3)"
UPDATE = "() => navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})"
REFUSE = "Storage.prototype.setItem = () => { throw new DOMException('No.', '%s'); }"
# The browser's own quota is checked only now and then, so it is the worker's writes that fail.
FILL = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    self.free = () => (IDBObjectStore.prototype.put = put);
}"""
RESTORE = """async ({ local, name, store, entries }) => {
    for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
        const made = opening.result.createObjectStore(store);
        for (const [key, v] of entries) made.put(Array.isArray(v) ? new Uint8Array(v) : v, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""


@pytest.fixture
def host(site_folder):
    with StaticHost(site_folder) as serving:
        yield serving


@pytest.fixture
def ann(browser, host):
    """Her browser may log no error, and ask nothing outside the site's folder."""
    address, asked = f"http://127.0.0.1:{host.port}", []
    items = [{"name": f"kibitz {PREFIX} {k}", "value": json.dumps(v)} for k, v in RULES.items()]
    stored = {"cookies": [], "origins": [{"origin": address, "localStorage": items}]}
    one = Person(browser, host, size=(360, 640), storage_state=stored)
    one.address = host.url.rstrip("/")
    one.context.on("request", lambda request: asked.append(request.url))
    yield one
    one.context.close()
    assert one.errors == []
    assert [url for url in asked if not url.startswith((f"{address}/games/", "blob:"))] == []


def play(one):
    one.page.locator("[data-game=wizard]").get_by_text("Play the computer").tap()


def await_table(one):
    one.page.wait_for_selector(".asking", timeout=START_MS)


def hold_runtime(host):
    """Gives the call that lets it through."""
    free = Event()
    host.spoil = lambda name, content: (name.endswith(".bin") and free.wait(60), content)[1]
    return free.set


def test_after_one_visit_a_match_is_played_in_two_tabs_and_reviewed_with_no_host(ann, host):
    let_through = hold_runtime(host)
    ann.visit().sees("Downloading Kibitz", ".site-state")
    ann.tap("Play with friends")
    ann.sees("kibitz serve --lan", "dialog")
    ann.tap("Close")
    play(ann)
    expect(ann.page.locator("[aria-busy=true]")).to_have_text("Play the computer")
    let_through()
    await_table(ann)
    runtime = Counter(name for name in host.asked if name.startswith("runtime/"))
    assert runtime == {f"runtime/{path.name}": 1 for path in (host.folder / "runtime").iterdir()}

    host.stop()
    ann.move()
    ann.await_turn()
    table, hand, moves = ann.page.url, ann.hand(), ann.moves_made()
    ann.page.close()
    tabs = [ann.new_tab(), ann.new_tab()]
    for tab in tabs:
        tab.goto(table)
    for ann.page in tabs:
        await_table(ann)
        assert (ann.hand(), ann.moves_made()) == (hand, moves)

    ann.move()
    ann.await_turn()
    hand, moves = ann.hand(), ann.moves_made()
    ann.page = tabs[0]
    ann.await_moves(moves)
    assert ann.hand() == hand
    tabs[1].close()
    for _step in range(MOST_STEPS):
        if ann.has("dialog.result"):
            break
        ann.step()
    with ann.page.expect_download() as saved:
        ann.tap("Download the record")
    assert json.loads(saved.value.path().read_bytes())["game"] == "wizard"
    ann.tap("Review the last match")
    ann.page.wait_for_selector(".review .summary", timeout=START_MS)
    ann.tap("All games")
    ann.sees("Ready to play offline.")
    ann.tap("You and your data")
    with ann.page.expect_download() as saved:
        ann.tap("Download my data")
    assert len(json.loads(saved.value.path().read_bytes())["matches"]) == 1
    ann.page.locator("input[type=file]").set_input_files(SAMPLES / "person-1.json")
    ann.sees("This was added to your things.")
    ann.excuse("fetching the script")


def test_a_broken_download_full_storage_and_a_new_version_lose_nothing(
    ann, host, tmp_path, monkeypatch
):
    host.spoil = lambda name, content: content[::-1] if name.endswith(".bin") else content
    ann.visit().sees("a file arrived damaged", "[role=alert].message")
    ann.excuse("runtime/")
    host.spoil = lambda name, content: content
    ann.tap("Try again")
    play(ann)
    await_table(ann)

    [worker] = ann.page.workers
    hand, moves = ann.hand(), ann.moves_made()
    worker.evaluate(FILL)
    ann.page.locator(".offer[data-move]").first.tap()
    ann.sees("That was not saved: this device's storage is full.")
    assert (ann.hand(), ann.moves_made()) == (hand, moves)
    worker.evaluate("() => void free()")
    expect(ann.page.locator(".offline p")).to_have_count(0)
    ann.move()
    ann.await_turn()
    moves = ann.moves_made()

    old, host.asked = ann.page.evaluate(EDITION), []
    host.folder = next_version(host.folder, tmp_path / "next", monkeypatch)
    at_table, at_home = ann.page, ann.new_tab()
    at_home.goto(host.url)
    at_home.evaluate(UPDATE)
    expect(at_home.locator(".site-state")).to_contain_text("A new version", timeout=START_MS)
    at_home.wait_for_timeout(2500)
    assert at_home.evaluate(EDITION) == at_table.evaluate(EDITION) == old
    assert not [name for name in host.asked if name.startswith("runtime/")]

    host.stop()
    at_home.close()
    with at_table.expect_event("load"):
        ann.tap("All games")
    at_table.wait_for_function("() => window.isNext")
    assert not [path for path in at_table.evaluate(KEPT) if old in path]
    at_table.locator(listed("Continue")).get_by_role("button").tap(timeout=START_MS)
    await_table(ann)
    assert (ann.hand(), ann.moves_made()) == (hand, moves)
    ann.excuse("fetching the script")


def test_a_match_that_the_first_site_stored_in_a_browser_goes_on(ann, host):
    sample = json.loads(gzip.decompress((SAMPLES / "site-1.json.gz").read_bytes()))
    ann.page.goto(f"{host.url}sw.js")  # The site's origin, without its page.
    ann.page.evaluate(RESTORE, sample["stored"])
    ann.excuse("favicon")
    ann.visit()
    ann.page.locator(listed("Continue")).get_by_role("button").tap(timeout=START_MS)
    await_table(ann)
    assert [ann.hand(), ann.moves_made()] == sample["shown"]


def next_version(built, folder, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from tooling.site import add_page, static_files

    shutil.copytree(built / "runtime", folder / "runtime")
    [runtime] = built.glob("static/*/site/runtime.json")
    files = static_files() | {"site/runtime.json": runtime.read_bytes()}
    files["js/main.js"] += b"window.isNext = true;"
    add_page(folder, files)
    return folder


@pytest.mark.parametrize(
    ("error", "message"),
    [("SecurityError", "does not let Kibitz store"), ("QuotaExceededError", "storage is full")],
)
def test_storage_that_takes_nothing_is_named_before_any_download(ann, host, error, message):
    ann.context.add_init_script(REFUSE % error)
    ann.visit().sees(message, "[role=alert].message")
    expect(ann.button("Try again")).to_be_visible()
    assert not [name for name in host.asked if name.startswith("runtime/")]


def test_two_sites_of_one_origin_keep_their_settings_apart(ann, host):
    let_through = hold_runtime(host)
    ann.visit().tap("Settings")
    ann.page.get_by_label("Language").first.select_option("cs")
    ann.sees("Kibitz se stahuje")
    ann.page.goto(re.sub("kibitz/$", "other/", host.url))
    ann.sees("Play the computer")
    ann.visit().sees("Hrát na jednom telefonu")
    let_through()
