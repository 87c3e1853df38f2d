"""Every way by which a match reaches the statistics, and the stored formats."""

import asyncio
import json
import math
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from counted import enter, finished, rows
from databases import sql
from driving import make, played_out
from places import SAMPLES

import kibitz
from kibitz.base.text import Voice
from kibitz.core.match import notes_of
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import id_of
from kibitz.ratings.labels import labels
from kibitz.seats import local_games
from kibitz.server.tables.table_rows import TableRows
from kibitz.stats import intake, losses, upkeep
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.statistics import Statistics, Unavailable
from kibitz.store.files import inbox, saved_games
from kibitz.store.sql.store import Store
from kibitz.table.commands import ANYBODY, Actor, BotMove, Join, Move, StandIn, Start
from kibitz.table.opening import new_table
from kibitz.table.options import TableOptions
from kibitz.table.presence import NOBODY
from kibitz.table.protocol import NewTable
from kibitz.table.state import hashed

ONE_TRICK = kibitz.game("wizard", players=3, rounds=[1])


@pytest.fixture
def statistics(home):
    with closing(Statistics.open()) as opened:
        yield opened


def matches_by_name(statistics, scope=EVERYTHING):
    return {name: row["matches"] for name, row in rows(statistics, scope).items()}


def test_only_a_lone_person_without_a_name_is_ranked_and_an_animal_may_be_a_name(statistics):
    seats = ["human"] * 3
    played_out(make(played_out(local_games.new_game(ONE_TRICK, seats, ["Panda"], 1)), Start()))
    played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], seed=2))
    assert matches_by_name(statistics) == {"Panda": 2, "Anon": 1}
    assert statistics.overview(EVERYTHING)["matches"] == 3
    second, first = statistics.matches(EVERYTHING, "Panda")["matches"]
    names = [[seat["name"] for seat in match["seats"]] for match in (first, second)]
    assert names[1] == [*names[0][1:], names[0][0]]


def test_playing_on_at_the_keyboard_counts_nothing_again(statistics):
    seat = played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], ["Ann"], 1))
    first, before = json.loads(seat.file.path.read_bytes()), rows(statistics)
    for moves in (5, 2):
        seat = played_out(local_games.play_on(seat.table.match, moves))
        record = json.loads(seat.file.path.read_bytes())
        assert (record["origin"], record["copied_moves"]) == (first["id"], moves)
    assert rows(statistics) == before


def test_a_locked_database_loses_no_match(statistics, home):
    statistics.catch_up()
    with (
        closing(sqlite3.connect(home / "kibitz.db")) as rival,
        closing(Statistics.open(f"{statistics.engine.url}?timeout=0.01")) as hasty,
    ):
        rival.execute("BEGIN IMMEDIATE")
        played_out(local_games.new_game(ONE_TRICK, ["human", "poor", "poor"], ["Ann"]))
        with pytest.raises(Unavailable, match="locked"):
            hasty.overview(EVERYTHING)
    (inbox.folder() / "torn.result").write_text("{")
    assert matches_by_name(statistics) == {"Ann": 1}
    assert [path.name for path in inbox.folder().iterdir()] == ["torn.result"]


def test_saved_games_are_picked_up_and_an_animal_may_be_a_chosen_name(statistics):
    for minute, names in enumerate(["Gnu,Ann,Kiwi", "Emu,Ann,Boa"]):
        match = finished(names, minute, seats="human human poor")
        del notes_of(match)["random_names"], notes_of(match)["ended"]
        saved_games.keep(match, saved_games.new_path("wizard"))
    assert matches_by_name(statistics) == {"Gnu": 1, "Emu": 1, "Ann": 2}


def test_mau_mau_keeps_a_persons_game_without_importing_the_database(statistics):
    script = (
        "import sys; sys.modules['sqlalchemy'] = None; from kibitz.classic.mau_mau import *; main()"
    )
    for players in ("human,poor", "smart,poor"):
        command = [sys.executable, "-c", script, f"--players={players}"]
        done = subprocess.run(command, input=b"\n" * 5000, capture_output=True, timeout=60)
        assert (done.returncode in (1, 2), done.stderr) == (True, b"")
    assert matches_by_name(statistics) == {"Anon": 1}


