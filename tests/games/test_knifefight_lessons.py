"""Knife Fight's lessons, at every size and rate of bleeding."""

import pytest
from lesson_checks import check_steps, check_tactics, check_words

import kibitz
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.games.knifefight.coach.tactics import HIGHEST_DIVISOR

DIVISORS = [*range(1, 17), 30, 1000, 1_000_000]


def game_with(suits=2, divisor=3):
    return kibitz.game("knife-fight", suits=suits, bleed_divisor=divisor)


def ended(game, key):
    lesson = lesson_named(game, key)
    return LessonTable(type(game), lesson, len(lesson.steps)).view().to_dict()


@pytest.mark.parametrize("suits", [1, 2, 3, 4])
def test_every_lesson_can_be_played_and_said(suits):
    for divisor in DIVISORS:
        game = game_with(suits, divisor)
        for lesson in game.coaching().lessons():
            check_steps(game, lesson, shape=["suits"])
            check_words(game, lesson)


@pytest.mark.parametrize("divisor", DIVISORS)
def test_lessons_end_as_they_say(divisor):
    game = game_with(1, divisor)
    for key in ("bleeding", "feint-cost", "last-round"):
        assert ended(game, key)["winners"] == [0]
    damages = {"wounds": [0, 6], "jack": [0, 4], "joker": [0, 7], "king": [0, 7], "queen": [3, 0]}
    for key, damage in damages.items():
        view = ended(game, key)
        assert (view["damage"], view["over"]) == (damage, False)


def test_lessons_give_the_figures_of_the_rules_in_force():
    game = game_with(4, 5)
    assert "54 cards: 4 of each rank from ace to king, and 2 jokers" in str(
        lesson_named(game, "deck").idea
    )
    assert "for each 5 damage" in str(lesson_named(game, "bleeding").idea)
    assert "bleeds 2 cards" in str(lesson_named(game, "joker").steps[0].why)


def test_each_option_has_its_lesson():
    game = game_with()
    explained = {name for lesson in game.coaching().lessons() for name in lesson.options}
    # There are always two players.
    assert {option.name for option in game.options} - explained == {"players"}


def test_every_theme_has_a_lesson_under_the_usual_rules():
    coaching = game_with().coaching()
    assert [lesson.key for lesson in coaching.lessons()][-9:] == list(coaching.themes)


@pytest.mark.parametrize("divisor", [1, 3, *sorted(set(HIGHEST_DIVISOR.values())), 1_000_000])
def test_the_engine_confirms_the_tactics(divisor):
    game = game_with(2, divisor)
    for lesson in game.coaching().lessons():
        check_tactics(game, lesson)


def test_tactics_are_the_same_at_every_size():
    def tables(suits):
        coaching = game_with(suits).coaching()
        return [
            (one.rules, one.shuffles) for one in coaching.lessons() if one.key in coaching.themes
        ]

    assert tables(1) == tables(2) == tables(3) == tables(4)
