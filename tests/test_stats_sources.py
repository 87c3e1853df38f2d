"""Every way by which a match reaches the statistics, and the stored formats."""

import asyncio
import json
import math
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from counted import enter, finished, rows
from databases import sql
from driving import make

import kibitz
from kibitz.base.text import Voice
from kibitz.core.match import notes_of
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import id_of, record_text
from kibitz.seats import local_games
from kibitz.server.limits import Limits
from kibitz.stats import intake, losses, upkeep
from kibitz.stats.labels import labels
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.statistics import Statistics, Unavailable
from kibitz.store.files import inbox, saved_games
from kibitz.store.sql.store import Store
from kibitz.table import seating
from kibitz.table.commands import Start
from kibitz.table.state import TableState, hashed
from kibitz.table.table import Table

SAMPLES = Path(__file__).with_name("samples")
ONE_TRICK = kibitz.game("wizard", players=3, rounds=[1])


@pytest.fixture
def book(home):
    with closing(Statistics.open()) as opened:
        yield opened


def matches_by_name(book, scope=EVERYTHING):
    return {name: row["matches"] for name, row in rows(book, scope).items()}


def played_out(seat):
    while not seat.table.match.over:
        make(seat, seat.table.match.legal(seat.table.match.to_move[0])[0])
    return seat


def test_people_without_a_name_stay_the_same_people_and_an_animal_may_be_a_name(book):
    seats = ["human"] * 3
    played_out(make(played_out(local_games.new_game(ONE_TRICK, seats, ["Panda"], 1)), Start()))
    played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], seed=2))
    assert matches_by_name(book) == {"Panda": 2, "Anon": 3, "Anon 2": 2}
    second, first = book.matches(EVERYTHING, "Panda")["matches"]
    names = [[seat["name"] for seat in match["seats"]] for match in (first, second)]
    assert names[1] == [*names[0][1:], names[0][0]]


def test_playing_on_at_the_keyboard_counts_nothing_again(book):
    seat = played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], ["Ann"], 1))
    first, before = json.loads(seat.file.path.read_bytes()), rows(book)
    for moves in (5, 2):
        seat = played_out(local_games.play_on(seat.table.match, moves))
        record = json.loads(seat.file.path.read_bytes())
        assert (record["origin"], record["copied_moves"]) == (first["id"], moves)
    assert rows(book) == before


def test_a_locked_database_loses_no_match(book, home):
    book.catch_up()
    with (
        closing(sqlite3.connect(home / "kibitz.db")) as rival,
        closing(Statistics.open(f"{book.engine.url}?timeout=0.01")) as hasty,
    ):
        rival.execute("BEGIN IMMEDIATE")
        played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], ["Ann"]))
        with pytest.raises(Unavailable, match="locked"):
            hasty.overview(EVERYTHING)
    (inbox.folder() / "torn.result").write_text("{")
    assert matches_by_name(book) == {"Ann": 1}
    assert [path.name for path in inbox.folder().iterdir()] == ["torn.result"]


def test_the_shelf_of_an_earlier_release_is_picked_up(book):
    for minute, names in enumerate(["Gnu,Ann,Kiwi", "Emu,Ann,Boa"]):
        match = finished(names, minute, seats="human human poor")
        del notes_of(match)["random_names"], notes_of(match)["ended"]
        saved_games.keep(match, saved_games.new_path("wizard"))
    assert matches_by_name(book) == {"Anon": 2, "Ann": 2}


def test_mau_mau_keeps_a_persons_game_without_importing_the_database(book):
    script = (
        "import sys; sys.modules['sqlalchemy'] = None; from kibitz.classic.mau_mau import *; main()"
    )
    for players in ("human,poor", "smart,poor"):
        command = [sys.executable, "-c", script, f"--players={players}"]
        done = subprocess.run(command, input=b"\n" * 5000, capture_output=True, timeout=60)
        assert (done.returncode in (1, 2), done.stderr) == (True, b"")
    assert matches_by_name(book) == {"Anon": 1}


