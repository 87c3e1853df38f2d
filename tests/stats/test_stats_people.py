"""Who is who in the statistics: people with a proof, guests, the terminal, and real cards."""

import csv
import json
import shutil
from contextlib import closing

import msgspec
import pytest
from counted import NOON, enter, everything, finished, rows
from databases import sql
from places import SAMPLES

import kibitz
from kibitz.base.text import Voice
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import id_of, record_text
from kibitz.stats import exchange, intake, people, real_cards, upkeep
from kibitz.stats.real_cards import Column
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.statistics import Statistics, Unknown
from kibitz.store.sql import profiles, schema
from kibitz.store.sql.results import hand_over
from kibitz.table.state import Person, TableState, hashed

ALONE = "human smart poor"


@pytest.fixture
def statistics(database_url):
    with closing(Statistics.open(database_url)) as opened:
        yield opened


def person(statistics, name):
    with statistics.engine.begin() as connection:
        return profiles.create(connection, name)


def at_table(statistics, match, *holders, public=False):
    """Each of `holders` is a profile or a token's hash."""
    sitters = {seat: getattr(one, "key", one) for seat, one in enumerate(holders)}
    key = id_of(match)
    row = {"table_id": key, "number": 1, "game": "wizard", "public": public, "ended": 1}
    with statistics.engine.begin() as connection:
        connection.execute(schema.matches.insert().values(record=record_text(match), **row))
    intake.add(statistics.engine, [intake.table_result(match, key, 1, public, sitters)])
    return key


def played(statistics, scope=EVERYTHING):
    return {name: (row["kind"], row["matches"]) for name, row in rows(statistics, scope).items()}


def dump(statistics):
    with statistics.engine.connect() as connection:
        return str([connection.execute(t.select()).all() for t in schema.metadata.sorted_tables])


def keep_score(statistics, keeper, *columns):
    with statistics.engine.begin() as connection:
        real_cards.count(connection, "pad-link", "wizard", NOON, columns, keeper.id)


def test_a_name_alone_cannot_change_anothers_rating(statistics):
    north, other = person(statistics, "North"), person(statistics, "north")
    at_table(statistics, finished("North,A,B", seats=ALONE), north, public=True)
    before = statistics.player(EVERYTHING, "North")["games"]
    for minute, (holder, public) in enumerate([("new", True), ("newer", False), (other, True)], 1):
        lost = finished("north,A,B", minute, "human random random", bids=(0, 0, 0))
        at_table(statistics, lost, holder, public=public)
    enter(statistics, finished("North,A,B", 9, ALONE))
    found = statistics.player(EVERYTHING, "North")
    assert found["games"] == before
    namesakes = [statistics.player(EVERYTHING, name) for name in found["namesakes"]]
    assert [(one["kind"], one["games"][0]["matches"]) for one in namesakes] == [
        ("guest", 2),
        ("person", 1),
        ("terminal", 1),
    ]
    for profile, name in (north, "North"), (other, found["namesakes"][1]):
        seen = rows(statistics, Scope(profile.keys))
        assert [name for name, row in seen.items() if "you" in row] == [name]
        assert sum(row["matches"] for row in seen.values()) == 3


def test_nobody_can_pose_with_anothers_tag(statistics):
    for minute in range(2):
        at_table(statistics, finished("Ann,A,B", minute, ALONE), person(statistics, "Ann"))
    (tagged,) = statistics.player(EVERYTHING, "Ann")["namesakes"]
    at_table(statistics, finished([tagged, "A", "B"], 3, ALONE), "token")
    assert len(played(statistics)) == 3
    for name, (kind, _count) in played(statistics).items():
        assert statistics.player(EVERYTHING, name)["kind"] == kind
    assert played(statistics)[tagged] == ("person", 1)


def test_nameless_people_are_not_pooled(statistics):
    one, other = person(statistics, ""), person(statistics, "")
    seatings = [("a", "b"), ("c", "d"), (one, other), (other, one), (one, "e")]
    for minute, holders in enumerate(seatings):
        match = finished("Gnu,Emu,B", minute, "human human poor", random_names=["Gnu", "Emu"])
        at_table(statistics, match, *holders)
    assert statistics.overview(EVERYTHING)["matches"] == 5
    assert sorted(played(statistics).values()) == [("person", 2), ("person", 3)]
    assert all(row["rated"] == row["matches"] for row in rows(statistics).values())
    assert statistics.overview(Scope(frozenset("a")))["games"][0]["players"] == []


