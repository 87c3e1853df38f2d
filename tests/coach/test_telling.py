"""Every screen tells the one judgement alike."""

import json
import re

import pytest
from helpers import finish, play, stacked, sure_trick

import kibitz
from kibitz.base.text import Joined, Voice
from kibitz.coach import telling
from kibitz.coach.hint import Hint, Ranked, hint, hint_from
from kibitz.coach.judge import Judgement, Verdict, assess
from kibitz.coach.report import review_page
from kibitz.coach.review import Graded, Review, choices_in
from kibitz.core.claims import Chance
from kibitz.core.record import to_record
from kibitz.page import advice, reviewing
from kibitz.page.questions import Reader, WholeReview
from kibitz.terminal.app.study import marks_of

NAMES = ["Ann", "Ben", "Cy"]
READER, SAY = Reader("en", "", 100_000), Voice("en", NAMES)


def open_queen():
    match = stacked("janosch", "9S 10S 2C  KC QS 9D  QH", hand_size=3)
    return play(match, "2C").view(0)


def test_the_pages_hint_and_tutor_and_a_review_give_a_move_one_grade_and_loss():
    warned = 0
    for view in (open_queen(), sure_trick().view(0)):
        for row in json.loads(advice.advise(view, None, NAMES, READER))["ranking"]:
            verdict = json.loads(advice.advise(view, row["move"], NAMES, READER))["verdict"]
            assert assess(view, row["move"]).grade == row["grade"]
            assert bool(verdict) == (row["grade"] in ("mistake", "blunder"))
            if verdict:
                warned += 1
                assert (verdict["grade"], verdict["cost"]) == (row["grade"], row["cost"])
    assert warned


def test_a_hints_rows_show_no_larger_loss_with_a_milder_grade():
    match = kibitz.game("wizard", rounds=[6]).start(5)
    view = match.view(match.to_move[0])
    found = hint(view)
    losses = [SAY(row.loss) for row in telling.ranking_rows(view, found)[1:]]
    sizes = [-float(loss or 0) for loss in losses if loss != "?"]
    assert sizes == sorted(sizes)
    place = [one.move for one in found.ranking].index(found.against)
    heading = f"Why a bid of {found.against[4:]} is worse (costs {losses[place][1:]} points):"
    assert SAY(telling.argued(view, found)[0]).startswith(heading)


def test_an_unclear_move_looks_neither_good_nor_equal():
    view = open_queen()
    best, move = view.legal[:2]
    verdict = Verdict(move, best, 0.0, "unclear", "play", 0.5, [])
    assert SAY(telling.graded_move(view, verdict)).startswith("Unclear: ")
    assert marks_of(view, verdict) == marks_of(view, verdict._replace(move=best, grade="best"))
    ranking = [Ranked(best, 0.0, "best", None), Ranked(move, 0.0, "unclear", None)]
    assert [row.loss for row in telling.ranking_rows(view, Hint(ranking, []))[1:]] == ["", "?"]
    assert telling.objection(view, Hint(ranking, [], move)) is None
    assert telling.argued(view, Hint(ranking, []))[-1] is telling.DOUBT
    assert "not counted as a mistake" in SAY(telling.DOUBT)


def test_a_sum_of_chances_is_told_in_wins_on_every_screen():
    match = finish(kibitz.game("mau-mau", 2).start(1), seed=1)
    choices = choices_in(match, [0])
    blunder = Verdict("", "", 1.5 / len(choices), "blunder", "play", 0.5, [])
    verdicts = {one.number: blunder._replace(move=one.move, best=one.move) for one in choices}
    review = Review(match, [0], [Graded(one, verdicts[one.number]) for one in choices])
    for told in (
        SAY(Joined(review.in_words(0))),
        review_page(review, NAMES, SAY).split("<body")[1],
    ):
        assert "Skill: 1.50 wins lost" in told
        assert all(float(size) <= 100 for size in re.findall(r"([\d.]+)%", told))
    past = reviewing.PastMatch(json.dumps(to_record(match)), 0)
    page = json.loads(reviewing.report(past, WholeReview(), verdicts, READER)[0])
    assert page["players"][0]["figures"][0][1] == pytest.approx(-1.5)
    assert page["legend"].startswith("In wins")


def test_a_note_has_the_figure_that_a_reason_would_give_whichever_move_was_chosen():
    view = stacked(
        "wizard", "R13 Z B2 G5  R1 R2 R3 R4  B5 B6 B7 B8  G9", players=3, rounds=[4]
    ).view(0)
    note = view.game.coaching().note
    told = {move: SAY(note(view, Judgement(view).forecast(move))) for move in view.legal}
    for chosen in (None, "bid:0", "bid:4"):
        ranking = hint_from(Judgement(view), chosen).ranking
        assert {one.move: SAY(one.note) for one in ranking} == told


def test_percent_signs_are_set_as_the_language_sets_them():
    chance = Chance("bid:0", "made", 0.59, 100, in_percent=True)
    assert Voice()(chance) == "59% of the time"
    assert Voice("de")(chance) == "in 59\u00a0% der Fälle"


def test_a_hint_says_nothing_against_a_move_that_nobody_would_make():
    view = stacked("mau-mau", "9S KH 10S", hand_size=1).view(0)
    found = hint(view)
    assert [one.grade for one in found.ranking] == ["best", "blunder"]
    assert (found.against, telling.argued(view, found)) == (None, [])
    assert "last card" in SAY(Joined(hint_from(Judgement(view), "draw").reasons))
