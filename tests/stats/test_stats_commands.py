"""The statistics as their owner meets them: through `kibitz stats` and files alone."""

import json
import shutil

import pytest
from places import SAMPLES

import kibitz

NORTH_WINS = [[0, "bid:1"], [1, "bid:1"], [2, "bid:0"], [0, "Z"], [1, "R2"], [2, "R3"]]
EAST_WINS = [[0, "bid:0"], [1, "bid:0"], [2, "bid:1"], *NORTH_WINS[3:]]
PLAY = "play knife-fight --plain --seed 1 --names Ann"


@pytest.fixture
def write(tmp_path):
    """Writes a record of one trick into the folder `in`."""

    def save(name, **notes):
        record = {
            "kibitz": 1,
            "game": "wizard",
            "rules": {"players": 3, "rounds": [1]},
            "id": name,
            "names": ["North", "East", "West"],
            "shuffles": [["Z", "R2", "R3", "G7"]],
            "moves": NORTH_WINS,
        }
        (tmp_path / "in").mkdir(exist_ok=True)
        (tmp_path / "in" / f"{name}.json").write_text(json.dumps(record | notes))

    return save


@pytest.fixture
def stats(kibitz_command, database_url):
    return lambda words="", **how: kibitz_command(
        ["stats", "--db", database_url, *words.split()], **how
    )


@pytest.fixture
def at_home(kibitz_command):
    return lambda words="", **how: kibitz_command(f"stats {words}", **how)


def players(stats):
    games = json.loads(stats("--json"))["games"]
    return {row["name"]: row for game in games for row in game["players"]}


def past(stats):
    return json.loads(stats("matches --json"))["matches"]


def test_a_line_of_matches_counts_once_in_whatever_order_it_comes(stats, write):
    for day in (2, 3):
        write(f"copy{day}", origin="first", copied_moves=0, assisted=[0], ended=f"2025-01-0{day}")
    stats("import in")
    assert (players(stats)["North"]["wins"], json.loads(stats("--json"))["matches"]) == (1, 1)
    write("first", moves=EAST_WINS, ended="2025-01-04")
    stats("import in")
    stats("rebuild")
    wins = {name: (row["matches"], row["wins"]) for name, row in players(stats).items()}
    assert wins == {"North": (1, 0), "East": (1, 1), "West": (1, 0)}
    first, *_copies = listed = past(stats)
    assert [match["counted"] for match in listed] == [True, False, False]
    stats(f"delete {first['id']}")
    assert [match["counted"] for match in past(stats)] == [False, True]


def test_two_endings_of_a_saved_game_count_once_but_two_deals_with_one_id_twice(at_home, write):
    write("a", id="same", ended="2025-01-01")
    write("b", id="same", ended="2025-01-02", moves=EAST_WINS)
    deal = ["Z", "R2", "R4", "G7"]
    write("c", id="same", ended="2025-01-03", shuffles=[deal], moves=[*NORTH_WINS[:5], [2, "R4"]])
    at_home("import in")
    assert [match["counted"] for match in past(at_home)] == [True, False, True]


def test_help_unrates_only_the_seat_that_had_it(at_home, write):
    write("a", assisted=[0])
    at_home("import in")
    rated = {name: row["rated"] for name, row in players(at_home).items()}
    assert rated == {"North": 0, "East": 1, "West": 1}
    assert "(not rated: North)" in at_home("matches")


def test_a_weakened_bot_is_not_rated_as_the_full_one(at_home, write):
    bots = ["search", "search@1", "search@2000", "search@0.001s", "master", "master@50"]
    for bot in bots:
        write(bot, names=[bot, "A", "B"], seats=["human", bot, bot])
    hidden = {"players": 3, "rounds": [1], "bidding": "hidden"}
    write("no", names=["no network", "A", "B"], seats=["human", "master", "master"], rules=hidden)
    at_home("import in")
    ratings = {name: row["rating"] for name, row in players(at_home).items()}
    assert [name for name in bots if not ratings[name]] == [
        "search@1",
        "search@0.001s",
        "master@50",
    ]
    assert ratings["master"] > ratings["search"] == ratings["search@2000"] == ratings["no network"]


@pytest.mark.parametrize("folder", ["inbox", "inbox finished"])
def test_a_match_that_the_inbox_does_not_take_is_counted_or_the_player_is_told(
    kibitz_command, at_home, home, folder
):
    at_home()
    for name in folder.split():
        (home / name).touch()
    said = kibitz_command(PLAY, typed="1\n" * 200)
    for name in folder.split():
        (home / name).unlink()
    told = "This match is not in the statistics." in said
    assert (told, list(players(at_home))) == ((False, ["Ann"]) if folder == "inbox" else (True, []))


def test_a_rebuild_finds_a_match_whose_letter_is_damaged(kibitz_command, at_home, home):
    at_home()
    kibitz_command(PLAY, typed="1\n" * 200)
    (letter,) = (home / "inbox").iterdir()
    letter.write_text("{")
    assert "cannot be read, so it is not counted" in at_home("--player Ann", code=2)
    at_home("rebuild")
    assert list(players(at_home)) == ["Ann"]