def test_the_owner_may_say_who_played_with_no_name_in_the_terminal(statistics):
    enter(statistics, finished(",A,B", seats=ALONE))
    enter(statistics, finished("Ann,A,B", 1, ALONE))
    assert upkeep.merge(statistics, "anon", "Ann") == ("Anon", "Ann")
    assert played(statistics) == {"Ann": ("terminal", 2)}
    upkeep.unmerge(statistics, "Anon")
    assert played(statistics) == {"Ann": ("terminal", 1), "Anon": ("terminal", 1)}


def test_a_person_is_renamed_and_merged_in_either_way(statistics, database_url):
    ann, old = person(statistics, "Ann"), person(statistics, "Old phone")
    enter(statistics, finished("Ann,A,B", seats=ALONE))
    at_table(statistics, finished("Ann,A,B", 1, ALONE), ann)
    at_table(statistics, finished("Old phone,A,B", 2, ALONE), old)
    upkeep.merge(statistics, "Ann", *statistics.player(EVERYTHING, "Ann")["namesakes"])
    assert played(statistics) == {"Ann": ("person", 2), "Old phone": ("person", 1)}
    assert played(statistics, Scope(ann.keys)) == {"Ann": ("person", 1)}

    upkeep.merge(statistics, "Ann", "Old phone")  # The next merge goes the other way.
    sql(database_url, "UPDATE profiles SET merged_into = :a WHERE id = :b", a=ann.id, b=old.id)
    people.merged(statistics.engine, ann, old)
    at_table(statistics, finished("Old phone,A,B", 3, ALONE), old)
    statistics.catch_up()
    sql(database_url, "UPDATE profiles SET name = 'Anna' WHERE id = :a", a=ann.id)
    assert played(statistics) == {"Anna": ("person", 4)}
    listed = statistics.matches(EVERYTHING, "anna")["matches"]
    assert [match["seats"][0]["name"] for match in listed] == ["Anna"] * 4


def test_a_token_claims_its_own_seat_once_whatever_name_is_typed(statistics):
    key = at_table(statistics, finished("Ann,Ben,Cy"), "ann", "ben", "cy")
    ben, thief = person(statistics, "Benjamin"), person(statistics, "Ann")
    assert people.adopt(statistics.engine, thief, ["unknown", ben.key], "Ann") == 0
    assert statistics.overview(Scope(thief.keys))["matches"] == 0
    claims = [(ben, "ben"), (ben, "ben"), (ben, "cy"), (thief, "ben")]
    assert [people.adopt(statistics.engine, one, [t], "Ann") for one, t in claims] == [1, 0, 0, 0]
    kinds = {"Ann": ("guest", 1), "Benjamin": ("person", 1), "Cy": ("guest", 1)}
    assert played(statistics) == kinds
    assert statistics.overview(Scope(thief.keys))["matches"] == 0
    seats = statistics.match(Scope(ben.keys), key)["seats"]
    assert ["you" in seat for seat in seats] == [False, True, False]
    with statistics.engine.begin() as connection:
        hand_over(connection, ben.key, "new phone")
        hand_over(connection, "ben", ben.key)
    assert statistics.overview(Scope(frozenset(["new phone"])))["matches"] == 0


def test_adopted_tokens_open_nothing_more_and_a_shared_one_claims_no_seat(statistics):
    at_table(statistics, finished("Ann,Ben,Cy"), "ann", "ben", "cy")
    at_table(statistics, finished("Ben,A,B", 1, ALONE), "ben")
    ann = person(statistics, "Ben")
    assert people.adopt(statistics.engine, ann, ["ann", "ben"], "Ben", {"ben"}) == 1
    scopes = ann.keys, {"ann", "ben"}, {"cy"}
    assert [statistics.overview(Scope(frozenset(one)))["matches"] for one in scopes] == [2, 0, 1]
    assert sorted(played(statistics).values()) == [("guest", 1), ("guest", 2), ("person", 1)]


@pytest.mark.parametrize(
    ("seats", "at_the_table", "typed", "seat"),
    [
        ("human human human", {"ben": "Ben"}, "Ann", 1),
        ("human human human", {"ann": "Ann"}, "Ann", None),
        ("human human human", None, " BEN", 1),
        ("human human human", None, "Otto", None),
        ("poor human poor", None, "", 1),
    ],
)
def test_a_released_token_finds_its_seat(
    statistics, database_url, seats, at_the_table, typed, seat
):
    key = at_table(statistics, finished("Ann,Ben,Cy", seats=seats), "ann", "ben", "cy")
    sql(database_url, "UPDATE sitters SET seat = NULL")
    if at_the_table:
        sitting = [Person(1, name, token) for token, name in at_the_table.items()]
        state = msgspec.json.encode(TableState("wizard", {}, "", people=sitting)).decode()
        sql(database_url, "INSERT INTO tables VALUES (:a, 1, 1, false, true, :b)", a=key, b=state)
    ben = person(statistics, "Benjamin")
    people.adopt(statistics.engine, ben, ["ben"], typed)
    found = statistics.match(Scope(ben.keys), key)["seats"]
    assert [one["kind"] == "person" for one in found] == [at == seat for at in range(3)]
    # The token cannot be used for a second seat.
    if seat is not None:
        assert people.adopt(statistics.engine, person(statistics, "Cy"), ["ben"], "Cy") == 0


