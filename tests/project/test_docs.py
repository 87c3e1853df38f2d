"""The manual's examples run, its links lead somewhere, and its generated parts are fresh."""

import json
import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import game_in_file
from places import ROOT

import kibitz
from kibitz.core.record import from_record
from kibitz.core.registry import game_names

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GENERATOR = runpy.run_path(str(ROOT / "scripts" / "docs"))
BLOCK = r"^ *```(?P<language>\w*)(?P<marks>[^\n]*)\n(?P<body>.*?)^ *```$"
EXAMPLE = re.compile(BLOCK + r"|`(?P<inline>kibitz(?: [^`]*)?)`", re.M | re.S)
COMMAND = re.compile(r"^ *(?:\$ )?(?:[A-Z_]+=\S+ )*(?:kibitz|scripts/run)( .*)?$", re.M)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def text_of(page):
    return page.read_text(encoding="utf-8")


def run_commands(script, run, only_flags):
    for found in COMMAND.finditer(script.replace("\\\n", " ")):
        arguments = shlex.split(re.split(r" [|>] ", found[1] or "")[0], comments=True)
        # A server would run for ever, and perhaps open itself to the network. Training takes long.
        endless = {"serve", "train"} & {*arguments}
        run([*arguments, "--help"] if only_flags or endless else arguments)


def load_json(text):
    data = json.loads(text)
    if "kibitz" in data:
        from_record(data)


def load_toml(text):
    if not re.search(r"^game *=", text, re.I | re.M):
        tomllib.loads(text)
        return
    Path("example.toml").write_text(text, encoding="utf-8")
    game_in_file("example.toml")


def run_examples(text, run):
    """Run a page from top to bottom. Its Python blocks share their names."""
    names = {"__name__": "example"}
    for example in EXAMPLE.finditer(text):
        if inline := example["inline"]:
            has_placeholder = bool(re.search(r"\b[A-Z]{2,}\b", inline))
            run_commands(inline.replace("\n", " "), run, only_flags=has_placeholder)
            continue
        language, marks, body = example["language"], example["marks"], example["body"]
        slow = "slow" in marks.split()
        if title := re.search(r'title="(.+?)"', marks):
            Path(title[1]).write_text(body, encoding="utf-8")
        if language == "python":
            code = compile(body, "<example>", "exec")
            if "kibitz.env(" in body:
                pytest.importorskip("pettingzoo")
            if not slow:
                exec(code, names)
        elif language == "json":
            load_json(body)
        elif language == "toml":
            load_toml(body)
        elif language in ("sh", "bash", "shell", "console", ""):
            run_commands(body, run, only_flags=slow)


@each_page
def test_the_examples_run(page, kibitz_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    run_examples(text_of(page), kibitz_command)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("```python\nassert 1 == 2\n```", AssertionError),
        ("```python slow\nwhile\n```", SyntaxError),
        ("```sh\nkibitz rules chess\n```", AssertionError),
        ("```sh slow\nkibitz play wizard --fast\n```", AssertionError),
        ("Type `kibitz deal GAME`.", AssertionError),
        ('```json\n{"kibitz": 1, "game": "chess"}\n```', kibitz.RulesError),
        ('```toml\ngame = "wizard"\nplayers = 9\n```', kibitz.RulesError),
    ],
)
def test_a_wrong_example_is_noticed(text, error, kibitz_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error):
        run_examples(text, kibitz_command)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_page
def test_the_links_lead_somewhere(page):
    prose = re.sub(BLOCK, "", text_of(page), flags=re.M | re.S)
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


@pytest.mark.parametrize("name", game_names())
def test_a_games_page_is_fresh(name):
    text = text_of(ROOT / "docs" / "games" / f"{name}.md")
    assert {part[1] for part in GENERATOR["PART"].findall(text)} == set(GENERATOR["PARTS"])
    assert text == GENERATOR["fresh_page"](name), "Run scripts/docs."


@pytest.mark.parametrize("name", game_names())
def test_the_keys_and_events_of_a_match_are_in_the_manual(name):
    short = {"wizard": {"rounds": [1, 2]}, "janosch": {"max_rounds": 1}}
    match, bot = kibitz.game(name, **short.get(name, {})).start(seed=1), kibitz.bot("smart", 1)
    words = set()
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, bot.choose(match.view(seat)))
        data = match.view(seat).to_dict()
        words.update(data, *([event["type"], *event] for event in data["events"]))
    manual = text_of(ROOT / "docs" / "api.md") + text_of(ROOT / "docs" / "games" / f"{name}.md")
    assert {word for word in words if f"`{word}`" not in manual} == set()
