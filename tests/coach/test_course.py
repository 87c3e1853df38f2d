"""Puzzles, their rating, own mistakes that come back, and the trend by theme."""

import json
from itertools import islice

import pytest
from helpers import GAMES, play, stacked, sure_trick
from places import SAMPLES

import kibitz
from kibitz.base.text import Joined, Voice
from kibitz.coach import drills, puzzles, syllabus
from kibitz.coach.drills import MISTAKES, PUZZLES, Task
from kibitz.coach.hint import hint
from kibitz.coach.judge import assess
from kibitz.coach.lessons import lesson_named
from kibitz.coach.other_suits import dealt_afresh, exchanges
from kibitz.coach.own_mistakes import DAY, MINUTE
from kibitz.coach.progress import Progress
from kibitz.coach.puzzle_rating import SOLVERS, Attempt, Scale
from kibitz.coach.review import Graded, Review, choices_in
from kibitz.coach.reviewed_matches import theme_trend
from kibitz.coach.trials import Trials
from kibitz.core.claims import Reason
from kibitz.core.match import notes_of
from kibitz.core.view import View
from kibitz.page import learning
from kibitz.page.questions import Answer, Drill, Learner, LessonStep, Reader

WIZARD, NOW = kibitz.game("wizard"), 1_800_000_000
THEME, OTHER = list(WIZARD.coaching().themes)[:2]
READER = Reader("en", "", 100_000)


def review_of_a_lost_trick(name="one", theme=THEME):
    match = play(sure_trick(), "bid:0 bid:0 bid:0")
    notes_of(match).update(id=name)
    (choice,) = choices_in(match, [0])
    verdict = assess(choice.view, choice.move)._replace(reasons=[Reason(Joined([]), theme=theme)])
    return Review(match, [0], [Graded(choice, verdict)])


def with_a_mistake():
    progress = Progress(WIZARD)
    progress.note_review(review_of_a_lost_trick(), 0)
    return progress


def answered(progress, move, now):
    task = drills.next_task(progress, MISTAKES, 0, now)
    drills.noted(progress, MISTAKES, task, drills.answer_to(task, move), now)
    return task


