"""What the page is made of."""

import json
import re
import shutil

from kibitz.page import files

MOST_BYTES = 200_000
LOCAL = ["localhost", "x.localhost", "127.0.0.2", "0.0.0.0", "[::1]"]
NOT_LOCAL = ["192.168.1.2", "127.0.0.1.test", "notlocalhost", "localhost.test"]
LOCAL_AMONG = """async ([module, hosts]) => {
    const { isLocal } = await import(module);
    return hosts.filter((host) => isLocal(new URL(`http://${host}`)));
}"""
VENDORED = {
    "LICENSE": "LICENSE",
    "hooks.mjs": "hooks/dist/hooks.mjs",
    "preact.mjs": "dist/preact.mjs",
}


def test_a_first_visit_weighs_under_200_kb_and_fetches_nothing_from_elsewhere(person):
    ann, responses = person(), []
    ann.page.on("response", lambda response: responses.append(response))
    ann.visit().page.locator("[data-game=wizard]").get_by_text("Play the computer").tap()
    ann.await_turn()
    assert all(response.url.startswith(ann.address) for response in responses)
    sizes = [response.request.sizes() for response in responses]
    assert len(sizes) > len(files.page_files())
    assert sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) < MOST_BYTES

    page, *others = responses
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert page.headers["cache-control"] == "no-cache"
    urls = [response.url for response in others if "/api/" not in response.url]
    assert [url for url in urls if not re.search("/static/[0-9a-f]{12}/", url)] == []

    (api,) = [url for url in urls if url.endswith("/api.js")]
    assert ann.page.evaluate(LOCAL_AMONG, [api, LOCAL + NOT_LOCAL]) == LOCAL


def test_no_file_names_another_site():
    for path, file in files.page_files().items():
        assert not re.search(rb"https?://(?!www\.w3\.org/)", file.content), path


def test_no_style_makes_a_query_container():
    """Beside viewport units, one makes WebKit keep the old media queries when the phone turns."""
    for path, file in files.page_files().items():
        assert not re.search(rb"@container|\bcontainer(-type)?:", file.content), path


def test_after_an_upgrade_every_file_has_a_new_address(tmp_path, monkeypatch):
    def addresses():
        for cached in (files.page_files, files.current_edition, files.index_page):
            cached.cache_clear()
        return set(re.findall(r'static/[^"]+', files.index_page("./")[0]))

    before = addresses()
    with monkeypatch.context() as patch:
        patch.setattr(files, "WEB", shutil.copytree(files.WEB, tmp_path / "web"))
        with open(files.WEB / "js" / "card.js", "a", encoding="utf-8") as file:
            file.write("\n")
        after = addresses()
    assert addresses() == before
    assert len(after) == len(before) == len(files.page_files())
    assert after.isdisjoint(before)


def test_the_vendored_files_are_those_of_the_npm_package(node_modules):
    vendor, package = files.WEB / "vendor", node_modules / "preact"
    wanted = json.loads((node_modules.parent / "package.json").read_bytes())["devDependencies"]
    assert json.loads((package / "package.json").read_bytes())["version"] == wanted["preact"]
    found = {path for path in vendor.rglob("*") if path.is_file()}
    assert found == {vendor / "preact" / name for name in VENDORED}
    for name, original in VENDORED.items():
        assert (vendor / "preact" / name).read_bytes() == (package / original).read_bytes()


def test_a_script_is_sent_without_its_doc_lines_and_with_all_its_code():
    written = (files.WEB / "js" / "lesson.js").read_text(encoding="utf-8").splitlines()
    sent = files.page_files()["js/lesson.js"].content.decode().splitlines()
    dropped = [line.strip() for line, kept in zip(written, sent, strict=True) if line != kept]
    assert dropped
    assert all(line.startswith("/**") and line.index("*/") == len(line) - 2 for line in dropped)
