"""What an earlier page kept in the browser is still read."""

import json

from places import SAMPLES

SAMPLE = SAMPLES / "device-1.json"
RECALL = """async () => {
    const device = await import(new URL("device.js", document.querySelector("script[src]").src));
    return {
        prefs: device.prefs,
        passes: device.passes().map(([table]) => [table, device.passFor(table)]),
        tokens: device.seatTokens(),
        rules: device.houseRules("mau-mau"),
    };
}"""


def test_the_first_format_of_the_storage_opens(person):
    kept = {
        key.removeprefix("kibitz."): one for key, one in json.loads(SAMPLE.read_bytes()).items()
    }
    # The home page would drop the passes, as this server does not know their tables.
    ann = person(stored=kept).visit("#learn/wizard")
    ann.page.wait_for_selector(".step.done")
    assert ann.page.locator("html").get_attribute("data-theme") == "dark"
    recalled = ann.page.evaluate(RECALL)
    assert recalled["prefs"].items() >= kept["prefs"].items()
    assert recalled["passes"] == kept["passes"]
    assert recalled["rules"] == kept["rules.mau-mau"]
    ann.remember("passes", [])
    assert ann.page.evaluate(RECALL)["tokens"] == kept["tokens"] != []
