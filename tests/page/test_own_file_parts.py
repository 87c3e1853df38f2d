"""Whatever "Download my data" writes can be imported."""

import json

from places import SAMPLES

from kibitz.server.own_data import file


def test_data_past_any_limit_of_an_import_is_saved_in_parts(person):
    def entries(key, count, padding=""):
        return [{key: f"{number}{padding}", "seat": 0} for number in range(count)]

    data = json.loads((SAMPLES / "person-1.json").read_bytes()) | {
        "matches": entries("record", file.MOST_MATCHES + 1),
        "pads": entries("pad", file.MOST_PADS + 1),
        "unfinished": entries("record", file.MOST_UNFINISHED + 1),
    }
    ann = person(stored={"prefs": {"name": "Ann"}}).visit("#me")
    ann.page.route("**/api/people/data?*", lambda route: route.fulfill(json=data))
    ann.tap("Download my data")
    parts = []
    for number in range(1, 5):
        with ann.page.expect_download() as download:
            ann.tap(f"Part {number}")
        assert download.value.suggested_filename == f"kibitz-my-data-{number}-of-4.json"
        text = download.value.path().read_bytes()
        assert file.read(text).name == data["name"]
        parts.append(json.loads(text))
    for kind in "matches", "pads", "unfinished":
        assert [entry for part in parts for entry in part[kind]] == data[kind]

    sizes = ann.page.evaluate(
        """async (letters) => {
            const main = document.querySelector("script[src]").src;
            const { inParts } = await import(new URL("file-parts.js", main));
            const matches = Array(5).fill({ record: "ž".repeat(letters) });
            return inParts({ matches, pads: [], unfinished: [] }).map((part) => part.size);
        }""",
        file.MOST_KIB * 1024 // 8,
    )
    assert len(sizes) == 2
    assert max(sizes) <= file.MOST_KIB * 1024 < sum(sizes)
