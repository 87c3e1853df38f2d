"""Wizard's lessons, under every preset and under random rules."""

import random

import pytest
from helpers import random_game
from lesson_checks import check_steps, check_tactics, check_words

import kibitz
from kibitz.coach.lessons import LessonTable, lesson_named
from kibitz.games.wizard.game import Wizard

SHAPE = ("players", "rounds")
"""These options need no lesson: they change how much is played, and not how."""
CHOICES = {"rounds": [None, None, [1, 2, 3], [4], [2, 10]], "even_bids_from": [1, 1, 2, 5, 20]}


def lessons_of(**rules):
    return {lesson.key: lesson for lesson in kibitz.game("wizard", **rules).coaching().lessons()}


def test_lessons_can_be_played_and_said_under_any_rules():
    rng, said = random.Random(1), set()
    games = [kibitz.game("wizard", preset=preset) for preset in Wizard.presets]
    for game in games + [random_game("wizard", rng, **CHOICES) for _game in range(100)]:
        for lesson in game.coaching().lessons():
            check_steps(game, lesson, SHAPE)
            if (words := repr((lesson.idea, lesson.steps))) not in said:
                said.add(words)
                check_words(game, lesson)


@pytest.mark.parametrize("preset", Wizard.presets)
def test_the_engine_confirms_the_tactics_of_each_preset(preset):
    game = kibitz.game("wizard", preset=preset)
    assert game.coaching().themes.keys() <= lessons_of(preset=preset).keys()
    for lesson in game.coaching().lessons():
        check_tactics(game, lesson)


@pytest.mark.parametrize("seed", range(3))
def test_the_engine_confirms_the_tactics_under_random_rules(seed):
    game = random_game("wizard", random.Random(seed), **CHOICES)
    for lesson in game.coaching().lessons():
        check_tactics(game, lesson)


HOUSE_RULES = [
    {"dealer_leads": True},
    {"tricks_always_score": True},
    {"jester_lead": "free"},
    {"even_bids": "forbidden"},
    {"even_bids": "canadian", "even_bids_from": 4},
    {"bidding": "hidden"},
    {"bidding": "secret"},
    {"blind_one_card": True},
    *({"special_cards": [card]} for card in Wizard.presets["anniversary"].values["special_cards"]),
]


def test_each_house_rule_brings_one_lesson_of_its_own():
    usual = lessons_of()
    assert not any(lesson.options for lesson in usual.values())
    for rules in HOUSE_RULES:
        (new,) = (lesson for key, lesson in lessons_of(**rules).items() if key not in usual)
        assert rules.keys() <= set(new.options)
    taught = {name for rules in HOUSE_RULES for name in rules}
    assert {option.name for option in Wizard.options} == taught | set(SHAPE)


@pytest.mark.parametrize("rule", ["forbidden", "canadian"])
@pytest.mark.parametrize("size", [1, 5, 20])
def test_the_bid_that_a_lesson_calls_barred_is_barred(rule, size):
    game = kibitz.game("wizard", players=3, even_bids=rule, even_bids_from=size)
    lesson = lesson_named(game, f"{rule}-even-bids")
    view = LessonTable(Wizard, lesson).view()
    (barred,) = (bid for bid in range(len(view.hand) + 1) if f"bid:{bid}" not in view.legal)
    assert f"so {barred} is barred" in str(lesson.steps[0].task)


@pytest.mark.parametrize(
    ("always", "key", "missed"), [(False, "scoring", -10), (True, "tricks-always-score", 10)]
)
def test_the_scoring_lesson_names_the_real_points(always, key, missed):
    lesson = lessons_of(tricks_always_score=always)[key]
    assert LessonTable(Wizard, lesson, 3).match.scores == [missed, 20, 30]
    assert str(lesson.steps[-1].why).endswith(f"scores {missed}.")
