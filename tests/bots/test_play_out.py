import random
import signal
from itertools import repeat
from statistics import fmean

import pytest
from helpers import GAMES, LADDER, random_game, random_move, stacked, sure_trick
from places import ROOT

import kibitz
from kibitz.bots.analysis import appraise
from kibitz.bots.budget import Budget
from kibitz.core.chance import Rng
from kibitz.core.mod_loading import load_file


def check_some_positions(match, policy, seed):
    rng = random.Random(seed)
    for _ in range(8):
        if match.over:
            break
        view = match.view(match.to_move[-1])
        values = kibitz.play_out(view, 3, policy=policy, seed=seed)
        assert list(values) == view.legal
        assert all([*map(type, row)] == [float] * 3 for row in values.values())
        twin, last = view.sample(seed).view(view.seat), view.legal[-1]
        alone = kibitz.play_out(twin, 2, policy=policy, moves=[last.lower()], seed=seed)
        assert alone == {last: values[last][:2]}
        random_move(match, rng)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("seed", "policy"), list(enumerate(LADDER)))
def test_a_moves_values_depend_on_the_view_and_the_seed_alone(name, seed, policy):
    check_some_positions(random_game(name, random.Random(seed)).start(seed), policy, seed)


def test_it_plays_a_mods_game():
    load_file(str(ROOT / "examples" / "sedma.py"))
    check_some_positions(kibitz.game("sedma").start(1), "smart", 1)


def test_a_value_is_the_share_of_the_win_and_a_little_for_the_lead():
    match = stacked("wizard", "Z N N  G7", players=3, rounds=[1])
    values = kibitz.play_out(match.view(0), 50, seed=1)
    # A rival makes 20 or -10 points. The wizard makes 30 if it was bid, and else -10.
    assert {round(value, 6) for value in values["bid:1"]} <= {1.002, 1.005, 1.008}
    assert max(values["bid:0"]) < 0.34


def test_the_seed_and_the_policy_matter():
    view = kibitz.game("janosch").start(1).view(0)
    usual = kibitz.play_out(view, 5, seed=1)
    assert usual != kibitz.play_out(view, 5, seed=2)
    assert usual != kibitz.play_out(view, 5, seed=1, policy="poor")
    assert kibitz.play_out(view, 5) != kibitz.play_out(view, 5)


def test_it_measures_what_search_measures():
    match = kibitz.game("wizard", players=3, rounds=[4, 4]).start(2)
    match.play(0, "bid:4")  # The deals must lean towards strong cards there.
    view = match.view(1)
    means = {move: fmean(row) for move, row in kibitz.play_out(view, 2000, seed=1).items()}
    for move, loss, error, _playouts in appraise(view, Budget(5000), Rng(1)):
        assert max(means.values()) - means[move] == pytest.approx(loss, abs=4 * error + 0.01)


def test_a_face_down_card_changes_nothing():
    def facing(card):
        match = stacked("knife-fight", "AC KC JC", "2S 9S QS")
        match.play(0, card)
        return kibitz.play_out(match.view(1), 20, seed=1)

    assert facing("AC") == facing("JC")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
def test_ctrl_c_stops_it_between_two_samples():
    view = kibitz.game("janosch").start(1).view(0)
    kibitz.play_out(view, 1)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        with pytest.raises(KeyboardInterrupt) as stopped:
            kibitz.play_out(view, 100_000)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    (rows,) = [entry.locals["rows"] for entry in stopped.traceback if "rows" in entry.locals]
    assert len(rows) < 10_000


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        *[({"samples": n}, "from 1 to 100000") for n in (0, 100_001, 10**5000, 1.5, True, None)],
        *[({"policy": name}, "rule of thumb") for name in ("search", "net", None, print)],
        ({"policy": "smrat"}, "Did you mean smart"),
        *[({"moves": moves}, "at least one move") for moves in ([], "bid:0", 3)],
        *[({"moves": [move]}, "not possible now") for move in ("bid:2", "?", 0, [])],
        ({"moves": ["bid:0", "BID 0"]}, "given twice"),
        ({"moves": repeat("bid:0")}, "given twice"),
        ({"seed": "x"}, "A seed must be"),
        ({"view": sure_trick()}, r"match\.view\(seat\)"),
        ({"view": sure_trick().view(1)}, "not your turn"),
        ({"view": sure_trick().view(None)}, "not your turn"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(kibitz.KibitzError, match=complaint):
        kibitz.play_out(**{"view": sure_trick().view(0), **arguments})
