"""What the server works out for the page. These need no browser."""

import pytest
from helpers import finish

import kibitz
from kibitz.core.match import ranks_of
from kibitz.page.screen import describe

NAMES = ["Ann", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("mau-mau", {"preset": "czech"}), ("janosch", {"preset": "yaniv", "score_limit": 50})],
)
def test_the_ranking_is_the_rules_also_where_the_scores_do_not_tell_it(name, rules):
    game, unlike_scores = kibitz.game(name, players=len(NAMES), **rules), 0
    for seed in range(8):
        match = game.start(seed)
        assert "ranking" not in describe(match.view(0), NAMES, "en", -1)
        finish(match)
        seats = range(len(NAMES))
        ranking = sorted(seats, key=ranks_of(match).__getitem__)
        for seat in (0, None):
            assert describe(match.view(seat), NAMES, "en", -1)["ranking"] == ranking
        unlike_scores += ranking != sorted(seats, key=match.scores.__getitem__)
    assert unlike_scores
