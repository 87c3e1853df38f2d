"""`baseline` and the shipped networks choose as in the first release, whatever `smart` does."""

from hashlib import sha256

import pytest

import kibitz

# The first release made these. A failure means that the code is wrong, not the figures.
PINNED = [
    ("net", "wizard", {"rounds": [1, 2, 5, 9, 15]}, 889, "09304396aebb"),
    ("baseline", "wizard", {"rounds": [1, 2, 5, 9, 15]}, 889, "f48de5dea831"),
    ("net", "mau-mau", {"preset": "german"}, 156, "3cc1ede6cbdd"),
    ("baseline", "mau-mau", {"preset": "german"}, 448, "b39eda6d29e4"),
    ("net", "mau-mau", {"preset": "czech"}, 121, "2786da020a03"),
    ("baseline", "mau-mau", {"preset": "czech"}, 104, "99d96735bcc3"),
    ("net", "janosch", {"max_rounds": 3}, 566, "087725b3081e"),
    ("baseline", "janosch", {"max_rounds": 3}, 816, "5894a2c22527"),
    ("net", "knife-fight", {}, 102, "2b3ca74a36ab"),
    ("baseline", "knife-fight", {}, 74, "28f7e887170a"),
]


@pytest.mark.parametrize(("name", "game", "rules", "count", "digest"), PINNED)
def test_a_fixed_bot_plays_the_same_seeded_matches(name, game, rules, count, digest):
    moves = []
    for seed in range(6):
        match, bot = kibitz.game(game, **rules).start(seed), kibitz.bot(name, seed)
        while not match.over:
            seat = match.to_move[0]
            moves.append(bot.choose(match.view(seat)))
            match.play(seat, moves[-1])
    assert (len(moves), sha256(",".join(moves).encode()).hexdigest()[:12]) == (count, digest)
