"""How the call limit changes what the coach says about Janosch."""

from explaining import forecast, reasons
from helpers import stacked

import kibitz
from kibitz.coach.puzzles import find_of_theme
from kibitz.games.janosch.coach.outcomes import ENDS_SOON


def test_an_open_card_that_nearly_fills_the_limit_is_left():
    match = stacked("janosch", "JH AS AH  3C 9D QC  4S", hand_size=3)
    match.play(0, "AS AH")
    (reason,) = reasons(match, "draw", "take:4S")
    assert "4S would already use up 4 points of the 5 allowed" in reason


def test_time_is_short_for_the_limit_where_any_hand_may_call():
    match = stacked("janosch", "AS 2S 7S  3C 9D QC  QD", hand_size=3, call_limit=50)
    moves = (forecast(move, {ENDS_SOON: 0.9}) for move in ("7S", "2S"))
    assert "with a limit of 50 almost any hand may call" in reasons(match, *moves)[0]


def test_under_a_high_limit_the_heavier_card_could_stay_too():
    match = stacked("janosch", "3S 6C 8S KD  3C 9D QC 7H  9H", hand_size=4, call_limit=25)
    (reason,) = reasons(match, "KD", "8S")
    assert "start with the heavier" in reason


def test_the_drill_on_waiting_looks_only_where_a_call_is_allowed():
    for seed in range(3):
        assert "call" in find_of_theme(kibitz.game("janosch"), seed, 1200, "wait").view.legal
