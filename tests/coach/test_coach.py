import json
import random
from itertools import islice

import pytest
from claim_checks import random_positions
from helpers import GAMES, finish, play, random_game, random_move, stacked

import kibitz
from kibitz.base.text import Voice
from kibitz.coach import drills, hint, judge
from kibitz.coach.grades import grade_of
from kibitz.coach.judge import assess
from kibitz.coach.review import Review, choices_in
from kibitz.coach.trials import Gap, Trials
from kibitz.coach.tutor import warning_for
from kibitz.coach.words import FOR_THE_MATCH
from kibitz.core.claims import Chance, blanks_in
from kibitz.core.match import moves_of
from kibitz.terminal.reviewing import graded
from kibitz.workers.pool import Pool


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(judge, "WORK_TO_CHOOSE", 1500)
    monkeypatch.setattr(judge, "MOST_WORK_A_MOVE", 1500)
    monkeypatch.setattr(judge, "WORK_TO_FORECAST", 0)
    monkeypatch.setattr(judge, "FEWEST_FORECAST_DEALS", 32)


def said(thing):
    """With every text in words, so that it can be compared."""
    if isinstance(thing, list | tuple):
        return [said(part) for part in thing]
    return Voice()(thing)


def reviewed(match, seats):
    return Review(match, seats, list(graded(choices_in(match, seats), Pool())))


def wizard_thrown_away():
    """Seat 0 leads a wizard in a round of one card, and bids 0."""
    match = stacked("wizard", "Z R2 R3 G7", players=3, rounds=[1])
    return play(match, "bid:0 bid:0 bid:0 Z R2 R3")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_unseen_cards_change_no_hint_and_no_grade(name, seed, hasty):
    rng = random.Random(seed)
    game = random_game(name, rng, players=[2, 3, 4]) if seed % 2 else kibitz.game(name)
    match = game.start(seed)
    for _ in range(seed * 3):
        trial = match.copy()
        random_move(trial, rng)
        match = match if trial.over else trial
    seat = match.to_move[0]
    move, found = rng.choice(match.legal(seat)), []
    for twin in (match, match.view(seat).sample(1)):
        view = twin.view(seat)
        found.append(said([hint.hint(view), assess(view, move), game.coaching().recall(view)]))
        assert sorted(one[0] for one in found[-1][0][0]) == sorted(view.legal)
    assert found[0] == found[1]


def test_a_grade_does_not_depend_on_how_it_turned_out():
    def first_verdict(rivals):
        match = stacked("wizard", f"G12 {rivals} G7", players=3, rounds=[1])
        play(match, f"bid:1 bid:0 bid:0 G12 {rivals}")
        return reviewed(match, [0]).moves[0].verdict, match.scores[0]

    (lucky, won), (unlucky, lost) = first_verdict("R2 R3"), first_verdict("G13 R3")
    assert (won, lost) == (30, -10)
    assert lucky == unlucky
    assert lucky.grade == "best"


def test_a_sure_loss_is_a_blunder_with_a_reason():
    (choice, verdict), *rest = reviewed(wizard_thrown_away(), [0]).moves
    assert not rest, "a forced card is no choice"
    assert (choice.number, verdict.best, verdict.grade) == (0, "bid:1", "blunder")
    assert verdict.loss == pytest.approx(40, abs=6)
    assert verdict.reasons


@pytest.mark.parametrize(
    ("size", "error", "grade"),
    [
        (20, 12, "unclear"),
        (20, 9, "unclear"),
        (0, 4, "unclear"),
        (3, 1, "inaccuracy"),
        (20, 2, "blunder"),
        (6, 1, "mistake"),
        (4.96, 1, "mistake"),  # It is shown as 5.0.
        (4.94, 1, "inaccuracy"),
        (1, 0, "good"),
    ],
)
def test_a_difference_within_the_noise_is_no_mistake(size, error, grade):
    assert grade_of(kibitz.game("wizard"), Gap(size, error, 100)) == grade


@pytest.mark.parametrize("name", GAMES)
def test_hint_tutor_review_and_drill_agree_and_a_larger_loss_is_never_milder(name, hasty):
    order = ["best", "good", "inaccuracy", "mistake", "blunder"]
    for view in islice(random_positions(name, 1), 0, 24, 4):
        ranking = hint.hint(view).ranking
        graded = sorted((one.loss, order.index(one.grade)) for one in ranking if one.grade in order)
        assert [grade for _loss, grade in graded] == sorted(grade for _loss, grade in graded)
        for move, loss, grade, note in ranking[-2:]:
            verdict, answer = assess(view, move), drills.answer_to(drills.Task(view), move)
            assert (verdict.loss, verdict.grade) == (loss, grade)
            assert said(answer.verdict) == said(verdict)
            assert [one[:3] for one in answer.advice.ranking] == [one[:3] for one in ranking]
            assert bool(warning_for(view, move)) == (grade in ("mistake", "blunder"))
            has_remark = str(note) == str(FOR_THE_MATCH)
            assert bool(verdict.reasons) == (grade not in ("best", "good") or has_remark)
            assert grade != "unclear" or "Neither counts as a mistake" in str(verdict.reasons[0])


