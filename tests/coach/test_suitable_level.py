"""The rule that proposes a level. Nothing here depends on the marks' exact numbers."""

import json
import random
from itertools import pairwise

import pytest
from helpers import GAMES, finish

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.coach.progress import Progress
from kibitz.coach.progress_merge import merged
from kibitz.coach.suitable_level import Result, result_of
from kibitz.coach.syllabus import proposed
from kibitz.core.match import notes_of
from kibitz.matches.levels import USUAL_LEVEL, level_marks, level_number, levels_alike

MAU_MAU = kibitz.game("mau-mau", players=2)


def duel(game, name, level, lead, **more):
    return Result(str(name), game.rules["preset"], [(level_marks(game)[level], lead)], **more)


def levels_played(game, lead_against, matches):
    """By somebody who takes every proposal."""
    progress, levels = Progress(game), [USUAL_LEVEL]
    for number in range(matches):
        proposal = progress.note_result(duel(game, number, levels[-1], lead_against(levels[-1])))
        levels.append(proposal.level if proposal else levels[-1])
    return [level_number(level) for level in levels]


@pytest.mark.parametrize("name", GAMES)
def test_whoever_only_loses_is_led_to_level_1_and_whoever_only_wins_to_8(name):
    down, up = (levels_played(kibitz.game(name), lambda _, x=lead: x, 30) for lead in (-1, 1))
    assert (down[-1], up[-1]) == (1, 8)
    assert (down, up) == (sorted(down, reverse=True), sorted(up))
    assert len({*down[:3], *up[:3]}) == 1


def test_luck_seldom_moves_the_level():
    rng, marks = random.Random(1), level_marks(MAU_MAU)

    def lead_against(level):
        return 1 if rng.random() < 1 / (1 + 10 ** ((marks[level] - marks["level4"]) / 400)) else -1

    runs = [levels_played(MAU_MAU, lead_against, 30) for _person in range(10)]
    assert sum(one != other for run in runs for one, other in pairwise(run)) <= 30
    assert sum(abs(level - 4) <= 1 for run in runs for level in run) > 0.75 * 310


def test_a_proposal_that_is_not_taken_comes_again_only_every_third_match():
    progress = Progress(MAU_MAU)
    proposed = [n for n in range(1, 16) if progress.note_result(duel(MAU_MAU, n, "level5", -1))]
    assert proposed[-3:] == [9, 12, 15]


def test_matches_with_hints_count_but_for_a_weaker_player():
    def level_after_ties(helped):
        progress = Progress(game := kibitz.game("wizard"))
        for number in range(30):
            progress.note_result(duel(game, number, "level5", 0, helped=helped))
        return progress.suitable_level("").number

    assert level_after_ties(True) < level_after_ties(False) == 5


def test_results_are_kept_apart_by_person_and_preset_and_join_across_devices():
    one, other = Progress(MAU_MAU), Progress(MAU_MAU)
    for number in range(20):
        (one, other)[number % 2].note_result(duel(MAU_MAU, number, "level2", -1, player="kim"))
    other.note_result(one.results[0])
    data = json.loads(json.dumps(merged(one.as_data(), other.as_data(), {})))
    both = Progress(MAU_MAU, data)
    both.lessons = [lesson.key for lesson in MAU_MAU.coaching().lessons()]
    assert len(both.results) == 20
    assert both.suitable_level("kim").level == proposed(both, 0).key == "level1"
    assert both.suitable_level("") is None
    assert Progress(kibitz.game("mau-mau", preset="prsi"), data).suitable_level("kim") is None


@pytest.mark.parametrize(
    "notes",
    [
        {"seats": ["human", "human"]},
        {"seats": ["level1", "level2"]},
        {"seats": ["human", "mine.py:Bot"]},
        {"seats": ["human", "level2"], "stand_ins": [0]},
        {"seats": ["human", "level2"], "origin": "another match"},
    ],
)
def test_only_a_whole_match_alone_against_marked_bots_counts(notes):
    match = finish(MAU_MAU.start(1))
    notes_of(match).update(notes)
    assert result_of(match) is None


def test_a_bot_that_was_beaten_in_released_progress_stands_for_the_nearest_level():
    game = kibitz.game("wizard")
    lessons = [lesson.key for lesson in game.coaching().lessons()]

    def proposed_after(bot):
        matches = [{"id": "one", "skills": {}, "beaten": bot, "noted_to": -1}]
        progress = Progress(game, {"kibitz": 1, "lessons": lessons, "matches": matches})
        return proposed(progress, 0).key

    assert level_number(proposed_after("poor")) == level_number(levels_alike(game)["poor"]) + 1
    assert proposed_after("master") == "level8"


@pytest.mark.parametrize("rivals", [[], [[1500, 2]], [[10**9, 1]], "many"])
def test_damaged_results_are_refused(rivals):
    with pytest.raises(KibitzError, match="damaged"):
        Progress(MAU_MAU, {"kibitz": 1, "results": [{"id": "", "preset": "", "rivals": rivals}]})
