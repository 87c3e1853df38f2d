"""The analysis board in both terminals."""

import io
import re
import threading

import pytest
from driving import in_a_loop, shown
from helpers import finish

import kibitz
from kibitz.base.text import Voice
from kibitz.coach.board import Position, board_of_answers
from kibitz.core.match import notes_of
from kibitz.matches.replay import Replay
from kibitz.terminal.app import analysis
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.plain.analysis import LineBoard
from kibitz.terminal.plain.console import Console

pytestmark = pytest.mark.slow

BID = "hand=R13 Z B2 trump=G seat=2 bids=1"


@pytest.fixture
def match():
    played = kibitz.game("wizard", players=3, rounds=[2]).start(3)
    finish(played)
    notes_of(played)["names"] = ["Ann", "Ben", "Cy"]
    return played


def test_lines_try_moves_and_their_link_opens_again(kibitz_command, match, tmp_path):
    match.save(tmp_path / "a.json")
    said = kibitz_command("analyse a.json --move 2", "bid:9\ncoach\nlink\nmatch\n+\nhands\n")
    for words in ("You must bid", "The best move", "Tried: 1 of 1", "Before move 3 of", "Ben"):
        assert words in said
    (link,) = re.findall("#board/.*", said)
    again = kibitz_command(["analyse", f"http://cards.test/{link}"])
    assert "Tried: 1 of 1" in again
    assert "Ben" not in again


def test_lines_take_an_entered_position_and_say_what_is_made_up(kibitz_command):
    said = kibitz_command(["analyse", "wizard", "--position", BID], "3\nedit\nbids=0\n\n")
    first, second, edited = said.split("-- Round 3")[1:]
    assert "made up" not in first
    assert "Blunder: a bid of 3" in first
    assert "Cards that Player 2 had not seen are made up." in second
    assert "Tricks bid: 0 of 3" in edited


def test_an_entered_fight_is_headed_with_no_round(kibitz_command):
    fight = "hand=2C KS JC decks=20 18 wounds=4S rival_wounds=-"
    said = kibitz_command(["analyse", "knife-fight", "--position", fight])
    assert "-- Entered position" in said
    assert "Round" not in said


def test_an_entered_position_has_no_earlier_rounds_on_its_sheet(kibitz_command):
    said = kibitz_command(["analyse", "wizard", "--position", f"{BID} scores=70 0 0 0"], "scores\n")
    assert re.search(r"Round +Player.*\n *Score .*70", said)


@in_a_loop
async def test_a_replay_leads_to_the_board_where_keys_work_while_the_coach_thinks(
    match, monkeypatch
):
    free, outlook = threading.Event(), analysis.outlook
    monkeypatch.setattr(analysis, "outlook", lambda view: free.wait(60) and outlook(view))
    async with Kibitz(opening=Replay(match)).run_test() as pilot:
        await pilot.press("b")
        await pilot.pause(2 * analysis.PAUSE_SECONDS)
        await pilot.press("full_stop")
        assert "The coach thinks" in await shown(pilot, "Before move 2 of")
        await pilot.press("h")
        await shown(pilot, "The other hands")
        free.set()
        await shown(pilot, "To move: (Ann|Ben|Cy)")
        await pilot.press("enter")
        screen = pilot.app.screen
        assert screen.outlook.win_chance == outlook(screen.view()).win_chance
        await pilot.press("c")
        await shown(pilot, "The best move")
        await pilot.press("m")
        await shown(pilot, "Before move 2 of")


@in_a_loop
async def test_cards_that_are_played_together_are_all_tried(monkeypatch):
    game = kibitz.game("mau-mau", players=2, several_cards=True)
    answers = {"hand": "KH KS 9C 10C", "top": "QH", "others": "3"}
    position = Position(board_of_answers(game, answers))
    monkeypatch.setattr("sys.stdin", io.StringIO("KH KS\n"))
    lines = LineBoard(Console(Voice()), position)
    lines.run()
    assert sorted(lines.position.match.view(position.seat).hand) == ["10C", "9C"]
    async with Kibitz(opening=lambda _app: analysis.BoardScreen(position)).run_test() as pilot:
        screen, hand = pilot.app.screen, position.view.hand
        await pilot.press(*(str(hand.index(card) + 1) for card in ("KH", "KS")), "enter")
        assert screen.position.board == lines.position.board