def test_a_mistake_comes_back_ever_later_starts_anew_on_a_miss_and_retires():
    progress, now, tasks = with_a_mistake(), NOW, []
    for move, wait in [
        ("bid:1", 10 * MINUTE),  # The review has shown this answer, so it does not count.
        ("bid:1", DAY),
        ("bid:0", 10 * MINUTE),
        *(("bid:1", n * DAY) for n in (1, 3, 9)),
    ]:
        tasks.append(answered(progress, move, now))
        progress = Progress(WIZARD, json.loads(json.dumps(progress.as_data())))
        assert drills.next_task(progress, MISTAKES, 0, now + wait // 2) is None
        now += wait
    answered(progress, "bid:1", now)
    progress.note_review(review_of_a_lost_trick(), 0)
    assert (progress.mistakes, progress.drills) == ([], {MISTAKES: (5, 6)})
    assert [task.view == task.own.view for task in tasks[:2]] == [True, False]


def test_two_mistakes_in_one_position_are_each_answered_once():
    """As after a move that was taken back."""
    progress = Progress(WIZARD)
    for bid in "01":
        match = play(stacked("wizard", "Z Z  N N  N N  G7", players=3, rounds=[2, 1]), f"bid:{bid}")
        (choice,) = choices_in(match, [0])
        graded = Graded(choice, assess(choice.view, choice.move))
        progress.note_review(Review(match, [0], [graded]), 0)
    data, view = progress.as_data(), json.dumps(choice.view.to_dict())
    for _mistake in progress.mistakes:
        asked = Answer("wizard", drill=MISTAKES, view=view, move="bid:2", progress=json.dumps(data))
        data = json.loads(learning.answer(asked, READER))["progress"]
    assert [one.get("streak") for one in data["mistakes"]] == [0, 0]


@pytest.mark.parametrize(
    "change", [{"grade": "good"}, {"reasons": [Reason(Joined([]), theme="another")]}]
)
def test_a_deal_that_loses_the_point_is_not_used(monkeypatch, change):
    monkeypatch.setattr(drills, "assess", lambda *move: assess(*move)._replace(**change))
    progress = with_a_mistake()
    answered(progress, "bid:1", NOW)
    task = drills.next_task(progress, MISTAKES, 0, NOW + DAY)
    assert task.view == task.own.view


def test_setting_a_mistake_judges_nothing_that_could_serve_as_a_hint(monkeypatch):
    kept = json.loads((SAMPLES / "progress-2.json").read_bytes())
    kept["mistakes"][0]["seen"] = 1
    monkeypatch.delattr(Trials, "run")
    asked = Drill("wizard", drill=kept["mistakes"][0]["theme"], progress=json.dumps(kept))
    assert json.loads(learning.drill(asked, READER))["deal"] == 1


def test_an_old_mistake_gets_its_theme_when_it_is_answered_or_goes_if_it_is_none():
    kept = json.loads((SAMPLES / "progress-1.json").read_bytes())
    (mistake,) = kept["mistakes"]
    progress = Progress(WIZARD, kept)
    task = answered(progress, "bid:1", NOW)
    assert progress.mistakes[0]["theme"] == assess(task.view, "bid:0").theme
    progress = Progress(WIZARD, kept | {"mistakes": [mistake | {"move": "bid:1"}]})
    answered(progress, "bid:1", NOW)
    assert progress.mistakes == []


def test_who_has_never_played_is_proposed_an_easy_level():
    assert Progress(WIZARD).next_level() == "level2"


def test_the_first_answer_to_an_own_mistake_is_not_called_solved():
    progress = with_a_mistake()
    for now, solved in (NOW, None), (NOW + DAY, True):
        task = drills.next_task(progress, MISTAKES, 0, now)
        answer = drills.answer_to(task, "bid:1")
        assert drills.noted(progress, MISTAKES, task, answer, now).solved is solved


def test_an_unclear_answer_counts_for_nothing():
    progress, task = Progress(WIZARD), Task(sure_trick().view(0))
    answer = drills.answer_to(task, "bid:1")
    answer = answer._replace(verdict=answer.verdict._replace(grade="unclear"))
    solved, remarks = drills.noted(progress, PUZZLES, task, answer, NOW)
    assert solved is None
    assert remarks
    assert (progress.drills, progress.puzzles) == ({}, [])


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *((name, {}) for name in GAMES),
        ("mau-mau", {"preset": "czech", "king_penalty": 4, "several_cards": True}),
        ("wizard", {"preset": "anniversary"}),
        ("janosch", {"preset": "yaniv", "decks": 2}),
    ],
)
def test_other_suits_give_a_sound_position_in_which_the_bots_choose_alike(name, rules):
    game, alike = kibitz.game(name, **rules), 0
    views = list(islice(puzzles._positions(game, 1), 0, 120, 4))
    for number, view in enumerate(views):
        deal = 1 + number % (len(exchanges(game)) - 1)
        fresh, move = dealt_afresh(view, kibitz.bot("net").choose(view), deal)
        assert View.from_dict(fresh.to_dict()) == fresh != view
        assert move in fresh.legal
        alike += kibitz.bot("net").choose(fresh) == move
    assert alike >= 0.7 * len(views)


def test_a_suit_with_a_rule_of_its_own_is_never_exchanged():
    game = kibitz.game("mau-mau", king_penalty=4, red_seven_returns=True)
    assert exchanges(game) == [{"C": "C", "D": "D"}, {"C": "D", "D": "C"}]


@pytest.mark.parametrize("name", GAMES)
def test_a_puzzles_wrong_moves_are_worse_on_other_deals_too(name):
    game = kibitz.game(name)
    view = drills.next_task(Progress(game), PUZZLES, 1, NOW).view
    trials, right = Trials(view, 99), puzzles.right_moves(hint(view))
    wrong = [move for move in view.legal if move not in right]
    assert len(wrong) >= len(right)
    assert all(trials.loss(right[0], move, 200).size > 0 for move in wrong)


def test_the_bidding_drill_asks_for_bids():
    task = drills.next_task(Progress(WIZARD), "bidding", 1, NOW)
    assert all(move.startswith("bid:") for move in task.view.legal)


