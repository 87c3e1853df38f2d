"""Janosch's lessons hold under every rule for which they are offered."""

import random

import pytest
from helpers import random_game
from lesson_checks import check_steps, check_tactics, check_words

import kibitz
from kibitz.coach.lessons import LessonTable, lesson_named

SHAPE = ("players", "hand_size", "decks", "score_limit", "max_turns", "max_rounds")
WIDE = {
    "call_limit": [*range(12), 15, 30, 50],
    "penalty": [0, 5, 10, 30, 45, 1000],
    "score_limit": [1, 50, 100, 201, 10_000],
}
NEED_NO_LESSON = {
    "players": "the turn is the same at any table",
    "hand_size": "the turn is the same with any hand",
    "max_turns": "it only stops a round that would not end",
    "max_rounds": "it only sets the match's length",
}


def finished(game, key):
    lesson = lesson_named(game, key)
    return LessonTable(type(game), lesson, len(lesson.steps)).match


def random_games(seed, count):
    rng = random.Random(seed)
    return [random_game("janosch", rng, **WIDE) for _game in range(count)]


PRESETS = [kibitz.game("janosch", preset=preset) for preset in ("classic", "yaniv")]


def ended(game, key):
    """The lesson, and the result of the last round that it finishes."""
    lesson = lesson_named(game, key)
    view = LessonTable(type(game), lesson, len(lesson.steps)).view().to_dict()
    return lesson, [event for event in view["events"] if event["type"] == "round_over"][-1]


def test_every_lesson_can_be_played_and_read():
    for number, game in enumerate(PRESETS + random_games(1, 60)):
        for lesson in game.coaching().lessons():
            check_steps(game, lesson, SHAPE)
            if number < 20:
                check_words(game, lesson)


def test_the_results_that_lessons_tell_are_the_engines():
    for game in PRESETS + random_games(2, 100):
        keys, rules = {lesson.key for lesson in game.coaching().lessons()}, game.rules
        lesson, result = ended(game, "calling")
        assert f"at most {rules['call_limit']} point" in str(lesson.idea)
        assert ("one more turn" in str(lesson.idea)) == rules["final_turns"]
        assert f"scores {result['points'][1]} points" in str(lesson.steps[0].why)
        assert result["points"][0] == 0
        for key in keys & {"asaf", "tie"}:
            lesson, result = ended(game, key)
            own, callers = result["points"][lesson.seat], result["points"][result["caller"]]
            assert result["asaf"]
            assert f"scores {callers}, and you score {own}." in str(lesson.steps[-1].why)
        if rules["halving"]:
            result = ended(game, "rebate")[1]
            assert (result["halved"], result["scores"][1]) == ([1], 50)
        if rules["starter"] == "winner":
            assert finished(game, "winner-starts").to_move == [0]
        if rules["reshuffle"] == "keep_last":
            facts = finished(game, "new-stock").view(1).to_dict()
            assert facts["stock_size"] > 40
            assert f"Your {facts['offer'][0]} " in str(lesson_named(game, "new-stock").steps[0].why)
        if rules["elimination"]:
            assert ended(game, "elimination")[1]["out"] == [2]


def test_each_rule_that_changes_play_has_a_lesson():
    usual = PRESETS[0].rules
    for game in random_games(3, 100):
        changed = {option.name for option in game.options} - NEED_NO_LESSON.keys()
        changed = {name for name in changed if game.rules[name] != usual[name]}
        if not game.rules["halving"]:
            changed -= {"rebate", "rebate_every"}
        if not game.rules["call_limit"] and not game.rules["asaf_on_tie"]:
            changed -= {"penalty"}  # No call can be beaten.
        assert changed <= {name for lesson in game.coaching().lessons() for name in lesson.options}


@pytest.mark.parametrize("game", PRESETS, ids=["classic", "yaniv"])
def test_each_preset_has_a_lesson_for_every_theme(game):
    assert game.coaching().themes.keys() <= {lesson.key for lesson in game.coaching().lessons()}


@pytest.mark.slow
@pytest.mark.parametrize("game", PRESETS + random_games(4, 2))
def test_the_engine_confirms_the_tactics(game):
    for lesson in game.coaching().lessons():
        check_tactics(game, lesson)
