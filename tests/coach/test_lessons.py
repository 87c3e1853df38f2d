"""Every lesson is played, and the engine confirms each move that a lesson calls the best."""

import pytest
from helpers import GAMES, refusal

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.base.text import LANGUAGES, Voice
from kibitz.coach.judge import assess
from kibitz.coach.lessons import LessonTable, lesson_named, moves_in
from kibitz.coach.trials import Trials
from kibitz.core.prose import pieces
from kibitz.core.registry import game_class

FEWEST = {"wizard": 10, "mau-mau": 5, "janosch": 5, "knife-fight": 5}
LONGEST_IDEA, LONGEST_REMARK = 250, 160
STANDARD_ERRORS = 3


def lessons_of(name):
    return kibitz.game(name).coaching().lessons()


def table_of(name, key, done=0):
    return LessonTable(game_class(name), lesson_named(kibitz.game(name), key), done)


def remarks_of(lesson):
    return [text for step in lesson.steps for text in (step.task, step.why, *step.wrong.values())]


LESSONS = [(name, lesson) for name in GAMES for lesson in lessons_of(name)]
each_lesson = pytest.mark.parametrize(
    ("name", "lesson"), LESSONS, ids=[f"{name}-{lesson.key}" for name, lesson in LESSONS]
)
CLAIMS = [
    (name, lesson.key, done)
    for name, lesson in LESSONS
    for done, step in enumerate(lesson.steps)
    if not step.by_rule
]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_enough_lessons_each_under_its_own_key(name):
    keys = [lesson.key for lesson in lessons_of(name)]
    assert len(set(keys)) == len(keys) >= FEWEST[name]
    assert any(claimed == name for claimed, _key, _done in CLAIMS), "no lesson teaches tactics"


@each_lesson
def test_a_lesson_explains_every_wrong_move_and_goes_on_after_the_right_one(name, lesson):
    table = table_of(name, lesson.key)
    assert table.match.game.rules["preset"] == kibitz.game(name).rules["preset"]
    assert 1 <= len(lesson.steps) <= 4
    for done, step in enumerate(lesson.steps):
        view, right = table.view(), moves_in(step.right)
        assert view == table_of(name, lesson.key, done).view()
        assert len(right) == 1 or step is lesson.steps[-1]
        wrong = [move for move in view.legal if move not in right]
        listed = [(move, text) for moves, text in step.wrong.items() for move in moves_in(moves)]
        explanations = dict(listed)
        assert len(explanations) == len(listed), "a move is explained twice"
        assert explanations.keys() == {move if move in explanations else "*" for move in wrong}
        for move in wrong:
            assert table.answer(move) == (False, explanations.get(move, explanations.get("*")))
            assert (table.step, table.view()) == (step, view)
        for move in right[1:]:
            assert table_of(name, lesson.key, done).answer(move) == (True, step.why)
        assert table.answer(right[0]) == (True, step.why)
    assert table.step is None


@pytest.mark.parametrize(("name", "key", "done"), CLAIMS)
def test_the_engine_agrees_with_the_lesson(name, key, done):
    table = table_of(name, key, done)
    view, right = table.view(), moves_in(table.step.right)
    assert [move for move in right if not assess(view, move).is_sound] == []
    for move in view.legal:
        if move not in right:
            gap = Trials(view, seed=1).loss(right[0], move, 1000)
            assert gap.size > STANDARD_ERRORS * gap.error, move


@each_lesson
def test_a_lesson_is_short_and_names_the_same_cards_in_every_language(name, lesson):
    def cards_in(text, voice):
        found = pieces(text, voice, game_class(name).card_names)
        return {piece for kind, piece in found if kind == "card"}

    for voice in map(Voice, LANGUAGES):
        assert len(voice(lesson.idea)) <= LONGEST_IDEA
        assert [text for text in remarks_of(lesson) if len(voice(text)) > LONGEST_REMARK] == []
        for text in (lesson.title, lesson.idea, *remarks_of(lesson)):
            assert cards_in(text, voice) == cards_in(text, Voice()), voice(text)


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
