"""What an earlier Kibitz stored opens whole. A sample is never made again: a new version adds one.

The samples that are not opened here are opened by the tests of their own parts.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_type_hints

import numpy as np
import pytest
from clients import Socket, finish
from counted import everything, rows
from helpers import GAMES
from own_devices import Device
from places import ROOT, SAMPLES
from safetensors import safe_open
from serving import Server

import kibitz
from kibitz import views
from kibitz.arena import stored
from kibitz.bots import network_file
from kibitz.bots.net import Net
from kibitz.coach import drills, progress
from kibitz.coach.board import Position
from kibitz.coach.position_link import board_in
from kibitz.core import record
from kibitz.core.mod_loading import load_file
from kibitz.core.registry import make_game
from kibitz.core.rules_file import rules_in_link
from kibitz.matches.names import random_names
from kibitz.matches.outcome import outcome_of
from kibitz.matches.series import Series
from kibitz.matches.stamps import played_at
from kibitz.pad import state as pad_state
from kibitz.seats import local_games
from kibitz.seats.address import read_link
from kibitz.seats.tokens import take_seat
from kibitz.server.own_data import file as person_file
from kibitz.stats import exchange, extras
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.store.files import inbox, saved_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.store.files.settings import Settings
from kibitz.store.sql import schema
from kibitz.terminal.setup import last_setup
from kibitz.train.checkpoint import read_checkpoint
from kibitz.train.learner import Learner

# By the start of its samples' names: a format's title in the docs, its module and its version.
FORMATS = {
    "record": ("Record", record, record.FORMAT_VERSION),
    "network": ("Network", network_file, network_file.FORMAT),
    "checkpoint": ("Checkpoint", network_file, network_file.FORMAT),
    "progress": ("Progress", progress, progress.FORMAT),
    "arena": ("Arena run", stored, stored.FORMAT_VERSION),
    "tournament": ("Tournament", stored, stored.FORMAT_VERSION),
    "inbox": ("Inbox file", inbox, inbox.FORMAT_VERSION),
    "export": ("Export's `statistics.kibitz`", extras, extras.FORMAT_VERSION),
    "pad": ("Score pad", pad_state, pad_state.FORMAT),
    "person": ("A person's file", person_file, person_file.FORMAT_VERSION),
    "store": ("Database", schema, schema.REVISION),
}


def data_in(path):
    return json.loads(path.read_bytes())


def version_in(path, kind):
    if path.suffix == ".db":
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            return database.execute("SELECT * FROM alembic_version").fetchone()[0]
    if path.suffix == ".safetensors":
        with safe_open(path, "np") as tensors:
            return tensors.metadata()["kibitz"]
    data = data_in(path / extras.FILE if path.is_dir() else path)
    return data.get("kibitz") or data[f"kibitz_{kind}"]


@pytest.mark.parametrize("kind", FORMATS)
def test_each_version_up_to_the_current_one_has_a_sample(kind):
    title, _module, current = FORMATS[kind]
    paths = SAMPLES.glob("store-*.db" if kind == "store" else f"{kind}-*")
    first = 3 if kind == "store" else 1
    assert {int(version_in(path, kind)) for path in paths} == set(range(first, int(current) + 1))
    assert f"\n| {title} | {current} |" in (ROOT / "docs" / "formats.md").read_text("utf-8")


def test_no_format_with_a_version_is_left_out():
    declares = re.compile(r"^(FORMAT|FORMAT_VERSION|REVISION)\b", re.MULTILINE)
    sources = Path(kibitz.__file__).parent.rglob("*.py")
    found = {path for path in sources if declares.search(path.read_text("utf-8"))}
    assert found == {Path(module.__file__) for _title, module, _version in FORMATS.values()}


@pytest.fixture
def old_home(home, monkeypatch):
    shutil.copytree(SAMPLES / "home-1", home)
    monkeypatch.chdir(home)  # The sample's link has a relative path, so that it leads somewhere.
    return home


def load_whole(path):
    """Writing it again must lose nothing. Options that came later may be added."""
    match, kept = kibitz.load(path), data_in(path)
    again = record.to_record(match)
    assert again["rules"].items() >= kept.pop("rules").items()
    assert {key: again[key] for key in kept} == kept
    return match


def keys_of_rare_use(match, kind):
    """Those of the view that its type calls optional. It must know all the others."""
    data = match.view(0).to_dict()
    assert data.keys() <= get_type_hints(kind).keys()
    return {key: data[key] for key in data.keys() & kind.__optional_keys__}


def test_a_record_with_every_note():
    match = load_whole(SAMPLES / "record-1-notes.json")
    assert (match.over, match.scores) == (True, [30, -10, 20])
    assert keys_of_rare_use(match, views.WizardView) == {"stop_after": 1}
    assert Series.of(match) == (3, 2, [1, 1, 0])
    assert list(random_names(match)) == ["Otter"]
    assert played_at(match) == 1798200645.41246
    outcome = outcome_of(match)
    assert outcome["assisted"]
    assert ["stand_in" in seat for seat in outcome["seats"]] == [False, False, True]


def test_the_notes_of_a_record_read_the_same_with_their_numbers_in_quotes():
    kept = data_in(SAMPLES / "record-1-notes.json")
    typed = json.loads((SAMPLES / "record-1-notes.json").read_bytes(), parse_int=str)
    again = record.to_record(record.from_record(typed))
    for key in ("series", "stand_ins", "coached", "assisted", "stop_after"):
        assert again[key] == kept[key]


def test_a_record_of_a_mod():
    with pytest.raises(kibitz.RecordError, match="royal_tax"):
        kibitz.load(SAMPLES / "record-1-mod.json")
    load_file(str(ROOT / "examples" / "royal_tax.py"))
    match = load_whole(SAMPLES / "record-1-mod.json")
    assert len(match.view(1).hand) == 5 + 2
    assert keys_of_rare_use(match, views.MauMauView)["mods"] == ["royal_tax"]


def test_the_settings(old_home):
    settings = Settings()
    chosen = [settings[key] for key in ("language", "pace", "suits", "theme", "tutor")]
    assert chosen == ["cs", "quick", "german", "light", "on"]
    wizard = kibitz.game("wizard", players=3, rounds=[1, 1])
    seats, names = ["human", "human", "search@50"], ["Žofie", "Ben", ""]
    assert last_setup(settings, type(wizard))[:4] == (wizard, seats, names, 3)


def test_settings_with_a_slip_are_kept_when_new_ones_are_saved(old_home):
    slipped = "// mine\n" + (old_home / "settings.json").read_text("utf-8")
    (old_home / "settings.json").write_text(slipped, "utf-8")
    for _each in range(2):
        Settings().cycle("pace")
    assert [path.read_text("utf-8") for path in old_home.glob("settings.old-*")] == [slipped]
    assert Settings()["pace"] == "instant"


def test_the_seats_are_found_without_asking_the_server(old_home, monkeypatch):
    monkeypatch.setattr("kibitz.seats.tokens.call", lambda *_: pytest.fail("The seat is lost."))
    settings = Settings()
    table = read_link(settings.recall("last table")["link"])
    for name in (settings.recall("name"), ""):
        assert take_seat(table, name, "en") == (table, "sample-seat", "sample-host")
    assert take_seat(table, "Robo", "en", is_bot=True) == (table, "sample-bot", "")


def test_the_saved_games_and_their_link(old_home):
    (finished,) = saved_games.paths_in(saved_games.FINISHED)
    assert load_whole(finished).scores == [60, 40, -20]
    resumed = {}
    for path in saved_games.paths_in(saved_games.UNFINISHED):
        resumed[load_whole(path).game.name] = local_games.resume(path)
    wizard, linked = resumed["wizard"], resumed["knife-fight"]
    assert wizard.table.names == ["Ben", "Cy", "Žofie"]
    assert [*filter(wizard.table.is_coached, range(3))] == [0]
    assert Series.of(wizard.table.match) == (3, 1, [0, 0, 1])
    assert linked.file.path == old_home / "night.json"
    # Under another name, the link would be there twice.
    saved_games.keep(linked.table.match, Path("night.json"))
    assert len(saved_games.paths_in(saved_games.UNFINISHED)) == 2
    with closing(Statistics.open()) as statistics:
        assert rows(statistics).keys() >= {"Žofie", "Ben"}


def test_progress_with_themes_a_schedule_and_puzzles():
    kept = data_in(SAMPLES / "progress-2.json")
    learned = progress.Progress(kibitz.game("wizard"), kept)
    assert json.loads(json.dumps(learned.as_data())) == kept
    (mistake,) = kept["mistakes"]
    assert learned.due(mistake["seen"]) == []
    task = drills.next_task(learned, mistake["theme"], 0, now=mistake["seen"] + 86_400)
    assert (task.own.move, task.own.deal) == (mistake["move"], 1)
    assert task.view != task.own.view


@pytest.mark.parametrize("name", GAMES)
def test_a_learners_progress_with_its_mistake(old_home, name):
    game, kept = kibitz.game(name), data_in(old_home / "progress" / f"{name}.json")
    progress_file = ProgressFile(game)
    assert progress_file.trouble is None
    assert json.loads(json.dumps(progress_file.progress.as_data())) == kept | {"kibitz": 2}
    assert set(kept["lessons"]) <= {lesson.key for lesson in game.coaching().lessons()}
    assert {one.skill for one in progress_file.progress.skill_losses()} == set(
        kept["matches"][0]["skills"]
    )
    (mistake,) = kept["mistakes"]
    view, move, _deal = drills.next_task(progress_file.progress, drills.MISTAKES, 0, now=0).own
    assert (view.hand, move) == (mistake["view"]["hand"], mistake["move"])


def test_a_network_with_the_second_features():
    """It is `network-1`, with random weights for the features that were appended."""
    bot = Net(str(SAMPLES / "network-1-features-2.safetensors"))
    moves = [bot.choose(kibitz.game("knife-fight").start(seed).view(0)) for seed in range(8)]
    assert moves == ["5S", "JK", "AS", "JS", "3C", "6C", "5S", "7S"]


def test_links_to_positions_and_to_rules():
    links = data_in(SAMPLES / "links-1.json")
    for link, known in links["positions"].items():
        shown = Position(board_in(link))
        assert {"seat": shown.seat, "hand": shown.view.hand, "legal": shown.view.legal} == known
    for link, known in links["rules"].items():
        game, rules, name = rules_in_link(link)
        assert name == known["name"]
        assert make_game(game, rules) == make_game(known["game"], known["rules"])


def test_a_checkpoint_gives_each_weight_its_own_moments():
    point = read_checkpoint(str(SAMPLES / "checkpoint-1.safetensors"))
    assert (point.game, point.table_sizes) == (kibitz.game("knife-fight"), [2])
    assert point.progress[:3] == (7, 1, 7382)
    assert (len(point.progress.exams), len(point.earlier)) == (1, 2)
    _clipping, adam = Learner(point.weights, point.moments)._moments
    assert adam.count == 7
    for name, weight in point.weights.items():
        assert adam.mu[name].shape == adam.nu[name].shape == weight.shape
        # A mean of squares is at least the squared mean, give or take Adam's two rates.
        assert np.all(adam.mu[name] ** 2 <= 10 * adam.nu[name])


def test_the_third_schema_and_a_review_in_the_inbox(home):
    known = data_in(SAMPLES / "store-3.json")
    inbox.folder().mkdir(parents=True)
    shutil.copy(SAMPLES / "store-3.db", home / "kibitz.db")
    shutil.copy(SAMPLES / "inbox-1-losses.result", inbox.folder())
    with closing(Statistics.open()) as statistics:
        people = {name: row for name, row in rows(statistics).items() if row["coach"]}
        past = statistics.matches(EVERYTHING)["matches"]
        assert [
            record.from_record(json.loads(statistics.record(EVERYTHING, one["id"]))).over
            for one in past
        ] == [True, True]
    # Žofie's second match and her review are under a name that was merged with hers.
    assert {name: row["matches"] for name, row in people.items()} == {"Žofie": 2, "Ben": 1}
    assert list(inbox.folder().iterdir()) == []
    with Server(home, keep_days=100_000) as server:
        own = Socket(server, known["id"], token=known["token"], extras=True)
        assert (own.view["n"], own.view["view"]["hand"]) == (known["n"], known["hand"])
        assert own.latest["chat"]["text"] == "Ještě jednou!"
        finish(own)
        assert server.post("/api/scoreboard/overview", tokens=[known["token"]])["matches"] == 2
        own.close()


@pytest.mark.parametrize("sample", ["store-4.db", "export-1"])
def test_the_fourth_schema_and_its_export(home, sample):
    """Of four matches one is deleted and one is played on from another. Two names are merged."""
    home.mkdir()
    if sample == "store-4.db":
        shutil.copy(SAMPLES / sample, home / "kibitz.db")
    with closing(Statistics.open()) as statistics:
        counts = exchange.import_files(statistics, [str(SAMPLES / "export-1")], str, max)
        assert (counts["added" if sample == "export-1" else "known"], counts["deleted"]) == (3, 1)
        assert [one["counted"] for one in statistics.matches(EVERYTHING)["matches"]] == [
            True,
            False,
            True,
        ]
        found = {
            name: (row["matches"], bool(row["coach"])) for name, row in rows(statistics).items()
        }
    assert found == {"North": (2, True), "East": (2, True), "West": (2, True)}


@pytest.mark.slow
def test_the_fourth_schemas_people_with_their_pad_and_shared_phone(home):
    known = data_in(SAMPLES / "store-4-people.json")
    home.mkdir()
    shutil.copy(SAMPLES / "store-4-people.db", home / "kibitz.db")
    with Server(home, keep_days=100_000) as server:
        own = Device(server, code=known["link"])
        assert own.items().keys() == {"rules.wizard", "named.wizard", "progress.wizard"}
        assert (len(own.matches()), len(own.ask("people/devices")["devices"])) == (1, 3)
        pad = own.ask(f"pads/{known['pad']}")
        assert (pad["n"], pad["claimants"]) == (5, {"0": "Žofie", "1": "Ben"})
        assert server.request("GET", f"/api/tables/{known['first_id']}")[0] == 404
        with closing(own.connect(known["id"])) as phone:
            assert [seat["name"] for seat in phone.table["seats"]] == ["Žofie", "Oma", "Ben"]
            assert phone.do("uncover", seat=1).view["view"]["hand"] == known["hand"]


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("store-*.db")))
def test_a_store_is_the_same_in_postgresql(kibitz_command, postgres, tmp_path, sample):
    source, target = f"sqlite:///{shutil.copy(SAMPLES / sample, tmp_path)}", postgres.new_database()
    kibitz_command(["db", "copy", target, "--db", source])
    with closing(Statistics.open(source)) as statistics, closing(Statistics.open(target)) as copy:
        assert everything(copy) == everything(statistics)
        with statistics.engine.connect() as here, copy.engine.connect() as there:
            assert extras.stored(there) == extras.stored(here)
