"""Mau-Mau's lessons, under every preset and under random house rules."""

import random

import pytest
from helpers import random_game
from lesson_checks import check_steps, check_tactics, check_words

import kibitz
from kibitz.base.text import Voice
from kibitz.games.maumau.options import PRESETS

SHAPE = ("players", "hand_size", "decks", "points_limit", "move_limit")
NEED_NO_LESSON = {
    *SHAPE,
    "players_per_deck",  # It only counts the packs.
    "deck_size",  # The lessons are dealt from the learner's pack.
}


def lessons_of(**rules):
    return {one.key: one for one in kibitz.game("mau-mau", **rules).coaching().lessons()}


def random_games(seed, count):
    rng = random.Random(seed)
    return [random_game("mau-mau", rng) for _game in range(count)]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lessons_of_a_preset_hold(preset):
    game = kibitz.game("mau-mau", preset=preset)
    for lesson in game.coaching().lessons():
        check_steps(game, lesson, SHAPE)
        check_words(game, lesson)
        check_tactics(game, lesson)


def test_lessons_can_be_played_under_any_rules():
    explained = set()
    for number, game in enumerate(random_games(1, 100)):
        for lesson in game.coaching().lessons():
            check_steps(game, lesson, SHAPE)
            if number % 4 == 0:
                check_words(game, lesson)
            explained.update(lesson.options)
    assert {option.name for option in game.options} - explained == NEED_NO_LESSON


@pytest.mark.slow
def test_tactics_hold_under_house_rules():
    for game in random_games(2, 3):
        for lesson in game.coaching().lessons():
            check_tactics(game, lesson)


def test_prsi_is_taught_with_its_own_cards():
    lessons = lessons_of(preset="prsi")
    assert Voice()(lessons["wishing"].idea).startswith("Each queen is wild")
    assert Voice()(lessons["skips"].idea).startswith("Each ace makes the next player miss a turn.")
    assert [step.right for step in lessons["skips"].steps] == ["AH", "pass"]
    assert [step.right for step in lessons["defence"].steps] == ["7S"]


def test_a_rule_that_is_off_has_no_lesson():
    assert not lessons_of(preset="basic").keys() & {"sevens", "wishing", "skips", "mau", "saving"}


def test_the_usual_rules_have_a_lesson_for_every_theme():
    assert lessons_of().keys() >= kibitz.game("mau-mau").coaching().themes.keys()
