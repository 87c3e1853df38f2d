"""Mau-Mau's later house rules in words, for bots and on the pad. tests/cases has their play."""

import pytest
from explaining import VOICE, names, notes, reasons
from helpers import play, refusal, stacked

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.core.score_pad import NOBODY
from kibitz.terminal.together import typed_together

CZECH = {"preset": "prsi", "king_penalty": 4, "red_seven_returns": True, "several_cards": True}


def prsi(cards, moves="", **rules):
    size = len(cards.split("  ")[0].split())
    return play(stacked("mau-mau", cards, hand_size=size, **CZECH | rules), moves)


def mover(match):
    return match.view(match.to_move[0])


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"draw_until_fit": True}, "draw_until_fit needs play_drawn"),
        ({"again_rank": "8"}, "skip_rank and again_rank"),
        ({"direction_change": True, "reverse_rank": "J"}, "direction_change and wild_rank"),
        ({"direction_change": True, "reverse_rank": "2"}, "reverse_rank is 2"),
        ({"last_card_ban": "2"}, "last_card_ban is 2"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_by_name(rules, named):
    with pytest.raises(kibitz.RulesError, match=named):
        kibitz.game("mau-mau", **rules)


def test_crazy_eights_is_basic_with_two_changes():
    basic = kibitz.game("mau-mau", preset="basic", wild_rank="8", draw_until_fit=True)
    eights = kibitz.game("mau-mau", preset="crazy-eights")
    assert eights.rules == basic.rules | {"preset": "crazy-eights"}


@pytest.mark.parametrize(
    ("cards", "before", "rules", "move", "reason"),
    [
        ("10H 9S  KC KD  8H", "", {}, "10H:more", "no second card of the rank ten"),
        ("10H 10S  KC KD  8H", "", {"several_cards": False}, "10H:more", "one card at a time"),
        (
            "10H 10S  KC KD  8H",
            "",
            {"last_card_ban": "10"},
            "10H:more",
            "finish with ten of spades",
        ),
        ("10H  KC  8H", "", {"last_card_ban": "10"}, "10H", "cannot finish with ten of hearts"),
        ("10H 10S 9H  KC KD KH  8H", "10H:more", {}, "9H", "another card of the rank ten"),
        ("10H 10S 9H  KC KD KH  8H", "10H:more", {}, "draw", "another card of the rank ten"),
        ("KS 9H  KC 7H  8S", "KS", {}, "KC", "on with seven of spades (7S), or draw 4"),
        ("7S 9H  KS 7H  8S", "7S KS", {}, "9H", "No card can pass this penalty on. Draw 6"),
    ],
)
def test_a_refusal_names_the_rule(cards, before, rules, move, reason):
    match = prsi(cards, before, **rules)
    assert reason in refusal(match, match.to_move[0], move)


def test_the_story_follows_a_seat_that_waits():
    match = prsi("9H  7H  8H  KC KD", "9H 7H")
    told = [VOICE(match.game.narrate(one)) for one in match.view(None).to_dict()["events"]]
    assert told[2] == "Ann has no cards left. Only seven of hearts (7H) can change that."
    assert told[5:8] == [
        "The seven of hearts (7H) brings Ann back into play.",
        "Ann draws 2 cards.",
        "Ben is out for good.",
    ]


@pytest.mark.parametrize(
    ("cards", "before", "rules", "best"),
    [
        ("9H 9S  7H 10H  8S", "9S:more 9H", {}, "7H"),
        ("10H 10S 9H  KC KD KH  8H", "", {}, "10H:more"),
        ("QH QS 9C  KC KD KH  8H", "", {}, "QS:C"),
        ("QH QS  KC KD  8H", "", {}, "QS:more"),
        ("QS 9H  KC KD  8H", "", {"last_card_ban": "Q"}, "QS:H"),
        ("10H 9H KC  KS KD KH  8H", "", {"again_rank": "10"}, "10H"),
    ],
)
def test_smart_uses_the_rule(cards, before, rules, best):
    assert kibitz.bot("smart", 0).choose(mover(prsi(cards, before, **rules))) == best


def test_the_coach_knows_of_the_red_seven():
    match = prsi("9H 9S  7H 10H  8S", "9S:more 9H")
    assert reasons(match, "7H", "10H") == ["7H brings Ann back into play."]
    assert notes(match, "7H", "10H") == ["Ann is back in play", "the round ends"]
    assert notes(prsi("9H  7H  8H"), "9H") == ["you empty your hand"]


def test_the_coach_knows_of_several_cards():
    match = prsi("10H 10S 9C  KC KD KH  8H")
    assert names(match, "10H:more") == ["10H with another of its rank"]
    assert reasons(match, "10H:more", "10H") == [
        "Cards of one rank can go together, which saves you a turn for each further card: "
        "10H and 10S can all go now."
    ]


def test_the_coach_does_not_count_a_draw_that_nobody_can_foresee():
    match = prsi("10H 9C  KC KD  8H", play_drawn=True, draw_until_fit=True)
    assert notes(match, "draw") == ["you draw until a card fits"]


def test_the_pad_takes_a_second_empty_hand():
    pad = kibitz.game("mau-mau", 3, **CZECH).score_pad()
    answers = {"out.0": 1, "out.1": 2, "out.2": NOBODY, "hand.0": 3}
    assert [question.key for question in pad.questions(answers)] == list(answers)
    assert pad.score(answers).points == [3, 0, 0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("10H 9H", "cannot play 9H together with 10H"), ("10S 10H", "cannot begin several cards")],
)
def test_cards_that_do_not_go_together_are_refused_before_any_is_played(typed, reason):
    with pytest.raises(KibitzError, match=reason):
        typed_together(mover(prsi("10H 10S 9H  KC KD KH  8H")), typed)


def test_picked_cards_wait_where_mau_can_be_called():
    match = prsi("10H 10S 9C  KC KD KH  8H", mau_penalty=2)
    move, together = typed_together(mover(match), "10H 10S")
    assert together.go_on(mover(play(match, move))) is None
    assert together.cards == ["10S"]


def test_picked_cards_are_dropped_if_a_stand_in_has_moved():
    match = prsi("10H 10S 9C  KC KD KH  8H")
    _move, together = typed_together(mover(match), "10H 10S")
    assert together.go_on(mover(play(match, "10H draw"))) is None
    assert together.cards == []
