"""`baseline` and the first release's networks choose as they did then, whatever `smart` does."""

from hashlib import sha256

import pytest
from places import SAMPLES

import kibitz
from kibitz.bots.net import Net

# The first release made these, taking the first of moves that a network scores alike.
# A failure means that the code is wrong, not the figures.
PINNED = [
    ("wizard-official", "wizard", {"rounds": [1, 2, 5, 9, 15]}, 889, "09304396aebb"),
    ("baseline", "wizard", {"rounds": [1, 2, 5, 9, 15]}, 889, "f48de5dea831"),
    ("maumau-german", "mau-mau", {"preset": "german"}, 156, "fd30e2fa9f9e"),
    ("baseline", "mau-mau", {"preset": "german"}, 448, "b39eda6d29e4"),
    ("maumau-czech", "mau-mau", {"preset": "czech"}, 121, "2786da020a03"),
    ("baseline", "mau-mau", {"preset": "czech"}, 104, "99d96735bcc3"),
    ("janosch-classic", "janosch", {"max_rounds": 3}, 566, "8d48ebf85070"),
    ("baseline", "janosch", {"max_rounds": 3}, 816, "5894a2c22527"),
    ("knifefight-classic", "knife-fight", {}, 102, "2b3ca74a36ab"),
    ("baseline", "knife-fight", {}, 74, "28f7e887170a"),
]


def bot_named(name, seed):
    if name == "baseline":
        return kibitz.bot(name, seed)
    return Net(str(SAMPLES / "shipped-1" / f"released-{name}.safetensors"))


@pytest.mark.parametrize(("name", "game", "rules", "count", "digest"), PINNED)
def test_a_fixed_bot_plays_the_same_seeded_matches(name, game, rules, count, digest):
    moves = []
    for seed in range(6):
        match, bot = kibitz.game(game, **rules).start(seed), bot_named(name, seed)
        while not match.over:
            seat = match.to_move[0]
            moves.append(bot.choose(match.view(seat)))
            match.play(seat, moves[-1])
    assert (len(moves), sha256(",".join(moves).encode()).hexdigest()[:12]) == (count, digest)
