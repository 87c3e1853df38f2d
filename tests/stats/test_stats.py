"""What the statistics count, and for whom."""

import itertools
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from counted import enter, everything, finished, rows
from databases import only_on, sql
from helpers import GAMES, finish

import kibitz
from kibitz.base.text import Voice
from kibitz.core.match import notes_of, sheet_of
from kibitz.matches.bot_ratings import bot_ratings
from kibitz.matches.loss import Loss
from kibitz.matches.outcome import id_of, outcome_of
from kibitz.ratings.model import Rating, rated
from kibitz.ratings.standing import MOST_POINTS, Standing
from kibitz.stats import counting, intake, upkeep
from kibitz.stats.scope import EVERYTHING, Scope
from kibitz.stats.statistics import Statistics, Unknown

PEOPLE = ["Ann", "Ben", "Cy", "Di", "Ed"]


@pytest.fixture
def statistics(database_url):
    with closing(Statistics.open(database_url)) as opened:
        yield opened


@pytest.fixture
def other(tmp_path):
    """Always SQLite, so that what is compared with it is alike on both databases."""
    with closing(Statistics.open(f"sqlite:///{tmp_path / 'other.db'}")) as opened:
        yield opened


def add(statistics, *matches):
    assert all(enter(statistics, match) for match in matches)


def evening(count, seed=1):
    chance = random.Random(seed)
    return [finished(chance.sample(PEOPLE, 3), minute) for minute in range(count)]


def at_table(statistics, match, public=False, token="ours"):
    row = intake.result_of(match, "table")
    seen = {"table_id": row.id, "match_number": 1, "sitters": {token: None}, "public": public}
    intake.add(statistics.engine, [row._replace(**seen)])


def test_wins_draws_streaks_and_rivals(statistics):
    add(statistics, *map(finished, ["Ann,Ben,Cy", "ann ,Cy,Ben", "Ben, ANN\u200b,Cy"], range(3)))
    add(statistics, finished("Ann,Ben,Cy", 3, bids=(0, 1, 1)), finished("Ann,Ben,Cy", 4))
    (ann,) = statistics.player(EVERYTHING, " aNN")["games"]
    counts = [ann[key] for key in ("name", "matches", "wins", "draws", "streak", "best_streak")]
    assert counts == ["Ann", 5, 3, 1, 1, 2]
    ben = {"name": "Ben", "bot": False, "matches": 5, "ahead": 3, "level": 1, "behind": 1}
    assert ann["rivals"][0] == ben
    assert ann["measures"] == [
        {"key": "bids_made", "count": 3, "of": 5, "share": True, "value": 0.6}
    ]
    assert list(rows(statistics)) == ["Ann", "Ben", "Cy"]
    assert [point["rated"] for point in ann["history"]] == [1, 2, 3, 4, 5]
    assert ann["history"][-1]["rating"] == ann["rating"] > 1500 > rows(statistics)["Cy"]["rating"]


def test_a_bot_is_its_kind_and_bots_alone_are_not_kept(statistics):
    add(statistics, finished("Kiwi,kiwi,smart", seats="human poor human"))
    add(statistics, finished("Kiwi,A,B", 1, seats="human smart C:\\private\\my.py:Bot(depth=2)"))
    assert not enter(statistics, finished("A,B,C", seats="poor poor smart"))
    assert {name: row["matches"] for name, row in rows(statistics).items()} == {
        "Kiwi": 2,
        "smart": 1,
    }
    rivals = statistics.player(EVERYTHING, "kiwi")["games"][0]["rivals"]
    expected = [("smart", False), ("my.py:Bot", True), ("poor", True), ("smart", True)]
    assert [(rival["name"], rival["bot"]) for rival in rivals] == expected


def test_help_or_a_stand_in_voids_the_rating_of_a_seat(statistics):
    add(statistics, finished("Ann,Ben,Cy", assisted=[2]), finished("Ann,Ben,Di", 1, stand_ins=[0]))
    add(statistics, finished("Ed,A,B", 2, seats="human my.py:Bot my.py:Bot"))
    found = {name: (row["wins"], row["rated"]) for name, row in rows(statistics).items()}
    assert found == {"Ann": (2, 1), "Ben": (0, 2), "Cy": (0, 0), "Di": (0, 1), "Ed": (1, 0)}
    assert rows(statistics)["Cy"]["rating"] is None
    assert [one["rated"] for one in statistics.matches(EVERYTHING)["matches"]] == [
        False,
        True,
        True,
    ]


def test_a_stronger_bot_is_worth_more_and_never_moves(statistics):
    add(statistics, finished("Ann,A,B", seats="human master master"))
    for minute in range(5):
        add(statistics, finished("Cy,A,B", minute, seats="human poor poor"))
    add(statistics, finished("Ben,A,B", 9, seats="human poor poor"))
    first_win = statistics.player(EVERYTHING, "Cy")["games"][0]["history"][0]["rating"]
    assert rows(statistics)["Ann"]["rating"] > rows(statistics)["Ben"]["rating"] == first_win


