"""Bots that always choose alike must not keep a round from ending."""

import kibitz
from kibitz.core.chance import Rng
from kibitz.core.policy import play_out
from kibitz.core.stack import Stack


def test_smart_bots_do_not_wish_in_circles_until_the_move_limit():
    game, rng = kibitz.game("mau-mau", 4, "crazy-eights"), Rng(1)
    state = game.new_state()
    state.pauses = True
    for _round in range(500):
        state.start(rng)
        assert play_out(state, game.policy("smart"), Stack(), rng) < game.rules["move_limit"]