def test_cards_with_nothing_between_them_share_their_grade():
    match = stacked("wizard", "B11 B12 B2 B4  R1 R2 R3 R4  G1 G2 G3 G4  Y7", players=3, rounds=[4])
    view = play(match, "bid:1 bid:1 bid:1").view(0)
    grades = {one.move: one[1:3] for one in hint.hint(view).ranking}
    assert grades["B11"] == grades["B12"]
    assert not view.game.coaching().alike(view, "B2", "B4")


def test_a_rival_who_is_winning_the_trick_that_they_bid_is_not_taken_to_hold_a_wizard():
    match = stacked("wizard", "G8 R1  B10 R2  Y9 Z  B4", players=3, rounds=[2])
    view = play(match, "bid:0 bid:1 bid:1 G8 B10").view(2)
    assert Trials(view, 1).forecast("Y9", 216).outcomes["Z"] > 0.9


def test_giving_up_points_to_win_the_match_is_no_mistake():
    """Seat 0 trails by 40. A bid of 0 scores more, but only taking the trick can catch up."""
    match = stacked("wizard", "R1 R2 Z G7", "R9 B2 Y2 G7", players=3, rounds=[1, 1])
    view = play(match, "bid:1 bid:1 bid:1 R1 R2 Z  bid:0 bid:1").view(0)
    assert Trials(view, 1).loss("bid:0", "bid:1", 128).size > 5
    verdict = assess(view, "bid:1")
    assert verdict.is_sound
    assert verdict.loss == 0
    assert hint.hint(view).ranking[0].move == "bid:1"


def test_with_first_place_gone_going_out_is_still_advised():
    match = stacked("mau-mau", "9H  10H  KC  8H", preset="czech", players=3, hand_size=1)
    assert hint.hint(play(match, "9H").view(1)).ranking[0].move == "10H"


def test_a_review_splits_the_result_into_skill_and_luck():
    review = reviewed(wizard_thrown_away(), [0, 1, 2])
    own, rival = review.summary(0), review.summary(1)
    assert (own.result, rival.result) == (-30, 15)
    assert own.luck + own.rivals_loss - own.loss == pytest.approx(own.result)
    assert rival.rivals_loss == pytest.approx((own.loss + review.summary(2).loss) / 2)
    assert review.dearest()[0].choice.seat == 0
    assert review.course(0)[-1] == (6, 0)


@pytest.mark.parametrize(
    ("name", "rules", "unit"),
    [
        ("wizard", {"rounds": [2]}, "points"),
        ("mau-mau", {"hand_size": 2, "move_limit": 12}, "win_chance"),
        ("mau-mau", {"hand_size": 2, "move_limit": 12, "points_limit": 1}, "points"),
        ("janosch", {"max_turns": 4, "max_rounds": 1}, "points"),
        ("knife-fight", {"suits": 1}, "win_chance"),
    ],
)
def test_a_reviews_data_points_into_the_record(name, rules, unit, hasty):
    match = finish(kibitz.game(name, **rules).start(1))
    data = json.loads(json.dumps(reviewed(match, [0, 1]).as_data(Voice("cs"))))
    assert data["loss_unit"] == unit
    assert data["moves"]
    for entry in data["moves"]:
        assert moves_of(match)[entry["index"]] == (entry["seat"], entry["move"])
        assert entry["loss"] >= 0
        assert (entry["grade"] == "best") == (entry["move"] == entry["best"])


def test_an_answers_ranking_has_the_figures_of_its_reasons():
    match = kibitz.game("wizard", rounds=[5]).start(seed=3)
    view = match.view(match.to_move[0])
    verdict, advice, _again = drills.answer_to(drills.Task(view), "bid:3")

    def made(texts):
        chances = [blank for blank in blanks_in(texts) if isinstance(blank, Chance)]
        return {one.move: one.value for one in chances if one.outcome == "made"}

    noted = made([one.note for one in advice.ranking])
    assert made(advice.reasons) == {move: noted[move] for move in (verdict.best, verdict.move)}
