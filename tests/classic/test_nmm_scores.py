"""What `nmm-server` stores, and the scores that it derives from that."""

import sqlite3
from contextlib import closing

from counted import enter
from nmm import deal, serving, stored

from kibitz.bots.ladder import bot
from kibitz.core.match import notes_of
from kibitz.games.maumau.game import MauMau
from kibitz.stats.statistics import Statistics
from kibitz.store.files.home import database_path


def test_scores_add_up_over_games_names_and_restarts(monkeypatch):
    deal(monkeypatch, "8S 8H 7H AD KD QD 9S 9C 10C")
    for name in ("North", " NORTH"):
        with serving("-c3 -AThe%Ace:E") as door:
            north = door.join(name)
            north.listen()
            north.reply("♠ 8")
            north.reply("♥ 8")
            assert north.reply("♥ 7").endswith(
                f"PLAYERPICKSCARDS|The Ace|TAKECOUNT|2|PLAYERLOST|The Ace|29|PLAYERWINS+|{name}|BYE"
            )
            scores = [door.ask(f"SCORES {query}")[:-1] for query in ("NORM 0", "ABS 9", "ABS 1")]
    lowered = [[entry.lower() for entry in answer] for answer in scores]
    assert lowered == [["north=58", "the ace=-58"], ["north=116", "the ace=0"], ["north=116"]]


def test_a_store_that_cannot_be_written_stops_no_game(home, monkeypatch, caplog):
    home.write_text("A file where the folder should be")
    deal(monkeypatch)
    with serving("-AEast:E") as door:
        for _game in range(2):
            assert door.join("North").play()[-1] == ["BYE"]
            assert door.ask("SCORES ABS 10") == ["SCORESEND"]
    assert "The statistics cannot be used" in caplog.text


def test_a_locked_store_holds_up_no_game_and_loses_none(monkeypatch):
    deal(monkeypatch)
    Statistics.open(None).close()
    with serving("-AEast:E", store=0.05) as door:
        with closing(sqlite3.connect(database_path())) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            assert door.join("North").play()[-1] == ["BYE"]
            assert door.ask("SCORES NORM 0") == ["SCORESEND"]
        assert stored(door)["names"] == ["North", "East"]


def test_matches_from_elsewhere_stay_out_of_the_scores():
    match, smart = MauMau().start(1), bot("smart", 1)
    notes_of(match).update(names=["North", "East"], seats=["human", "human"])
    while not match.over:
        match.play(match.to_move[0], smart.choose(match.view(match.to_move[0])))
    with closing(Statistics.open(None)) as statistics, serving() as door:
        assert enter(statistics, match)
        assert door.ask("SCORES NORM 0") == ["SCORESEND"]
