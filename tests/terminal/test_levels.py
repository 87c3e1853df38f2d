"""A person who keeps losing is offered a lower level, in the app and in lines."""

import io
import sys

import pytest
from driving import in_a_loop, seated, shown
from helpers import finish

import kibitz
from kibitz.base.text import Voice
from kibitz.coach.suitable_level import Result
from kibitz.core.match import notes_of
from kibitz.matches.levels import level_marks
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.app.app import Kibitz
from kibitz.terminal.cli import completion
from kibitz.terminal.plain import menu, play
from kibitz.terminal.plain.console import Console

GAME = kibitz.game("knife-fight", suits=1)


def lose(count, player):
    rivals = [(level_marks(GAME)["level2"], -1)]
    lost = [Result(str(number), GAME.rules["preset"], rivals, player) for number in range(count)]
    ProgressFile(GAME).change(lambda progress: progress.results.extend(lost))


def twelfth_loss():
    lose(11, "north")
    matches = (finish(GAME.start(seed), seed=seed) for seed in range(50))
    return seated(next(match for match in matches if match.winners == [1]), "human level2")


@pytest.mark.slow
@in_a_loop
async def test_the_app_proposes_a_level_after_a_match_and_one_key_takes_it():
    seat = twelfth_loss()
    async with Kibitz(opening=seat).run_test() as pilot:
        await shown(pilot, "(?s)level 1 suits you.*Play level 1")
        await pilot.press("l")
        assert sorted(notes_of(seat.table.match)["seats"]) == ["human", "level1"]
        assert not seat.table.match.over
        await pilot.press("q", "2", "4")
        await shown(pilot, "Computer: Level 1")


@pytest.mark.slow
@in_a_loop
async def test_the_form_keeps_a_released_bot_and_offers_the_level_that_suits():
    lose(12, "")
    app = Kibitz()
    last = {"rules": GAME.rules, "seats": ["human", "master"], "names": ["", ""], "best_of": 1}
    app.settings.remember("last knife-fight", last)
    async with app.run_test() as pilot:
        await pilot.press("2", "4")
        await shown(pilot, r"(?s)master \(~level 8\).*level 1 suits you")
        await pilot.click("#suitable")
        assert "suits you" not in await shown(pilot, "Computer: Level 1")


def test_lines_propose_a_level_after_a_match(monkeypatch, capsys):
    seat = twelfth_loss()
    monkeypatch.setattr(play, "is_terminal", lambda: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n1\nquit\n"))
    play.LineTable(Console(Voice()), seat).run()
    assert "East (Level 2)" in (said := capsys.readouterr().out)
    assert "(Level 1)" in said.partition("level 1 suits you")[2]
    assert not seat.table.match.over


@pytest.mark.parametrize(("typed", "level"), [("\n", "level4"), ("9\n8\n", "level8"), ("", None)])
def test_lines_ask_for_a_level(typed, level, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert menu.choose_level(Console(Voice()), None) == level


def test_the_last_of_the_players_is_completed():
    assert completion.players(None, None, "human,lev")[::7] == ["human,level1", "human,level8"]