def test_a_themes_drill_sets_own_mistakes_first_and_says_if_it_finds_no_puzzle(monkeypatch):
    assert drills.next_task(with_a_mistake(), THEME, 1, NOW).own.move == "bid:0"
    task = drills.next_task(with_a_mistake(), "ducking", 1, NOW)
    best = hint(task.view).ranking[0].move
    assert (task.note, drills.answer_to(task, best).advice.theme) == (None, "ducking")
    monkeypatch.setattr(drills, "find_of_theme", lambda *_wanted: None)
    task = drills.next_task(with_a_mistake(), "naming-trump", 1, NOW)
    assert (task.own, "here is another" in Voice()(task.note)) == (None, True)


@pytest.mark.parametrize("name", GAMES)
def test_no_theme_has_a_drills_key(name):
    game = kibitz.game(name)
    assert not drills.drill_titles(game).keys() & game.coaching().themes.keys()


def test_stronger_levels_earn_higher_ratings_and_solve_hard_puzzles_less_often():
    game = kibitz.game("janosch")
    scale, cases = Scale(game), []
    for view in islice(puzzles._positions(game, 2), 120):
        right = [kibitz.bot("net").choose(view)]
        cases.append((view, right, scale.difficulty(view, right, 6)))
    ratings, attempts = [], []
    for level in SOLVERS[::3]:
        solver = kibitz.bot(level, seed=99)
        own = [Attempt(0, "", hard, solver.choose(view) in right) for view, right, hard in cases]
        ratings.append(scale.rating(own))
        attempts += own
    assert ratings == sorted(ratings)
    solved = [one.solved for one in sorted(attempts, key=lambda one: one.difficulty)]
    assert sum(solved[:120]) > sum(solved[120:240]) > sum(solved[240:])


def test_the_trend_compares_later_matches_with_earlier_and_leads_to_the_weakest_theme():
    progress = Progress(
        WIZARD, {"kibitz": 1, "matches": [{"id": "old", "skills": {"play": [9, 1]}, "noted_to": 0}]}
    )
    for number, theme in enumerate([THEME, THEME, OTHER, OTHER]):
        for _again in range(2):
            progress.note_review(review_of_a_lost_trick(str(number), theme), 0)
    assert theme_trend(progress.matches, THEME)[:3] == ([100, 100, 0, 0], 0, 100)
    assert syllabus.practice(progress)[:2] == ("practice", OTHER)


def test_the_proposal_leads_from_due_mistakes_over_lessons_and_practice_to_an_opponent():
    progress = with_a_mistake()
    assert syllabus.proposed(progress, NOW)[:2] == ("drill", MISTAKES)
    answered(progress, "bid:1", NOW - 10 * MINUTE)
    answered(progress, "bid:1", NOW)
    for lesson in WIZARD.coaching().lessons():
        assert syllabus.proposed(progress, NOW)[:2] == ("lesson", lesson.key)
        progress.finish_lesson(lesson.key)
    assert syllabus.proposed(progress, NOW)[:2] == ("practice", THEME)
    progress.drills[THEME] = (5, 9)
    assert syllabus.proposed(progress, NOW)[:2] == ("opponent", "level4")
    assert syllabus.proposed(progress, NOW + DAY)[:2] == ("drill", MISTAKES)


@pytest.mark.parametrize(
    ("name", "preset"), [("mau-mau", "prsi"), ("janosch", "yaniv"), ("wizard", "anniversary")]
)
def test_the_page_and_the_numbers_follow_the_learners_rules(name, preset):
    game, rules = kibitz.game(name, preset=preset), {"preset": preset}
    listed = json.loads(learning.overview(Learner(name, rules), READER))["lessons"]
    for number, lesson in enumerate(listed, 1):
        assert lesson_named(game, str(number)).key == lesson["key"]
        step = json.loads(learning.lesson(LessonStep(name, rules, lesson=lesson["key"]), READER))
        (position,) = step["positions"]
        assert position["view"]["rules"]["preset"] == preset
        for seat, player in enumerate(position["screen"]["players"]):
            you = " (you)" if seat == position["view"]["seat"] else ""
            assert player["name"] == f"Player {seat + 1}{you}"
