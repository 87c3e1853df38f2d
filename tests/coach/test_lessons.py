"""How a lesson is played. Each game's own tests play all its lessons."""

import pytest
from helpers import GAMES, refusal

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.core.registry import game_class

FEWEST_TACTICS = 6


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
