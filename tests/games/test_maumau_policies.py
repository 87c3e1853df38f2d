"""Mau-Mau's rules of thumb, a habit at a time."""

import pytest
from helpers import play, stacked

import kibitz
from kibitz.core.chance import Rng
from kibitz.core.policy import play_matches


def choices(bot, hand, top, preset):
    """All that the bot does with this hand, against a rival who holds as many cards."""
    own = hand.split()
    others = [rank + suit for rank in ("10", "9", "K") for suit in "DCSH"]
    rivals = [card for card in others if card not in [*own, top]][: len(own)]
    match = stacked("mau-mau", " ".join([*own, *rivals, top]), preset=preset, hand_size=len(own))
    return {kibitz.bot(bot, seed).choose(match.view(0)) for seed in range(25)}


@pytest.mark.parametrize(
    ("bot", "preset", "hand", "expected"),
    [
        ("poor", "czech", "9H 7H QS", "9H 7H QS:H"),
        ("average", "czech", "9H AH 7H QS", "7H"),
        ("average", "czech", "9H KH QS", "9H KH"),
        ("average", "czech", "QS 9D AS AC", "QS:C"),
        ("baseline", "czech", "7H 9H KS", "7H"),
        ("baseline", "czech", "7H 10S KS", "10S"),
        ("baseline", "czech", "QH 9D AS 7S KS", "QH:S"),
        ("baseline", "german", "JC 9H", "JC:H"),
        ("baseline", "german", "10S 10C KC 9H", "10C"),
        ("baseline", "german", "7H 9H JC", "7H"),
        ("smart", "german", "JC 9H", "JC:H"),
        ("smart", "german", "JC JS 9H", "JC:H"),
        ("smart", "german", "JC 9H KS", "9H"),
        ("smart", "german", "JC 9S KS", "JC:S"),
        ("smart", "german", "JC 9S KS QD", "draw"),
        ("smart", "german", "8H 8S AH QS", "AH"),
        ("smart", "czech", "7H AH AS KS", "7H"),
        *[(bot, "family", "9H KS", "mau") for bot in ("poor", "average", "smart", "baseline")],
    ],
)
def test_what_a_bot_plays_on_the_ten_of_hearts(bot, preset, hand, expected):
    assert choices(bot, hand, "10H", preset) == set(expected.split())


def test_smart_stays_in_the_suit_that_its_rival_could_not_follow():
    for suit, other in ("HS", "SH"):
        cards = f"K{suit} K{other} Q{suit} 9{suit} 10{other}  7D 8D 9D 10D AD  10{suit}  AC"
        match = play(stacked("mau-mau", cards), f"K{suit} draw")
        assert kibitz.bot("smart").choose(match.view(0))[-1] == suit


def test_the_baselines_search_for_runs_ends_with_many_packs():
    game = kibitz.game("mau-mau", preset="czech", decks=8, hand_size=100, move_limit=4)
    assert play_matches(game.new_state(), game.policy("baseline"), 1, Rng(1)) == 4
