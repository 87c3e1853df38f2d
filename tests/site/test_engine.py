"""The engine in a browser, where a word has 32 bits, is the one that runs natively."""

import pytest
from browser_python import BrowserPython
from engine_samples import advised, played, thoughts
from helpers import GAMES
from places import ROOT
from static_host import StaticHost

pytestmark = pytest.mark.slow

SHORT = {"wizard": {"rounds": [1, 4, 9]}}
# Modules that are imported only on use would otherwise be missed when the build drops too much.
IMPORT_ALL = """
import importlib, pkgutil, kibitz, openskill.models, segno, tomllib
for part in ("coach", "games", "matches", "pad", "page", "ratings", "site", "table"):
    for found in pkgutil.walk_packages([f"{kibitz.__path__[0]}/{part}"], f"kibitz.{part}."):
        importlib.import_module(found.name)
"""


@pytest.fixture(scope="module")
def python(browser, site):
    with browser.new_page() as page:
        there = BrowserPython(page, site.folder, site.url)
        there.add("helpers", "cases", "engine_samples")
        yield there


def test_the_engine_is_compiled_and_every_module_is_there(python):
    python.run(IMPORT_ALL)
    facts = "import sys; f'{kibitz._native.COMPILED} {sys.maxsize.bit_length()} {__debug__}'"
    assert python.run(facts) == "True 31 True"


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/cases/*.jsonl")), ids=lambda p: p.stem)
def test_the_corner_cases_pass(python, path):
    lines = path.read_text(encoding="utf-8").splitlines()
    checked = python.run(f"import cases; str(len([cases.check(line) for line in {lines!r}]))")
    assert int(checked) == len(lines) > 0


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("bots", "seed"), [(["smart"], 1), (["search@40", "smart"], 2**40 + 7)])
def test_a_seeded_match_is_the_same(python, name, bots, seed):
    match = name, SHORT.get(name, {}), bots, seed
    assert python.call(played, *match) == played(*match)


@pytest.mark.parametrize("name", GAMES)
def test_a_network_sees_the_same_and_differs_only_by_rounding(python, name):
    for there, here in zip(python.call(thoughts, name, 20), thoughts(name, 20), strict=True):
        assert there == [here[0], pytest.approx(here[1], abs=1e-4)]


def test_a_hint_is_the_same(python):
    assert python.call(advised, "mau-mau", 0) == advised("mau-mau", 0)


@pytest.mark.parametrize(
    "spoil",
    [lambda content: content[:-1], lambda content: content[:9000] + b"?!" + content[9002:]],
    ids=["cut short", "changed"],
)
def test_a_broken_download_is_named(browser, site_folder, spoil):
    with StaticHost(site_folder) as host, browser.new_page() as page:
        host.spoil = lambda name, content: spoil(content) if "engine.tar" in name else content
        with pytest.raises(RuntimeError, match=r"runtime/engine\.tar"):
            BrowserPython(page, site_folder, host.url).run("1")