@pytest.mark.parametrize("released", [True, False])
def test_a_name_that_was_one_player_in_the_first_release_stays_one(
    statistics, database_url, released
):
    enter(statistics, finished("ann,A,B", seats=ALONE))
    at_table(statistics, finished("Ann,A,B", 1, seats=ALONE), "token")
    if released:
        sql(database_url, "UPDATE sitters SET seat = NULL")
    people.adopt(statistics.engine, person(statistics, "Anna"), ["token"], "Anna")
    apart = {"Anna": ("person", 1), "ann": ("terminal", 1)}
    assert played(statistics) == ({"Anna": ("person", 2)} if released else apart)


def test_what_the_first_release_played_on_counts_once(statistics, database_url):
    for minute, helped in enumerate([[], [0], [0], []]):
        match = finished("Ann,A,B", minute, ALONE, assisted=helped)
        enter(statistics, match) if minute == 2 else at_table(statistics, match, "token")
    at_table(statistics, finished("Ann,A,C", 4, ALONE, assisted=[0]), "token")
    sql(database_url, "UPDATE results SET line = NULL")
    past = statistics.matches(EVERYTHING)["matches"][::-1]
    assert [match["counted"] for match in past] == [True, False, False, True, True]
    first, *copies = (json.loads(statistics.record(EVERYTHING, one["id"])) for one in past[:3])
    assert [copy["origin"] for copy in copies] == [first["id"]] * 2, "An export keeps it."


@pytest.mark.parametrize("way", ["import", "data folder"])
def test_the_first_releases_copies_count_once_when_they_come_as_files(statistics, home, way):
    (folder := home / "finished").mkdir(parents=True)
    for minute, helped in enumerate([[], [0], [0], []]):
        finished("Ann,A,B", minute, ALONE, assisted=helped).save(folder / f"{9 - minute}.json")
    if way == "import":
        exchange.import_files(statistics, [str(folder)], pytest.fail, lambda *_: None)
    else:
        intake.read_saved_games(statistics.engine)
    past = statistics.matches(EVERYTHING)["matches"][::-1]
    assert [match["counted"] for match in past] == [True, False, False, True]


def test_a_released_database_keeps_its_matches_and_its_merge(
    database_url, tmp_path, kibitz_command
):
    url = f"sqlite:///{shutil.copy(SAMPLES / 'store-3.db', tmp_path)}"
    if not database_url.startswith("sqlite"):
        kibitz_command(["db", "copy", database_url, "--db", url])
        url = database_url
    token = json.loads((SAMPLES / "store-3.json").read_text(encoding="utf-8"))["token"]
    with closing(Statistics.open(url)) as statistics:
        sofie = person(statistics, "Sofie")
        others = {"Ben": ("terminal", 1), "Anon": ("terminal", 1)}
        assert played(statistics) == {"Žofie": ("guest", 2), **others}
        assert people.adopt(statistics.engine, sofie, [hashed(token)], "") == 1
        assert played(statistics) == {"Sofie": ("person", 2), **others}
        assert played(statistics, Scope(sofie.keys)) == {"Sofie": ("person", 1)}


def test_somebody_is_forgotten_and_the_others_keep_their_matches_and_ratings(
    statistics, database_url, tmp_path
):
    zoe, ben = person(statistics, "Zoltana"), person(statistics, "Ben")
    alone = at_table(statistics, finished("Zoltana,A,B", seats=ALONE), zoe)
    for minute in (1, 2, 3):
        key = at_table(
            statistics, finished("Zoltana,Ben,Cy", minute), zoe, ben, "cy", public=minute == 2
        )
    statistics.add_losses([Loss(key, 0, "points", 1, 1.0)])
    keep_score(statistics, zoe, Column("Zoltana", 9, 0, zoe.id), Column("Ben", 1, 1, ben.id))
    exchange.export(statistics, str(tmp_path / "old"), max, str)
    scopes = EVERYTHING, Scope(), Scope(ben.keys)
    before = [rows(statistics, scope) for scope in scopes]

    people.forget(statistics.engine, zoe)
    sql(database_url, "DELETE FROM profiles WHERE id = :id", id=zoe.id)
    exchange.import_files(statistics, [str(tmp_path / "old")], str, max)
    upkeep.rebuild(statistics, Voice(), max)
    for scope, lines in zip(scopes, before, strict=True):
        del lines["Zoltana"]
        assert rows(statistics, scope) == lines
    assert [one["name"] for one in statistics.player(EVERYTHING, "Ben")["games"][0]["rivals"]] == [
        "Cy"
    ]
    assert [word for word in ("oltana", zoe.id) if word in dump(statistics)] == []
    assert json.loads(statistics.record(EVERYTHING, key))["names"] == ["Anon", "Ben", "Cy"]
    with pytest.raises(Unknown):
        statistics.record(EVERYTHING, alone)