@pytest.mark.parametrize("players", [2, 6])
def test_a_rating_settles_where_the_odds_against_the_marks_put_it(players):
    chance, rating = random.Random(1), Rating()
    for _match in range(600):
        ranks = [1] + [2 * (chance.random() < 10 / 11) for _bot in range(players - 1)]
        rating = rated([rating] + [Rating(1300, 0)] * (players - 1), ranks)[0]
    assert abs(rating.mu - 1700) < 2 * rating.sigma < 100


def test_one_lucky_hand_at_a_huge_table_proves_little():
    winner = rated([Rating()] * 32, list(range(32)))[0]
    assert winner.mu < 1650
    assert winner.sigma > 170


def test_a_long_history_is_thinned_evenly_and_ends_at_the_latest():
    standing = Standing()
    for number in range(1, 1000):
        standing.note_rating(Rating(number), number)
        *earlier, latest = (point[0] for point in standing.detail.history)
        assert latest == number
        assert earlier == list(range(1, number, standing.detail.stride))
        assert len(earlier) <= MOST_POINTS + 1


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_its_measures_and_a_ladder_of_marks(name):
    match = kibitz.game(name, **{"wizard": {"rounds": [1, 3, 3]}}.get(name, {})).start(3)
    finish(match)
    seats, marks = outcome_of(match)["seats"], bot_ratings(match.game)
    for measure in match.game.measures:
        assert sum(seat["measures"][measure.key][0] for seat in seats) > 0 or measure.key == "asafs"
    ladder = [marks[bot] for bot in ("random", "poor", "average", "smart", "search", "master")]
    assert ladder == sorted(set(ladder))
    if name == "wizard":
        one, *threes = (line["points"][1] > 0 for line in sheet_of(match))
        assert seats[1]["breakdowns"] == {
            "bids_made_by_hand_size": [(1, one, 1), (3, sum(threes), 2)]
        }


def test_neither_the_order_of_arrival_nor_a_rebuild_changes_anything(statistics, other):
    matches = evening(25)
    add(other, *matches)
    for match in random.Random(2).sample(matches, len(matches)):
        add(statistics, match)
        statistics.catch_up()
    assert everything(other) == everything(statistics)
    assert upkeep.rebuild(statistics, Voice(), max) == (25, {})
    assert everything(other) == everything(statistics)


def test_writers_at_once_count_each_match_once(statistics, other, database_url):
    matches = evening(12)
    add(other, *matches)

    def work(_number):
        with closing(Statistics.open(database_url)) as own:
            for match in matches:
                enter(own, match)
                while not counting._try_to_catch_up(own.engine):  # As if in its own process.
                    pass

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(work, range(3)))
    assert everything(statistics) == everything(other)


def at_once(*jobs):
    ready = threading.Barrier(len(jobs))

    def run(job):
        ready.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def slow_down(url, table):
    """So that writers who begin together are in the middle of their rows together."""
    sql(
        url,
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS "
        "'BEGIN PERFORM pg_sleep(0.05); RETURN new; END';"
        f"CREATE TRIGGER slow BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION slow()",
    )


@only_on("postgresql")
def test_writers_that_bring_the_same_matches_in_another_order_do_not_deadlock(
    statistics, database_url
):
    found = [intake.result_of(match, "import") for match in evening(3)]
    slow_down(database_url, "results")
    added = at_once(*(partial(intake.add, statistics.engine, found[::step]) for step in (1, -1)))
    assert sorted(added) == [0, 3]


@only_on("postgresql")
def test_reviews_that_come_at_once_and_overlap_are_all_kept(statistics, database_url):
    add(statistics, match := finished("Ann,Ben,Cy"))
    ann, ben, cy = (Loss(id_of(match), seat, "points", 1, 1.0) for seat in range(3))
    slow_down(database_url, "reviews")
    at_once(
        partial(statistics.add_losses, [ann, ben]), partial(statistics.add_losses, [cy, ben, ann])
    )
    at_once(partial(statistics.add_losses, [ann, cy]), partial(statistics.add_losses, [cy, ann]))
    assert [row["coach"][0]["reviews"] for row in rows(statistics).values()] == [1, 1, 1]


def test_an_answer_is_of_one_moment_while_another_server_counts(statistics):
    add(statistics, finished("Ann,Ben,Cy"))
    with statistics.reading(EVERYTHING) as reading:
        add(statistics, finished("Ann,Ben,Cy", 1))
        statistics.catch_up()
        assert reading.match_counts == {"wizard": 1}
        assert len(reading.detail("wizard", "ann").history) == 1


@pytest.mark.parametrize("name", ["A\0n", "A\ud800", "\ufdfa" * 99, "%_\\'🂡"], ids=range(4))
def test_any_name_can_be_stored_found_and_merged(statistics, name):
    add(statistics, match := finished([name, "Ben", "Cy"]), finished("Ann,Ben,Cy", 1))
    assert [one["id"] for one in statistics.matches(EVERYTHING, name)["matches"]] == [id_of(match)]
    assert json.loads(statistics.record(EVERYTHING, id_of(match)))["names"][0] == name
    upkeep.merge(statistics, name, "Ann")
    assert rows(statistics)["Ann"]["matches"] == 2
    assert len(statistics.matches(EVERYTHING, "Ann", limit=10**9)["matches"]) == 2