def test_a_deleted_match_stays_deleted_until_it_is_restored(kibitz_command, at_home, tmp_path):
    kibitz_command(PLAY, typed="1\n" * 200)
    (match,) = past(at_home)
    at_home("export out")
    assert at_home(f"delete {match['id'][:6]}").startswith(f"Deleted: {match['id'][:10]}")
    assert "There is no match" in at_home(f"delete {match['id']}", code=2)
    at_home("rebuild")
    assert "Left out, as they were deleted: 1." in at_home("import out")
    at_home("export out")
    elsewhere = at_home("import out --json", KIBITZ_HOME=str(tmp_path / "other"))
    assert (past(at_home), players(at_home), json.loads(elsewhere)["added"]) == ([], {}, 0)
    at_home("import out.old-1 --restore")
    assert past(at_home) == [match]


def test_a_date_is_read_as_people_type_it(at_home, write):
    evening = """04.03.2026 20:30|4. 3. 2026, 20.30|4.3.26 20:30 Uhr|2026/03/04 20:30|2026-3-4 20:30
4 March 2026 at 8:30 pm|Wednesday, March 4th, 2026 8:30 PM|4. März 2026 um 20:30|04-Mar-26 20:30
4. března 2026 20:30|Wed, 04 Mar 2026 19:30:00 GMT|2026-03-04 19:30:00 UTC|2026-03-04 19:30
04.03.2026 21:30 +02:00"""
    typed = dict.fromkeys(evening.replace("\n", "|").split("|"), "2026-03-04T19:30")
    typed |= dict.fromkeys(["25/03/2026", "3/25/2026", "25. 03. 2026"], "2026-03-24T23:00")
    for number, ended in enumerate(typed):
        write(str(number), names=[str(number), "A", "B"], ended=ended)
    at_home("import in", TZ="CET-1")
    read = {int(match["seats"][0]["name"]): match["ended"][:16] for match in past(at_home)}
    assert {ended: read[number] for number, ended in enumerate(typed)} == typed


def test_a_date_that_is_in_doubt_is_refused_by_name(at_home, write):
    causes = {
        "04/03/2026 20:30": "day and month cannot be told apart. Write 2026-03-04 or 2026-04-03.",
        "04-03-2026": "day and month cannot be told apart",
        "26-03-04": "cannot be read as a date",
        "31.02.2026": "cannot be read as a date",
        "last night": "cannot be read as a date",
        "2999-01-01": "in the future",
        46085: "cannot be read as a date",
    }
    for number, typed in enumerate(causes):
        write(str(number), ended=typed)
    lines = at_home("import in", code=2).splitlines()
    for line, (typed, cause) in zip(lines, causes.items(), strict=True):
        assert all(words in line for words in ('"ended"', str(typed), cause))
    assert past(at_home) == []


def test_an_export_and_an_import_give_the_same_statistics(kibitz_command, at_home, stats, write):
    write("a", ended="04.03.2026 20:30")
    write("b", origin="a", copied_moves=5, assisted=[0])
    write("c", names=["North", "East", "South"], moves=EAST_WINS)
    at_home("import in")
    at_home("merge South West")
    kibitz_command(f"review {past(at_home)[0]['id']} --json")
    assert players(at_home)["East"]["coach"]
    at_home("export out")
    for _again in range(2):
        stats("import out")
        for question in ("--json", "matches --json", "--player West --json"):
            assert stats(question) == at_home(question)


def test_an_export_spoils_no_other_files(at_home, write, tmp_path):
    write("a")
    at_home("import in")
    at_home("export out")
    other = {"KIBITZ_HOME": str(tmp_path / "other")}
    (record,) = (tmp_path / "out").glob("*.json")
    at_home("export out", **other)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["statistics.kibitz"]
    assert kibitz.load(tmp_path / "out.old-1" / record.name).over
    record.write_text("mine")
    at_home("export out")
    assert (tmp_path / "out.old-2" / record.name).read_text() == "mine"
    (tmp_path / "out" / "statistics.kibitz").write_text('{"kibitz": 1, "merges": 3}')
    assert "statistics.kibitz: The file is damaged" in at_home("import out", code=2, **other)


def test_a_spreadsheet_is_told_the_encoding(at_home):
    assert at_home("--csv").startswith("\ufeffgame,")
    assert at_home("matches --csv").startswith("\ufeffid,")


def test_results_of_the_first_release_are_rated_as_new_ones_are(at_home, home):
    home.mkdir()
    shutil.copy(SAMPLES / "store-3-rated.db", home / "kibitz.db")
    found = players(at_home)
    rated = {name: row["rated"] for name, row in found.items()}
    assert rated == {"North": 0, "East": 1, "West": 1, "Short": 0, "Hidden": 1, "Full": 1}
    assert found["Hidden"]["rating"] == found["Full"]["rating"]
    at_home("rebuild")
    assert players(at_home) == found
