import json

import msgspec
import pytest
from helpers import GAMES, finish, play, sure_trick
from places import ROOT

import kibitz
from kibitz.coach.hint import hint
from kibitz.core.mod_loading import load_file
from kibitz.views import HintData, ReviewData


def blundered():
    """Seat 0 holds a wizard and bids nothing. The second round has not begun."""
    return play(sure_trick(), "bid:0 bid:0 bid:0 Z N N")


def is_exactly(data, kind):
    return msgspec.json.decode(json.dumps(data), type=kind) == data


@pytest.mark.parametrize("name", [*GAMES, "sedma"])
def test_a_hint_has_the_grades_of_the_screens(name):
    load_file(str(ROOT / "examples" / "sedma.py"))
    match = kibitz.game(name).start(1)
    view = match.view(match.to_move[0])
    data, shown = kibitz.hint(view), hint(view).ranking
    assert is_exactly(data, HintData)
    assert data["best"] == shown[0].move
    assert [(one["move"], one["grade"], one["loss"]) for one in data["moves"]] == [
        (one.move, one.grade, round(one.loss, 4)) for one in shown
    ]


def test_only_the_words_depend_on_the_language():
    view = sure_trick().view(0)
    hints = [kibitz.hint(view, language=language) for language in ("en", "de", "cs")]
    assert len({one["reason"] for one in hints}) == 3
    assert {(one["best"], one["against"]) for one in hints} == {("bid:1", "bid:0")}


@pytest.mark.parametrize(("seat", "flags"), [(None, []), (0, ["--seat", "1"])])
def test_a_review_is_what_the_command_prints(seat, flags, kibitz_command, tmp_path):
    match = finish(blundered())
    match.save(tmp_path / "night.json")
    printed = kibitz_command(["review", "night.json", "--json", "--language", "de", *flags])
    data = kibitz.review(match, seat, language="de")
    assert data == json.loads(printed)
    assert is_exactly(data, ReviewData)


def test_an_unfinished_match_is_reviewed_so_far():
    (move,) = kibitz.review(blundered(), 0)["moves"]
    assert (move["move"], move["best"], move["grade"]) == ("bid:0", "bid:1", "blunder")
    fresh = kibitz.review(sure_trick())
    assert (fresh["moves"], [seat["result"] for seat in fresh["seats"]]) == ([], [None] * 3)


def test_a_sample_is_reviewed_from_where_it_began():
    sample = blundered().view(0).sample(1)
    assert kibitz.review(sample, 0)["seats"][0]["result"] is None
    before = sample.scores
    data = kibitz.review(finish(sample), 0)
    own, *rivals = [now - then for now, then in zip(sample.scores, before, strict=True)]
    assert [move["round"] for move in data["moves"]] == [1]
    assert data["seats"][0]["result"] == own - sum(rivals) / 2


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda match: kibitz.hint(match), r"match\.view\(seat\)"),
        (lambda match: kibitz.hint(match.view(1)), "not your turn"),
        (lambda match: kibitz.hint(match.view(0), language="fr"), "no language"),
        (lambda match: kibitz.review(match, language=None), "no language"),
        (lambda match: kibitz.review(match, 3), "no seat 3"),
        (lambda match: kibitz.review(match.view(0)), "needs a match"),
        (lambda match: kibitz.review("night.json"), r"kibitz\.load"),
    ],
)
def test_bad_arguments_are_refused(call, complaint):
    with pytest.raises(kibitz.KibitzError, match=complaint):
        call(sure_trick())
