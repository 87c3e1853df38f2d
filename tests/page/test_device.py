"""What an earlier page kept in the browser is still read."""

import json
import shutil

from browsing import listed
from places import SAMPLES
from serving import Server

RECALL = """async (game) => {
    const device = await import(new URL("device.js", document.querySelector("script[src]").src));
    return {
        prefs: device.prefs,
        passes: device.passes().map(([table]) => [table, device.passFor(table)]),
        tokens: device.seatTokens(),
        rules: device.houseRules(game),
    };
}"""


def storage_in(sample):
    kept = json.loads((SAMPLES / sample).read_bytes())
    return {key.removeprefix("kibitz."): one for key, one in kept.items()}


def test_a_persons_storage_opens_with_the_database_of_its_time(person, tmp_path):
    shutil.copy(SAMPLES / "store-4-people.db", tmp_path / "kibitz.db")
    with Server(tmp_path, keep_days=100_000) as server:
        phone = person(on=server, stored=storage_in("device-2.json")).visit()
        phone.sees("Oma", listed("Continue"))
        assert phone.page.evaluate(RECALL, "wizard")["rules"] == {"players": 5}
        phone.visit("#learn/wizard").page.wait_for_selector(".step.done")
        phone.page.close()


def test_the_first_format_of_the_storage_opens(person):
    kept = storage_in("device-1.json")
    # The home page would drop the passes, as this server does not know their tables.
    ann = person(stored=kept).visit("#learn/wizard")
    ann.page.wait_for_selector(".step.done")
    assert ann.page.locator("html").get_attribute("data-theme") == "dark"
    recalled = ann.page.evaluate(RECALL, "mau-mau")
    assert recalled["prefs"].items() >= kept["prefs"].items()
    assert recalled["passes"] == kept["passes"]
    assert recalled["rules"] == kept["rules.mau-mau"]
    ann.remember("passes", [])
    assert ann.page.evaluate(RECALL, "mau-mau")["tokens"] == kept["tokens"] != []