@pytest.fixture
def either_book(database_url):
    with closing(Statistics.open(database_url)) as opened:
        yield opened


def test_a_table_stores_its_result_with_the_last_move(either_book, database_url):
    book = either_book
    state = TableState("wizard", ONE_TRICK.rules, "host")
    seating.arrange(state, ONE_TRICK, ["human"] * 3, Limits())
    tokens = [seating.admit(state, name, True, Limits())[1] for name in ("Ann", "", "Cy", "Late")]
    table = Table("one", state)

    async def play(store):
        table.start()
        while not table.match.over:
            await store.write(table.take_change())
            assert book.overview(EVERYTHING)["matches"] == 0
            seat = table.match.to_move[0]
            (table.play_for if seat == 2 else table.play)(seat, table.match.legal(seat)[0])
        await store.write(table.take_change())
        await store.expire(-1)

    with closing(Store(database_url)) as store:
        asyncio.run(play(store))
    sat, waited = (Scope(frozenset([hashed(token)])) for token in tokens[2:])
    assert {n: row["rated"] for n, row in rows(book, sat).items()} == {"Ann": 1, "Anon": 1, "Cy": 0}
    assert book.overview(waited) == {"matches": 0, "games": []}


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("store-1.db", {"Žofie": 1, "East": 1, "North": 1}),
        ("store-2.db", {"Žofie": 2, "East": 1, "North": 2}),
    ],
)
def test_each_stored_format_still_opens(home, sample, expected):
    inbox.folder().mkdir(parents=True)
    shutil.copy(SAMPLES / sample, home / "kibitz.db")
    shutil.copy(SAMPLES / "store-2-inbox.result", inbox.folder())
    token = json.loads((SAMPLES / "store-1.json").read_text(encoding="utf-8"))["token"]
    with closing(Statistics.open()) as book:
        assert matches_by_name(book) == expected
        assert matches_by_name(book, Scope(frozenset([hashed(token)]))) == {"Žofie": 1}
        before = book.overview(EVERYTHING)
        assert upkeep.rebuild(book, Voice(), max) == (before["matches"], {})
        assert book.overview(EVERYTHING) == before


def test_matches_that_tables_finished_before_the_statistics_are_read(either_book, database_url):
    statement = "INSERT INTO matches VALUES ('one', :number, 'wizard', true, 1, :record)"
    for number, record in enumerate([record_text(finished("Ann,Ben,Cy")), "{}"]):
        sql(database_url, statement, number=number, record=record)
    assert matches_by_name(either_book, Scope()) == {"Ann": 1, "Ben": 1, "Cy": 1}


def test_a_damaged_review_stays_in_the_inbox_and_holds_up_no_other(book):
    enter(book, match := finished("Ann,Ben,Cy"))
    for seat, loss in enumerate([2.0, None, math.nan]):
        losses.post([Loss(id_of(match), seat, "points", 1, loss)])
    assert [name for name, row in rows(book).items() if row["coach"]] == ["Ann"]
    assert len(list(inbox.folder().iterdir())) == 2


def test_a_match_of_a_missing_mod_is_listed_and_survives_a_rebuild(either_book):
    book = either_book
    letter = (SAMPLES / "store-2-inbox.result").read_text(encoding="utf-8")
    inbox.leave(json.loads(letter.replace("wizard", "sorcerer")))
    intake.drain_inbox(book.engine, inbox.folder())
    count, kept = upkeep.rebuild(book, Voice(), max)
    assert (count, list(kept.values())) == (0, [1])
    assert "sorcerer" in next(iter(kept))
    assert matches_by_name(book) == {"East": 1, "North": 1}
    words = labels(book.overview(EVERYTHING), Voice())
    assert words["measures"] == {"sorcerer": {"bids_made": "bids_made"}}