@pytest.fixture
def either_database(database_url):
    with closing(Statistics.open(database_url)) as opened:
        yield opened


def test_a_table_stores_its_result_with_the_last_move(either_database, database_url):
    statistics = either_database
    table = new_table("one", NewTable("wizard", ONE_TRICK.rules), "host", TableOptions())
    tokens = ["Ann", "", "Cy", "Late"]

    async def play(store):
        async def apply(by, command):
            change = table.apply(by, command, time.time())
            await TableRows(store, "one", table.options).save(table, change)

        for name in tokens:
            await apply(ANYBODY, Join(name, True, hashed(name)))
        await apply(Actor(host_hash="host"), StandIn(2))
        while not table.match.over:
            assert statistics.overview(EVERYTHING)["matches"] == 0
            seat = table.match.to_move[0]
            move, person = table.match.legal(seat)[0], table.state.people[seat]
            if seat == 2:
                await apply(ANYBODY, BotMove(table.due(NOBODY)[0], move))
            else:
                await apply(Actor(person.token_hash), Move(table.n_of(person), move))
        await store.expire(-1)

    with closing(Store(database_url)) as store:
        asyncio.run(play(store))
    sat, waited = (Scope(frozenset([hashed(token)])) for token in tokens[2:])
    assert {n: row["rated"] for n, row in rows(statistics, sat).items()} == {
        "Ann": 1,
        "Cy": 0,
    }
    assert statistics.overview(waited) == {"matches": 0, "games": []}


def test_the_released_store_still_opens(home):
    inbox.folder().mkdir(parents=True)
    shutil.copy(SAMPLES / "store-3.db", home / "kibitz.db")
    shutil.copy(SAMPLES / "inbox-1-match.result", inbox.folder())
    token = json.loads((SAMPLES / "store-3.json").read_text(encoding="utf-8"))["token"]
    with closing(Statistics.open()) as statistics:
        assert matches_by_name(statistics) == {
            "Žofie": 2,
            "Ben": 1,
            "Anon": 1,
            "East": 1,
            "North": 1,
        }
        assert matches_by_name(statistics, Scope(frozenset([hashed(token)]))) == {"Žofie": 1}
        before = statistics.overview(EVERYTHING)
        assert upkeep.rebuild(statistics, Voice(), max) == (before["matches"], {})
        assert statistics.overview(EVERYTHING) == before


@pytest.mark.parametrize("revision", ["1", "2"])
def test_a_store_from_before_the_first_release_is_refused_and_kept(
    either_database, database_url, revision
):
    sql(database_url, "UPDATE alembic_version SET version_num = :old", old=revision)
    with pytest.raises(kibitz.KibitzError, match="before Kibitz's first release"):
        Statistics.open(database_url)
    with either_database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [(revision,)]


def test_a_damaged_review_stays_in_the_inbox_and_holds_up_no_other(statistics):
    enter(statistics, match := finished("Ann,Ben,Cy"))
    for seat, loss in enumerate([2.0, None, math.nan]):
        losses.post([Loss(id_of(match), seat, "points", 1, loss)])
    assert [name for name, row in rows(statistics).items() if row["coach"]] == ["Ann"]
    assert len(list(inbox.folder().iterdir())) == 2


def test_a_match_of_a_missing_mod_is_listed_and_survives_a_rebuild(either_database):
    statistics = either_database
    content = (SAMPLES / "inbox-1-match.result").read_text(encoding="utf-8")
    inbox.leave(json.loads(content.replace("wizard", "sorcerer")))
    intake.drain_inbox(statistics.engine, inbox.folder())
    count, kept = upkeep.rebuild(statistics, Voice(), max)
    assert (count, list(kept.values())) == (0, [1])
    assert "sorcerer" in next(iter(kept))
    assert matches_by_name(statistics) == {"East": 1, "North": 1}
    words = labels(statistics.overview(EVERYTHING), Voice())
    assert words["measures"] == {"sorcerer": {"bids_made": "bids_made"}}