@only_on("postgresql")
def test_a_match_is_found_by_the_beginning_of_its_id_in_any_alphabet(statistics, database_url):
    if not sql(database_url, "SELECT 1 FROM pg_collation WHERE collname = 'da-x-icu'"):
        pytest.skip("This PostgreSQL was built without ICU.")
    sql(database_url, 'ALTER TABLE results ALTER id TYPE varchar(32) COLLATE "da-x-icu"')
    row = intake.result_of(finished("Ann,Ben,Cy"), "import")
    intake.add(statistics.engine, [row._replace(id="12345aa".ljust(20, "0"))])
    assert statistics.record(EVERYTHING, "12345a") == row.record


def test_merges_outlast_a_rebuild_and_are_undone_one_by_one(statistics):
    add(statistics, *map(finished, ["Ann,Ben,Cy", "Anna,Ben,Cy", "Ben,Annie,Ann"], range(3)))
    before = everything(statistics)
    assert upkeep.merge(statistics, "annie", "anna") == ("Annie", "Anna")
    upkeep.merge(statistics, "Anna", "Ann")
    with pytest.raises(kibitz.KibitzError, match="one player already"):
        upkeep.merge(statistics, "Ann", "Annie")
    upkeep.rebuild(statistics, Voice(), max)
    assert {name: row["matches"] for name, row in rows(statistics).items()} == {
        "Ann": 3,
        "Ben": 3,
        "Cy": 2,
    }
    assert len(statistics.matches(EVERYTHING, "Annie")["matches"]) == 3
    upkeep.unmerge(statistics, "anna")
    assert rows(statistics)["Anna"]["matches"] == 2
    upkeep.unmerge(statistics, "Annie")
    assert everything(statistics) == before


def test_a_restricted_scope_is_as_if_the_other_matches_had_not_been_played(statistics, other):
    kinds = itertools.cycle([(True, "theirs"), (False, "ours"), (False, "theirs"), None])
    for match, kind in zip(evening(24), kinds, strict=False):
        visible = kind and (kind[0] or kind[1] == "ours")
        for one in [statistics, other] if visible else [statistics]:
            at_table(one, match, *kind) if kind else add(one, match)
            one.add_losses([Loss(id_of(match), 0, "points", 2, 3.0)])
    add(statistics, hidden := finished("Secret,Ann,Ben", 50))
    ours = Scope(frozenset(["ours"]))
    assert everything(statistics, ours) == everything(other)
    assert everything(statistics, Scope()) == everything(other, Scope())
    assert statistics.overview(Scope())["matches"] == 6
    for ask, about in (
        (statistics.player, "Secret"),
        (statistics.matches, "Secre"),
        (statistics.record, id_of(hidden)),
    ):
        with pytest.raises(Unknown) as refusal:
            ask(ours, about)
        assert "Did you mean" not in str(refusal.value)


def test_a_private_match_leaves_the_public_figures_of_absent_people_alone(statistics):
    at_table(statistics, finished("Ann,Ben,Cy"), public=True)
    at_table(statistics, finished("Ann,Di,Ed", 1))
    public, ours = rows(statistics, Scope()), rows(statistics, Scope(frozenset(["ours"])))
    assert ours["Ben"] == public["Ben"]
    assert (public["Ann"]["streak"], ours["Ann"]["streak"]) == (1, 2)


def test_a_later_review_replaces_the_earlier(statistics):
    add(statistics, first := finished("Ann,Ben,Cy"), second := finished("Ben,Ann,Cy", 1))
    for match, seat, loss in (first, 0, 99.0), (first, 0, 2.0), (second, 1, 4.0):
        statistics.add_losses([Loss(id_of(match), seat, "points", 2, loss)])
    assert rows(statistics)["Ann"]["coach"] == [
        {"unit": "points", "reviews": 2, "moves": 4, "loss": 1.5}
    ]
    assert rows(statistics)["Ben"]["coach"] == []


def test_matches_come_in_pages_and_only_the_same_match_is_a_duplicate(statistics):
    first, second = finished("Ann,Ben,Cy"), finished("Ann,Ben,Cy", 1, bids=(1, 0, 0))
    notes_of(second)["id"] = notes_of(first)["id"]
    add(statistics, first, second)
    assert not enter(statistics, first.copy(), "import")
    pages = [statistics.matches(EVERYTHING, "cy", "Wizard", limit=1, offset=at) for at in (0, 1)]
    found = [(page["matches"][0]["id"], page["more"]) for page in pages]
    assert found == [(id_of(second), True), (id_of(first), False)]
    assert statistics.matches(EVERYTHING, source="table")["matches"] == []
