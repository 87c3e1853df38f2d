"""The statistics page, from the first match to a review of one long past."""

import json
import re
from contextlib import closing

import pytest
from clients import finish
from coached import ask
from counted import NOON, enter, finished
from helpers import finish as play_out
from playwright.sync_api import expect
from serving import Server

import kibitz
from kibitz.core.match import notes_of
from kibitz.matches.outcome import record_text
from kibitz.stats import intake, real_cards
from kibitz.stats.real_cards import Column
from kibitz.stats.statistics import Statistics
from kibitz.table.state import profile_key

NAME = "<i>Ann</i> & Co?=#"
LONGEST = "W" * 24
RATING_SAID = re.compile(r"goes from \d+ to \d+.* Level \d \d+")
FITS = "document.documentElement.scrollWidth <= innerWidth"


def add_terminal_matches(server):
    """Twelve in two games. The last is of a record that names nobody."""
    games = [kibitz.game("knife-fight")] * 11 + [kibitz.game("mau-mau", players=2)]
    with closing(Statistics.open(f"sqlite:///{server.database}")) as statistics:
        for seed, game in enumerate(games):
            match = game.start(seed)
            if game is games[0]:
                notes_of(match).update(names=[LONGEST, "Gnu"], seats=["human", "poor"])
            play_out(match)
            enter(statistics, match)


@pytest.fixture
def open_board(tmp_path):
    with Server(tmp_path, "--open-scoreboard") as running:
        yield running


def test_a_device_looks_back_on_a_match_at_a_table_that_it_has_left(audit, party, device):
    table = party("human", "human", "smart")
    finish(*table.seat(NAME, "Ben"))
    ann, addresses = device(table, prefs={"name": NAME}), []
    ann.page.on("request", lambda request: addresses.append(request.url))
    ann.page.wait_for_selector("dialog.result")
    ann.tap("Statistics", NAME, "All players", "Back to the table")
    ann.page.wait_for_selector("dialog.result")
    ann.tap("Close", "Menu", "Leave the table")
    ann.page.wait_for_selector(".home")
    ann.tap("Statistics")
    audit(ann, ".matches .row")
    with ann.page.expect_download() as saved:
        ann.tap("Download as CSV")
    assert NAME in saved.value.path().read_text(encoding="utf-8")
    ann.tap(NAME)
    ann.page.reload()
    expect(ann.page.locator(".chart [role=img]")).to_have_attribute("aria-label", RATING_SAID)
    ann.sees("Ben", ".standings")
    audit(ann, ".columns")
    assert not ann.has("i")
    assert ann.page.evaluate(FITS)

    ann.page.locator(".matches .row").tap()
    audit(ann, "dialog .podium")
    with ann.page.expect_download() as saved:
        ann.tap("Download the record")
    assert kibitz.load(saved.value.path()).over
    ann.tap("Review")
    ann.sees(NAME, ".summary")
    ann.tap("Close the review")
    ann.sees("Loss a move")
    progress = json.loads(ann.page.evaluate("localStorage['kibitz.progress.wizard']"))
    assert len(progress["matches"]) == 1
    assert [address for address in addresses if table.tokens[0] in address] == []


def test_ones_own_match_counts_by_proof_and_not_by_name(audit, open_board, person):
    """Two people and a guest go by one name, and the device has none typed."""
    first, own = (open_board.post("/api/people/new", name=LONGEST) for _each in range(2))
    with closing(Statistics.open(f"sqlite:///{open_board.database}")) as statistics:
        sitters = {0: profile_key(first["id"]), 1: profile_key(own["id"]), 2: "a token's hash"}
        for minute, seated in enumerate([{0: sitters[0]}, sitters]):
            match = finished([LONGEST] * 3, minute)
            row = intake.table_result(match, "table", minute, False, seated)
            intake.add(statistics.engine, [row._replace(record=record_text(match))])
        with statistics.engine.begin() as connection:
            columns = [Column("Me", 30, 0, own["id"]), Column("Granny", 20, 1)]
            real_cards.count(connection, "pad", "wizard", NOON + 30, columns, own["id"])
    me = person(on=open_board, stored={"me": {key: own[key] for key in ("id", "device")}})
    me.visit("#stats").sees("name only", ".standings")
    expect(me.page.locator(".standings .own")).to_contain_text(re.compile(r"#\w{4}you"))
    audit(me, ".matches .row")
    assert me.page.evaluate(FITS)

    me.page.locator(".matches .row", has_text="with real cards").tap()
    me.sees("Granny", "dialog")
    expect(me.page.locator("dialog").get_by_role("button", name="Review")).to_have_count(0)
    me.tap("Close")
    reviewed = "JSON.parse(localStorage['kibitz.progress.wizard'] ?? '{}').matches?.length ?? 0"
    me.page.locator(".standings tbody tr:not(.own, .bot) button").first.tap()
    for is_own in (False, True):
        me.sees("Head to head")
        me.page.locator(".matches .row").first.tap()
        me.tap("Review")
        me.sees("Luck and skill")
        assert me.page.evaluate(reviewed) == is_own
        me.visit("#stats").page.locator(".standings .own button").tap()


def test_an_open_scoreboard_shows_all_matches_in_every_language(audit, open_board, person):
    ann = person(on=open_board).visit("#stats")
    ann.sees("No matches yet")
    audit(ann, ".message h2")
    add_terminal_matches(open_board)
    ann.page.reload()
    rows = ann.page.locator(".matches .row")
    expect(rows).to_have_count(10)
    ann.tap("Older")
    expect(rows).to_have_count(2)
    ann.tap("Mau-Mau")
    expect(rows).to_have_count(1)
    rows.tap()
    ann.tap("Replay", "One move forward")
    ann.sees("Move 1 of")
    (nameless,) = open_board.post("/api/scoreboard/matches", game="mau-mau")["matches"]
    position = ask(open_board, "position", id=nameless["id"], move=0)
    assert [player["name"] for player in position["screen"]["players"]] == ["Player 1", "Player 2"]
    for language, words in {"de": "Direkter Vergleich", "cs": "Vzájemné zápasy"}.items():
        ann.remember("prefs", {"language": language}).visit("#stats").page.reload()
        expect(rows).to_have_count(10)
        assert ann.page.evaluate(FITS)
        ann.tap(LONGEST)
        ann.sees(words)
        ann.sees({"de": "pro Partie", "cs": "na partii"}[language], ".facts >> nth=-1")
        assert ann.page.evaluate(FITS)