def test_real_cards_count_unrated_for_those_who_claim_a_column(statistics):
    keeper, ann, ben = (person(statistics, name) for name in ("Kim", "Ann", "Ben"))
    keep_score(statistics, keeper, Column("Mum", 30, 0, ann.id), Column("Ben", 10, 1))
    assert played(statistics, Scope(keeper.keys)) == {"Ann": ("person", 1)}
    assert statistics.overview(Scope(ben.keys))["matches"] == 0

    made = {"bids_made": (2, 3)}
    keep_score(statistics, keeper, Column("Mum", 5, 1, ann.id), Column("B", 10, 0, ben.id, made))
    assert upkeep.rebuild(statistics, Voice(), max) == (0, {})
    found = rows(statistics, Scope(ben.keys))
    assert {name: (row["matches"], row["wins"], row["rated"]) for name, row in found.items()} == {
        "Ann": (1, 0, 0),
        "Ben": (1, 1, 0),
    }
    assert found["Ben"]["measures"][0]["count"] == 2
    (match,) = statistics.matches(EVERYTHING)["matches"]
    with pytest.raises(kibitz.KibitzError, match="real cards"):
        statistics.record(EVERYTHING, match["id"])
    assert "pad-link" not in dump(statistics)

    with statistics.engine.begin() as connection:
        real_cards.uncount(connection, "pad-link")
    assert statistics.overview(EVERYTHING)["matches"] == 0
    keep_score(statistics, keeper, Column("Mum", 30, 0), Column("Ben", 10, 1))
    statistics.delete(match["id"])
    keep_score(statistics, keeper, Column("Mum", 30, 0, ann.id), Column("Ben", 10, 1))
    assert statistics.overview(EVERYTHING)["matches"] == 0


def test_the_commands_tell_namesakes_apart_and_mark_real_cards(home, kibitz_command):
    with closing(Statistics.open()) as statistics:
        enter(statistics, finished("Ann,A,B", -1, ALONE))
        ann = person(statistics, "Ann")
        keep_score(statistics, ann, Column("Mum", 30, 0, ann.id), Column("Ben", 10, 1))
    said = kibitz_command("stats --player ann")
    tagged = said.partition("Of the same name: ")[2].strip()
    assert "terminal" in said
    assert "own device" in kibitz_command(["stats", "--player", tagged])
    assert f"{tagged} 30, Ben 10 (with real cards, not rated)" in " ".join(
        kibitz_command("stats matches").split()
    )
    first = next(csv.DictReader(kibitz_command("stats matches --csv")[1:].splitlines()))
    assert (first["name"], first["kind"], first["real_cards"]) == (tagged, "person", "1")
    assert "real cards" in kibitz_command(["review", first["id"]], code=2)


def test_an_export_keeps_who_is_who(statistics, tmp_path):
    ann, twin, gone = (person(statistics, name) for name in ("Ann", "Ann", "Gus"))
    at_table(statistics, finished("Gus,A,B", seats=ALONE), gone)
    at_table(statistics, finished("Ann,Ann 2,Gus", 1), ann, twin, gone)
    at_table(statistics, finished("Ann,Gnu,Cy", 2, random_names=["Gnu"]), "a", "b", ann)
    enter(statistics, finished("Annie,Ben,Cy", 3))
    keep_score(statistics, twin, Column("Mum", 30, 0, ann.id), Column("Ben", 10, 1))
    upkeep.merge(statistics, "Annie", "Ann")
    people.forget(statistics.engine, gone)
    assert exchange.export(statistics, str(tmp_path / "out"), max, str) == 3
    with closing(Statistics.open(f"sqlite:///{tmp_path / 'other.db'}")) as other:
        for counts in ({"added": 4, "known": 0}, {"added": 0, "known": 4}):
            found = exchange.import_files(other, [str(tmp_path / "out")], str, max)
            assert found == counts | {"bots_only": 0, "failed": 0}
        for scope in EVERYTHING, Scope(ann.keys), Scope(twin.keys), Scope(frozenset("b")):
            assert everything(other, scope) == everything(statistics, scope)
