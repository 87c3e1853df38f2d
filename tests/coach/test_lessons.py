"""How a lesson is played. Each game's own tests play all its lessons."""

import random
import re

import pytest
from helpers import GAMES, random_game, refusal

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.coach.drills import Answer
from kibitz.coach.hint import Hint
from kibitz.coach.judge import Verdict
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.coach.progress import Progress
from kibitz.coach.syllabus import theme_offers
from kibitz.core.claims import Reason
from kibitz.core.registry import game_class
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.review import _show_themes

FEWEST_TACTICS = 6
SIZES_AND_LENGTHS = {
    "mau-mau": "deck_size hand_size decks players_per_deck points_limit move_limit",
    "wizard": "rounds",
    "janosch": "hand_size max_turns max_rounds",
    "knife-fight": "",
}


def table_of(name, key, done=0):
    return LessonTable(game_class(name), lesson_named(kibitz.game(name), key), done)


@pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name in GAMES for preset in game_class(name).presets]
)
def test_themes_are_named_as_the_lessons_of_tactics(name, preset):
    game = kibitz.game(name, preset=preset)
    lessons, themes = game.coaching().lessons(), game.coaching().themes
    assert len({lesson.key for lesson in lessons}) == len(lessons)
    tactics = [lesson for lesson in lessons if not all(step.by_rule for step in lesson.steps)]
    named = {lesson.key: str(lesson.title) for lesson in tactics if lesson.key in themes}
    assert named
    assert named.items() <= {key: str(title) for key, title in themes.items()}.items()
    if game == kibitz.game(name):
        assert len(named) >= FEWEST_TACTICS


@pytest.mark.parametrize("name", GAMES)
def test_every_option_that_changes_play_has_a_lesson(name):
    rng = random.Random(1)
    games = [random_game(name, rng) for _game in range(60)]
    taught = {
        one for game in games for lesson in game.coaching().lessons() for one in lesson.options
    }
    untaught = {option.name for option in games[0].options} - taught
    assert untaught <= {"players", *SIZES_AND_LENGTHS[name].split()}


@pytest.mark.parametrize("preset", ["prsi", "basic", "crazy-eights"])
def test_no_screen_leads_to_a_lesson_that_the_rules_lack(preset, capsys):
    game = kibitz.game("mau-mau", preset=preset)
    lessons, themes = {one.key for one in game.coaching().lessons()}, game.coaching().themes
    assert {"blocking"} <= lessons
    assert themes.keys() - lessons
    _show_themes(Console(Voice()), game, [(theme, 1) for theme in themes])
    assert set(re.findall(r"--lesson (\S+)", capsys.readouterr().out)) == themes.keys() & lessons
    assert {offer.key for offer in theme_offers(Progress(game))} == themes.keys() & lessons
    miss = Verdict("draw", "pass", 1.0, "blunder", "play", 0.5, [])
    for theme in themes:
        answer = Answer(miss, Hint([], [Reason(themes[theme], theme=theme)]), None)
        assert answer.lesson(game) == (theme if theme in lessons else None)


@pytest.mark.parametrize("typed", ["B13", "G1", "bid:1", "", "no such move"])
def test_an_illegal_move_gets_the_refusal_of_the_rules(typed):
    table = table_of("wizard", "tricks")
    view, feedback = table.view(), table.answer(typed)
    assert not feedback.right
    assert str(feedback.text) == refusal(table.match, view.seat, typed)
    assert (table.done, table.view()) == (0, view)


def test_any_spelling_of_a_move_is_understood():
    table = table_of("janosch", "sets-and-runs")
    assert str(table.answer("9h").text).startswith("That is a single card.")
    assert table.answer("9h 9s").right


def test_a_finished_lesson_takes_no_more_moves():
    with pytest.raises(kibitz.IllegalMove, match="The lesson is over"):
        table_of("wizard", "tricks", done=2).answer("R4")


def test_a_misspelt_lesson_gets_a_suggestion():
    with pytest.raises(KibitzError, match=r"no lesson .*duckign.*ducking"):
        lesson_named(kibitz.game("wizard"), "duckign")
