"""What the build may replace, and the texts that it writes."""

import json
import re
import subprocess
import sys

import pytest
from places import ROOT

from kibitz.page import catalog
from kibitz.site.answers import REWORDED, first_answers

# Of screens that the site does not have: people's links, a proxy's fault, a server's import.
NEVER_SHOWN = "link|Save or print|WebSocket|Left out"


@pytest.fixture
def folders(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from tooling import site_folder

    return site_folder


def build(folders, folder, *names):
    with folders.replacing(folder) as fresh:
        for name in names:
            (fresh / name).parent.mkdir(exist_ok=True)
            (fresh / name).write_text(name)


def test_a_build_replaces_an_earlier_one_unless_it_fails_or_files_were_added(folders, tmp_path):
    build(folders, tmp_path, "index.html", "old/a.js")
    build(folders, tmp_path, "index.html", "new/a.js")
    built = ["index.html", folders.INVENTORY, "new/a.js"]
    assert folders.files_in(tmp_path) == built
    with pytest.raises(FileNotFoundError):
        build(folders, tmp_path, "no/such/folder")
    assert folders.files_in(tmp_path) == built

    (tmp_path / "new" / "mine.txt").write_text("mine")
    with pytest.raises(folders.SetUpError, match=r"holds new/mine\.txt"):
        build(folders, tmp_path, "index.html")
    assert folders.files_in(tmp_path) == [*built, "new/mine.txt"]


@pytest.mark.parametrize(
    ("name", "complaint"), [(".", "not from an earlier"), ("a.txt", "is a file")]
)
def test_the_script_refuses_what_is_not_its_own_before_any_work(tmp_path, name, complaint):
    (tmp_path / "a.txt").write_text("mine")
    command = [sys.executable, ROOT / "scripts" / "site", name]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert complaint in done.stderr
    assert (tmp_path / "a.txt").read_text() == "mine"


def test_no_text_of_the_site_speaks_of_a_server():
    assert set(REWORDED) <= set(catalog.texts("en"))
    texts = map(str, json.loads(first_answers()["texts-en.json"]).values())
    assert [t for t in texts if "server" in t.lower() and not re.search(NEVER_SHOWN, t)] == []
